"""Each module times one part and prints its figures: `python -m benchmarks.NAME`, from the checkout's root.

They use the tests' rig, so they need what `scripts/test` installs.
"""
