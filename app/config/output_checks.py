"""Refuses, before anything is written, an output that would cost the user a file."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from os.path import realpath
from pathlib import Path

from app.config.file_tracking import files_at
from app.config.files import is_stream, os_errors_as_user_errors
from app.errors import UserError


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[Path | None]) -> None:
    """`outputs` are by option. An input may be a folder. Links of either kind are seen through."""
    wanted = {option: path for option, path in outputs.items() if path}
    for (option, path), (other_option, other) in combinations(wanted.items(), 2):
        if _same_file(path, other) and not path.is_char_device():
            raise UserError(f"{path}: each of {option} and {other_option} needs a file of its own.")
    for source in filter(None, inputs):
        for option, path in wanted.items():
            with os_errors_as_user_errors(source):
                clashes = [file for file in files_at(source) if _same_file(path, file) and file.is_file()]
            if clashes:
                raise UserError(f"{option} {path}: this command reads {clashes[0]}, so it needs another name to write.")


def check_suffix(option: str, path: Path, suffixes: tuple[str, ...]) -> None:
    """A name may have no ending at all, if `suffixes` has "". A link must lead to the same kind of file."""
    with os_errors_as_user_errors(path):
        names = [path] if is_stream(path) else [path, Path(realpath(path))]
    for name in names:
        if name.suffix.lower() not in suffixes:
            link = "" if name is path else f"it is a link to {name}, and "
            raise UserError(f"{option} {path}: {link}the name must end in {' or '.join(filter(None, suffixes))}.")


def _same_file(one: Path, other: Path) -> bool:
    with os_errors_as_user_errors(one):
        return one.samefile(other) if one.exists() and other.exists() else realpath(one) == realpath(other)
