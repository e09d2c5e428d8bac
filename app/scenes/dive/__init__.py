"""Treasure Dive: break a passage through the bricks, and climb from the sea floor to the surface."""
