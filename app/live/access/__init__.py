"""Reading aloud: the narration, and working the screen by one knob and one button."""
