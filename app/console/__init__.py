"""The staff's console: a web server in a process of its own, and its pages."""
