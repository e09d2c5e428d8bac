"""Baud rates: one that is given after a port's name, or the search for one that is not."""

from collections.abc import Sequence

_SLOWEST = 300
_FASTEST = 4_000_000
_NOISE_SECONDS = 0.6
"""An ESP32 starts with a burst at a rate of its own, which is over by then."""
_QUIET_SECONDS = 5.0


def port_and_baud(given: str) -> tuple[str, int | None]:
    """From `PORT` or `PORT@9600`."""
    port, at, baud = given.rpartition("@")
    if not at or "/" in baud:
        return given, None
    if not (port and baud.isascii() and baud.isdigit() and len(baud) < 9 and _SLOWEST <= int(baud) <= _FASTEST):
        raise ValueError(
            f"{given!r:.80}: write PORT or PORT@BAUD, such as COM3@9600, with a rate from {_SLOWEST} to {_FASTEST}."
        )
    return port, int(baud)


def is_text(data: bytes) -> bool:
    return data.isascii() and "".join(data.decode().split()).isprintable()


class RateSearch:
    """The search for a board's baud rate. Moves on through `rates` for as long as what arrives is not text."""

    def __init__(self, rates: Sequence[int]) -> None:
        self.rates = rates
        self.baud = rates[0]
        self._changes = 0
        self._noisy_since: float | None = None
        self._heard_at = 0.0
        self._has_text = False
        """Since the last noise."""

    @property
    def under_way(self) -> bool:
        """Whether some rate has yet to be tried."""
        return len(self.rates) > 1 and self._changes < len(self.rates)

    def feed(self, data: bytes, now: float) -> bool:
        """Returns whether `baud` has changed."""
        before = self.baud
        if data and is_text(data):
            self._has_text = True
        elif data:
            self._has_text = False
            if self._noisy_since is None or now - self._heard_at > _QUIET_SECONDS:
                self._noisy_since = now
            elif now - self._noisy_since > _NOISE_SECONDS:
                self._changes += 1
                self._noisy_since = None
                self.baud = self.rates[self._changes % len(self.rates)]
        elif now - self._heard_at > _QUIET_SECONDS and not self._has_text:
            self._changes = 0
            self._noisy_since = None
            self.baud = self.rates[0]
        if data:
            self._heard_at = now
        return self.baud != before
