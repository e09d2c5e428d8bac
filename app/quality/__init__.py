"""Keeping up with the display: pacing frames, preloading presets, and choosing their sizes and detail."""
