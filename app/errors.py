"""Mistakes that a user can mend."""

import difflib
from collections.abc import Iterable

from compute.gpu import GpuError


class UserError(Exception):
    """Its message names the file, the key and what is allowed. The command line shows it and exits 2."""


MISTAKES = (UserError, GpuError)


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    names = list(known)
    close = difflib.get_close_matches(str(name).lower(), names, 1)
    guess = f" Did you mean {close[0]}?" if close else ""
    return f"unknown {kind} {name!r}.{guess} Allowed: {', '.join(names) or 'none'}."
