"""Mistakes that a user can mend."""

import difflib
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from compute.driver import GpuError, GpuResetError


class UserError(Exception):
    """A mistake in a user's file, option or command.

    Its message names the file, the key and what is allowed. The command line shows it and exits 2.
    """


USER_ERRORS = (UserError, GpuError)


@contextmanager
def exit_on_user_error() -> Iterator[None]:
    """Around a whole process: its log goes to stderr, and a mistake ends it with a message and no traceback."""
    logging.basicConfig(format="%(message)s")
    for package in ("app", "hw_bridge"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        yield
    except (*USER_ERRORS, GpuResetError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)


def unknown_name_message(kind: str, name: object, known: Iterable[str], listed_by: str = "") -> str:
    """Where there are too many to read, they are `listed_by` a command."""
    names = list(known)
    close = difflib.get_close_matches(str(name).lower(), names, 1)
    guess = f" Did you mean {close[0]}?" if close else ""
    allowed = f"To list them, run: {listed_by}." if listed_by else f"Allowed: {', '.join(names) or 'none'}."
    return f"unknown {kind} {name!r}.{guess} {allowed}"
