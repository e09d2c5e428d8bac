"""Fingers and the mouse, from the desktop to the on-screen controls and the scene."""
