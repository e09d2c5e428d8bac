"""Presets and shows: what plays, with which words and in which theme."""
