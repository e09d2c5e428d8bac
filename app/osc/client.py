"""`pegpond send`: one message, and then queries of the status until that shows what came of it."""

import json
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from app.errors import UserError
from app.osc.addresses import ROOT, STATUS, inputs_of
from app.osc.endpoint import Endpoint
from app.osc.listener import LONGEST_DATAGRAM
from app.osc.packets import OscMessage, Value, tidied, unpack

_REPLY_SECONDS = 2
_ACTION_SECONDS = 20
_PAUSE_SECONDS = 0.1
_MOST_WHOLE = 2**31


def message_of(address: str, words: Sequence[str]) -> OscMessage:
    """An address may leave out /pegpond/."""
    message = OscMessage(address if address.startswith("/") else ROOT + address, [_value(word) for word in words])
    inputs_of(message)
    return message


def _value(word: str) -> Value:
    with suppress(ValueError):
        number = float(word)
        if abs(number) < _MOST_WHOLE:
            return tidied(number)
    return word.encode(errors="replace").decode()


def send(message: OscMessage, endpoint: Endpoint) -> dict[str, Any] | None:
    """The status once it has been acted on, or None if that cannot be told."""
    try:
        with endpoint.new_socket() as opened:
            opened.settimeout(_REPLY_SECONDS)
            opened.connect(endpoint)
            before = _status(opened)
            if message.address == STATUS:
                return before
            opened.send(message.packed())
            return _once_handled(opened, before, message)
    except (OSError, ValueError, LookupError, TypeError) as error:
        cause = getattr(error, "strerror", None) or "No status came back"
        raise UserError(f"{endpoint}: {cause}. Is Pegpond running there with --osc?") from None


def _once_handled(opened: socket.socket, before: dict[str, Any], message: OscMessage) -> dict[str, Any] | None:
    sent = _status(opened)["osc"]["received"]
    deadline = time.perf_counter() + _ACTION_SECONDS
    while time.perf_counter() < deadline:
        time.sleep(_PAUSE_SECONDS)
        status = _status(opened)
        figures = status["osc"]
        if figures.get("handled", 0) >= sent:
            is_same_process = status["pid"] == before.get("pid")
            is_about_this = figures.get("refused_control", "") in ("", *(each.control for each in inputs_of(message)))
            if is_about_this and figures["refused"] > (before["osc"]["refused"] if is_same_process else 0):
                raise UserError(figures["last_refused"])
            waited = before.get("state") in ("starting", "restarting")
            return status if is_same_process or waited else None
    return None


def _status(opened: socket.socket) -> dict[str, Any]:
    opened.send(OscMessage(STATUS).packed())
    (reply,) = unpack(opened.recv(LONGEST_DATAGRAM), LONGEST_DATAGRAM)
    status: dict[str, Any] = json.loads(str(reply.values[0]))
    return status
