"""From palette indices to pixels."""
