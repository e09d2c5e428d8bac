"""How the process that draws hears from the listener."""

import time
from collections.abc import Sequence
from typing import Any, Protocol

from app.errors import UserError
from app.osc.endpoint import Endpoint
from app.osc.listener import Batch
from hw_bridge.worker import Worker

_START_SECONDS = 30


class Link(Protocol):
    """The protocol of a connection to the OSC listener."""

    def batches(self) -> Sequence[Batch]:
        """Those that have come since the last call. It never blocks."""


class WorkerLink:
    """A window's connection to the OSC listener.

    That is a process of its own. An address that cannot be had at the start is the user's mistake.
    """

    def __init__(self, endpoint: Endpoint) -> None:
        self._worker = Worker("app.osc.worker", endpoint)
        self._waiting: list[Batch] = []
        deadline = time.perf_counter() + _START_SECONDS
        while not self._waiting and time.perf_counter() < deadline:
            time.sleep(0.01)
            self._waiting = self.batches()
        problem = self._waiting[0]["figures"]["problem"] if self._waiting else "--osc: the listener does not start."
        if problem:
            self.close()
            raise UserError(problem)

    def batches(self) -> list[Batch]:
        batches = self._waiting + [facts[0] for _, topic, *facts in self._worker.reports() if topic == "batch"]
        self._waiting = []
        return batches

    def post(self, status: dict[str, Any]) -> None:
        self._worker.request(status)

    def close(self) -> None:
        self._worker.close()
