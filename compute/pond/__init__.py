"""The wave equation on a grid of fix15 heights."""
