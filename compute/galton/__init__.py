"""The Galton board's balls, under three rules."""
