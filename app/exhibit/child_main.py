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
from app.errors import USER_ERRORS, UserError, exit_on_user_error
from app.exhibit.kiosk import KioskMode
from app.exhibit.protocol import ChildConfig
from app.exhibit.supervisor_link import SupervisorLink
from app.gpu_setup.glfw_init import has_display
from app.live.launch import Launch
from app.live.loaded_show import LoadedShow, load_or_last_good, warn_of_unused
from app.live.main_loop import MainLoop
from app.live.status_file import Status
from app.session.session import Session
from app.shows.show import WHOLE_SHOW
from presets import PRESETS

_SETTINGS_SECONDS = 1
_STACK_SECONDS = 9
"""Just before the supervisor gives up."""
_telling = threading.Lock()
log = logging.getLogger("app.exhibit.child_main")


def _tell(message: Status) -> None:
    try:
        with _telling:
            if sys.platform == "win32" and "pid" in message:  # where no signal can ask a hung process for its stack
                faulthandler.dump_traceback_later(_STACK_SECONDS)
            print(json.dumps(message), flush=True)
    except OSError:
        os._exit(1)  # the supervisor has gone


def _trying(name: str) -> None:
    _tell({"trying": name})


def _keep(loaded_show: LoadedShow) -> None:
    """Built-in files are left out, so that an upgrade's are read."""
    if WHOLE_SHOW not in loaded_show.show.faults:
        texts = loaded_show.sources.texts.items()
        _tell({"good": {path: text for path, text in texts if not Path(path).is_relative_to(PRESETS)}})


def _load(config: ChildConfig) -> LoadedShow:
    loaded = load_or_last_good(config.options, config.last_good)
    for cause in loaded.refused:
        log.warning("%s\nThe last good version stays.", cause)
    for name, cause in loaded.show.faults.items():
        log.warning("%s\n%s", cause, "The default show plays instead." if name == WHOLE_SHOW else "That is left out.")
    warn_of_unused(loaded)
    _keep(loaded)
    return loaded


def _first_that_starts(launch: Launch, loaded_show: LoadedShow, faults: dict[str, str]) -> tuple[Session, LoadedShow]:
    presets = loaded_show.show.presets
    for further in range(len(presets)):
        place = (loaded_show.first + further) % len(presets)
        _trying(presets[place].name)
        try:
            return launch.session(presets[place]), replace(loaded_show, first=place)
        except USER_ERRORS as error:
            faults[presets[place].name] = str(error)
    spare = loaded_show.without([preset.name for preset in presets])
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
    config = link.config
    options = config.options
    faults: dict[str, str] = {}
    lasting: list[str] = []  # problems that no edit of the show mends
    loaded = _load(config)
    loaded_show = loaded.without(config.skipped)
    if config.resume:
        loaded_show = replace(loaded_show, first=loaded_show.nearest(*config.resume))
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
        loaded_show = loaded_show.without_switched_off(launch.staff.state.off)
        session, loaded_show = _first_that_starts(launch, loaded_show, faults)
        _trying("")  # a device or a disk that fails now is no preset's doing
        try:
            launch.record(session)
        except UserError as error:
            lasting.append(f"Nothing is recorded. {error}")
        for problem in [*lasting, *faults.values()]:
            log.warning("%s", problem)
        services = launch.services(session, loaded_show, loaded, link, config.console)
        services.playlist.faults |= faults
        services.reloader.adopted = _keep
        dismiss = partial(_tell, {"dismissed": True})
        loop = MainLoop(services, publish, lambda loop: KioskMode(loop, _trying, dismiss, config.skipped))
        if settings is None:
            threading.Thread(target=_start_again_once_mended, args=[options.settings, loop], daemon=True).start()
        link.follow(loop.stop)
        _trying(session.preset.name)
        loop.play()


def main() -> None:
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1)
    with exit_on_user_error():
        draw(SupervisorLink())


if __name__ == "__main__":
    main()
