"""One run: the scene that is showing, the step count, and the single door through which events change them."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.config.params import unused_among
from app.config.scores import Scores
from app.errors import MISTAKES, UserError, unknown
from app.events import Attract, Button, Pointer
from app.loop.controls import Assign, Command, Input, Program, Signal, Speak, assignment, event_of
from app.loop.fitting import Fit, Fitter, sized
from app.loop.judge import Judge
from app.loop.notes import NotePlayer
from app.loop.performer import Performer
from app.loop.recording import Recorder
from app.loop.shaping import AspectOf, Shaping
from app.loop.switching import KeptChanges, Wish, carried_over, changes_in, placed, restored
from app.picture.visitor import Progress
from app.scenes import scene_class
from app.scenes.base import Scene, Stage
from app.shows.presets import Preset, StoredPreset
from app.sound.mixer import Mixer
from compute.gpu import Gpu

log = logging.getLogger(__name__)


def _raise(error: Exception) -> None:
    raise error


class Session:
    """`show` is what `next`, `previous` and `program` choose from. A replay has none: its switches are recorded.

    With no `fitter`, a preset that leaves its size open takes its scene's usual one.
    """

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
        aspect_of: AspectOf | None = None,
    ) -> None:
        self.gpu = gpu
        self.seed = seed
        self.step = step
        self.fitter = fitter
        self.aspect_of = aspect_of
        self.mixer = Mixer()
        self.recorder: Recorder | None = None
        self.point_out: Callable[[str], None] = log.warning
        """Is told of a value that was set to no effect."""
        self.may_switch: Callable[[], bool] = lambda: True
        """While it may not, presses add up."""
        self.entering: Callable[[str], None] = lambda name: None
        """Is told of each preset before it is switched to."""
        self.passing_over: Callable[[Exception], None] = _raise
        """Is told of a preset in the show that cannot start. If it returns, the next one is tried."""
        self.show, self.place = placed(preset, show)
        self.switches = 0
        """Goes up whenever a scene starts."""
        self.preset: Preset
        """With its size and shape filled in."""
        self.scene: Scene[Any]
        self.fit: Fit | None = None
        """Set while the preset sizes itself."""
        self.explaining = False
        """Whether the preset's guide is showing."""
        self.challenging = False
        """Whether presets' challenges are on. Attract mode plays none."""
        self.judge: Judge | None = None
        self.challenges_met: Counter[str] = Counter()
        """For each preset."""
        self._language = ""
        self._stage = Stage(gpu, seed, self.mixer, scores or Scores(), live)
        self.notes = NotePlayer(self._stage.cues, self.mixer)
        self.performer = Performer(self.notes)
        self.kept: KeptChanges | None = None
        """With none, as in an exhibit, a preset is always fresh."""
        self.accompaniment: Callable[[float, Scene[Any]], list[Input]] | None = None
        """Is asked before each step for the inputs of that many seconds."""
        self._wish = Wish()
        self._shaping: Shaping
        self._enter(preset)
        self._as_entered = self.scene.params.values()

    @property
    def self_sized(self) -> bool:
        return self.fit is not None

    @property
    def language(self) -> str:
        codes = [language.code for language in self.preset.languages]
        return self._language if self._language in codes else codes[0]

    @property
    def progress(self) -> Progress | None:
        return self.judge.progress if self.judge else None

    def apply(self, control: str, value: Any) -> None:
        """Check an event, and act on it before the coming step. One that raises changes nothing and is not recorded."""
        event = event_of(control, value)
        event = assignment(event, type(self.scene.params)) or event
        match event:
            case Signal():
                self.performer.hear(event)
            case _ if self.performer.takes(event):
                pass
            case Button("next" | "previous") | Program():
                self._record(control, value)
                self._wish.add(event, self.place, len(self.show))
                self.switch_if_wanted()
                return
            case Assign(name):
                self.set_values({name: event.value}, value.strip() if control == "command" else control)
                if name in self.scene.params.path_names():  # as typed, it would depend on the current folder
                    control = f"set.{name}"
                    value = self.scene.params.values()[name]
            case StoredPreset():
                self._enter(event.resolve("preset"))
            case Pointer():
                self.scene.point(event)
            case Button("language", True) | Speak():
                self._speak(event)
                value = self._language
            case Button("explain", True):
                self.explaining = not self.explaining
            case Button("menu", True) if self.preset.guide and "menu" not in self.scene.hints:
                self.explaining = not self.explaining
            case Button("challenge", True):
                self.challenging = not self.challenging
            case Attract(on):
                self._play_itself(on)
            case Command("demo"):
                self._play_itself(not self.scene.attract)
            case Command(line):
                if line:
                    self.scene.command(*line.split())
            case _:
                self.scene.handle(event)
        self.pose_challenge()
        self._record(control, value)

    def pose_challenge(self) -> None:
        """Start the judge or dismiss it, as things now stand."""
        challenge = self.preset.open_challenge if self.challenging and not self.scene.attract else None
        self.scene.goal = challenge.gauge if challenge else ""
        if not (challenge and self.judge):
            self.judge = Judge(challenge, self.scene) if challenge else None

    def switch_if_wanted(self) -> None:
        if self._wish.place is None or not self.may_switch():
            return
        if self.kept:
            self.kept.keep(self.place, self.show[self.place], self._changes())
        for place in self._wish.take(self.place, len(self.show)):
            try:
                self.switch(self.show[place])
            except MISTAKES as error:
                self.passing_over(error)
            else:
                self.place = place
                self._restore(self.kept.events(place, self.show[place]) if self.kept else [])
                return

    def switch(self, preset: Preset) -> None:
        self.entering(preset.name)
        self._enter(preset)
        self._as_entered = self.scene.params.values()
        self._record("preset", self.preset.stored())

    def reshape(self) -> None:
        """Where the display now calls for another world, the scene starts again with its present values."""
        if not self._shaping.is_outgrown(self.aspect_of):
            return
        scene = self.scene
        changes = self._changes()
        before_changes = {name: self._as_entered[name] for name in changes}
        self.switch(self._shaping.written)
        self._as_entered |= before_changes
        self._restore(carried_over(changes, scene, self.scene))

    def set_values(self, values: Mapping[str, Any], where: object) -> None:
        """As staff do: past any limits for visitors, starting the scene afresh if a value needs that."""
        params = self.scene.params.changed(values, where)
        sizing = self.scene.sizing
        if sizing and getattr(params, sizing.name) is None:
            raise UserError(f"{where}: {sizing.name} needs a number.")
        if any(getattr(params, name) != getattr(self.scene.params, name) for name in self.scene.fixed):
            shaping = self._shaping
            self._enter(replace(self.preset, params=params))
            with suppress(UserError):  # a value that holds only beside earlier changes keeps the world as it is
                self._shaping = shaping.with_values(values, where)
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
            for control, value in self.accompaniment(1 / scene.rate, scene) if self.accompaniment else ():
                self.apply(control, value)
            self._play_unattended()
            singly = scene.attract or self.performer.counts_steps or self.accompaniment
            batch = 1 if singly else min(steps, self.judge.steps_to_reading if self.judge else steps)
            scene.advance(batch, shown)
            self.notes.play(batch / scene.rate)
            if self.judge and self.judge.read():
                self.challenges_met[self.preset.name] += 1
            self.step += batch
            steps -= batch

    def report(self) -> dict[str, Any]:
        scene = self.scene
        progress = self.progress
        challenge = {"challenge": {"met": progress.met, "share": round(progress.share, 2)}} if progress else {}
        return {
            "preset": self.preset.name,
            "step": self.step,
            "params": scene.params.values(),
            "readout": scene.readout(),
            **challenge,
        }

    def _speak(self, event: Button | Speak) -> None:
        codes = [language.code for language in self.preset.languages]
        if isinstance(event, Button):
            self._language = codes[(codes.index(self.language) + 1) % len(codes)]
        elif event.code in codes:
            self._language = event.code
        else:
            raise UserError(f"language: {unknown('language', event.code, codes)} A show lists them in languages.")

    def _play_itself(self, on: bool) -> None:
        """The next visitor finds the first language, and no guide open."""
        self.scene.handle(Attract(on))
        if on:
            self._language = ""
            self.explaining = False
            self.performer.tempo = None

    def _changes(self) -> dict[str, Any]:
        return changes_in(self.scene, self._as_entered, self.self_sized)

    def _restore(self, changes: Sequence[Input]) -> None:
        for error in restored(changes, self.apply):
            self.point_out(str(error))
        for line in self.scene.after_restoring() if changes else ():
            self.apply("command", line)

    def _play_unattended(self) -> None:
        """A mask that is deleted under a window's scene fails every change of parameter. The reloader reports that."""
        passed_over = [UserError] if self._stage.live else []
        for event in self.scene.demo() if self.scene.attract else ():
            with suppress(*passed_over):
                self.scene.handle(event)
        if self.performer.counts_steps:
            with suppress(*passed_over):
                self.performer.tick()

    def _enter(self, written: Preset) -> None:
        kind = scene_class(written.scene)
        shaping = Shaping.of(written, self.aspect_of)
        preset, fit = sized(shaping.preset, self.fitter)
        playing = self.mixer.music
        self.mixer.music = None
        try:
            scene = kind.start(
                replace(self._stage, seed=self.seed + self.step, visitors=preset.visitors), preset.params
            )
        except Exception:
            self.mixer.music = playing
            raise
        if self.switches:
            scene.attract = self.scene.attract
            self.scene.leave()
        self._shaping = shaping
        self.preset = preset
        self.scene = scene
        self.performer.enter(scene, preset.instrument)
        self.fit = fit
        self.switches += 1
        self.judge = None
        self.pose_challenge()
        self.gpu.collect()

    def _record(self, control: str, value: object) -> None:
        if self.recorder:
            self.recorder.add(self.step, control, value)
