"""The bean machine: its controls and its figures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from app.config.knob_ranges import clamp
from app.config.localized_text import phrase
from app.drawing.translator import Translator
from app.events import Beat, Button, Event, Flick, Place, Pointer, Slider, Strike, Tilt, Touch, tap
from app.scenes.base import Gauge, Rows, Scene, SceneContext, Sizing
from app.scenes.beads import gas
from app.scenes.beads.histogram import Disturbance
from app.scenes.beads.interaction import POKE_STEPS
from app.scenes.beads.metrics import GAUGES, LANDMARKS, read_gauge
from app.scenes.beads.params import BeadParams
from app.scenes.beads.simulation import RATE, BeadSimulation
from app.scenes.beads.snapshot import restore, saved_from
from app.scenes.beads.view.machine_view import MachineView
from app.scenes.fingers import Finger, Gesture
from app.scenes.galton.metrics import heap_in_words
from app.scenes.galton.statistics import mean_and_sd, shares
from app.scenes.snapshot_data import SnapshotData
from compute.fix15 import ONE
from compute.readback import Pending

_LEVEL = 1.5 / 360
_BEAT_G = 2
_OPEN_SHARE = 0.35
_LONGEST_OPEN = 1
"""In seconds."""
_GAS_DEMO: Mapping[int, Sequence[Event]] = {
    14: [Slider("piston", 0.85)],
    25: [Slider("piston", 0)],
    36: tap("action"),
}
"""By the second."""


class BeanMachine(Scene[BeadParams]):
    """The bean machine scene."""

    params_type = BeadParams
    rate = RATE
    restart_params = (
        *BeadParams.apparatus,
        "width",
        "aspect",
        "gate_at",
        "bins_at",
        "spacing",
        "gap",
        "focus",
        "stout_pegs",
    )
    sizing = Sizing("beads", 1500, 500_000, usual=20_000, power=1.5, warm_up=8, later=1.1)
    """No pegs are known to give more beads a bell, and one is already less than a pixel."""

    def __init__(self, context: SceneContext, params: BeadParams) -> None:
        is_gas = params.machine == "gas"
        self.cycle = ("piston",) if is_gas else ("gate",)
        self.knob2_param = "" if is_gas else "bounciness"
        self.actions = {
            "action": phrase("Back to one speed") if is_gas else phrase("Turn it over"),
            "tilt": phrase("Lean it"),
            "flick": phrase("Shake it"),
            "touch": phrase("Stir the beads"),
        }
        self.readouts = {
            "board": {"landed": phrase("Beads landed")},
            "hourglass": {"waiting": phrase("Beads still to fall")},
            "gas": {
                "pressure": phrase("Pressure"),
                "volume": phrase("Gas volume"),
                "temperature": phrase("Temperature"),
            },
        }[params.machine]
        super().__init__(context, params)
        self.simulation = BeadSimulation(context, params)
        self.view = MachineView(context.gpu, self)

    @classmethod
    def prepare(cls, context: SceneContext, params: BeadParams) -> Iterator[None]:
        machine = params.built()
        yield
        _ = machine.fixed_walls
        yield

    def handle(self, event: Event) -> None:
        handling = self.simulation.state.handling
        match event:
            case Button("action", True):
                self.simulation.turn()
            case Button("reset", True):
                self.reset()
                self._refill()
            case Tilt(amount):
                handling.tilt = amount
            case Flick(peak_g):
                handling.flick(peak_g)
            case Touch(at):
                handling.poke(at, self.step)
            case Strike(at, strength):
                handling.poke(at, self.step, strength)
                self.context.cues.give("strike", at[0], strength)
            case Beat("shake", seconds) if seconds:
                handling.flick(_BEAT_G)
            case Beat("drops", seconds) if self.params.machine != "gas":
                handling.gate_shuts = self.step + round(min(_OPEN_SHARE * seconds, _LONGEST_OPEN) * RATE)
            case _:
                super().handle(event)

    def point(self, pointer: Pointer) -> None:
        """A finger that comes down beside the machine is given at its very edge, and touches nothing."""
        if pointer.phase != "down" or all(0 < share < 1 for share in pointer.at):
            super().point(pointer)

    def command(self, verb: str, *words: str) -> None:
        if verb == "home" and " ".join(words) in self.displaced():
            self.simulation.pegs.go_home(int(words[0]))
        else:
            super().command(verb, *words)

    def displaced(self) -> Sequence[str]:
        held = {finger.holding for finger in self.fingers.values()}
        return [str(number) for number in self.simulation.pegs.sent_away if str(number) not in held]

    def describe(self, translator: Translator) -> str:
        return heap_in_words(self.readout()["piles"], translator) if self.params.machine == "board" else ""

    def finger_down(self, finger: Finger) -> None:
        simulation = self.simulation
        if self.params.machine == "gas" and finger.at[0] * simulation.machine.width >= simulation.state.opening:
            finger.holding = "piston"
        elif self.params.loose_pegs:
            simulation.pegs.take(finger)

    def finger_moved(self, finger: Finger) -> None:
        machine = self.simulation.machine
        if finger.holding == "piston":
            out, far_in = machine.piston_face(0), machine.piston_face(1)
            self.handle(Slider("piston", clamp((out - finger.at[0] * machine.width) / (out - far_in), 0, 1)))
        else:
            self.simulation.pegs.drag(finger)

    def finger_up(self, finger: Finger) -> None:
        if self.step - finger.acted < POKE_STEPS and not finger.holding:
            self.handle(Touch(finger.at))

    def gestures(self) -> Sequence[Gesture]:
        machine = self.simulation.machine
        high = {"board": 0.13, "hourglass": 0.7 if self.simulation.state.cycle.upside_down else 0.3, "gas": 0.5}
        y = high[self.params.machine]
        found = [Gesture(phrase("Stir the beads"), (0.33, y), (0.6, y), "drag")]
        if len(machine.pegs) and self.params.loose_pegs:
            x, y = self.simulation.pegs.places[len(machine.pegs) // 2] / ONE / machine.size
            found.append(Gesture(phrase("Drag a peg"), (x, y), (x + (0.15 if x < 0.7 else -0.15), y - 0.03), "drag"))
        return found if self.simulation.state.cycle.collecting else []

    @classmethod
    def landmarks(cls, params: BeadParams) -> Mapping[str, str]:
        return LANDMARKS[params.machine]

    @classmethod
    def gauges(cls, params: BeadParams) -> Mapping[str, Gauge]:
        return GAUGES[params.machine]

    @classmethod
    def beats(cls, params: BeadParams) -> Mapping[str, str]:
        drops = {} if params.machine == "gas" else {"drops": "The gate opens for a moment"}
        return drops | {"shake": "A shake"}

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        return lambda: read_gauge(self.simulation, name, at)

    def position(self, control: str) -> float | None:
        return (self.simulation.state.handling.tilt + 1) / 2 if control == "tilt" else super().position(control)

    def reset(self) -> None:
        super().reset()
        self.simulation.pegs.go_home()
        self.simulation.state.handling.tilt = 0
        self.simulation.state.handling.gate_shuts = None

    def on_params_changed(self, old: BeadParams) -> None:
        new = self.params
        if new.beads != old.beads:
            tilt = self.simulation.state.handling.tilt
            self._refill()
            self.simulation.state.handling.tilt = tilt
        elif (new.gate, new.bounciness, new.friction) != (old.gate, old.bounciness, old.friction):
            ledger = self.simulation.state.ledger
            ledger.earlier = [0] * len(ledger.earlier)

    def _refill(self) -> None:
        for finger in self.fingers.values():
            finger.holding = ""
        self.simulation = BeadSimulation(self.context, self.params)
        self.context.gpu.collect()

    def demo(self) -> Iterable[Event]:
        second, part = divmod(self.step % (40 * RATE), RATE)
        return _GAS_DEMO.get(second, ()) if self.params.machine == "gas" and not part else ()

    def advance(self, steps: int, shown: bool) -> None:
        for _ in range(steps):
            state = self.simulation.state
            if state.cycle.collecting:
                state.ledger.upset = self._upset() or state.ledger.upset
            self.simulation.step(self.params, self.fingers.values(), self.step)
            self.step += 1

    def _upset(self) -> Disturbance:
        """What keeps this from being a usual run, at this moment."""
        params = self.params
        home = self.preset_params
        handling = self.simulation.state.handling
        if abs(handling.lean) > _LEVEL:
            return "lean"
        if self.fingers or handling.pokes or handling.shaken or self.simulation.pegs.moved:
            return "handled"
        if params.gate != home.gate:
            return "flood" if params.gate > home.gate else "trickle"
        return "bounce" if (params.bounciness, params.friction) != (home.bounciness, home.friction) else ""

    def readout(self) -> dict[str, Any]:
        """A window reports the last census, since a new one would stall it."""
        simulation = self.simulation
        state = simulation.state
        counts = simulation.latest if self.context.live else simulation.counts_now()
        figures: dict[str, Any] = {"beads": simulation.beads.count, "moving": counts.moving}
        if simulation.kind == "gas":
            square = gas.mean_square(counts)
            return figures | {
                "bins": list(counts.bars),
                "landed": 0,
                "expected": gas.maxwell(square, state.speeds.bar),
                "bin_speed": state.speeds.bar,
                **simulation.gas_figures(square),
            }
        waiting = simulation.beads.count - counts.above_gate if state.cycle.upside_down else counts.above_gate
        figures |= {"waiting": waiting, "phase": state.cycle.phase, "turns": state.cycle.turns}
        if simulation.kind == "hourglass":
            return figures | {"bins": [], "landed": simulation.beads.count - waiting}
        piles = list(counts.bars) if state.cycle.collecting else state.ledger.piles
        bins = state.ledger.with_piles(piles)
        mean, sd = mean_and_sd(bins) or (None, None)
        expected = state.ledger.expected()
        return figures | {
            "bins": bins,
            "landed": sum(bins),
            "piles": piles,
            "expected": expected,
            "mean": mean,
            "sd": sd,
        }

    def table(self) -> Rows:
        figures = self.readout()
        bins = figures["bins"]
        if not bins:
            return [("beads", "waiting", "moving"), (figures["beads"], figures["waiting"], figures["moving"])]
        columns = {"bin": range(len(bins)), "count": bins, "share": shares(bins, 0)}
        if self.params.curve:
            columns["expected"] = figures["expected"]
        if self.params.machine == "gas":
            columns["from_diameters_a_step"] = [place * figures["bin_speed"] for place in range(len(bins))]
            columns |= {name: [figures[name]] * len(bins) for name in self.readouts}
        else:
            columns["this_run"] = figures["piles"]
        return [tuple(columns), *zip(*columns.values(), strict=True)]

    def save(self) -> SnapshotData:
        return saved_from(self.simulation)

    def load(self, saved: SnapshotData) -> None:
        motions = saved.integers("beads", (None, 4))
        self.set_params({"beads": len(motions)}, saved.where)
        restore(self.simulation, saved, motions)
