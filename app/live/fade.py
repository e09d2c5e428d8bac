"""Changes of preset as a visitor sees them: faded, and never so fast that they flash."""

from app.loop.session import Session

_OUT_SECONDS = 0.2
_IN_SECONDS = 0.3
_LONGEST_STRIDE = 0.1


class Fade:
    """The new scene starts at once, while the old one's last picture fades out.

    The session holds further switches back until the fade ends, so there are at most two a second.
    """

    def __init__(self, session: Session) -> None:
        self.brightness = 1.0
        self.dark = False
        """Fade out and stay out."""
        self._session = session
        self._shown = session.switches
        session.may_switch = lambda: self.settled

    @property
    def leaving(self) -> bool:
        """Whether the picture that is showing is still the old scene's."""
        return self._shown != self._session.switches

    @property
    def settled(self) -> bool:
        return self.brightness == 1 and not self.leaving

    def elapse(self, seconds: float) -> None:
        """A slow frame does not skip the fade."""
        seconds = min(seconds, _LONGEST_STRIDE)
        if self.leaving or self.dark:
            self.brightness = max(self.brightness - seconds / _OUT_SECONDS, 0)
            if self.brightness == 0:
                self._shown = self._session.switches
        else:
            self.brightness = min(self.brightness + seconds / _IN_SECONDS, 1)
        self._session.switch_if_wanted()
