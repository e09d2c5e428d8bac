"""The hold that a supervisor, or a window, has on the console's server."""

import logging
from pathlib import Path
from typing import Any

from app.staff.channel import Pipe
from app.staff.console_options import ConsoleOptions
from hw_bridge.worker import Worker

log = logging.getLogger(__name__)


class ConsoleProcess:
    """The server is a process of its own, so that no request can hold up a frame, or a restart.

    It is started again if it ends. `run` is what its pages need to know of the run.
    """

    def __init__(self, options: ConsoleOptions, **run: Path | str | bool | None) -> None:
        self.pipe = Pipe.new()
        self._problem = ""
        self.wanted = ""
        """What staff have asked of the supervisor: `restart`, `calibrate`, or nothing. It clears this."""
        given = run | {"certificate": options.certificate, "key": options.key, "address": str(options.endpoint)}
        plain = {name: str(value) if isinstance(value, Path) else value for name, value in given.items()}
        self._worker = Worker("app.console.server", plain)
        self.post({"state": "starting"})

    def post(self, status: dict[str, Any]) -> dict[str, Any]:
        """Gives the server this status, and returns it with any problem of the server's own."""
        for _, topic, *facts in self._worker.reports():
            if topic == "wanted":
                self.wanted = facts[0]
            elif topic == "problem":
                self._problem = facts[0]
            elif topic == "log":
                log.info("%s", facts[0])
        self._worker.request(self.pipe, status)  # not on its command line, which other users can read
        return status | {"problems": [*status.get("problems", ()), self._problem]} if self._problem else status

    def close(self) -> None:
        self._worker.close()
