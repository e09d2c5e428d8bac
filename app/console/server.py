"""The console's process. `ConsoleProcess` starts it, and sends it each status."""

import asyncio
import logging
import socket
import time
from pathlib import Path
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from app.console.exhibit_link import ExhibitLink, Run
from app.console.site import site
from app.errors import UserError
from app.jobs import lower_priority
from app.osc.endpoint import Endpoint
from app.staff.channel import Pipe
from app.staff.console_options import ConsoleOptions
from hw_bridge import worker
from hw_bridge.launcher import start_thread

_RETRY_SECONDS = 2
_REQUEST_SECONDS = 60
_MOST_CONNECTIONS = 200


class _BoundedProtocol(H11Protocol):
    """uvicorn waits for a slow client for ever. This ends a request that takes a minute, and the oldest of too many."""

    _deadlines: dict[H11Protocol, asyncio.TimerHandle] = {}  # noqa: RUF012

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_deadline()
        if len(self._deadlines) > _MOST_CONNECTIONS:
            oldest = next(iter(self._deadlines))
            self._deadlines.pop(oldest).cancel()
            oldest.transport.abort()

    def on_response_complete(self) -> None:
        if self._end_deadline():
            self._start_deadline()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_deadline()
        super().connection_lost(exc)

    def _start_deadline(self) -> None:
        self._deadlines[self] = self.loop.call_later(_REQUEST_SECONDS, self.transport.abort)

    def _end_deadline(self) -> bool:
        if deadline := self._deadlines.pop(self, None):
            deadline.cancel()
        return deadline is not None


class _ToTheLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        worker.report("log", self.format(record))


def _serve(options: ConsoleOptions, link: ExhibitLink) -> None:
    """While the address cannot be had, as before the network is up, it says why and keeps trying."""
    told = ""
    listening: socket.socket | None = None
    while not listening:
        try:
            tls = options.tls_context()
            listening = options.listen()
        except UserError as error:
            if told != str(error):
                worker.report("problem", told := str(error))
                worker.report("log", told)
            time.sleep(_RETRY_SECONDS)
    worker.report("problem", "")
    worker.report("log", f"The console is at {options.url}")
    config = uvicorn.Config(
        site(options, link),
        loop="asyncio",
        http=_BoundedProtocol,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=_MOST_CONNECTIONS,
        ssl_context_factory=(lambda *_: tls) if tls else None,
    )
    uvicorn.Server(config).run([listening])


def main() -> None:
    given = worker.begin()
    lower_priority()
    logging.basicConfig(format="Console: %(message)s", handlers=[_ToTheLog()])
    logging.getLogger("app.console").setLevel(logging.INFO)
    paths = {name: given[name] and Path(given[name]) for name in ("certificate", "key", "show", "settings")}
    options = ConsoleOptions(Endpoint.parse(given["address"]), paths["certificate"], paths["key"])
    run = Run(paths["show"], given["preset"], paths["settings"], given["exhibit"])
    link = ExhibitLink(run, lambda action: worker.report("wanted", action))
    for number, (pipe, status) in enumerate(worker.requests()):
        link.posted = status
        if not number:
            link.serve(Pipe(*pipe))
            start_thread(lambda: _serve(options, link))


if __name__ == "__main__":
    main()
