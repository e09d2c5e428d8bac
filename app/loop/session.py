"""One run: the scene that is showing, the step count, and the single door through which events change them."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.config.params import unused_among
from app.config.scores import Scores
from app.errors import UserError
from app.loop.controls import assigned
from app.loop.fitting import Fit, Fitter
from app.loop.recording import Recorder
from app.scenes import scene_class
from app.scenes.base import Scene, Stage
from app.scenes.wording import Wording
from app.shows.presets import Preset
from app.sound.mixer import Mixer
from compute.gpu import Gpu

SWITCHES = ("next", "previous", "program")
log = logging.getLogger(__name__)


class Session:
    """`show` is what `next`, `previous` and `program` choose from. A replay has none: its switches are recorded."""

    def __init__(
        self,
        gpu: Gpu,
        preset: Preset,
        seed: int = 0,
        show: Sequence[Preset] = (),
        scores: Scores | None = None,
        live: bool = False,
        step: int = 0,
        fitter: Fitter | None = None,
    ) -> None:
        self.gpu = gpu
        self.seed = seed
        self.step = step
        self.fitter = fitter
        """With none, a preset that leaves its size open takes its scene's usual one."""
        self.mixer = Mixer()
        self.recorder: Recorder | None = None
        self.point_out: Callable[[str], None] = log.warning
        """Is told of a value that was set to no effect."""
        self.show, self.place = placed(preset, show)
        self.switches = 0
        """Goes up whenever a scene starts."""
        self.wording = Wording()
        self._stage = Stage(gpu, seed, self.mixer, scores or Scores(), live, wording=self.wording)
        self.preset: Preset
        self.scene: Scene[Any]
        self.fit: Fit | None = None
        """Set while the preset sizes itself."""
        self._enter(preset)

    @property
    def self_sized(self) -> bool:
        return self.fit is not None

    def apply(self, control: str, value: Any) -> None:
        """Act on an event before the coming step. One that raises has changed nothing and is not recorded."""
        if control in SWITCHES:
            self.record(control, value)
            if (place := self.destination(control, value, self.place)) is not None:
                self.go_to(place)
            return
        values = assigned(control, value, type(self.scene.params))
        if values:
            self.set_values(values, value.strip() if control == "command" else control)
            (name,) = values
            if name in self.scene.params.path_names():  # as typed, it would depend on the current folder
                control, value = f"set.{name}", self.scene.params.values()[name]
        elif control == "preset":
            self._enter(value.resolve("preset"))
        elif control == "command":
            self._obey(value.strip())
        else:
            self.scene.handle(control, value)
        self.record(control, value)

    def destination(self, control: str, value: int, start: int) -> int | None:
        """The place in the show to which one of `SWITCHES` leads from `start`."""
        if control == "program":
            return value if value < len(self.show) else None
        return (start + (1 if control == "next" else -1)) % len(self.show) if value and self.show else None

    def go_to(self, place: int) -> None:
        """The place moves even if its preset cannot start, so that the next press gets past it."""
        self.place = place
        self.switch(self.show[place])

    def switch(self, preset: Preset) -> None:
        self._enter(preset)
        self.record("preset", self.preset.stored())

    def set_values(self, values: Mapping[str, Any], where: object) -> None:
        """As staff do: past any limits for visitors, starting the scene afresh if a value needs that."""
        params = self.scene.params.changed(values, where)
        sizing = self.scene.sizing
        if sizing and getattr(params, sizing.name) is None:
            raise UserError(f"{where}: {sizing.name} needs a number.")
        if any(getattr(params, name) != getattr(self.scene.params, name) for name in self.scene.fixed):
            self._enter(replace(self.preset, params=params))
        else:
            self.scene.tune(values, where)
        if sizing and sizing.name in values:
            self.fit = None
        for line in unused_among(self.scene.params, dict.fromkeys(values, where)):
            self.point_out(line)

    def advance(self, steps: int, shown: bool) -> None:
        """`shown` says that the scene may be drawn after these steps."""
        while steps:
            scene = self.scene
            if scene.attract:
                self._demonstrate()
            batch = 1 if scene.attract else steps
            scene.advance(batch, shown)
            self.step += batch
            steps -= batch

    def report(self) -> dict[str, Any]:
        scene = self.scene
        return {
            "preset": self.preset.name,
            "step": self.step,
            "params": scene.params.values(),
            "readout": scene.readout(),
        }

    def _demonstrate(self) -> None:
        """A mask that is deleted under a window's scene fails every change of parameter. The reloader reports that."""
        for control, value in self.scene.demo():
            try:
                self.scene.handle(control, value)
            except UserError:
                if not self._stage.live:
                    raise

    def _enter(self, preset: Preset) -> None:
        kind = scene_class(preset.scene)
        fit = None
        if kind.sizing and getattr(preset.params, kind.sizing.name) is None:
            fit = self.fitter.fit(kind, preset.params) if self.fitter else None
            size = {kind.sizing.name: fit.size if fit else kind.sizing.usual}
            preset = replace(preset, params=preset.params.changed(size, preset.name))
        playing, self.mixer.music = self.mixer.music, None
        try:
            scene = kind(replace(self._stage, seed=self.seed + self.step, visitors=preset.visitors), preset.params)
        except Exception:
            self.mixer.music = playing
            raise
        if self.switches:
            scene.attract = self.scene.attract
            self.scene.leave()
        self.preset, self.scene, self.fit = preset, scene, fit
        self.switches += 1
        self.gpu.collect()

    def _obey(self, line: str) -> None:
        if line == "demo":
            self.scene.handle("attract", not self.scene.attract)
        elif line:
            self.scene.command(*line.split())

    def record(self, control: str, value: object) -> None:
        """A full disk ends the recording, not the run."""
        try:
            if self.recorder:
                self.recorder.add(self.step, control, value)
        except UserError as error:
            self.recorder = None
            log.warning("The recording stops here. %s", error)


def placed(preset: Preset, show: Sequence[Preset]) -> tuple[list[Preset], int]:
    """The show with `preset` in it: where it stands already, else in place of its namesake, else at the front."""
    presets, names = list(show), [other.name for other in show]
    if preset in presets or not presets:
        return presets, presets.index(preset) if presets else 0
    if preset.name not in names:
        return [preset, *presets], 0
    place = names.index(preset.name)
    presets[place] = preset
    return presets, place
