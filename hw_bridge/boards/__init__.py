"""Control panels on serial ports."""
