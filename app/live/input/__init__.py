"""The keyboard, the terminal and OSC, as sources of input."""
