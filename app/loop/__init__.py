"""The fixed-step loop that the window, `render` and the tests share."""
