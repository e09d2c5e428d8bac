"""Serial and MIDI devices, reduced to controls."""
