"""One file with all that a report of a fault needs."""

import io
import json
import platform
import re
import zipfile
from contextlib import suppress
from typing import Any

from app.config.file_tracking import tracking_files
from app.config.files import read_text
from app.config.settings import settings_path
from app.console.exhibit_link import Run
from app.console.show_file import ShowFile
from app.errors import UserError
from app.shows.show import load_show
from app.staff.state import staff_folder
from app.version import program_version
from presets import PRESETS

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]{1,500}@")


def fault_report(run: Run, status: dict[str, Any]) -> bytes:
    """A zip file. It has neither hash, and no password that stands in a camera's address."""
    texts = {
        "about.txt": f"Pegpond {program_version()}\nPython {platform.python_version()}\n{platform.platform()}\n",
        "status.json": json.dumps(status, indent=2),
    }
    with tracking_files() as show, suppress(UserError):
        texts["about.txt"] += f"Show: {(playing := ShowFile(run).playing)}\n"
        load_show(playing, forgiving=True)
    own = [path for path in show.stamps if str(path) in show.texts and not path.is_relative_to(PRESETS)]
    texts |= {f"show/{number}-{path.name}": show.texts[str(path)] for number, path in enumerate(own, 1)}
    folder = staff_folder()
    for path in (run.settings or settings_path(), folder / "staff.json", *sorted(folder.glob("exhibit.log*"))):
        with suppress(UserError):
            texts[path.name] = read_text(path)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, _CREDENTIALS.sub("", text))
    return file.getvalue()
