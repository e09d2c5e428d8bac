"""The Galton board."""
