"""The server's view of the run: its status, what staff have set, and the pipe to the process that draws."""

import asyncio
import io
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from starlette.exceptions import HTTPException

from app.config.settings import Settings, load_settings
from app.errors import UserError
from app.staff.channel import Channel, Pipe
from app.staff.state import StaffStore
from hw_bridge.launcher import start_thread

_FRESH_SECONDS = {"picture": 0.3, "controls": 0.1, "show": 0.2}
"""For so long one answer serves everyone who asks, which bounds what any number of consoles cost."""
_ANSWER_SECONDS = 8
_BETWEEN_CHANGES_SECONDS = 0.05
_LONGEST_SIDE = 1280
_NO_PICTURE = "The picture is not running just now. Try again in a moment."


class Run(NamedTuple):
    """The options of the run that the console serves."""

    show: Path | None
    preset: str | None
    settings: Path | None
    is_exhibit: bool

    def load_settings(self) -> Settings:
        """Or the default ones, while the status tells of a broken file."""
        with suppress(UserError):
            return load_settings(self.settings)
        return Settings()


class ExhibitLink:
    """Everything that a page reads or changes in the run goes through this."""

    def __init__(self, run: Run, ask_supervisor: Callable[[str], None]) -> None:
        self.run = run
        self.ask_supervisor = ask_supervisor
        """To `restart` or `calibrate`."""
        self.posted: dict[str, Any] = {}
        self.staff = StaffStore(is_kept=run.is_exhibit)
        self._channel = Channel(self._receive)
        self._answers: dict[str, tuple[float, Any]] = {}
        self._asked: dict[str, tuple[float, Future[Any]]] = {}
        self._pieces: list[bytes] = []
        self._has_changed = threading.Event()

    def serve(self, pipe: Pipe) -> None:
        self._channel.serve(pipe)
        start_thread(self._send_changes)

    @property
    def status(self) -> dict[str, Any]:
        return self.posted | {"volume": self.staff.state.volume}

    def change(self, **values: object) -> None:
        """It holds even while nothing draws."""
        self.staff.change(**values)
        self._has_changed.set()

    def send(self, topic: str, value: object) -> None:
        if not self._channel.send(topic, value):
            raise HTTPException(503, _NO_PICTURE)

    def latest(self, topic: str) -> Any:
        """The last answer, if there has been one."""
        return self._answers.get(topic, (0, None))[1]

    async def ask(self, topic: str, patience: float = _ANSWER_SECONDS) -> Any:
        now = time.perf_counter()
        if topic in self._answers and now - self._answers[topic][0] < _FRESH_SECONDS[topic]:
            return self.latest(topic)
        asked = self._asked.get(topic)
        if not asked or now - asked[0] > _ANSWER_SECONDS:
            asked = self._asked[topic] = now, Future()
            if not self._channel.send("ask", topic):
                self._asked.pop(topic, None)
                raise HTTPException(503, _NO_PICTURE)
        answer = asyncio.wrap_future(asked[1])
        await asyncio.wait([answer], timeout=patience)
        if not answer.done() or answer.result() is None:
            raise HTTPException(503, _NO_PICTURE)
        return answer.result()

    def _send_changes(self) -> None:
        """However fast they come, few are sent, and the last always is."""
        while self._has_changed.wait():
            self._has_changed.clear()
            if not self._channel.send("staff", self.staff.state):
                self._has_changed.set()
            time.sleep(_BETWEEN_CHANGES_SECONDS)

    def _receive(self, topic: str, value: Any) -> None:
        """On the channel's thread."""
        if topic == "met":
            self._has_changed.set()
            for unanswered in list(self._asked):
                self._answer(unanswered, None)
        elif topic == "staff":
            self.staff.adopt(value)
        elif topic == "piece":
            self._pieces = [*self._pieces, value] if value else []
        else:
            self._answer(topic, self._jpeg(*value) if topic == "picture" else value)

    def _answer(self, topic: str, value: object) -> None:
        if value is not None:
            self._answers[topic] = time.perf_counter(), value
        if asked := self._asked.pop(topic, None):
            asked[1].set_result(value)

    def _jpeg(self, size: tuple[int, int], row_bytes: int) -> bytes | None:
        """With no `row_bytes` the display is dark."""
        data, self._pieces = b"".join(self._pieces), []
        if not row_bytes:
            picture = Image.new("RGB", size)
        elif len(data) < row_bytes * size[1]:
            return None
        else:
            picture = Image.frombuffer("RGB", size, data, "raw", "BGRX", row_bytes, 1)
        picture.reduce(-(-max(size) // _LONGEST_SIDE)).save(file := io.BytesIO(), "JPEG", quality=80)
        return file.getvalue()
