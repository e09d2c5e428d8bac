"""People's outlines as moving walls."""
