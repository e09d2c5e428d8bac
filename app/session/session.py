"""One run: the scene that is showing, the step count, and the single door through which events change them."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from app.config.params import unused_among
from app.config.scores import Scores
from app.controls import Input, assignment, parse_event
from app.errors import UserError, unknown_name_message
from app.events import (
    Assign,
    Attract,
    Bodies,
    BoundInput,
    Button,
    Command,
    GoToPreset,
    Output,
    Pointer,
    Restore,
    SetLanguage,
    Silhouettes,
    StartPreset,
)
from app.scenes import scene_class
from app.scenes.base import Scene, SceneContext
from app.scenes.snapshot_data import SnapshotData, as_json
from app.session.challenge import ChallengeTracker
from app.session.control_mapping import ControlMapper
from app.session.notes import NotePlayer
from app.session.recorder import Recorder
from app.shows.presets import Preset, StoredPreset
from app.sound.mixer import Mixer
from app.ui.ui_state import ChallengeProgress
from compute.gpu import Gpu

log = logging.getLogger(__name__)


AspectOf = Callable[[Preset], float]
"""Gives the shape of the picture that a preset will have."""


class Session:
    """A scene and its steps. Every change to them is an event, which `apply` checks and records.

    With no `size_for`, a preset that leaves its size open takes its scene's usual one. With no `aspect_of`, its world
    keeps the shape that it was written in. `warn` is told of a value that was set to no effect.
    """

    def __init__(
        self,
        gpu: Gpu,
        preset: Preset,
        seed: int = 0,
        scores: Scores | None = None,
        live: bool = False,
        step: int = 0,
        size_for: Callable[[Preset], int] | None = None,
        aspect_of: AspectOf | None = None,
        warn: Callable[[str], None] = log.warning,
    ) -> None:
        self.gpu = gpu
        self.seed = seed
        self.step = step
        self.seconds = Fraction()
        """How long its steps have lasted, each at its scene's rate."""
        self.output = Output()
        self._size_for = size_for
        self.aspect_of = aspect_of
        self.mixer = Mixer()
        self.recorder: Recorder | None = None
        self.warn = warn
        self.switches = 0
        """Goes up whenever a scene starts."""
        self.preset: Preset
        """With its size and shape filled in."""
        self.shape: Mapping[str, Any]
        """The values that the display chose for it."""
        self.scene: Scene[Any]
        self.unsized: Preset | None = None
        """With its size left open, while that is the machine's choice."""
        self.guide_open = False
        """Whether the preset's guide is showing."""
        self.challenging = False
        """Whether presets' challenges are on. Attract mode plays none."""
        self.challenge_tracker: ChallengeTracker | None = None
        self.challenges_met: Counter[str] = Counter()
        """For each preset."""
        self._language = ""
        self._context = SceneContext(gpu, seed, self.mixer, scores or Scores(), live)
        self.notes = NotePlayer(self._context.cues, self.mixer)
        self.control_mapper = ControlMapper(self.notes)
        self.input_source: Callable[[float, Scene[Any]], list[Input]] | None = None
        """Is asked before each step for the inputs of that many seconds."""
        self._enter(preset)

    @property
    def self_sized(self) -> bool:
        return self.unsized is not None

    @property
    def language(self) -> str:
        codes = [language.code for language in self.preset.languages]
        return self._language if self._language in codes else codes[0]

    @property
    def progress(self) -> ChallengeProgress | None:
        return self.challenge_tracker.progress if self.challenge_tracker else None

    def apply(self, control: str, value: Any) -> Button | GoToPreset | None:
        """Check an event, and act on it before the coming step. One that raises changes nothing and is not recorded.

        A request for another preset is only recorded, and returned for a `Playlist`. A replay has none.
        """
        event = parse_event(control, value)
        event = assignment(event, type(self.scene.params)) or event
        match event:
            case BoundInput():
                self.control_mapper.hear(event)
            case _ if self.control_mapper.takes(event):
                pass
            case Button("next" | "previous") | GoToPreset():
                self._record(control, value)
                return event
            case Restore(values, work):
                self.set_values(values, "restore", quietly=True)
                self.scene.restore_work(SnapshotData(state=work or {}, where="restore"))
            case Assign(name):
                self.set_values({name: event.value}, value.strip() if control == "command" else control)
                if name in self.scene.params.path_names():  # as typed, it would depend on the current folder
                    control = f"set.{name}"
                    value = self.scene.params.values()[name]
            case StartPreset(stored):
                self._enter(StoredPreset.parse(stored, "preset").resolve("preset"))
            case Output():
                self.output = event
            case Pointer():
                self.scene.point(event)
            case Bodies(bodies):
                self.scene.meet(bodies)
            case Silhouettes(shown):
                self.scene.crowd.shown = shown
            case Button("language", True) | SetLanguage():
                self._speak(event)
                value = self._language
            case Button("explain", True):
                self.guide_open = not self.guide_open
            case Button("menu", True) if self.preset.guide and "menu" not in self.scene.hints:
                self.guide_open = not self.guide_open
            case Button("challenge", True):
                self.challenging = not self.challenging
            case Attract(on):
                self._set_attract(on)
            case Command("demo"):
                self._set_attract(not self.scene.attract)
            case Command(line):
                if line:
                    self.scene.command(*line.split())
            case _:
                self.scene.handle(event)
        self.update_challenge()
        self._record(control, value)
        return None

    def update_challenge(self) -> None:
        """Start the judge or dismiss it, as things now stand."""
        challenge = self.preset.open_challenge if self.challenging and not self.scene.attract else None
        self.scene.goal = challenge.gauge if challenge else ""
        if not (challenge and self.challenge_tracker):
            self.challenge_tracker = ChallengeTracker(challenge, self.scene) if challenge else None

    def start(self, preset: Preset) -> None:
        """A new scene takes the place of the present one."""
        self._enter(preset)
        self._record("preset", self.preset.stored())

    def shape_of(self, preset: Preset) -> dict[str, Any]:
        """The values that lay its world out for the display."""
        return preset.params.for_aspect(self.aspect_of(preset)) if self.aspect_of else {}

    def set_values(self, values: Mapping[str, Any], where: object, quietly: bool = False) -> None:
        """As staff do: past any limits for visitors, starting the scene afresh if a value needs that."""
        old = self.scene
        params = old.params.changed(values, where)
        sizing = old.sizing
        if sizing and getattr(params, sizing.name) is None:
            raise UserError(f"{where}: {sizing.name} needs a number.")
        fixed = {
            name: value for name, value in params if name in old.restart_params and value != getattr(old.params, name)
        }
        if fixed:
            work = old.work()
            self._enter(replace(self.preset, params=params))
            with suppress(UserError):  # a value that holds only beside other changes makes those the preset's too
                self.scene.preset_params = old.preset_params.changed(fixed, where)
            self.scene.restore_work(SnapshotData(state=as_json(work) if work else {}))
        else:
            old.set_params(values, where)
        if sizing and sizing.name in values:
            self.unsized = None
        for line in () if quietly else unused_among(self.scene.params, dict.fromkeys(values, where)):
            self.warn(line)

    def advance(self, steps: int, shown: bool) -> None:
        """`shown` says that the scene may be drawn after these steps."""
        while steps:
            scene = self.scene
            for control, value in self.input_source(1 / scene.rate, scene) if self.input_source else ():
                self.apply(control, value)
            self._play_unattended()
            singly = scene.attract or self.control_mapper.counts_steps or self.input_source
            batch = (
                1
                if singly
                else min(steps, self.challenge_tracker.steps_to_reading if self.challenge_tracker else steps)
            )
            scene.advance(batch, shown)
            self.notes.play(batch / scene.rate)
            if self.challenge_tracker and self.challenge_tracker.read():
                self.challenges_met[self.preset.name] += 1
            self.step += batch
            self.seconds += Fraction(batch, scene.rate)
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

    def _speak(self, event: Button | SetLanguage) -> None:
        codes = [language.code for language in self.preset.languages]
        if isinstance(event, Button):
            self._language = codes[(codes.index(self.language) + 1) % len(codes)]
        elif event.code in codes:
            self._language = event.code
        else:
            raise UserError(
                f"language: {unknown_name_message('language', event.code, codes)} A show lists them in languages."
            )

    def _set_attract(self, on: bool) -> None:
        """The next visitor finds the first language, and no guide open."""
        self.scene.handle(Attract(on))
        if on:
            self._language = ""
            self.guide_open = False
            self.control_mapper.forget_clock()

    def _play_unattended(self) -> None:
        """A mask that is deleted under a window's scene fails every change of parameter. The reloader reports that."""
        passed_over = [UserError] if self._context.live else []
        for event in self.scene.demo() if self.scene.attract else ():
            with suppress(*passed_over):
                self.scene.handle(event)
        if self.control_mapper.counts_steps:
            with suppress(*passed_over):
                self.control_mapper.tick()

    def _enter(self, written: Preset) -> None:
        kind = scene_class(written.scene)
        shape = self.shape_of(written)
        shaped = written.with_values(shape, written.name) if shape else written
        preset = shaped.sized(self._size_for)
        playing = self.mixer.music
        self.mixer.music = None
        try:
            scene = kind.start(
                replace(self._context, seed=self.seed + self.step, visitors=preset.visitors), preset.params
            )
        except Exception:
            self.mixer.music = playing
            raise
        if self.switches:
            scene.attract = self.scene.attract
            scene.crowd.shown = self.scene.crowd.shown
            scene.meet(self.scene.crowd.bodies)
            self.scene.close()
        self.shape = shape
        self.preset = preset
        self.scene = scene
        self.control_mapper.enter(scene, preset.instrument)
        self.unsized = shaped if self._size_for and shaped.open_sizing else None
        self.switches += 1
        self.challenge_tracker = None
        self.update_challenge()
        self.gpu.collect()

    def _record(self, control: str, value: object) -> None:
        if self.recorder:
            self.recorder.add(self.step, control, value)
