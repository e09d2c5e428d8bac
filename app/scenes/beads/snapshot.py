"""A bean machine's snapshot."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from app.scenes.beads import gas
from app.scenes.beads.simulation import BeadSimulation, BeadState
from app.scenes.snapshot_data import SnapshotData, as_json
from compute.beads.beads import MOST_IN_A_CELL
from compute.beads.forces import FASTEST
from compute.fix15 import ONE

_ROUNDING = 64
"""By which a kernel's own speeds may pass the limit."""


def saved_from(simulation: BeadSimulation) -> SnapshotData:
    """The knocks are left out: they are only heard."""
    motions, colours = simulation.beads.read()
    answer = replace(simulation.answer(), wall_knocks=0, bead_knocks=0, loudness=0, sides=0)
    pegs = np.hstack([simulation.pegs.places, simulation.pegs.targets])
    return SnapshotData(
        {"beads": motions, "colours": colours, "pegs": pegs}, as_json(replace(simulation.state, answer=answer))
    )


def restore(simulation: BeadSimulation, saved: SnapshotData, motions: NDArray[np.int32]) -> None:
    """`simulation` has been built for this many beads."""
    _check_beads(simulation, saved, motions)
    simulation.answer()
    if saved.state is None:
        simulation.beads.write(motions)
        simulation.ask()
        return
    state = saved.state_as(BeadState)
    machine = simulation.machine
    colours = saved.integers("colours", (len(motions),), machine.blueprint.bins + 1)
    pegs = saved.integers("pegs", (len(machine.pegs), 4), max(machine.world) * ONE).astype(np.int64)
    lists = (state.ledger.earlier, state.ledger.piles, state.ledger.usual, state.ledger.usual_piles)
    if {len(counts) for counts in lists} != {machine.blueprint.bins}:
        raise saved.fault(f"state.ledger must have {machine.blueprint.bins} counts in each list, one for each bin.")
    bars = state.answer.bars if state.answer else ()
    is_gas = simulation.kind == "gas"
    if (
        len(bars) != (gas.BARS if is_gas else max(machine.blueprint.bins, 1))
        or min(bars) < 0
        or (is_gas and not any(bars))
    ):
        raise saved.fault("state.answer.bars are not the counts of this machine.")
    simulation.beads.write(motions, colours.clip(0))
    simulation.pegs.places = pegs[:, :2]
    simulation.pegs.targets = pegs[:, 2:]
    simulation.state = state
    simulation.place_walls()


def _check_beads(simulation: BeadSimulation, saved: SnapshotData, motions: NDArray[np.int32]) -> None:
    machine = simulation.machine
    places = motions[:, :2].astype(np.int64)
    cells = (places / (machine.cell * ONE)).astype(np.int64)
    astray = ((places < 0) | (cells >= machine.blueprint.size)).any(axis=1)
    if saved.state is None and not astray.any():
        astray = ~machine.blueprint.hollow[cells[:, 1], cells[:, 0]]
    if astray.any():
        width, height = machine.size
        raise saved.fault(
            f"beads[{astray.argmax()}] is in a wall or outside the machine, which is {width} beads wide and "
            f"{height:.1f} high. Places are fix15: a bead's diameter is {ONE}."
        )
    too_fast = np.hypot(*motions[:, 2:].T.astype(float)) > FASTEST + _ROUNDING
    if too_fast.any():
        raise saved.fault(f"beads[{too_fast.argmax()}] is past the limit of {FASTEST // ONE} diameters a step.")
    squares = (places >> 15) @ (1, machine.width)
    crowds = np.bincount(squares)
    if crowds.max() > MOST_IN_A_CELL:
        first = int((squares == crowds.argmax()).argmax())
        raise saved.fault(
            f"beads[{first}] lies on top of {crowds.max() - 1:,} others. Places are fix15: a bead's diameter is {ONE}."
        )
