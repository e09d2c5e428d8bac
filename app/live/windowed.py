"""The mode of an ordinary window: help, pause, saving and typed commands."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from app.controls import Input
from app.drawing.overlay import Card
from app.drawing.view import Viewport
from app.errors import USER_ERRORS
from app.live.documents.recovery import Recovery
from app.live.documents.save_actions import file_to_update, save_preset, save_screenshot, save_tables
from app.live.documents.save_dialog import SaveDialog
from app.live.input.keyboard import window_command
from app.live.main_loop import MainLoop
from app.live.notices import Notices
from app.live.status_file import Status
from app.shows.presets import Preset
from app.ui.frame_options import FrameOptions

_WARNING_SECONDS = 5
log = logging.getLogger(__name__)


class WindowedMode:
    """The `Mode` of a teacher's or a performer's window. It keeps the `ahead` presets that follow prepared."""

    unattended = False

    def __init__(self, loop: MainLoop, ahead: int, recovery: Recovery) -> None:
        self._loop = loop
        self._services = loop.services
        self._ahead = ahead
        self._recovery = recovery
        self._words = Notices()
        self._dialog: SaveDialog | None = None
        self._paused = False
        self._single_steps = 0
        self._place = loop.services.playlist.place
        self._switches = 0
        self._warned_until = 0.0
        self._met: list[Preset] = []
        """Those of the show that have been shown or preloaded."""
        self._words.notify("Press H for help")
        if names := ", ".join(recovery.recover()):
            text = f"Unsaved work is back in {names}. Ctrl+S there saves it, and R clears it."
            log.warning("%s", text)
            self._words.notify(text)

    def handle(self, inputs: list[Input], cues: list[Input], shortcuts: list[str]) -> None:
        self._follow_dialog()
        for arrived in inputs:
            if command := window_command(arrived):
                self._run(*command)
            else:
                self._loop.apply([arrived])
        self._loop.apply(cues)
        for shortcut in shortcuts:
            self._run(shortcut)
        if self._services.window.take_close_request():
            self._quit("close it again")

    def steps(self) -> int:
        loop, place = self._loop, self._services.playlist.place
        self._paused &= place == self._place
        self._place = place
        steps = loop.pacer.steps(self._services.session.scene.rate, loop.keyboard.fast_forward)
        single, self._single_steps = self._single_steps, 0
        if self._paused or loop.keyboard.fast_forward:
            loop.excuse_frame()
            loop.pacer.start_afresh()
        return single if self._paused else steps

    def frame_options(self, usual: FrameOptions) -> FrameOptions:
        return replace(usual, ui_state=replace(usual.ui_state, paused=self._paused))

    def notices(self, viewport: Viewport) -> Sequence[Card]:
        prompt = self._dialog.prompt if self._dialog else ">"
        return self._words.cards(
            viewport, self._services.session.scene, prompt, self._loop.keyboard.typed, self._paused
        )

    def is_closed(self) -> bool:
        return False

    def periodic(self) -> None:
        self._recovery.keep()
        if self._switches != self._services.session.switches:
            self._switches = self._services.session.switches
            self._prepare_neighbours()

    def on_preset(self, name: str) -> None:
        pass

    def tell(self, text: str) -> None:
        self._words.notify(text)

    def status(self, usual: Status) -> Status:
        return usual | {"paused": self._paused}

    def _run(self, verb: str, words: str = "") -> None:
        router, renderer = self._loop.touches.router, self._services.renderer
        match verb:
            case "quit" if self._words.help:
                self._words.help = False
            case "quit" if router.picker:
                router.open("")
            case "quit":
                self._quit("press Esc again")
            case "staff quit":
                self._loop.stop()
            case "help":
                self._words.help = not self._words.help
            case "pause":
                self._paused = not self._paused
            case "step":
                self._paused = True
                self._single_steps += 1
            case "crt":
                renderer.crt = not renderer.crt
            case "grid":
                self._loop.alignment.edit()
            case "fullscreen":
                self._services.window.toggle_fullscreen()
            case "screenshot":
                self._write(lambda: save_screenshot(renderer))
            case "export":
                self._write(lambda: save_tables(self._services.session, self._services.settings.csv.decimal))
            case "save..." if self._dialog:  # with no keyboard, a second press takes what is offered
                self._dialog.accept_all()
            case "save..." if not file_to_update(self._services.playlist.current):
                self._dialog = SaveDialog(self._loop.keyboard, self._services.playlist.current)
            case "save" | "save...":
                self._save(words)

    def _follow_dialog(self) -> None:
        if self._dialog and not self._dialog.is_open():
            dialog, self._dialog = self._dialog, None
            if dialog.answers:
                name, title, question = dialog.answers
                self._save(name, title, question, name == dialog.taken)

    def _save(self, name: str, title: str | None = None, question: str | None = None, replaces: bool = False) -> None:
        if self._services.session.scene.attract:
            self._loop.apply([Input("attract", 0)])
        entry, session = self._services.playlist.current, self._services.session
        self._write(lambda: [save_preset(entry, session, name, title, question, replaces)])

    def _write(self, save: Callable[[], list[Path]]) -> None:
        self._loop.excuse_frame()
        try:
            paths = save()
        except USER_ERRORS as error:
            self._loop.report_failure(error)
        else:
            names = ", ".join(path.name for path in paths)
            self._loop.notify(f"Saved {names} in {paths[0].parent}" if paths else "There is nothing to export.")

    def _quit(self, again: str) -> None:
        unsaved = sorted(entry.written.name for entry in self._services.playlist.unsaved())
        if unsaved and time.perf_counter() > self._warned_until:
            self._warned_until = time.perf_counter() + _WARNING_SECONDS
            self._loop.notify(
                f"Not saved: {', '.join(unsaved)}. Ctrl+S saves what is showing; {again} to quit without it."
            )
        else:
            self._recovery.discard()
            self._loop.stop()

    def _prepare_neighbours(self) -> None:
        """Most of a long show is never visited."""
        show, place = self._services.playlist.presets, self._services.playlist.place
        self._met = [preset for preset in show if preset in self._met or preset is show[place]]
        for further in (1, -1, *range(2, self._ahead + 1)):
            near = show[(place + further) % len(show)]
            if near not in self._met:
                self._met.append(near)
                self._loop.preload([near])
