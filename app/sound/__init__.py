"""One mixer, for the speaker and for files."""
