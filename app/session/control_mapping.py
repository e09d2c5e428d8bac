"""Plays a scene as its preset's `[instrument]` says: bindings, and a metronome while no clock gives the beat."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from app.config.interpolation import CURVES, blend, is_number, position_on
from app.config.knob_ranges import NumericRange, clamp
from app.config.localized_text import phrase
from app.config.params import Params, choices
from app.events import Beat, BoundInput, Button, Flick, Knob, Place, SessionEvent, Strike, Tilt
from app.scenes.base import Scene
from app.session.metronome import Metronome
from app.session.notes import NotePlayer
from app.shows.control_bindings import ControlBinding, Instrument
from compute.hashing import mix
from hw_bridge.controls import CONTROLS

_USUAL_TEMPO = 120
_USUAL_KEYS = (36, 96)
_BUTTON_STRENGTH = 0.7
_HARDEST_FLICK_G = 4
_UNBOUND = {
    "note": ControlBinding(control="note", strike=((0.08, 0.5), (0.92, 0.5))),
    "clap": ControlBinding(control="clap", strike=((0.2, 0.2), (0.8, 0.7))),
}
"""What these events do where a preset does not say. No device sends them then."""


class ControlMapper:
    """Applies a preset's `[instrument]` to its scene."""

    def __init__(self, notes: NotePlayer) -> None:
        self.tempo: float | None = None
        """Of the clock that has been heard, which outlasts a preset. 0 while it is stopped."""
        self.metronome = Metronome()
        self._notes = notes
        self._scene: Scene[Any]
        self._instrument = Instrument()
        self._bound: dict[str, list[ControlBinding]] = {}

    def enter(self, scene: Scene[Any], instrument: Instrument | None) -> None:
        self._scene = scene
        self.metronome = Metronome(waits=self.metronome.waits)
        self._instrument = instrument or Instrument()
        self._notes.enter(self._instrument.notes)
        self._bound = {}
        for binding in self._instrument.bindings:
            self._bound.setdefault(binding.control, []).append(binding)
        scene.bindings.taken = {control: partial(_position, found) for control, found in self._bound.items()}
        scene.bindings.falling = {control for control, found in self._bound.items() if found[0].is_falling}
        usual = {"knob1": scene.bindings.first, "knob2": scene.bindings.second}
        for knob in usual.keys() & self._bound.keys():
            scene.bindings.hidden_sliders |= {usual[knob], self._bound[knob][0].turn or ""}
        hints = {control: _hint(scene, found[0]) for control, found in self._bound.items() if control in CONTROLS}
        scene.bindings.taken_hints = hints
        scene.actions = {**scene.actions, **hints} if hints else scene.actions

    def hint(self, control: str) -> str:
        """What a control that the preset binds does."""
        return _hint(self._scene, self._bound[control][0])

    @property
    def counts_steps(self) -> bool:
        """Whether the metronome is running, and so `tick` must come before every step."""
        has_heard_clock = self.tempo is not None or self.metronome.waits
        is_silenced = has_heard_clock and not self._instrument.runs_on
        return bool(self._running_tempo) and "beat" in self._bound and not is_silenced

    def tick(self) -> None:
        beats = self.metronome.tick(self._scene.step, self._scene.rate, self._running_tempo)
        if beats is not None:
            self._play(BoundInput("beat", beats))

    def forget_clock(self) -> None:
        self.tempo = None
        self.metronome = Metronome()

    def hear(self, signal: BoundInput) -> None:
        if signal.control == "tempo":
            self._set_tempo(signal.amount)
            return
        is_beat = signal.control == "beat"
        if not (is_beat and signal.amount == self.metronome.played and self._instrument.runs_on):
            self._play(signal)
        if is_beat:
            self.tempo = self.tempo or None
            self.metronome.follow(signal.amount, self._scene.step, self._scene.rate)

    def takes(self, event: SessionEvent) -> bool:
        """Act on the event, if its control is bound, and so has lost its usual meaning."""
        match event:
            case Knob(name, position) if name in self._bound:
                self._play(BoundInput(name, position))
            case Tilt(amount) if "tilt" in self._bound:
                self._play(BoundInput("tilt", (amount + 1) / 2))
            case Flick(peak_g) if "flick" in self._bound:
                self._play(BoundInput("flick", min(peak_g / _HARDEST_FLICK_G, 1)))
            case Button(name, down) if name in self._bound:
                if down:
                    self._play(BoundInput(name, _BUTTON_STRENGTH))
            case Button("reset", True):
                self.forget_clock()
                return False
            case _:
                return False
        return True

    def _set_tempo(self, tempo: float) -> None:
        self.metronome.change_tempo(self._running_tempo, self._scene.step, self._scene.rate)
        self.tempo = tempo
        if not tempo:
            self.metronome = Metronome()
            for binding in self._bound.get("beat", ()):
                if binding.drive:
                    self._scene.handle(Beat(binding.drive, 0))

    @property
    def _running_tempo(self) -> float:
        return (self._instrument.tempo or 0) if self.tempo is None else self.tempo

    @property
    def _pace(self) -> float:
        return self.tempo or self._instrument.tempo or _USUAL_TEMPO

    def _play(self, signal: BoundInput) -> None:
        """The parameters change together and first, since only that can be refused."""
        scene = self._scene
        usual = [_UNBOUND[signal.control]] if signal.control in _UNBOUND else []
        due = [binding for binding in self._bound.get(signal.control, usual) if _answers(binding, signal)]
        values = {name: value for binding in due for name, value in _values(scene, binding, signal.amount)}
        scene.set_params(values, f"the binding of {signal.control}")
        for number, binding in enumerate(due):
            if binding.drive:
                scene.handle(Beat(binding.drive, 60 * binding.every / self._pace))
            elif binding.strike:
                amount = _BUTTON_STRENGTH if signal.control == "beat" else signal.amount
                softest, hardest = map(float, binding.range or (0, 1))
                strength = blend(softest, hardest, CURVES[binding.curve](amount))
                with self._notes.near(signal.pitch if signal.control == "note" else None):
                    scene.handle(Strike(self._place(binding, signal, number), strength))

    def _place(self, binding: ControlBinding, signal: BoundInput, number: int) -> Place:
        """Between two places, a note goes along the line by its pitch, and all else lands anywhere in the box."""
        first, last = binding.strike[0], binding.strike[-1]
        if signal.control == "note":
            keys = binding.keys or _USUAL_KEYS
            along = clamp((signal.pitch - keys[0]) / (keys[-1] - keys[0] or 1), 0, 1)
            shares = [along, along]
        else:
            shares = [mix(self._scene.context.seed, self._scene.step, number, axis) / 2**32 for axis in (0, 1)]
        x, y = map(blend, first, last, shares)
        return x, y


