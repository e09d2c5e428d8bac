"""How the supervisor and the process that draws talk.

The supervisor pickles `Orders` down the drawing process's stdin, and closes that to stop it. Lines of JSON come back
on stdout: a status, `{"trying": PRESET}` before a preset starts, or `{"dismissed": true}` once staff have ended it.
Whatever it writes to stderr goes in the log.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from app.live.options import Options


@dataclass(frozen=True)
class Orders:
    options: Options
    resume: tuple[str, int] | None = None
    """The name and place of the preset that was showing."""
    skipped: Sequence[str] = ()
