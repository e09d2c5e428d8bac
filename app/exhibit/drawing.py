"""The process that draws an exhibit. Nothing that is wrong with a file stops it from showing something."""

import faulthandler
import json
import logging
import os
import pickle
import signal
import sys
import threading
from dataclasses import replace

from app.config.settings import Settings, load_settings
from app.errors import MISTAKES, UserError, explaining
from app.exhibit.kiosk import KioskPlayer
from app.exhibit.orders import Orders
from app.live.launch import Launch, play
from app.live.programme import WHOLE_SHOW, Programme, load_programme
from app.live.status import Status
from app.live.window import has_display
from app.loop.session import Session

log = logging.getLogger("app.exhibit.drawing")


def _tell(message: Status) -> None:
    try:
        print(json.dumps(message), flush=True)
    except OSError:
        os._exit(1)  # the supervisor has gone


def _trying(name: str) -> None:
    _tell({"trying": name})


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


def _stop_with_supervisor(player: KioskPlayer) -> None:
    os.read(0, 1)
    player.stopping = True


def draw(orders: Orders) -> None:
    options, problems = orders.options, []
    loaded = load_programme(options, forgiving=True)
    for name, cause in loaded.show.faults.items():
        log.warning("%s\n%s", cause, "The default show plays instead." if name == WHOLE_SHOW else "That is left out.")
    programme = loaded.without(orders.skipped)
    if orders.resume:
        programme = replace(programme, first=programme.nearest(*orders.resume))
    try:
        settings = load_settings(options.settings)
    except UserError as error:
        settings = Settings()
        problems.append(f"{error}\nThe default settings are used instead.")
    if not has_display():
        raise UserError("The display cannot be opened.")

    with Launch(options, settings, kiosk=True) as launch:
        session, programme = _first_that_starts(launch, programme, problems)
        try:
            launch.record(session)
        except UserError as error:
            problems.append(f"Nothing is recorded. {error}")
        for problem in problems:
            log.warning("%s", problem)
        player = KioskPlayer(launch.parts(session, programme, loaded), _tell, _trying, orders.skipped, problems)
        threading.Thread(target=_stop_with_supervisor, args=[player], name="supervisor", daemon=True).start()
        play(player)
        if player.dismissed:
            _tell({"dismissed": True})


def main() -> None:
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1)
    with explaining():
        draw(pickle.load(sys.stdin.buffer))


if __name__ == "__main__":
    main()
