"""Which key is which under the keyboard's layout, and the staff's chords."""

import string

import glfw

CHORD_SECONDS = 2
_CHORD = (
    {glfw.KEY_LEFT_CONTROL, glfw.KEY_RIGHT_CONTROL},
    {glfw.KEY_LEFT_ALT, glfw.KEY_RIGHT_ALT},
    {glfw.KEY_LEFT_SHIFT, glfw.KEY_RIGHT_SHIFT},
)
_CHORD_LETTERS = {glfw.KEY_Q: "staff quit", glfw.KEY_G: "staff grid"}
CHORD_KEYS = frozenset(_CHORD_LETTERS).union(*_CHORD)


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


def chord_of(down: set[int]) -> str | None:
    """What they ask for, if these are Ctrl, Alt, Shift and one of the staff's letters, and nothing else."""
    letters = down.difference(*_CHORD)
    return _CHORD_LETTERS.get(letters.pop()) if len(letters) == 1 and all(keys & down for keys in _CHORD) else None
