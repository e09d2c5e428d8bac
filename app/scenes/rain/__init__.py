"""Beads that rain on people."""
