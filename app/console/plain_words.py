"""The status, in words for someone who knows no computers."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

from app.shows.hours import Hours

_REPORT = "download the fault report at the foot of this page, and send it to whoever looks after the exhibit."
_STATES = {
    "attract": ("good", "Playing by itself", "It is waiting for a visitor."),
    "visitor": ("good", "A visitor is playing", "Changing the exhibit now would interrupt them."),
    "starting": ("busy", "Starting", "The picture comes within a minute."),
    "restarting": ("busy", "Restarting", "The picture comes back by itself, within half a minute."),
    "calibrating": ("busy", "Calibrating the camera", "Keep everyone out of the picture for a minute."),
    "stalled": ("bad", "The picture has frozen", "It restarts by itself within 15 seconds."),
    "stopped": ("bad", "Stopped", "Switch the computer off and on again."),
}
_KINDS = {
    r"corners are not saved": ("The corners are not saved", f"They hold until the next restart. Please {_REPORT}"),
    r"\.(toml|po|png|jpg|ttf|otf|txt)\b|^(PRESET|--set|--show)": (
        "A file has a mistake in it",
        "The exhibit plays what it can. Give these details to whoever edited it last.",
    ),
    r"(?i)monitor|projector": (
        "A screen or a projector is missing",
        "Check its power, its cable and its chosen input. The picture comes back by itself.",
    ),
    r"[Cc]amera": (
        "The camera is not working",
        "Check its cable, and that nothing covers it. If it has been moved, calibrate it on the page Room.",
    ),
    r"--osc": ("The room's control system cannot reach it", "Check the network cable. It keeps trying by itself."),
    r"--gpu|pegpond doctor": ("The graphics card is not working well", f"The picture may be coarse. Please {_REPORT}"),
    r"espeak|aloud": ("It cannot read aloud", f"Everything else works. Please {_REPORT}"),
    r"": ("Something needs a technician", f"Please {_REPORT}"),
}
"""The first pattern that a problem matches gives its words."""
_DEVICES = {"serial": "The control panel", "midi": "A MIDI controller", "gamepad": "A gamepad"}
_JERKY_FPS = 20
_RECENT = timedelta(hours=1)


def state_in(status: Mapping[str, Any], hours: Hours | None, now: datetime) -> dict[str, str]:
    """A window at a desk has no `state`."""
    state = status.get("state")
    opening = hours and hours.next_opening(now)
    when = f"at {opening:%H:%M}" + ("" if opening.date() == now.date() else f" on {opening:%A}") if opening else ""
    if state in (None, "attract", "visitor", "closed") and status.get("projection", {}).get("grid"):
        words = "busy", "The test grid is showing", "Hide it on the page Room. It goes by itself after ten minutes."
    elif state in (None, "closed") and status.get("staff", {}).get("asleep"):
        words = "rest", "Asleep", f"It wakes {when}, or when you wake it." if when else "It sleeps until you wake it."
    elif state == "closed" and status.get("osc", {}).get("asleep"):
        words = "rest", "Asleep", "The room's control system has put it to sleep. To overrule that, use Stay open."
    elif state == "closed":
        words = "rest", "Closed", f"{f'It opens {when}. ' if when else ''}To open it now, use Stay open."
    else:
        words = _STATES.get(str(state), ("good", "Paused" if status.get("paused") else "Playing", ""))
    return dict(zip(("tone", "headline", "more"), words, strict=True))


def problems_in(status: Mapping[str, Any], titles: Mapping[str, str], now: datetime) -> list[dict[str, str]]:
    return [dict(zip(("headline", "advice", "details"), each, strict=True)) for each in _problems(status, titles, now)]


def _problems(status: Mapping[str, Any], titles: Mapping[str, str], now: datetime) -> Iterator[tuple[str, str, str]]:
    for problem in status.get("problems", ()):
        yield *next(words for pattern, words in _KINDS.items() if re.search(pattern, problem)), problem
    for name in status.get("skipped", ()):
        yield (
            f"{titles.get(name, name)} keeps failing, and is left out",
            f"Restart to try it again. If it fails, {_REPORT}",
            "",
        )
    crash = status.get("last_crash")
    if crash and now - datetime.fromisoformat(crash[:19]) < _RECENT:
        yield f"It had to restart at {crash[11:16]}", f"Once is harmless. If it keeps happening, {_REPORT}", crash
    for device in status.get("devices", ()):
        if device["port"] and not device["connected"]:
            name = _DEVICES.get(device["kind"], "A device")
            details = f"{device['port']} {device['fault']}".strip()
            yield f"{name} is not connected", "Unplug it and plug it in again. It comes back by itself.", details
    if status.get("state") in ("attract", "visitor") and status.get("ready"):
        if not status["sound"]["playing"]:
            yield "There is no sound", "Check that the speakers are plugged in and on. Sound comes back by itself.", ""
        if status["fps"] < _JERKY_FPS and not status["fading"] and status["spare_us"] < 0:
            details = f"{status['fps']:.0f} frames a second."
            yield "The picture is jerky", f"Clear the computer's vents, and restart. If it goes on, {_REPORT}", details
