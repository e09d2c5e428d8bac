"""The test grid, and the staff's moving of corners over it. It also takes up edits to the settings file."""

import logging
import math
import time
from typing import Any

import glfw
import numpy as np
from PIL import Image

from app.config.projector_settings import CORNER_NAMES, WHOLE, Quad, checked_corners
from app.config.settings_writer import rounded, save_corners
from app.controls import Input
from app.drawing.corner_handles import Corner, corners_in, handles, moved, place_of
from app.drawing.gpu_image import GpuImage
from app.drawing.grid_picture import grid_picture, with_words
from app.drawing.homography import mapped
from app.errors import UserError
from app.live.input.keyboard import Keyboard
from app.live.services import Services
from app.live.touch.contacts import Contact
from app.live.touch.source import TouchInput
from app.scenes.base import Scene
from app.session.input_source import InputSource

_ARROWS = {glfw.KEY_LEFT: (-1, 0), glfw.KEY_RIGHT: (1, 0), glfw.KEY_UP: (0, -1), glfw.KEY_DOWN: (0, 1)}
_PIXELS_A_PRESS = {glfw.MOD_SHIFT: 10, glfw.MOD_CONTROL: 0.25}
_DONE = (glfw.KEY_ESCAPE, glfw.KEY_ENTER, glfw.KEY_KP_ENTER, glfw.KEY_F3)
_HELP = (
    "Drag a corner, or choose it with Tab.",
    "Arrows move it: far with Shift, finely with Ctrl.",
    "R resets all four. Ctrl+Z undoes.",
    "Moves are saved as you go. Esc when done.",
)
_SAVE_SECONDS = 0.5
_IDLE_SECONDS = 600
_LEAST_SECONDS = 1
"""Between showing and hiding: the grid does not pass through the flash limiter."""
log = logging.getLogger(__name__)


