"""The socket. It lives outside the process that draws, whose OpenGL calls would keep a thread from reading it."""

import json
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from app.controls import Input
from app.errors import UserError
from app.osc import tuio
from app.osc.addresses import STATUS, inputs_of
from app.osc.endpoint import Endpoint, announce
from app.osc.inbox import Inbox, RemoteState
from app.osc.packets import OscMessage, unpack

LONGEST_DATAGRAM = 65_536
_LONGEST_REPLY = 60_000
_BULKY = ("params", "readout", "touch", "problems")
_MOST_REPLIES_A_SECOND = 100
_BUFFER_BYTES = 1 << 20
_TICK = 0.25
_RETRY_SECONDS = 2
_BATCH_GAP = 0.001

Batch = dict[str, Any]
"""`inputs` that are new, and the present `standing` and `figures`. It travels as JSON."""


class Listener:
    """The OSC server. While the address cannot be had, as before the network is up, it says why and keeps trying."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._status: dict[str, Any] = {"state": "starting"}
        self.standing = RemoteState()
        self._endpoint = endpoint
        self._inbox = Inbox()
        self._cursors, self._blobs = tuio.Tuio(tuio.CURSORS), tuio.Tuio(tuio.BLOBS)
        self._received = 0
        self._dropped = 0
        self._last_dropped = ""
        self._problem = ""
        self._replies = (0, 0)
        """The present second, and how many were sent in it."""
        self._lock = threading.Lock()
        self._news = threading.Event()
        self._closing = threading.Event()
        self._socket = self._bind()
        self._thread = threading.Thread(target=self._listen, name="osc", daemon=True)
        self._thread.start()

    def feed(self, send: Callable[[Batch], None], stop: threading.Event) -> None:
        """Until `stop` is set, or nobody is left to read. What could not be sent waits for the next reader."""
        self._news.set()
        while not stop.is_set():
            if not self._news.wait(_TICK) or stop.is_set():
                continue
            with self._lock:
                self._news.clear()
                inputs = self._take_all()
                batch = {"inputs": inputs, "standing": dict(vars(self.standing)), "figures": self._figures()}
            try:
                send(batch)
            except OSError:
                with self._lock:
                    for arrived in inputs + self._take_all():
                        self._inbox.put(arrived)
                return
            time.sleep(_BATCH_GAP)

    def post(self, status: dict[str, Any]) -> None:
        """What a query is answered with. The language comes from it too, since only the window can refuse one."""
        self._status = status
        self.standing.language = status.get("osc", {}).get("language", "")

    def close(self) -> None:
        self._closing.set()
        self._thread.join(1)

    def _take_all(self) -> list[Input]:
        return [self._inbox.take() for _ in range(len(self._inbox))]

    def _figures(self) -> dict[str, Any]:
        return {
            "address": str(self._endpoint),
            "received": self._received,
            "dropped": self._dropped + self._inbox.overflowed,
            "last_dropped": self._last_dropped,
            "problem": self._problem,
        }

    def _bind(self) -> socket.socket | None:
        opened = None
        try:
            opened = self._endpoint.new_socket()
            opened.bind(self._endpoint)
        except (OSError, UnicodeError) as error:
            if opened:
                opened.close()
            self._problem = f"--osc {self._endpoint}: cannot listen there. {getattr(error, 'strerror', error)}."
            return None
        opened.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        opened.settimeout(_TICK)
        self._problem = ""
        self._news.set()
        announce(self._endpoint)
        return opened

    def _listen(self) -> None:
        while not self._socket:
            if self._closing.wait(_RETRY_SECONDS):
                return
            self._socket = self._bind()
        with self._socket as opened:
            while not self._closing.is_set():
                with suppress(OSError):  # besides the timeout, Windows raises here when a reply has bounced
                    datagram, sender = opened.recvfrom(LONGEST_DATAGRAM)
                    with self._lock:
                        reply = self._reply() if self._take(datagram, sender[:2]) else None
                        self._news.set()
                    if reply:
                        opened.sendto(reply, sender)

    def _take(self, datagram: bytes, sender: tuple[str, int]) -> bool:
        """Says whether the status was asked for."""
        dropped = self._dropped
        messages = unpack(datagram, drop=self._drop)
        self._received += len(messages) + self._dropped - dropped
        self._track(messages, sender)
        inputs = []
        for message in messages:
            try:
                inputs += [] if message.address.startswith(tuio.ROOT) else inputs_of(message)
            except UserError as error:
                self._drop(error)
        for arrived in inputs:
            self._put(arrived)
        return Input("status", None) in inputs

    def _track(self, messages: list[OscMessage], sender: tuple[str, int]) -> None:
        before = self._tracked()
        for profile in (self._cursors, self._blobs):
            profile.take(messages, sender, time.perf_counter(), self._drop)
        for arrived in self._tracked():
            if arrived not in before:
                self._inbox.put(arrived)

    def _tracked(self) -> list[Input]:
        return [Input("fingers", self._cursors.tracked), Input("blobs", self._blobs.apart_from(self._cursors))]

    def _put(self, arrived: Input) -> None:
        match arrived:
            case ("status", _):
                pass
            case ("asleep", asleep):
                self.standing.asleep = asleep
            case ("volume", volume):
                self.standing.volume = volume
            case _:
                self._inbox.put(arrived)

    def _drop(self, error: UserError) -> None:
        self._dropped += 1
        self._last_dropped = str(error)

    def _reply(self) -> bytes | None:
        """A reply is far longer than its query, so a forged sender must not be able to draw many."""
        second = int(time.perf_counter())
        sent = self._replies[1] if self._replies[0] == second else 0
        if sent == _MOST_REPLIES_A_SECOND:
            self._drop(UserError(f"{STATUS} is past the limit of {_MOST_REPLIES_A_SECOND} a second"))
            return None
        self._replies = (second, sent + 1)
        status = self._status | {"osc": self._status.get("osc", {}) | self._figures() | vars(self.standing)}
        text = json.dumps(status)
        if len(text) > _LONGEST_REPLY:
            text = json.dumps({key: value for key, value in status.items() if key not in _BULKY})
        return OscMessage(STATUS, [text]).packed()
