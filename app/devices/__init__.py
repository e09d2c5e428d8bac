"""Serial and MIDI devices as the live loop sees them."""
