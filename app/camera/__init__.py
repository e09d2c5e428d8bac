"""Turns a camera's frames into people's outlines. docs/room.md gives the method.

`source`, `setup` and `link` need no OpenCV, so the process that draws never imports it.
"""
