"""Keys, as controls and as shortcuts to the window."""

import math
import time
from collections.abc import Callable
from typing import Any

import glfw

from app.config.knob_ranges import clamp
from app.controls import Input
from app.live.input.key_layout import CHORD_KEYS, CHORD_SECONDS, as_labelled, chord_of
from app.scenes.base import Scene, by_verb
from app.session.input_source import InputSource

_BUTTONS = {
    glfw.KEY_SPACE: "action",
    glfw.KEY_M: "mode",
    glfw.KEY_BACKSPACE: "menu",
    glfw.KEY_V: "look",
    glfw.KEY_R: "reset",
    glfw.KEY_G: "explain",
    glfw.KEY_T: "challenge",
    glfw.KEY_L: "language",
    glfw.KEY_X: "access",
    glfw.KEY_N: "next",
    glfw.KEY_PAGE_DOWN: "next",
    glfw.KEY_B: "previous",
    glfw.KEY_PAGE_UP: "previous",
}
_CLICKS = {glfw.KEY_UP: 1, glfw.KEY_DOWN: -1}
_WHILE_CHOOSING = {glfw.KEY_UP: -1, glfw.KEY_DOWN: 1, glfw.KEY_LEFT: -1, glfw.KEY_RIGHT: 1}
_ARROWS = {"": _CLICKS, "playing": _CLICKS, "choosing": _WHILE_CHOOSING, "adjusting": _WHILE_CHOOSING | _CLICKS}
_SLIDES = {
    glfw.KEY_LEFT: ("knob1", -1),
    glfw.KEY_RIGHT: ("knob1", 1),
    glfw.KEY_A: ("knob2", -1),
    glfw.KEY_D: ("knob2", 1),
    glfw.KEY_Q: ("tilt", -1),
    glfw.KEY_E: ("tilt", 1),
}
_SHORTCUTS = {
    glfw.KEY_H: "help",
    glfw.KEY_F1: "help",
    glfw.KEY_F2: "staff figures",
    glfw.KEY_F3: "grid",
    glfw.KEY_P: "pause",
    glfw.KEY_C: "crt",
    glfw.KEY_F11: "fullscreen",
    glfw.KEY_F12: "screenshot",
    glfw.KEY_ESCAPE: "quit",
}
_COMMANDS = {
    (glfw.MOD_CONTROL, glfw.KEY_S): "save...",
    (glfw.MOD_CONTROL, glfw.KEY_E): "export",
    (glfw.MOD_CONTROL, glfw.KEY_Z): "undo",
    (glfw.MOD_CONTROL, glfw.KEY_Y): "redo",
    (0, glfw.KEY_DELETE): "delete",
    (0, glfw.KEY_K): "tools",
}
"""Each is sent only if the window or the scene has it."""
_ENTER = (glfw.KEY_ENTER, glfw.KEY_KP_ENTER)
_FLICK_G = 2.5
_HARD_FLICK_G = 4.0
_SWEEPS_A_SECOND = 0.8
_TAP, _UNSEEN_TAP = 0.02, 0.125
_LONGEST_LINE = 500

CONTROL_KEYS = {
    "knob1": "Left Right",
    "encoder": "Up Down",
    "knob2": "A D",
    "tilt": "Q E",
    "flick": "F",
    "action": "Space",
    "mode": "M",
    "menu": "Backspace",
    "touch": "Mouse",
    "look": "V",
}
WINDOW_KEYS = {
    "N  B": "Next and previous preset",
    "P  .  Tab": "Pause, single step, fast-forward",
    "G  T  L  R": "Guide, challenge, language, reset",
    "X": "Read aloud",
    "V  C": "VGA look, CRT look",
    "F2  F11  F12": "Staff's figures, fullscreen, screenshot",
    "F3": "Test grid, to move the picture's corners",
    "Ctrl+S  Ctrl+E": "Save, export as CSV",
    "Enter": "Type a command, or name=value",
    "H  Esc": "This help, quit",
}
WINDOW_COMMANDS = ("save", "save...", "export", "pause")
"""`save...` asks for a name."""
COMMAND_KEYS = {"undo": "Ctrl+Z", "redo": "Ctrl+Y", "delete": "Delete", "tools": "K"}


def window_command(arrived: Input) -> tuple[str, str] | None:
    """A command that is for the window, and so is no event: its verb, and the words after."""
    verb, _, words = arrived.value.strip().partition(" ") if arrived.control == "command" else ("", "", "")
    return (verb, words.strip()) if verb in WINDOW_COMMANDS else None


