"""What boards say, as readings. Nothing here does any I/O."""

import math
import re
from collections.abc import Callable, Sequence
from functools import reduce
from operator import xor

from hw_bridge.boards.baud import is_text
from hw_bridge.boards.filters import POT_TOP, EncoderFilter, FlickDetector, PotFilter, TiltFilter
from hw_bridge.boards.plotter_format import PlotterFormat
from hw_bridge.controls import BUTTONS
from hw_bridge.readings import ButtonStates, Reading

PROTOCOL = 1
_LONGEST_LINE = 256
_MOST_MILLI_G = 32_767
_BANNER_SECONDS = 1.5
"""A board may open with a banner, or be joined in mid-line. Its next hello comes within a second."""
_SAMPLE_BYTES = 40
_PANEL = ("knob1", "knob2", "encoder", "mode", "action", "next", "previous", "menu")


class Format:
    """The base class of a serial protocol."""

    rates: tuple[int, ...]
    """The baud rates to try, if none is given."""
    heartbeat = False
    """Whether the board has said hello, so that silence means that it has gone."""

    def __init__(self, tilt_axis: str = "y", top: float | None = None) -> None:
        self.messages = 0
        self.skipped = 0
        self.fault = ""
        self.gibberish: bytes | None = None
        """A sample of what the board says, if it has spoken and none of that has been understood."""
        self._axis = "xyz".index(tilt_axis[-1])
        self._sign = -1 if tilt_axis.startswith("-") else 1
        self._buttons = ButtonStates()
        self._values = PlotterFormat(self._buttons, top)
        self.forget()

    def feed(self, data: bytes, now: float) -> list[Reading]:
        raise NotImplementedError

    @property
    def controls(self) -> tuple[str, ...]:
        """Those that such a board can be taken to have."""
        raise NotImplementedError

    @property
    def summary(self) -> str:
        """Whatever had to be worked out about the board."""
        return ""

    def restart(self) -> None:
        """The baud rate has changed, so what was heard at the old one is of no use."""

    def forget(self) -> list[Reading]:
        """The board was out of touch, so nothing known of it holds. Returns the releases of its buttons."""
        return self._buttons.release()


class OneByte(Format):
    """Treasure Dive's controller: `action`, `mode`, a bit for right, and five bits of tilt."""

    rates = (9_600,)

    @property
    def controls(self) -> tuple[str, ...]:
        return "tilt", "flick"

    def forget(self) -> list[Reading]:
        self._tilt: int | None = None
        self._direction = 0
        return super().forget()

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings = []
        self.messages += len(data)
        for byte in data:
            tilt = (byte & 31) * (1 if byte & 32 else -1)
            # At rest on the line between two steps it sends each in turn, so one step back is not yet a movement.
            if self._tilt is None or tilt - self._tilt not in (0, -self._direction):
                if self._tilt is not None:
                    self._direction = 1 if tilt > self._tilt else -1
                self._tilt = tilt
                readings.append(Reading("tilt", round(tilt / 31, 4)))
            readings += self._buttons.set("action", byte >= 128) + self._buttons.set("mode", bool(byte & 64))
        return readings


