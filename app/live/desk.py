"""The window at a desk: help, pause, saving and typed commands."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from app.config.params import Params
from app.display.overlay import Card
from app.errors import MISTAKES
from app.live.keepsakes import save_preset, save_screenshot, save_tables
from app.live.overlays import Overlays
from app.live.parts import Parts
from app.live.player import Player
from app.live.status import Status
from app.live.terminal import Terminal
from app.loop.controls import Input
from app.shows.presets import Preset

_WARNING_SECONDS = 5


class DeskPlayer(Player):
    def __init__(self, parts: Parts, publish: Callable[[Status], None]) -> None:
        super().__init__(parts, publish)
        self._sources.append(Terminal())
        self._words = Overlays()
        self._words.notify("Press H for help")
        self._paused = False
        self._single_steps = 0
        self._saved: Params | None = None
        self._warned_until = 0.0
        self._met: list[Preset] = []
        """Those of the show that have been shown or rehearsed."""

    def _take(self, inputs: list[Input], orders: list[str]) -> None:
        self._apply(inputs)
        for order in orders:
            self._obey(order)
        self.stopping |= self._window.closing

    def _obey(self, order: str) -> None:
        match order:
            case "quit" if self._words.help:
                self._words.help = False
            case "quit" if self._touches.router.chooser:
                self._touches.router.chooser = ""
            case "quit" if self._has_unsaved_edits() and time.monotonic() > self._warned_until:
                self._warned_until = time.monotonic() + _WARNING_SECONDS
                self._notify("Not saved. Ctrl+S saves; Esc again quits.")
            case "quit" | "staff quit":
                self.stopping = True
            case "help":
                self._words.help = not self._words.help
            case "pause":
                self._paused = not self._paused
            case "step":
                self._paused = True
                self._single_steps += 1
            case "crt":
                self._monitor.compositor.presenter.crt = not self._monitor.compositor.presenter.crt
            case "fullscreen":
                self._window.toggle_fullscreen()
            case "screenshot":
                self._keep(lambda: save_screenshot(self._monitor))
            case "export":
                self._keep(lambda: save_tables(self._session))
            case "save":
                self._keep(self._save_preset)

    def _save_preset(self) -> list[Path]:
        paths = save_preset(self._session)
        self._saved = self._session.scene.params
        return paths

    def _has_unsaved_edits(self) -> bool:
        """Of an apparatus that is being built with the tools."""
        params = self._session.scene.params

        def differs_from(other: Params | None) -> bool:
            return any(getattr(params, name) != getattr(other, name, None) for name in params.apparatus)

        return (
            getattr(params, "tools", False) and differs_from(self._session.preset.params) and differs_from(self._saved)
        )

    def _keep(self, save: Callable[[], list[Path]]) -> None:
        self._excused = True
        try:
            paths = save()
        except MISTAKES as error:
            self._complain(error)
        else:
            names = ", ".join(path.name for path in paths)
            self._notify(f"Saved {names} in {Path.cwd()}" if paths else "There is nothing to export.")

    def _entered(self) -> None:
        """Only the presets on either side are prepared, since most of a long show is never visited."""
        super()._entered()
        show = self._session.show
        place = self._session.place
        self._met = [preset for preset in show if preset in self._met or preset is show[place]]
        for neighbour in (show[(place + 1) % len(show)], show[place - 1]):
            if neighbour not in self._met:
                self._met.append(neighbour)
                self._rehearsal.add([neighbour])

    def _steps(self) -> int:
        steps = self._pacer.steps(self._session.scene.rate, self._keyboard.fast_forward)
        single = self._single_steps
        self._single_steps = 0
        self._excused |= self._paused or self._keyboard.fast_forward
        return single if self._paused else steps

    def _overlays(self) -> Sequence[Card]:
        viewport = self._monitor.compositor.viewport
        return self._words.cards(viewport, self._session.scene, self._keyboard.typed, self._paused)

    def _notify(self, text: str) -> None:
        super()._notify(text)
        self._words.notify(text)

    def _report(self) -> Status:
        return super()._report() | {"paused": self._paused}
