"""Which GPU to use: the ways to reach each, its self-check, and how its kernels are tuned."""
