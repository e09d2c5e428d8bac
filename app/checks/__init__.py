"""`pegpond check` and `pegpond doctor`."""
