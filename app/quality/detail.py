"""What a slow machine gives up to keep time: first every second frame, and then half the resolution."""

from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

from app.quality.pacer import Pacer
from app.scenes.base import Scene
from app.ui.frame_options import vga_look

_ROOM = 0.88
"""The share of a frame that a detail may be expected to take."""
_ROOM_WHEN_CATCHING_UP = 1.02
"""At 60 frames a second, where now and then a frame with two steps is better than half as many frames."""
_TOO_FULL = 1.08
"""Times the room."""
_LEAST_FPS = 30
_EVERY_SECOND_STEP, _HALF_RESOLUTION = 0.57, 0.45
"""About what each leaves of the load."""
_LEAST_PATIENCE, _MOST_PATIENCE = 2, 300
_TRIAL_SECONDS = 3


class Detail(NamedTuple):
    """How much of a scene is drawn."""

    stride: int = 1
    """The steps in a frame."""
    coarse: bool = False

    @property
    def cost(self) -> float:
        """Its load, roughly, as a share of that of every step and pixel."""
        return (_EVERY_SECOND_STEP if self.stride > 1 else 1) * (_HALF_RESOLUTION if self.coarse else 1)


def details_of(scene: Scene[Any], keeps_pixels: bool) -> list[Detail]:
    """From the best to the cheapest."""
    strides = (1, 2) if scene.rate >= 2 * _LEAST_FPS else (1,)
    may_be_coarse = scene.view.can_be_coarse and not (keeps_pixels or vga_look(scene))
    return [Detail(stride, coarse) for coarse in (False, True)[: 1 + may_be_coarse] for stride in strides]


def room_for(detail: Detail, details: Sequence[Detail], catches_up: bool) -> float:
    is_fast = detail.stride < details[-1].stride
    return _ROOM_WHEN_CATCHING_UP if catches_up and is_fast else _ROOM


class DetailGovernor:
    """Keeps one preset's detail. It judges a second at a time, so one stall, however long, changes nothing."""

    def __init__(self) -> None:
        self.chosen: Detail | None = None
        self._patience = _LEAST_PATIENCE
        """Seconds with room for a better detail before it is tried. This doubles whenever that proves a mistake."""
        self._since_better: int | None = None
        self._roomy_seconds = 0
        self._seconds = 0.0
        self._loads: list[float] = []

    @property
    def has_room(self) -> bool:
        """For a better detail, which it is about to try."""
        return self._roomy_seconds > 0

    def among(self, details: Sequence[Detail]) -> Detail:
        """A scene's details may change with its parameters."""
        cost = (self.chosen or details[0]).cost
        return next((detail for detail in details if detail.cost <= cost), details[-1])

    def judge(self, pacer: Pacer, details: Sequence[Detail]) -> bool:
        """The frame that has just ended. Says whether the detail has changed."""
        self._seconds += pacer.elapsed
        self._loads += [] if pacer.load is None else [pacer.load]
        if self._seconds < 1 or len(self._loads) < 3:
            return False
        now, load = self.among(details), median(self._loads)
        self._seconds, self._loads = 0, []
        rooms = {detail: room_for(detail, details, pacer.catches_up) for detail in details}
        is_too_full = load > _TOO_FULL * rooms[now]
        fitting = next((each for each in details if load * each.cost / now.cost <= rooms[each]), details[-1])
        self._roomy_seconds = self._roomy_seconds + 1 if fitting.cost > now.cost else 0
        if self._since_better is not None:
            self._since_better += 1
            if is_too_full:
                self._patience, self._since_better = min(2 * self._patience, _MOST_PATIENCE), None
            elif self._since_better >= _TRIAL_SECONDS:
                self._patience, self._since_better = _LEAST_PATIENCE, None
        if self._roomy_seconds >= self._patience:
            self._roomy_seconds = self._since_better = 0
        elif not is_too_full:
            return False
        self.chosen = fitting
        return fitting != now
