"""Show control by OSC, and fingers by TUIO."""
