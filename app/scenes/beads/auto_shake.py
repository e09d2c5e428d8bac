"""How a machine keeps its own beads moving and mixed."""

from app.scenes.beads.phases import PhaseState
from app.scenes.beads.scaled_geometry import ScaledGeometry
from compute.beads.forces import Shaker, Stirrer
from compute.fix15 import ONE

_ARCHING = 4.0
"""Beads soon form an arch over a gate that is narrower than this."""
_STALL_SECONDS = 0.3
_KICK = 900
_SPRINKLING = 1.6
_SPRINKLING_SECONDS = 1.8


def shaker(machine: ScaledGeometry, cycle: PhaseState, opening: float) -> Shaker:
    """It keeps a narrow gate running, and shakes harder and further the longer any gate stays jammed."""
    if not (machine.blueprint.neck and cycle.flowing) or (opening > _ARCHING and cycle.stalled < _STALL_SECONDS):
        return Shaker()
    urgency = 1 + min(cycle.stalled / _STALL_SECONDS, 4)
    reach = opening / 2 + 1 + urgency
    x, y = machine.gate
    y += (reach - 0.5) * (1 if cycle.upside_down else -1)
    return Shaker(round(x * ONE), round(y * ONE), round(reach * ONE), round(_KICK * urgency))


def sprinkler(machine: ScaledGeometry, cycle: PhaseState) -> list[Stirrer]:
    """It throws the beads that pour back to each side of the hopper in turn.

    Otherwise left would stay left, and a bead's next bin would follow from its last.
    """
    if cycle.phase != "pouring":
        return []
    x, y = machine.gate
    radius = machine.finger_radius
    y -= machine.blueprint.throat * machine.cell + radius
    sideways = round(_SPRINKLING * ONE) * (1 if cycle.age / _SPRINKLING_SECONDS % 1 < 0.5 else -1)
    return [Stirrer(round((x + side * radius) * ONE), round(y * ONE), sideways, -ONE // 2) for side in (-1, 0, 1)]
