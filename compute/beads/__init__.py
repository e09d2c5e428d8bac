"""Beads that collide with each other and with walls."""
