"""The loop without a display, written to files."""
