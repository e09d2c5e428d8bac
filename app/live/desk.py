"""The window at a desk: help, pause, saving and typed commands."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from app.config.params import Params
from app.display.overlay import Card
from app.display.view import Viewport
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
    def __init__(self, parts: Parts, publish: Callable[[Status], None], ahead: int) -> None:
        """`ahead` is how many of the presets that follow are kept prepared."""
        super().__init__(parts, publish)
        self._ahead = ahead
        self._sources.append(Terminal())
        self._words = Overlays()
        self._words.notify("Press H for help")
        self._paused = False
        self._single_steps = 0
        self._saved: list[Params] = []
        self._unsaved: set[str] = set()
        """The presets whose apparatus has been changed with the tools."""
        self._place = parts.session.place
        self._warned_until = 0.0
        self._met: list[Preset] = []
        """Those of the show that have been shown or rehearsed."""

    def _take(self, inputs: list[Input], orders: list[str]) -> None:
        self._apply(inputs)
        self._note_edits()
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
        paths = save_preset(self._session)
        self._saved.append(self._session.scene.params)
        self._note_edits()
        return paths

    def _quit(self, again: str) -> None:
        if self._unsaved and time.monotonic() > self._warned_until:
            self._warned_until = time.monotonic() + _WARNING_SECONDS
            self._notify(f"Not saved: {', '.join(sorted(self._unsaved))}. Ctrl+S there saves; {again} to quit.")
        else:
            self.stopping = True

    def _note_edits(self) -> None:
        """They are kept when their preset is left, so they still count then."""
        preset = self._session.preset
        params = self._session.scene.params

        def is_same_as(other: Params) -> bool:
            return all(getattr(params, name) == getattr(other, name, None) for name in params.apparatus)

        if any(map(is_same_as, [preset.params, *self._saved])):
            self._unsaved.discard(preset.name)
        elif getattr(params, "tools", False):
            self._unsaved.add(preset.name)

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
        """Only the presets near this one are prepared, since most of a long show is never visited."""
        super()._entered()
        show = self._session.show
        place = self._session.place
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
