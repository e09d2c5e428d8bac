"""What the interface is told of whoever is at the window: which hints they need, and what they have opened."""

import time

from app.live.access.reader import Reader
from app.live.services import Services
from app.live.touch.source import TouchInput
from app.shows.show import Show
from app.ui.ui_state import UiState

_HINT_SECONDS = 12.0


class UiStateSource:
    """Builds the `UiState` of each frame."""

    def __init__(self, services: Services, touches: TouchInput, reader: Reader) -> None:
        self.connected: set[str] = set()
        """The controls that there is a device for."""
        self._services = services
        self._touches = touches
        self._reader = reader
        self._until = 0.0

    def show(self) -> None:
        self._until = time.perf_counter() + _HINT_SECONDS

    def hide(self) -> None:
        self._until = 0.0

    def ui_state(self, show: Show) -> UiState:
        touches = self._touches
        session = self._services.session
        hinting = time.perf_counter() < self._until
        return UiState(
            touching=touches.in_use or self._reader.is_on,
            hinting=hinting,
            shown_gestures=touches.can_be_touched and (hinting or touches.is_hesitating or session.scene.attract),
            controls={control: name for control, name in show.controls.items() if control in self.connected},
            reach=show.reach,
            picker=touches.router.picker,
            pages=touches.router.pages,
            pressed=touches.router.pressed,
            exhibits=self._services.thumbnails.exhibits,
            place=self._services.playlist.place,
            can_be_touched=touches.can_be_touched,
            access=touches.router.access,
            focus=self._reader.focus.name if self._reader.is_on else "",
            cursor=self._reader.focus.cursor,
            is_switch_refused=touches.router.has_just_refused,
        )
