"""Changes of preset as a visitor sees them, never so fast that they flash, and the fade to black and back."""

from app.postfx.crossfade import CrossFade
from app.session.session import Session

_OUT_SECONDS = 0.2
_IN_SECONDS = 0.3
_LONGEST_STRIDE = 0.1
_QUIETEST = 0.4
"""How far through a cross-fade the sound has gone out, and starts to come in."""


class Transition:
    """The state of a cross-fade, or of a fade to black.

    The main loop holds further switches back until a cross-fade ends, so there are at most two a second.
    """

    def __init__(self, session: Session, crossfade: CrossFade) -> None:
        self.brightness = 1.0
        self.dark = False
        """Fade out and stay out."""
        self._session = session
        self._crossfade = crossfade
        self._shown = session.switches

    @property
    def is_crossing(self) -> bool:
        return self._shown != self._session.switches or self._crossfade.share < 1

    @property
    def settled(self) -> bool:
        return self.brightness == 1 and not self.is_crossing

    @property
    def is_still(self) -> bool:
        return self.settled or self.is_out

    @property
    def is_out(self) -> bool:
        return self.dark and self.brightness == 0

    @property
    def loudness(self) -> float:
        share = self._crossfade.share
        return self.brightness * max(1 - share / _QUIETEST, (share - _QUIETEST) / (1 - _QUIETEST))

    def elapse(self, seconds: float) -> None:
        """Once a frame, before the scene is drawn. A slow frame does not skip the fade."""
        seconds = min(seconds, _LONGEST_STRIDE)
        if self.dark:
            self.brightness = max(self.brightness - seconds / _OUT_SECONDS, 0)
        else:
            self.brightness = min(self.brightness + seconds / _IN_SECONDS, 1)
        if self.is_out:
            self._crossfade.skip()
        self._shown = self._session.switches
