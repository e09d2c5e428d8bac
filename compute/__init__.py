"""Compute kernels, each beside the class that owns its buffers."""
