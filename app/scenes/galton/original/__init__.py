"""The board as the originals showed it, on their 640x480 screen."""
