"""The GLFW window, and how frames reach it."""
