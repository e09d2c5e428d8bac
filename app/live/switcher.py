"""Changes of preset as a visitor sees them: faded, and never so fast that they flash."""

from collections.abc import Callable
from typing import Any

from app.errors import MISTAKES
from app.loop.session import SWITCHES, Session

_OUT_SECONDS, _IN_SECONDS = 0.2, 0.3
_LONGEST_STRIDE = 0.1


class Switcher:
    """The new scene starts at once, while the old one's last picture fades out.

    Presses during a fade add up and act when it ends. So none is lost, and there are at most two fades a second.
    """

    def __init__(self, session: Session, complain: Callable[[Exception], None]) -> None:
        self.brightness = 1.0
        self.dark = False
        """Fade out and stay out."""
        self.entering: Callable[[str], None] = lambda name: None
        """Told of each preset before it starts."""
        self._session = session
        self._complain = complain
        self._shown = session.switches
        self._wanted: int | None = None
        self._onward = 1

    @property
    def leaving(self) -> bool:
        """Whether the picture that is showing is still the old scene's."""
        return self._shown != self._session.switches

    @property
    def settled(self) -> bool:
        return self.brightness == 1 and not self.leaving

    def apply(self, control: str, value: Any) -> None:
        session = self._session
        try:
            if control not in SWITCHES:
                session.apply(control, value)
                return
        except MISTAKES as error:
            self._complain(error)
            return
        session.record(control, value)
        start = session.place if self._wanted is None else self._wanted % len(session.show)
        if (place := session.destination(control, value, start)) is not None:
            self._wanted, self._onward = place, -1 if control == "previous" else 1
            self._go_if_settled()

    def elapse(self, seconds: float) -> None:
        """A slow frame does not skip the fade."""
        seconds = min(seconds, _LONGEST_STRIDE)
        if self.leaving or self.dark:
            self.brightness = max(self.brightness - seconds / _OUT_SECONDS, 0)
            if self.brightness == 0:
                self._shown = self._session.switches
        else:
            self.brightness = min(self.brightness + seconds / _IN_SECONDS, 1)
        self._go_if_settled()

    def _go_if_settled(self) -> None:
        """A preset that cannot start is passed over."""
        if self._wanted is None or not self.settled:
            return
        session, wanted, self._wanted = self._session, self._wanted, None
        start = session.place
        for further in range(len(session.show)):
            place = (wanted + further * self._onward) % len(session.show)
            if further and place == start:
                break
            self.entering(session.show[place].name)
            try:
                session.go_to(place)
                return
            except MISTAKES as error:
                self._complain(error)
        session.place = start
