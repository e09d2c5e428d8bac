"""The process that draws an exhibit. Nothing that is wrong with a file stops it from showing something."""

import faulthandler
import json
import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.config.settings import Settings, load_settings
from app.errors import MISTAKES, UserError, explaining
from app.exhibit.kiosk import KioskMode
from app.exhibit.protocol import Briefing
from app.exhibit.supervisor_link import SupervisorLink
from app.gpu_setup.glfw_init import has_display
from app.live.launch import Launch
from app.live.loaded_show import Programme, load_or_last_good, point_out_unused
from app.live.main_loop import MainLoop
from app.live.status_file import Status
from app.session.session import Session
from app.shows.show import WHOLE_SHOW
from presets import PRESETS

_SETTINGS_SECONDS = 1
_telling = threading.Lock()
log = logging.getLogger("app.exhibit.child_main")


def _tell(message: Status) -> None:
    try:
        with _telling:
            print(json.dumps(message), flush=True)
    except OSError:
        os._exit(1)  # the supervisor has gone


def _trying(name: str) -> None:
    _tell({"trying": name})


def _keep(programme: Programme) -> None:
    """Built-in files are left out, so that an upgrade's are read."""
    if WHOLE_SHOW not in programme.show.faults:
        texts = programme.sources.texts.items()
        _tell({"good": {path: text for path, text in texts if not Path(path).is_relative_to(PRESETS)}})


def _load(briefing: Briefing) -> Programme:
    loaded = load_or_last_good(briefing.options, briefing.last_good)
    for cause in loaded.refused:
        log.warning("%s\nThe last good version stays.", cause)
    for name, cause in loaded.show.faults.items():
        log.warning("%s\n%s", cause, "The default show plays instead." if name == WHOLE_SHOW else "That is left out.")
    point_out_unused(loaded)
    _keep(loaded)
    return loaded


def _first_that_starts(launch: Launch, programme: Programme, problems: list[str]) -> tuple[Session, Programme]:
    presets = programme.show.presets
    for further in range(len(presets)):
        place = (programme.first + further) % len(presets)
        _trying(presets[place].name)
        try:
            return launch.session(presets[place]), replace(programme, first=place)
        except MISTAKES as error:
            problems.append(str(error))
    spare = programme.without([preset.name for preset in presets])
    return launch.session(spare.show.presets[0]), spare


def _start_again_once_mended(settings: Path | None, loop: MainLoop) -> None:
    """Settings are read only at start."""
    while not loop.is_stopping:
        time.sleep(_SETTINGS_SECONDS)
        with suppress(UserError):
            load_settings(settings)
            log.info("The settings are mended.")
            _tell({"again": True})
            loop.stop()


def draw(link: SupervisorLink) -> None:
    briefing = link.briefing
    options = briefing.options
    problems: list[str] = []
    lasting: list[str] = []  # problems that no edit of the show mends
    loaded = _load(briefing)
    programme = loaded.without(briefing.skipped)
    if briefing.resume:
        programme = replace(programme, first=programme.nearest(*briefing.resume))
    settings = None
    try:
        settings = load_settings(options.settings)
    except UserError as error:
        lasting.append(f"{error}\nThe default settings are used instead.")
    if not has_display():
        raise UserError("The display cannot be opened.")

    def publish(status: Status) -> None:
        _tell(status | {"problems": [*status["problems"], *lasting]})

    with Launch(options, settings or Settings(), kiosk=True, waiting=lambda: _tell({"checking": True})) as launch:
        session, programme = _first_that_starts(launch, programme, problems)
        try:
            launch.record(session)
        except UserError as error:
            lasting.append(f"Nothing is recorded. {error}")
        for problem in [*lasting, *problems]:
            log.warning("%s", problem)
        parts = launch.parts(session, programme, loaded, link)
        parts.reloader.adopted = _keep
        dismiss = partial(_tell, {"dismissed": True})
        loop = MainLoop(parts, publish, lambda loop: KioskMode(loop, _trying, dismiss, briefing.skipped, problems))
        if settings is None:
            threading.Thread(target=_start_again_once_mended, args=[options.settings, loop], daemon=True).start()
        link.follow(loop.stop)
        loop.play()


def main() -> None:
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1)
    with explaining():
        draw(SupervisorLink())


if __name__ == "__main__":
    main()
