"""From a scene to what a display or a file shows: its view, its look, the flash limiter and the interface."""
