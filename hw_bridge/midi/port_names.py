"""Port names, which change with the socket, the kernel and the order of plugging in."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence

OWN_CLIENT = "Pegpond-bridge"
_BRIDGES = ("a2j", "Midi-Bridge", "system")
"""Clients that carry every device's ports, and so name none."""
_DIRECTION = re.compile(r"(?:(?<![^\W_])|(?<=midi))(?:input|output|in|out|rx|tx)(?![^\W\d_])", re.IGNORECASE)
_KORG_PURPOSE = re.compile(r"(?<= \d) [A-Z][A-Z/ ]+( \d+)?$| SLIDER/KNOB$| CTRL$")
"""Korg's drivers name each port for what it carries, after the unit's number if they give one."""


def numbered(names: Iterable[str]) -> list[str]:
    """The names, with a repeat told apart as `name #2`."""
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return found


def _plain(port: str) -> str:
    """Without the numbers that the system adds."""
    port = re.sub(r"( \d+:\d+)?( #\d+)?$", "", port.strip(), count=1)
    return re.sub(r"^\d+- | \d+$", "", port) if sys.platform == "win32" else port


def device(port: str) -> str:
    """The part of a port's name that is the same wherever it is plugged in."""
    client, colon, rest = _plain(port).partition(":")
    if client in _BRIDGES:
        return re.split(r" \[\d+\]| \d+:", rest)[0]
    return re.sub(r"-0\d$", "", client) if colon else client


def mentions(port: str, words: str) -> bool:
    """Whether the name holds these whole words, in any case: `Port 1` is not in `Port 10`."""
    words = re.sub(r" \d+:\d+$", "", words.strip())
    pattern = rf"(?<![^\W_]){re.escape(words)}(?![^\W_])"
    return bool(re.search(pattern, re.sub(r" \d+:\d+$", "", port), re.IGNORECASE))


def select(ports: Sequence[str], words: str) -> list[str]:
    """The ports that `--midi WORDS` means. A whole name still finds its device once the kernel has renamed the port."""
    if words in ports:
        return [words]
    found = [port for port in ports if mentions(port, words)]
    if found:
        return found
    renamed = [port for port in ports if re.sub(r"\d", "", _plain(port)) != re.sub(r"\d", "", _plain(words))]
    return [port for port in renamed if ":" in words and _plain(port).startswith(f"{device(words)}:{device(words)}")]


def partner(port: str, inputs: Sequence[str], outputs: Sequence[str]) -> str | None:
    """The output that belongs to the same device as this input."""
    if port in outputs and sys.platform != "win32":  # there, a name ends in its place in one list or the other
        return port
    for key in (device, _without_direction):
        ins, outs = ([name for name in names if key(name) == key(port)] for names in (inputs, outputs))
        if outs:
            return dict(zip(ins, outs, strict=False)).get(port)
    return None


def _without_direction(port: str) -> list[str]:
    """A likeness short of this is not enough: lamps' notes would play another instrument by the same maker."""
    return _DIRECTION.sub("", _KORG_PURPOSE.sub("", device(port))).split()
