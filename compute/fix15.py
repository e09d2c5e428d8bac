"""The host's side of `fix15.glsl`."""

ONE = 1 << 15


def fix(value: float) -> int:
    """A constant as the originals make it: truncated."""
    return int(value * ONE)
