"""Where OSC is listened for, and the note by which `pegpond send` finds that."""

import json
import os
import re
import socket
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.config.files import user_dirs, write_text
from app.errors import UserError

_LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = {"0.0.0.0": _LOOPBACK, "::": "::1"}
_WRITTEN = re.compile(
    r"(?:(?:(?P<host>[A-Za-z0-9][\w.-]{0,252})|\[(?P<six>[\w:.%]{2,64})\]):)?(?P<port>[0-9]{1,5})", re.ASCII
)


class Endpoint(NamedTuple):
    """A host and a port."""

    host: str
    port: int

    @classmethod
    def parse(cls, text: str, option: str = "--osc") -> "Endpoint":
        found = _WRITTEN.fullmatch(text)
        if not found or not 1 <= int(found["port"]) <= 65535:
            raise UserError(
                f"{option} {text}: write PORT or HOST:PORT, such as 9000 or 0.0.0.0:9000, with a port from 1 to 65535."
            )
        return cls(found["host"] or found["six"] or _LOOPBACK, int(found["port"]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def new_socket(self) -> socket.socket:
        return socket.socket(socket.AF_INET6 if ":" in self.host else socket.AF_INET, socket.SOCK_DGRAM)


def _note() -> Path:
    return user_dirs().user_state_path / "osc.json"


def announce(endpoint: Endpoint) -> None:
    """On a disk that is full or read-only, `pegpond send` has to be told the port."""
    local = endpoint._replace(host=_EVERY_ADDRESS.get(endpoint.host, endpoint.host))
    with suppress(UserError):
        write_text(_note(), json.dumps({"address": str(local), "pid": os.getpid()}), durable=False)


def announced() -> Endpoint:
    """Of the Pegpond that this user started last with `--osc`."""
    import psutil  # slow to import

    with suppress(OSError, ValueError, LookupError, TypeError):
        note = json.loads(_note().read_text(encoding="utf-8"))
        if psutil.pid_exists(note["pid"]):
            return Endpoint.parse(note["address"])
    raise UserError(
        "No Pegpond is known to be listening. Start one with --osc PORT, or give its --osc [HOST:]PORT here."
    )
