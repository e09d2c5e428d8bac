"""The picture of a Galton board, in true colour."""
