"""Gives each contact to the on-screen control under it, or else to the scene as a pointer."""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from app.config.knob_ranges import clamp
from app.controls import Input
from app.events import Phase, Place
from app.live.touch.contacts import Contact
from app.pipeline import FramePipeline
from app.ui.placement import contains
from app.ui.ui_state import HitArea, Picker

_SOMEONE_IS_HERE = Input("attract", 0)
_MOST_PUT_OFF = 3
_SPOILERS = ("next", "previous", "program", "reset")
"""The controls that would take the exhibit away from someone who is playing."""
_REFUSAL_SECONDS = 3
_JITTER_PIXELS = 12


@dataclass
class _Pointer:
    number: int
    at: Place
    pixel: tuple[float, float]
    """Where the contact was when `at` was taken."""


class TouchRouter:
    """Turns contacts into presses of on-screen controls, and into pointers.

    Whatever a contact lands on keeps it until it lifts.
    """

    def __init__(self, pipeline: FramePipeline) -> None:
        self.picker: Picker = ""
        self.pages: dict[str, int] = {}
        self.access: frozenset[str] = frozenset()
        self.last_pressed: HitArea | None = None
        self._refused_at = -math.inf
        self._pipeline = pipeline
        self._held: dict[int, HitArea] = {}
        self._pointers: dict[int, _Pointer] = {}
        self._moves: dict[int, Contact] = {}
        self._frames_put_off = 0

    @property
    def pressed(self) -> frozenset[str]:
        return frozenset(target.name for target in self._held.values())

    @property
    def has_just_refused(self) -> bool:
        return time.perf_counter() - self._refused_at < _REFUSAL_SECONDS

    def open(self, picker: Picker) -> None:
        self.picker, self.pages = picker, {}

    def route(self, contacts: Iterable[Contact], hurried: bool = False) -> list[Input]:
        """They are in the upright display's pixels. Of one contact's moves in a row, only the last is kept.

        A frame that is `hurried` leaves moves for the next, since dragging can cost a slow machine most of a frame.
        """
        kept = []
        for contact in contacts:
            moved = self._moves.pop(contact.id, None)
            if contact.phase == "move":
                self._moves[contact.id] = contact
            else:
                kept += [moved, contact] if moved else [contact]
        self._frames_put_off = self._frames_put_off + 1 if hurried else 0
        if self._frames_put_off % (_MOST_PUT_OFF + 1) == 0:
            kept += self._moves.values()
            self._moves = {}
        return [event for contact in kept for event in self._route(contact)]

    def _route(self, contact: Contact) -> list[Input]:
        if contact.phase == "down":
            return self._land(contact)
        if contact.id in self._pointers:
            return self._point(contact)
        target = self._held.get(contact.id)
        if contact.phase == "move":
            return self._slide(target, contact) if target else []
        self._held.pop(contact.id, None)
        is_button = target and target.control and target.value is None and not target.track
        return [Input(target.control, 0)] if target and is_button else []

    def _land(self, contact: Contact) -> list[Input]:
        under = [target for target in self._pipeline.targets if contains(target.rect, contact.x, contact.y)]
        if under:
            return self._press(under[-1], contact)
        if not self._pipeline.is_on_picture(contact.x, contact.y):
            return [_SOMEONE_IS_HERE]
        in_use = {pointer.number for pointer in self._pointers.values()}
        number = next(number for number in count(1) if number not in in_use)
        self._pointers[contact.id] = _Pointer(
            number, self._pipeline.touch_at(contact.x, contact.y), (contact.x, contact.y)
        )
        return [_event(self._pointers[contact.id], "down")]

    def _press(self, target: HitArea, contact: Contact) -> list[Input]:
        is_in_use = self._pointers or any(held.track for held in self._held.values())
        if target.control in _SPOILERS and is_in_use:
            self._refused_at = time.perf_counter()
            self.open("")
            return [_SOMEONE_IS_HERE]
        self._held[contact.id] = self.last_pressed = target
        if target.picker is not None:
            self.open(target.picker)
        if target.turns:
            self.pages = self.pages | dict([target.turns])
        if target.toggles:
            self.access ^= {target.toggles}
        if not target.control:
            return [_SOMEONE_IS_HERE]
        return self._slide(target, contact) or [Input(target.control, 1 if target.value is None else target.value)]

    def _slide(self, target: HitArea, contact: Contact) -> list[Input]:
        """A slider that has gone, with its scene, takes no more."""
        if not target.track or all(other.name != target.name for other in self._pipeline.targets):
            return []
        left, right = target.track
        position = clamp((contact.x - left) / (right - left), 0, 1)
        return [Input(target.control, round(2 * position - 1 if target.control == "tilt" else position, 3))]

    def _point(self, contact: Contact) -> list[Input]:
        """A tap can change the layout, and so move the scene under the finger. That must not make it a swipe."""
        pointer, pixel = self._pointers[contact.id], (contact.x, contact.y)
        before = pointer.at
        has_scene_moved = self._pipeline.touch_at(*pointer.pixel) != before
        if not has_scene_moved or math.dist(pixel, pointer.pixel) > _JITTER_PIXELS:
            pointer.at, pointer.pixel = self._pipeline.touch_at(*pixel), pixel
        if contact.phase == "up":
            del self._pointers[contact.id]
        return [_event(pointer, contact.phase)] if contact.phase == "up" or pointer.at != before else []


def _event(pointer: _Pointer, phase: Phase) -> Input:
    return Input("pointer", {"id": pointer.number, "phase": phase, "at": list(pointer.at)})
