"""The loop in a window, against the wall clock."""
