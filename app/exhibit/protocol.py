"""How the supervisor and the process that draws talk.

The supervisor pickles a `ChildConfig` down the drawing process's stdin, then each batch of what has come by OSC, and
closes that to stop it. Lines of JSON come back on stdout:
a status, `{"trying": PRESET}` before a preset starts, `{"good": TEXTS}` for each version of the show
that plays, `{"again": true}` to be started afresh, or `{"dismissed": true}` once staff have ended it.
Whatever it writes to stderr goes in the log.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.live.options import Options
from app.staff.channel import Pipe


@dataclass(frozen=True)
class ChildConfig:
    """What the supervisor gives a new drawing process."""

    options: Options
    resume: tuple[str, int] | None = None
    """The name and place of the preset that was showing."""
    skipped: Sequence[str] = ()
    last_good: Mapping[str, str] = field(default_factory=dict)
    """The text of each file of the show that played last, by path."""
    console: Pipe | None = None
