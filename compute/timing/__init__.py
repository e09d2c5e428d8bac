"""Timing the kernels, for the benchmark and for choosing how they divide their work."""
