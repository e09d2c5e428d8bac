"""The application: command line, loop, display, sound and scenes."""