class Lines(Format):
    """The text protocol, or plain values from a board that has never spoken it."""

    rates = (115_200, 9_600, 57_600, 38_400, 19_200)
    _speaks_protocol = False
    _checksummed = False
    _first_heard: float | None = None
    _last_line = b""

    @property
    def controls(self) -> tuple[str, ...]:
        return tuple(self._values.controls.values()) if self.summary else _PANEL

    @property
    def summary(self) -> str:
        count = 0 if self._speaks_protocol else len(self._values.controls)
        return f"{count} value{'s' * (count > 1)} from 0 to {self._values.top:g}" if count else ""

    def forget(self) -> list[Reading]:
        self._fragment = b""
        self._pots = {b"1": PotFilter(), b"2": PotFilter()}
        self._tilt = TiltFilter()
        self._flick = FlickDetector()
        self._count = EncoderFilter()
        self._values.forget()
        return super().forget()

    def feed(self, data: bytes, now: float) -> list[Reading]:
        *lines, fragment = re.split(rb"[\r\n]", self._fragment + data)
        readings: list[Reading] = []
        for line in filter(None, lines):
            understood = self._understand(line, now) if len(line) <= _LONGEST_LINE else None
            if understood is None:
                self.skipped += 1
            else:
                self.messages += 1
                readings += understood
            self._last_line = line
        self._fragment = fragment[: _LONGEST_LINE + 1]
        self._watch_for_gibberish(data, now)
        return readings

    def restart(self) -> None:
        self.skipped += bool(self._fragment)
        self.gibberish = None
        self._last_line = b""
        self._fragment = b""

    def _watch_for_gibberish(self, data: bytes, now: float) -> None:
        """At a wrong baud rate a line may never end."""
        if self.messages:
            self.gibberish = None
        elif self._first_heard is None:
            self._first_heard = now if data else None
        elif self.gibberish is None and not self._values.undecided and now - self._first_heard > _BANNER_SECONDS:
            self.gibberish = (self._last_line or self._fragment)[:_SAMPLE_BYTES] or None

    def _understand(self, line: bytes, now: float) -> list[Reading] | None:
        text, star, checksum = line.partition(b"*")
        if star and checksum.strip().upper() != b"%02X" % reduce(xor, text, 0):
            return None
        text = b" ".join(text.split())
        if self._checksummed and not star:
            return None
        for pattern, act in _GRAMMAR:
            found = pattern.fullmatch(text)
            if found:
                is_hello = act is Lines._hello
                if star and is_hello:
                    self._checksummed = True
                if self.fault and not is_hello:
                    return None
                self._speaks_protocol |= act is not Lines._boot  # any sketch might print that word
                return act(self, now, *found.groups())
        return None if self._speaks_protocol else self._values.read(line, now)

    def _hello(self, _now: float, version: bytes) -> list[Reading]:
        self.heartbeat = True
        self._count.greeted = True
        advice = f"It speaks protocol {int(version)}, and this Pegpond speaks {PROTOCOL}. Run: pegpond firmware"
        self.fault = "" if int(version) == PROTOCOL else advice
        return []

    def _boot(self, _now: float) -> list[Reading]:
        return self.forget()

    def _pot(self, now: float, number: bytes, raw: bytes) -> list[Reading] | None:
        if int(raw) > POT_TOP:
            return None
        position = self._pots[number].feed(int(raw), now)
        return [] if position is None else [Reading(f"knob{int(number)}", position)]

    def _encoder(self, _now: float, text: bytes) -> list[Reading]:
        clicks = self._count.feed(int(text))
        return [Reading("encoder", clicks)] if clicks else []

    def _button(self, _now: float, name: bytes, down: bytes) -> list[Reading]:
        return self._buttons.set(name.decode(), down == b"1")

    def _motion(self, now: float, *milli_g: bytes) -> list[Reading] | None:
        if max(abs(int(part)) for part in milli_g) > _MOST_MILLI_G:
            return None
        forces = [int(part) / 1000 for part in milli_g]
        total = math.hypot(*forces)
        tilt = self._tilt.feed(self._sign * forces[self._axis], total, now)
        found = (("tilt", tilt), ("flick", self._flick.feed(total, now)))
        return [Reading(control, value) for control, value in found if value is not None]


def explain_gibberish(sample: bytes, baud: int, tried: Sequence[int]) -> str:
    shown = repr(sample).removeprefix("b")
    if is_text(sample):
        heard = f" at {baud:,} baud."
    else:
        rates = ", ".join(f"{rate:,} baud" for rate in tried)
        heard = f". That is not text at {rates}, so its baud rate is probably another. Give it as PORT@BAUD."
    return (
        f"Nothing that the board says is understood, such as {shown}{heard} Pegpond reads lines such as '512,300', "
        "'knob1:512' and 'pot 1 2048'. Values are whole, from 0 to 1023 or 4095, unless the settings have a "
        """serial_top. With serial_format = "one-byte" there, it reads Treasure Dive's controller."""
    )


_GRAMMAR: list[tuple[re.Pattern[bytes], Callable[..., list[Reading] | None]]] = [
    (re.compile(rb"imu" + rb" (-?\d+)(?:\.\d+)?" * 3 + rb"(?: \S+){3}"), Lines._motion),
    (re.compile(rb"pot ([12]) (\d+)(?:\.0+)?"), Lines._pot),
    (re.compile(rb"enc (-?\d+)(?:\.0+)?"), Lines._encoder),
    (re.compile(rb"btn (%b) ([01])(?:\.0+)?" % "|".join(BUTTONS).encode()), Lines._button),
    (re.compile(rb"hello pegpond (\d{1,4})"), Lines._hello),
    (re.compile(rb"boot"), Lines._boot),
]
FORMATS: dict[str, type[Format]] = {"lines": Lines, "one-byte": OneByte}
