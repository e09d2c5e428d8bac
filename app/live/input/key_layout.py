"""Which key is which under the keyboard's layout, and the chord that ends an exhibit."""

import string

import glfw

CHORD_SECONDS = 2
_CHORD = (
    {glfw.KEY_LEFT_CONTROL, glfw.KEY_RIGHT_CONTROL},
    {glfw.KEY_LEFT_ALT, glfw.KEY_RIGHT_ALT},
    {glfw.KEY_LEFT_SHIFT, glfw.KEY_RIGHT_SHIFT},
    {glfw.KEY_Q},
)
CHORD_KEYS = frozenset[int]().union(*_CHORD)


def as_labelled(key: int, scancode: int) -> int:
    """GLFW names a key by its place on a US keyboard. This gives the letter that the layout puts there.

    A layout with no Latin letters keeps the US ones, which its keyboards also have printed on them.
    """
    label = glfw.get_key_name(key, scancode) or ""
    if len(label) != 1 or not label.isascii():
        return key
    if label in string.ascii_letters:
        return ord(label.upper())
    return glfw.KEY_UNKNOWN if glfw.KEY_A <= key <= glfw.KEY_Z else key


def is_chord(down: set[int]) -> bool:
    """Whether these are Ctrl, Alt, Shift and Q, and nothing else."""
    return down <= CHORD_KEYS and all(keys & down for keys in _CHORD)
