"""What a guide can point at on a bean machine, and what a challenge can measure."""

from app.events import Place
from app.scenes.base import Gauge
from app.scenes.beads.simulation import BeadSimulation
from app.scenes.galton.metrics import bin_gauges, is_tail
from app.scenes.galton.statistics import mean_and_sd

_GATED = {"hopper": "Above the gate", "gate": "The gate"}
LANDMARKS = {
    "board": _GATED
    | {
        "peg": "Among the pegs",
        "mean": "The bin at the mean",
        "tail": "Where few beads land",
    },
    "hourglass": _GATED | {"heap": "Beneath the gate"},
    "gas": {"piston": "The piston", "peak": "The commonest speed on the chart", "tail": "The chart's fastest beads"},
}
GAUGES = {
    "board": {
        "count": Gauge("Beads that lie in the marker's bin", placed=True),
        "miss": Gauge("Bins from the mean of this run to the marker's bin", placed=True),
        "spread": Gauge("This run's standard deviation, in bins"),
    },
    "hourglass": {"turns": Gauge("How often it has been turned over")},
    "gas": {
        "pressure": Gauge("The pressure, over that at the start"),
        "volume": Gauge("The area that the gas fills, over that at the start"),
        "temperature": Gauge("The mean square of the speed, over that at the start"),
    },
}


def read_gauge(simulation: BeadSimulation, name: str, at: Place) -> float | None:
    state = simulation.state
    if simulation.kind == "gas":
        return simulation.gas_figures(state.speeds.square).get(name)
    figures: dict[str, float] = {"turns": state.cycle.turns}
    piles = state.ledger.piles
    if piles and state.cycle.collecting:
        figures |= bin_gauges(piles, min(int(at[0] * len(piles)), len(piles) - 1))
    return figures.get(name)


def landmark(simulation: BeadSimulation, name: str) -> Place | None:
    """In shares of the machine. The chart's are not on it."""
    machine = simulation.machine
    state = simulation.state
    gate = machine.gate[1] / machine.size[1]
    bins = machine.bins_y / machine.size[1]
    upper = 1 if state.cycle.upside_down and simulation.kind == "hourglass" else 0
    piles = state.ledger.piles
    measured = mean_and_sd(piles)
    tail = 0.13 if measured and measured[0] > len(piles) / 2 + 1 else 0.87
    return {
        "hopper": (0.62, gate + (upper - gate) * 0.45),
        "gate": (0.5, gate),
        "heap": (0.5, gate + (1 - upper - gate) * 0.8),
        "peg": (0.6, (gate + bins) / 2),
        "mean": ((round(measured[0]) + 0.5) / len(piles) if measured else 0.5, 0.9),
        "tail": (tail, 0.97) if piles and is_tail(piles, int(tail * len(piles))) else None,
        "piston": (state.opening / machine.width, 0.7),
    }.get(name)
