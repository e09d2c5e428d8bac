"""The staff's panel on the glass: a long press in a corner, a PIN, and then volume, skip and stay open."""

import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from PIL import Image

from app.config.knob_ranges import clamp
from app.drawing.geometry import Size
from app.drawing.overlay import Card
from app.errors import UserError
from app.live.staff.glass_card import Face, GlassCard, glass_card
from app.live.staff.staff_input import StaffInput
from app.live.touch.contacts import Contact
from app.staff.passwords import LONGEST_PIN, Throttle, stored_hash
from app.ui.placement import contains

_HOLD_SECONDS = 3
_CORNER = 0.1
"""Of the display's shorter side."""
_IDLE_SECONDS = 20
_VOLUME_STEP = 0.1
_MOST_HOURS = 12
log = logging.getLogger(__name__)


def _pin_is(typed: str | None) -> bool:
    """With none typed: whether there is a PIN at all."""
    try:
        stored = stored_hash("pin")
    except UserError as error:
        log.warning("%s", error)
        return False
    return stored is not None and (typed is None or stored.matches(typed))


@lru_cache(1)
def _black(display: Size) -> Card:
    return Card(Image.new("RGBA", display, "black"), (0, 0))


class GlassPanel:
    """While it is open it takes every new contact. The PIN is read and hashed on a thread."""

    def __init__(self, staff: StaffInput, display: Callable[[], Size]) -> None:
        self.page = ""
        """`pin`, `menu`, or none while it is closed."""
        self._staff = staff
        self._display = display
        self._typed = ""
        self._is_wrong = False
        self._held_since: dict[int, float] = {}
        self._own: set[int] = set()
        self._used_at = 0.0
        self._throttle = Throttle()
        self._hasher = ThreadPoolExecutor(1)
        self._verdict: Future[bool] | None = None

    def sift(self, contacts: list[Contact]) -> list[Contact]:
        """Returns those that are not its own."""
        now = time.perf_counter()
        others = []
        for contact in contacts:
            if contact.phase == "down" and self.page:
                self._own.add(contact.id)
                self._used_at = now
                targets = self._card().targets.items()
                self._press(next((name for name, rect in targets if contains(rect, contact.x, contact.y)), ""))
            elif contact.id not in self._own:
                others.append(contact)
                self._time_press(contact, now)
            elif contact.phase == "up":
                self._own.remove(contact.id)
        if now - min(self._held_since.values(), default=now) > _HOLD_SECONDS and not (self.page or self._verdict):
            self._held_since.clear()
            self._verdict = self._hasher.submit(_pin_is, None)
        if self._verdict and self._verdict.done():
            self._take_verdict(self._verdict.result())
        if self.page and now - self._used_at > _IDLE_SECONDS:
            self._press("close")
        return others

    def cards(self, on_black: bool) -> list[Card]:
        if not self.page:
            return []
        return [_black(self._display()), self._card().card] if on_black else [self._card().card]

    def status(self) -> dict[str, Any]:
        return {"glass_panel": {"page": self.page, "targets": self._card().targets} if self.page else None}

    def _time_press(self, contact: Contact, now: float) -> None:
        width, height = self._display()
        inset = max(min(contact.x, width - contact.x), min(contact.y, height - contact.y))
        if contact.phase == "up" or inset > _CORNER * min(width, height):
            self._held_since.pop(contact.id, None)
        elif contact.phase == "down":
            self._held_since[contact.id] = now

    def _take_verdict(self, is_right: bool) -> None:
        self._verdict, self._typed, self._used_at = None, "", time.perf_counter()
        self._is_wrong = bool(self.page) and not is_right
        if self.page:
            self._throttle.note(is_right)
            log.info("The staff's panel was opened." if is_right else "A wrong PIN was typed.")
        if is_right:
            self.page = "menu" if self.page else "pin"

    def _press(self, name: str) -> None:
        staff, now = self._staff, datetime.now()
        match name:
            case "close":
                self.page, self._verdict = "", None
            case _ if self._verdict or self._throttle.seconds_left():
                pass
            case "enter" if self._typed:
                self._verdict = self._hasher.submit(_pin_is, self._typed)
            case "quieter" | "louder":
                volume = staff.state.volume + (_VOLUME_STEP if name == "louder" else -_VOLUME_STEP)
                staff.change(volume=round(clamp(volume, 0, 1), 2))
            case "skip":
                staff.cue("next", 1)
            case "stay open":
                start = max(staff.state.open_until or now, now)
                until = min(start + timedelta(hours=1), now + timedelta(hours=_MOST_HOURS))
                staff.change(open_until=until.replace(second=0, microsecond=0), asleep_since=None)
            case "usual hours":
                staff.change(open_until=None)
            case _ if name.isdigit():
                self._typed, self._is_wrong = (self._typed + name)[:LONGEST_PIN], False

    def _card(self) -> GlassCard:
        rows: tuple[str | tuple[Face, ...], ...]
        if self.page == "pin":
            wait = math.ceil(self._throttle.seconds_left())
            asking = f"Wait {wait} s" if wait else "Wrong PIN" if self._is_wrong else "Staff PIN"
            digits = (tuple((digit, digit) for digit in row) for row in ("123", "456", "789"))
            rows = ("\u2022" * len(self._typed) or asking, *digits, (("close", "Close"), ("0", "0"), ("enter", "OK")))
        else:
            state = self._staff.state
            is_held = state.is_held_open(datetime.now())
            rows = (
                f"Volume {state.volume:.0%}",
                (("quieter", "Quieter"), ("louder", "Louder")),
                f"Open until {state.open_until:%H:%M}" if is_held else "Usual hours",
                (("stay open", "Stay open +1 h"), ("usual hours", "Usual hours")),
                (("skip", "Next exhibit"), ("close", "Close")),
            )
        return glass_card(rows, self._display())