class Alignment(InputSource):
    """Shows the test grid in place of the scene.

    Asked for from afar, it is only shown. Opened by the staff's key, it also takes the keys, the mouse and touches.
    """

    def __init__(self, services: Services, keyboard: Keyboard, touches: TouchInput) -> None:
        self.is_showing = False
        self._renderer = services.renderer
        self._window = services.window
        self._watcher = services.settings_watcher
        self._keyboard = keyboard
        self._touches = touches
        self._wanted = False
        self._switched_at = -math.inf
        self._used_at = -math.inf
        self._chosen: Corner | None = None
        """There is one while the corners can be moved."""
        self._dragging: Contact | None = None
        self._undo: list[tuple[int | None, Quad]] = []
        self._unsaved: set[int | None] = set()
        self._save_failure: str | None = None
        self._logged: str | None = None
        self._grid = Image.new("RGB", (0, 0))
        self._picture: tuple[object, GpuImage] | None = None

    def show(self, shown: bool) -> None:
        self._wanted = shown
        self._used_at = time.perf_counter()
        if not shown:
            self._chosen = self._dragging = self._keyboard.capture = self._touches.capture = None
            self._save()

    def edit(self) -> None:
        if not self._chosen:
            self.show(True)
            self._chosen = corners_in(self._renderer.transform)[0]
            self._undo = []
            self._keyboard.capture = self._on_key
            self._touches.capture = self._on_contact

    def move(self, projector: int | None, corners: Quad) -> None:
        """For the console."""
        if projector is None or projector < len(self._renderer.projectors):
            self._used_at = time.perf_counter()
            self._set(projector, corners)

    def poll(self, scene: Scene[Any]) -> list[Input]:
        now = time.perf_counter()
        if self._wanted and now - self._used_at > _IDLE_SECONDS:
            self.show(False)
        if self._wanted != self.is_showing and now - self._switched_at > _LEAST_SECONDS:
            self.is_showing, self._switched_at = self._wanted, now
        if self._picture and not self.is_showing:
            self._grid, self._picture = Image.new("RGB", (0, 0)), None
        if not self._dragging and now - self._used_at > _SAVE_SECONDS:
            self._save()
        if not (self._dragging or self._unsaved) and (settings := self._watcher.take()):
            self._renderer.fit(settings.display, settings.projectors)
            self._used_at = now
            self._undo = [step for step in self._undo if (step[0] or 0) < max(len(settings.projectors), 1)]
        if self._watcher.problem != self._logged:
            self._logged = self._watcher.problem
            log.warning("%s", self._logged or "The settings are read again.")
        if self._chosen and self._chosen not in (corners := corners_in(self._renderer.transform)):
            self._chosen = corners[0]
        return []

    def status(self, scene: Scene[Any]) -> dict[str, Any]:
        on = [projector.is_on for projector in self._renderer.transform.projectors]
        projectors = [
            {"monitor": each.monitor, "part": each.part, "corners": each.corners, "on": any(on[place : place + 1])}
            for place, each in enumerate(self._renderer.projectors)
        ]
        return {
            "projection": {"grid": self.is_showing, "corners": self._renderer.corners(None), "projectors": projectors},
            "problems": list(filter(None, [self._watcher.problem, self._save_failure])),
        }

    def close(self) -> None:
        self._save()

    def draw(self) -> None:
        transform = self._renderer.transform
        if self._grid.size != transform.upright:
            self._grid = grid_picture(transform.upright)
        key = self._grid.size, self._words()
        if not self._picture or self._picture[0] != key:
            image = with_words(self._grid, *key[1]) if key[1] else self._grid
            texture = self._window.gpu.image(image.size, 1, "u4", zeroed=False)
            texture.write(image.tobytes("raw", "BGRX"))
            self._picture = key, GpuImage(texture, image.size)
        self._renderer.show_grid(self._picture[1], handles(transform, self._chosen))

    def _words(self) -> tuple[tuple[str, ...], tuple[int, int], tuple[int, int]] | None:
        """The help, and its middle and room: in one projector's part, since it would show double in an overlap."""
        if not self._chosen:
            return None
        transform, (projector, corner) = self._renderer.transform, self._chosen
        maps = next((each for each in transform.maps if each.place == projector), transform.maps[0])
        name = "The whole picture" if projector is None else f"Projector {maps.projector.settings.monitor}"
        off_centre = mapped(maps.to_picture @ np.linalg.inv(maps.to_part), (0.5, 0.5)) - 0.5
        middle = (0.5 + 1.25 * off_centre).clip(0.2, 0.8) * transform.upright
        room = np.multiply(transform.upright, maps.projector.settings.part[2:]) * 0.6
        lines = f"{name}: {CORNER_NAMES[corner]}", *_HELP, *filter(None, [self._save_failure])
        return lines, (round(middle[0]), round(middle[1])), (round(room[0]), round(room[1]))

    def _on_key(self, key: int, modifiers: int) -> None:
        assert self._chosen
        self._used_at = time.perf_counter()
        transform, projector = self._renderer.transform, self._chosen.projector
        corners = corners_in(transform)
        if key in _DONE:
            self.show(False)
        elif key == glfw.KEY_TAB and self._chosen in corners:
            further = -1 if modifiers & glfw.MOD_SHIFT else 1
            self._chosen = corners[(corners.index(self._chosen) + further) % len(corners)]
        elif key == glfw.KEY_Z and modifiers & glfw.MOD_CONTROL and self._undo:
            self._set(*self._undo.pop())
        elif key == glfw.KEY_R:
            self._remember()
            self._set(projector, WHOLE)
        elif key in _ARROWS and self._chosen in corners:
            if projector not in self._unsaved:
                self._remember()
            pixels = _PIXELS_A_PRESS.get(modifiers & (glfw.MOD_SHIFT | glfw.MOD_CONTROL), 1)
            step = np.multiply(_ARROWS[key], pixels)
            for _ in range(transform.rotation // 90):
                step = np.array([-step[1], step[0]])
            self._set(projector, moved(transform, self._chosen, step))

    def _on_contact(self, contact: Contact) -> None:
        """The nearest corner moves by as much as the contact does, so one that is off the display can be reached."""
        self._used_at = time.perf_counter()
        transform, before = self._renderer.transform, self._dragging
        if contact.phase == "down" and not before:
            under = transform.maps_at(contact.x, contact.y).place
            self._chosen = min(
                (corner for corner in corners_in(transform) if corner.projector in (None, under)),
                key=lambda corner: round(math.dist(place_of(transform, corner), contact[2:])),
            )
            self._dragging = contact
            self._remember()
        elif before and before.id == contact.id and self._chosen in corners_in(transform):
            assert self._chosen
            step = np.subtract(contact[2:], before[2:])
            is_taken = self._set(self._chosen.projector, moved(transform, self._chosen, step))
            self._dragging = None if contact.phase == "up" else contact if is_taken else before

    def _remember(self) -> None:
        assert self._chosen
        step = self._chosen.projector, self._renderer.corners(self._chosen.projector)
        if step not in self._undo[-1:]:
            self._undo.append(step)

    def _set(self, projector: int | None, corners: Quad) -> bool:
        """Corners that would cross are refused."""
        try:
            corners = checked_corners([rounded(corner) for corner in corners])
        except ValueError:
            return False
        if corners != self._renderer.corners(projector):
            self._renderer.move_corners(projector, corners)
            self._unsaved.add(projector)
        return True

    def _save(self) -> None:
        while self._unsaved:
            projector = self._unsaved.pop()
            try:
                save_corners(self._watcher.path, self._renderer.corners(projector), projector)
                self._save_failure = None
            except UserError as error:
                self._save_failure = f"The corners are not saved. {error}"
                log.warning("%s", self._save_failure)
