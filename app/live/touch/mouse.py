"""The mouse: one finger, two buttons and an encoder."""

import glfw

from app.controls import Input
from app.live.touch.contacts import MOUSE, Contact
from app.live.window.window import Window

_BUTTONS = {glfw.MOUSE_BUTTON_RIGHT: "action", glfw.MOUSE_BUTTON_MIDDLE: "mode"}


class Mouse:
    """The mouse's buttons, wheel and position."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._contacts: list[Contact] = []
        self._inputs: list[Input] = []
        self._is_down = False
        self._at: tuple[float, float] | None = None
        self._on_screen: tuple[float, float] | None = None
        self._moved = False
        glfw.set_cursor_pos_callback(window.handle, self._on_move)
        glfw.set_mouse_button_callback(window.handle, self._on_button)
        glfw.set_scroll_callback(window.handle, self._on_scroll)

    def poll(self) -> tuple[list[Contact], list[Input], bool]:
        """What has arrived since the last call, and whether it has been moved or clicked."""
        arrived = self._contacts, self._inputs, self._moved
        self._contacts = []
        self._inputs = []
        self._moved = False
        return arrived

    def _on_move(self, _window: object, x: float, y: float) -> None:
        # A window that opens or moves under a mouse at rest is told that the mouse has moved.
        left, top = glfw.get_window_pos(self._window.handle)
        self._moved |= self._on_screen not in (None, (left + x, top + y))
        self._on_screen = (left + x, top + y)
        self._at = self._window.to_pixels(x, y)
        if self._is_down:
            self._contacts.append(Contact(MOUSE, "move", *self._at))

    def _on_button(self, _window: object, button: int, action: int, _modifiers: int) -> None:
        if button == glfw.MOUSE_BUTTON_LEFT:
            self._is_down = action == glfw.PRESS
            self._moved = True
            at = self._at or self._window.to_pixels(*glfw.get_cursor_pos(self._window.handle))
            self._contacts.append(Contact(MOUSE, "down" if self._is_down else "up", *at))
        elif button in _BUTTONS:
            self._inputs.append(Input(_BUTTONS[button], int(action == glfw.PRESS)))

    def _on_scroll(self, _window: object, _across: float, up: float) -> None:
        if up:
            self._inputs.append(Input("encoder", 1 if up > 0 else -1))
