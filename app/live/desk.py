"""The window at a desk: help, pause, saving and typed commands."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from app.display.overlay import Card
from app.display.view import Viewport
from app.errors import MISTAKES
from app.live.keepsakes import save_preset, save_screenshot, save_tables
from app.live.overlays import Overlays
from app.live.parts import Parts
from app.live.player import Player
from app.live.recovery import Recovery
from app.live.status import Status
from app.live.terminal import Terminal
from app.loop.controls import Input
from app.shows.presets import Preset

_WARNING_SECONDS = 5


class DeskPlayer(Player):
    def __init__(self, parts: Parts, publish: Callable[[Status], None], ahead: int, recovery: Recovery) -> None:
        """`ahead` is how many of the presets that follow are kept prepared."""
        super().__init__(parts, publish)
        self._ahead = ahead
        self._sources.append(Terminal())
        self._words = Overlays()
        self._words.notify("Press H for help")
        self._paused = False
        self._single_steps = 0
        self._recovery = recovery
        self._place = parts.playlist.place
        self._warned_until = 0.0
        self._met: list[Preset] = []
        """Those of the show that have been shown or rehearsed."""
        if names := ", ".join(recovery.recover()):
            self._notify(f"Unsaved work is back in {names}. Ctrl+S there saves it, and R clears it.")

    def _take(self, inputs: list[Input], orders: list[str]) -> None:
        self._apply(inputs)
        for order in orders:
            self._obey(order)
        if self._window.take_close_request():
            self._quit("close it again")

    def _obey(self, order: str) -> None:
        match order:
            case "quit" if self._words.help:
                self._words.help = False
            case "quit" if self._touches.router.chooser:
                self._touches.router.chooser = ""
            case "quit":
                self._quit("press Esc again")
            case "staff quit":
                self.stopping = True
            case "help":
                self._words.help = not self._words.help
            case "pause":
                self._paused = not self._paused
            case "step":
                self._paused = True
                self._single_steps += 1
            case "crt":
                self._monitor.crt = not self._monitor.crt
            case "fullscreen":
                self._window.toggle_fullscreen()
            case "screenshot":
                self._keep(lambda: save_screenshot(self._monitor))
            case "export":
                self._keep(lambda: save_tables(self._session))
            case "save":
                self._keep(self._save_preset)

    def _save_preset(self) -> list[Path]:
        entry = self._playlist.current
        if self._session.scene.attract:
            self._apply([Input("attract", 0)])
        paths = save_preset(entry.written, self._session)
        entry.mark_saved(self._session.scene.params)
        return paths

    def _quit(self, again: str) -> None:
        unsaved = sorted(entry.written.name for entry in self._playlist.unsaved())
        if unsaved and time.monotonic() > self._warned_until:
            self._warned_until = time.monotonic() + _WARNING_SECONDS
            self._notify(f"Not saved: {', '.join(unsaved)}. Ctrl+S there saves; {again} to quit without it.")
        else:
            self._recovery.discard()
            self.stopping = True

    def _chores(self) -> None:
        super()._chores()
        self._recovery.keep()

    def _keep(self, save: Callable[[], list[Path]]) -> None:
        self._excused = True
        try:
            paths = save()
        except MISTAKES as error:
            self._complain(error)
        else:
            names = ", ".join(path.name for path in paths)
            self._notify(f"Saved {names} in {paths[0].parent}" if paths else "There is nothing to export.")

    def _entered(self) -> None:
        """Only the presets near this one are prepared, since most of a long show is never visited."""
        super()._entered()
        show = self._playlist.presets
        place = self._playlist.place
        self._paused &= place == self._place
        self._place = place
        self._met = [preset for preset in show if preset in self._met or preset is show[place]]
        for further in (1, -1, *range(2, self._ahead + 1)):
            near = show[(place + further) % len(show)]
            if near not in self._met:
                self._met.append(near)
                self._rehearsal.add([near])

    def _steps(self) -> int:
        steps = self._pacer.steps(self._session.scene.rate, self._keyboard.fast_forward)
        single = self._single_steps
        self._single_steps = 0
        self._excused |= self._paused or self._keyboard.fast_forward
        return single if self._paused else steps

    def _overlays(self, viewport: Viewport) -> Sequence[Card]:
        return self._words.cards(viewport, self._session.scene, self._keyboard.typed, self._paused)

    def _notify(self, text: str) -> None:
        super()._notify(text)
        self._words.notify(text)

    def _report(self) -> Status:
        return super()._report() | {"paused": self._paused}