def _answers(binding: ControlBinding, signal: BoundInput) -> bool:
    if signal.control == "note":
        return signal.amount > 0 and (not binding.keys or min(binding.keys) <= signal.pitch <= max(binding.keys))
    return signal.control != "beat" or signal.amount % binding.every == 0


def _values(scene: Scene[Any], binding: ControlBinding, position: float) -> Iterator[tuple[str, Any]]:
    """Within the limits that the preset sets for visitors."""
    for name, value in _asked(scene, binding, CURVES[binding.curve](position)).items():
        dial = scene.bindings.ranges.get(name)
        if scene.may_drag(name):
            yield name, clamp(value, *dial.ends) if isinstance(dial, NumericRange) and is_number(value) else value


def _ends(binding: ControlBinding) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values at each end of a knob's travel, where the binding gives them."""
    if binding.turn and binding.range:
        return {binding.turn: binding.range[0]}, {binding.turn: binding.range[1]}
    return binding.morph or ({}, {})


def _asked(scene: Scene[Any], binding: ControlBinding, share: float) -> dict[str, Any]:
    start, end = _ends(binding)
    if start:
        return {name: blend(start[name], end[name], share) for name in start}
    if binding.turn in scene.bindings.dials:
        return {binding.turn: scene.bindings.dials[binding.turn].value_at(share)}
    if not binding.toggle:
        return {}
    present = scene.params.values()[binding.toggle]
    stops = binding.range or choices(scene.params_type.model_fields[binding.toggle]) or [present]
    return {binding.toggle: stops[(stops.index(present) + 1) % len(stops)] if present in stops else stops[-1]}


def _position(bindings: Sequence[ControlBinding], params: Params) -> float | None:
    """Where their control would stand, judged by the first number that it moves. Pickup and keys start from there."""
    for binding in bindings:
        if binding.turn and not binding.range:
            dial = params.dials().get(binding.turn)
            return position_on(binding.curve, dial.position_of(getattr(params, binding.turn))) if dial else None
        start, end = _ends(binding)
        for name in start:
            now = getattr(params, name)
            if is_number(now) and is_number(start[name]) and is_number(end[name]) and start[name] != end[name]:
                return position_on(binding.curve, (now - start[name]) / (end[name] - start[name]))
    return None


def _hint(scene: Scene[Any], binding: ControlBinding) -> str:
    dial = scene.bindings.dials.get(binding.turn or binding.toggle or "")
    if dial:
        return dial.label
    if binding.strike:
        return phrase("Strike")
    return phrase("Blend") if binding.morph else phrase("Change it")
