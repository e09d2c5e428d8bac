"""The scene that is playing and the events that change it, for the window, `render` and the tests."""
