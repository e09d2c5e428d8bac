"""Opens everything that a window needs, plays, and closes it again."""

import gc
import signal
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from app.config.presets import Preset
from app.config.scores import Scores, scores_path
from app.config.settings import load_settings
from app.config.show import Show
from app.devices.panel import Devices
from app.display.presenter import Size
from app.live.player import Player
from app.live.window import Window
from app.loop.recording import Recorder
from app.loop.session import Session
from app.sound.speaker import Speaker


@dataclass(frozen=True)
class Options:
    seed: int
    size: Size | None = None
    seconds: float | None = None
    serial: Sequence[str] = ()
    midi: Sequence[str] = ()
    record: Path | None = None
    status: Path | None = None
    settings: Path | None = None


def launch(preset: Preset, show: Show, options: Options) -> None:
    settings = load_settings(options.settings)
    with ExitStack() as stack:
        window = stack.enter_context(closing(Window(options.size)))
        scores = stack.enter_context(closing(Scores(scores_path())))
        session = Session(window.gpu, preset, options.seed, show.presets, scores, live=True)
        stack.callback(lambda: session.scene.leave())
        if options.record:
            session.recorder = stack.enter_context(closing(Recorder(options.record, session.preset, options.seed)))
        devices = stack.enter_context(closing(Devices(settings.devices, options.serial, options.midi)))
        speaker = stack.enter_context(closing(Speaker(session.mixer)))
        player = Player(window, session, devices, speaker, settings.display, options.status)
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(player, "stopping", True))
        gc.freeze()  # a full collection of everything imported would cost a frame
        player.play(options.seconds)
