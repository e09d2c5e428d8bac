"""The live loop: take events, step, draw, wait."""

import json
import logging
import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from app.config.files import write_text
from app.devices.panel import Devices
from app.errors import MISTAKES
from app.live.keyboard import Keyboard
from app.live.overlays import Overlays
from app.live.pacer import Pacer
from app.live.settings import DisplaySettings
from app.live.terminal import Terminal
from app.live.view import View
from app.live.window import Window
from app.loop.controls import Input
from app.loop.session import Session
from app.sound.speaker import Speaker

_FAST_FORWARD = 8
_STATUS_SECONDS = 0.25
log = logging.getLogger(__name__)


class Player:
    def __init__(
        self,
        window: Window,
        session: Session,
        devices: Devices,
        speaker: Speaker,
        display: DisplaySettings,
        status: Path | None,
    ) -> None:
        self.stopping = False
        self._window = window
        self._session = session
        self._devices = devices
        self._speaker = speaker
        self._status = status
        self._view = View(window, session, display)
        self._keyboard = Keyboard(window.handle, self._view.touched)
        self._terminal = Terminal()
        self._overlays = Overlays()
        self._pacer = Pacer()
        self._paused = False
        self._single_steps = 0
        self._switches = 0
        self._status_due = 0.0

    def play(self, seconds: float | None) -> None:
        self._overlays.notify("Press H for help")
        self._frame()
        end = time.monotonic() + (seconds if seconds is not None else float("inf"))
        while not (self.stopping or self._window.closing) and time.monotonic() < end:
            if time.monotonic() >= self._status_due:
                self._write_status()
            self._frame()
        self._write_status()

    def _frame(self) -> None:
        session, pacer, keyboard = self._session, self._pacer, self._keyboard
        inputs, orders = keyboard.poll(session.scene)
        self._apply([*inputs, *self._devices.poll(session.scene), *self._terminal.poll()])
        switched, self._switches = session.switches != self._switches, session.switches
        if switched:
            self._window.set_title(session.preset.title)
        for order in orders:
            self._obey(order)

        scene = session.scene
        steps = pacer.steps(scene.rate, 0) * (_FAST_FORWARD if keyboard.fast_forward else 1)
        session.advance(self._single_steps if self._paused else steps, shown=True)
        self._single_steps = 0
        frame = pacer.frame
        if all(self._window.size):
            _, top, _, height = self._view.layout.area
            display = self._view.surface.upright
            self._view.draw(frame, self._overlays.panels(display, top + height, scene, keyboard.typed, self._paused))
        pacer.note_work(scene.rate, 0)
        self._window.show()
        self._devices.reflect(scene, frame.missed)
        session.gpu.collect()
        pacer.wait(scene.rate, 0, excused=switched or keyboard.fast_forward)

    def _apply(self, inputs: Iterable[Input]) -> None:
        for control, value in inputs:
            try:
                self._session.apply(control, value)
            except MISTAKES as error:
                self._complain(error)

    def _obey(self, order: str) -> None:
        match order:
            case "quit" if self._overlays.help:
                self._overlays.help = False
            case "quit":
                self.stopping = True
            case "help":
                self._overlays.help = not self._overlays.help
            case "pause":
                self._paused = not self._paused
            case "step":
                self._paused = True
                self._single_steps += 1
            case "crt":
                self._view.presenter.crt = not self._view.presenter.crt
            case "fullscreen":
                self._window.toggle_fullscreen()
            case "screenshot":
                try:
                    self._overlays.notify(f"Saved {self._view.screenshot()}")
                except MISTAKES as error:
                    self._complain(error)

    def _complain(self, error: Exception) -> None:
        log.warning("%s", error)
        self._overlays.notify(str(error))

    def _write_status(self) -> None:
        self._status_due = time.monotonic() + _STATUS_SECONDS
        if self._status:
            write_text(self._status, json.dumps(self._report()) + "\n", durable=False)

    def _report(self) -> dict[str, Any]:
        return self._session.report() | {
            "fps": round(self._pacer.fps, 1),
            "frames": self._pacer.frames,
            "late_frames": self._pacer.late_frames,
            "spare_us": self._pacer.frame.spare_us,
            "paused": self._paused,
            "sound": {"playing": bool(self._speaker.playing), "underruns": self._speaker.underruns},
            "devices": self._devices.status(),
            "pid": os.getpid(),
        }
