"""What the interface is told of whoever is at the window: which hints they need, and what they have opened."""

import time

from app.live.services import Parts
from app.live.touch.source import Touches
from app.shows.show import Show
from app.ui.ui_state import Visitor

_HINT_SECONDS = 12.0


class Hints:
    def __init__(self, parts: Parts, touches: Touches) -> None:
        self.connected: set[str] = set()
        """The controls that there is a device for."""
        self._parts = parts
        self._touches = touches
        self._until = 0.0

    def show(self) -> None:
        self._until = time.monotonic() + _HINT_SECONDS

    def hide(self) -> None:
        self._until = 0.0

    def visitor(self, show: Show) -> Visitor:
        touches = self._touches
        session = self._parts.session
        hinting = time.monotonic() < self._until
        return Visitor(
            touching=touches.in_use,
            hinting=hinting,
            shown_gestures=touches.can_be_touched and (hinting or touches.is_hesitating or session.scene.attract),
            controls={control: name for control, name in show.controls.items() if control in self.connected},
            reach=show.reach,
            chooser=touches.router.chooser,
            page=touches.router.page,
            pressed=touches.router.pressed,
            exhibits=self._parts.thumbnails.exhibits,
            place=self._parts.playlist.place,
        )
