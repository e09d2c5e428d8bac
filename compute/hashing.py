"""The host's side of `hash.glsl`: randomness as a pure function of integers."""

MASK = (1 << 32) - 1


def hash32(value: int) -> int:
    value &= MASK
    value = (value ^ value >> 16) * 0x7FEB352D & MASK
    value = (value ^ value >> 15) * 0x846CA68B & MASK
    return value ^ value >> 16


def mix(*keys: int) -> int:
    """32 random bits for these keys, such as seed, item and step. Every bit of a wide key counts."""
    state = 0x9E3779B9
    for key in keys:
        state = hash32(hash32(state ^ key) ^ key >> 32)
    return state


def pick(choices: int, *keys: int) -> int:
    """One of 0 to `choices - 1`."""
    return mix(*keys) * choices >> 32