class Keyboard(InputSource):
    """The window's keys, and its command line."""

    def __init__(self, handle: Any) -> None:
        self.typed: str | None = None
        """The command line so far, while it is open."""
        self.used = False
        """Whether a key has worked a control. Until then, nothing shows that there is a keyboard."""
        self.allows_commands = True
        """Whether Enter opens the command line, and other keys stand for commands."""
        self.focus_mode = ""
        """While reading aloud, the arrows and Enter are an encoder and its button: `choosing` or `adjusting`.

        While `playing`, Enter is a game's button.
        """
        self.stuck_after = math.inf
        """Seconds after which a key that is still down stops turning its knob."""
        self.capture: Callable[[int, int], None] | None = None
        """Takes every key that is pressed or repeats, with its modifiers, in place of all else."""
        self._handle = handle
        self._answered: Callable[[str], None] | None = None
        self._inputs: list[Input] = []
        self._shortcuts: list[str] = []
        self._commands: list[str] = []
        self._held: dict[int, float] = {}
        self._labels: dict[int, int] = {}
        """For each scan code that is down, the key that it was when pressed. The layout may have changed since."""
        self._last_change = 0.0
        self._tapped: list[int] = []
        self._positions = {"knob1": 0.5, "knob2": 0.5, "tilt": 0.5}
        self._tapped_at: dict[str, float] = {}
        glfw.set_key_callback(handle, self._on_key)
        glfw.set_char_callback(handle, self._on_character)

    @property
    def fast_forward(self) -> bool:
        return glfw.KEY_TAB in self._held

    def poll(self, scene: Scene[Any]) -> list[Input]:
        self._slide(scene)
        known = [verb for verb in self._commands if verb in WINDOW_COMMANDS or verb in by_verb(scene.commands)]
        inputs = self._inputs + [Input("command", verb) for verb in known]
        self._inputs = []
        self._commands = []
        self.used |= bool(inputs)
        return inputs

    def ask(self, answered: Callable[[str], None]) -> None:
        """Open the line for an answer, in place of a command."""
        self.typed = ""
        self._answered = answered

    def close_line(self) -> None:
        self.typed = self._answered = None

    def take_shortcuts(self) -> list[str]:
        """The keys that are for the window rather than for the scene, since the last call."""
        shortcuts = [*self._shortcuts, chord] if (chord := self._held_chord()) else self._shortcuts
        self._shortcuts = []
        return shortcuts

    def _held_chord(self) -> str | None:
        """Arcade encoders send the chord's keys as buttons, so it counts only alone and for a while. A key that has
        stuck does not lock staff out."""
        down = {key for key in self._held if key in CHORD_KEYS or not self._stuck(key)}
        return chord_of(down) if time.perf_counter() - self._last_change >= CHORD_SECONDS else None

    def _slide(self, scene: Scene[Any]) -> None:
        """A key turns a knob from wherever its parameter stands. Taps too small to move the parameter add up."""
        tapped = {_SLIDES[key][0] for key in self._tapped}
        for control in self._positions:
            current = scene.position(control)
            if current != self._tapped_at.get(control):
                self._tapped_at.pop(control, None)
            if current is not None and control in tapped and control not in self._tapped_at:
                self._positions[control] = current
                self._tapped_at[control] = current
        down = self._held.keys() & _SLIDES.keys() - _ARROWS[self.focus_mode].keys()
        turning = [key for key in sorted(down) if key not in self._tapped and not self._stuck(key)]
        held = [(key, _SWEEPS_A_SECOND / scene.rate) for key in turning]
        tap = _UNSEEN_TAP if self.focus_mode == "playing" else _TAP
        for key, distance in [(key, tap) for key in self._tapped] + held:
            control, direction = _SLIDES[key]
            moved = self._positions[control] + direction * distance
            position = round(moved % 1 if scene.endless and control != "tilt" else clamp(moved, 0, 1), 4)
            self._positions[control] = position
            self._inputs.append(Input(control, round(2 * position - 1, 4) if control == "tilt" else position))
        self._tapped = []

    def _stuck(self, key: int) -> bool:
        return time.perf_counter() - self._held.get(key, math.inf) > self.stuck_after

    def _on_key(self, _window: object, place: int, scancode: int, action: int, modifiers: int) -> None:
        if action == glfw.PRESS:
            self._labels[scancode] = as_labelled(place, scancode)
        key = self._labels.get(scancode, place)
        if action != glfw.REPEAT:
            self._last_change = time.perf_counter()
        if action == glfw.RELEASE:
            if key in self._held and key in _BUTTONS:
                self._inputs.append(Input(_BUTTONS[key], 0))
            elif key in self._held and key in _ENTER and self.focus_mode:
                self._inputs.append(Input("action", 0))
            self._held.pop(key, None)
        elif self.capture:
            if action == glfw.PRESS or key != glfw.KEY_F3:
                self.capture(key, modifiers)
        elif self.typed is not None:
            self._edit(self.typed, key)
        elif action == glfw.PRESS:
            self._press(key, modifiers)
        elif key in _ARROWS[self.focus_mode] and not self._stuck(key):
            self._inputs.append(Input("encoder", _ARROWS[self.focus_mode][key]))

    def _press(self, key: int, modifiers: int) -> None:
        command = _COMMANDS.get((modifiers & glfw.MOD_CONTROL, key))
        if command and self.allows_commands:
            self._commands.append(command)
            return
        self._held[key] = time.perf_counter()
        if key in _ARROWS[self.focus_mode]:
            self._inputs.append(Input("encoder", _ARROWS[self.focus_mode][key]))
        elif key in _ENTER and self.focus_mode:
            self._inputs.append(Input("action", 1))
        elif key in _ENTER and not self.allows_commands:
            self._inputs += [Input("access", down) for down in (1, 0)]
        elif key in _BUTTONS:
            self._inputs.append(Input(_BUTTONS[key], 1))
        elif key in _SLIDES:
            self._tapped.append(key)
        elif key in _SHORTCUTS:
            self._shortcuts.append(_SHORTCUTS[key])
        elif key == glfw.KEY_F:
            self._inputs.append(Input("flick", _HARD_FLICK_G if modifiers & glfw.MOD_SHIFT else _FLICK_G))
        elif key in _ENTER:
            self.typed = ""

    def _edit(self, line: str, key: int) -> None:
        answered = self._answered
        if key in (*_ENTER, glfw.KEY_ESCAPE):
            self.close_line()
        if key in _ENTER and answered:
            answered(line)
        elif key in _ENTER and line.strip():
            self._inputs.append(Input("command", line))
        elif key == glfw.KEY_BACKSPACE:
            self.typed = line[:-1]

    def _on_character(self, _window: object, code: int) -> None:
        if self.typed is not None:
            self.typed = (self.typed + chr(code))[:_LONGEST_LINE]
        elif chr(code) == ".":  # some layouts need Shift for it
            self._shortcuts.append("step")
