"""What can be set on a bean machine."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self, get_args

import numpy as np
from pydantic import field_validator, model_validator

from app.config.knob_ranges import KnobRange
from app.config.localized_text import phrase
from app.config.params import FullscreenParams, Visitors, param
from app.config.schema import UserPath
from app.errors import UserError
from app.scenes.beads.geometry import Geometry, Kind, size_for
from app.scenes.beads.scaled_geometry import WIDEST, ScaledGeometry, sized
from app.scenes.common.mask import BLACK_BELOW, WET, readable_mask
from app.scenes.common.shapes import Outline
from compute.beads.beads import MOST_BEADS
from compute.beads.stats import MOST_BARS

Colours = Literal["last bin", "start", "speed", "plain"]
_MOST_SHAPES = 256
_FEW = 8000
_ROWS_FOR_FEW, _ROWS_FOR_MANY = 10, 12
_PEG_SHARES_AT, _PEG_SHARES = (20_000, 50_000, 100_000), (0.145, 0.2, 0.235)
_TWO_MORE_ROWS_FROM, _PEG_SHARE_WITH_MORE_ROWS = 170_000, 0.22
"""Each was found by trial, as the pegs that give a bell which fits the bins."""
_ASPECTS = {"board": 1.08, "hourglass": 0.6, "gas": 0.82}
_COLOURS = {"board": "last bin", "hourglass": "start", "gas": "speed"}
_ONLY_ON: Mapping[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("rows", "bins", "bins_at", "loose_pegs", "stout_pegs"), ("board",)),
    **dict.fromkeys(("gate", "gate_at", "bounciness", "friction", "turns", "lenses"), ("board", "hourglass")),
    "curve": ("board", "gas"),
    "piston": ("gas",),
}
_GATES_AT = {"board": 0.25, "hourglass": 0.5, "gas": 0.5}
_BY_KIND: Mapping[str, Mapping[str, Any]] = {"aspect": _ASPECTS, "colours": _COLOURS, "gate_at": _GATES_AT}


def _by_kind(table: Mapping[str, Any]) -> Any:
    return lambda known: table[known["machine"]]


class BeadParams(FullscreenParams):
    """The parameters of a bean machine."""

    apparatus = ("machine", "rows", "bins", "mask", "shapes")

    machine: Kind = param("board", "A hopper over pegs and bins; a gate between two chambers; or a box with a piston.")
    fit: bool = param(False, "Make an unset `beads` as many as the machine holds.")
    beads: int | None = param(lambda known: None if known["fit"] else 3000, "How many.", 1, MOST_BEADS)
    width: int | None = param(None, "Of the machine, in beads. Unset, it grows to suit their number.", 20, WIDEST)
    aspect: float = param(_by_kind(_ASPECTS), "The machine's width over its height.", 0.3, 3)
    gate: float = param(
        0.52,
        "From one bead at a time to a flood.",
        0,
        1,
        label=phrase("Gate"),
        step=0.05,
        figure=False,
        ends=(phrase("A trickle"), phrase("A flood")),
    )
    bounciness: float = param(
        0.85,
        "The share of its speed that a bead keeps at a peg, and half as much at a wall. Two beads keep at least half.",
        0,
        0.9,
        label=phrase("Bounciness"),
        ends=(phrase("Like clay"), phrase("Like rubber")),
        step=0.05,
    )
    piston: float = param(
        0,
        "How far the piston is pushed in.",
        0,
        1,
        label=phrase("Piston"),
        step=0.05,
        figure=False,
        ends=(phrase("Pulled out"), phrase("Pushed in")),
    )
    friction: float = param(0.06, "Between beads, on walls and on the glass. More makes steeper heaps.", 0.02, 0.25)
    colours: Colours = param(
        _by_kind(_COLOURS), "By the bin that a bead landed in last time, by where it started, by speed, or all alike."
    )
    curve: bool = param(True, "Draw the expected curve.", label=phrase("Curve"))
    lenses: bool = param(True, "Show close-ups beside the machine, where there is room.")
    turns: bool = param(True, "Turn over when every bead has fallen. Otherwise only `action` does that.")
    loose_pegs: bool = param(True, "Let fingers drag the pegs.")
    speed: int = param(1, "How many times as fast to run, with that many times the work.", 1, 32)
    longest_run: float | None = param(
        lambda known: 90 if known["fit"] else None,
        "Seconds. A machine so large that the usual board's run would take longer runs faster. It is 90 with `fit`.",
        10,
        3600,
    )
    rows: int = param(
        lambda known: _ROWS_FOR_FEW if (known["beads"] or MOST_BEADS) <= _FEW else _ROWS_FOR_MANY,
        f"Rows of pegs: 10, or 12 for over {_FEW:,} beads, which flow in streams that take more breaking up.",
        0,
        24,
    )
    bins: int = param(17, "How many.", 3, MOST_BARS - 1)
    stout_pegs: bool = param(
        True, "On a board of 12 rows and 17 bins, give over 20,000 beads larger pegs, and 170,000 two more rows."
    )
    gate_at: float = param(_by_kind(_GATES_AT), "As a share of the height, from the top.", 0.1, 0.8)
    bins_at: float = param(0.58, "Where the bins begin, as a share of the height.", 0.3, 0.95)
    black_below: int = param(BLACK_BELOW, "A mask's greys below this count as black.", WET, 255)
    mask: UserPath | None = param(None, "A picture of the machine's inside: black is wall.")
    shapes: tuple[Outline, ...] = param((), "Walls, as for a pond. `rock` and `land` are solid, and `water` digs.")
    spacing: float = param(0.1, "Between slits, as a share of the width.", 0.005, 1)
    gap: float = param(0.04, "Each slit's width, as a share of the machine's.", 0.005, 1)
    focus: float = param(0.25, "A mirror's focal length, as a share of the width.", 0.02, 10)

    _readable = field_validator("mask")(readable_mask)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(self.shapes) > _MOST_SHAPES:
            raise ValueError(f"shapes: there are more than the limit of {_MOST_SHAPES}.")
        if self.machine == "board" and self.bins_at < self.gate_at + 0.15:
            raise ValueError(f"bins_at must lie at least 0.15 below gate_at, which is {self.gate_at}.")
        if self.colours == "last bin" and self.machine != "board":
            raise ValueError(f'colours = "last bin" needs bins, and the machine "{self.machine}" has none.')
        if self.beads is None and self.width:
            raise ValueError("width: a machine that sizes itself chooses its own. Set beads too, or leave width unset.")
        if self.model_fields_set & {"width", "aspect", "gate_at", "bins_at", *self.apparatus}:
            try:
                self.built()
            except UserError as error:
                raise ValueError(str(error)) from None
        return self

    def changed(self, values: Mapping[str, Any], where: object) -> Self:
        """Another machine takes its own proportions and colours, and a crowd of beads the rows that it needs."""
        machine = values.get("machine")
        is_other = machine != self.machine and machine in get_args(Kind)
        usual = {name: table[str(machine)] for name, table in _BY_KIND.items()} if is_other else {}
        beads = values.get("beads")
        if isinstance(beads, int | float) and self.rows == _ROWS_FOR_FEW and (self.beads or 0) <= _FEW < beads:
            usual["rows"] = _ROWS_FOR_MANY
        return super().changed(usual | self._without_glass(values), where)

    def extended(self, values: Mapping[str, Any], where: object, folder: Path | None, within: str = "") -> Self:
        return super().extended(self._without_glass(values), where, folder, within)

    def _without_glass(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """An hourglass's shapes are its glass, which no other machine fits in."""
        leaves = self.machine == "hourglass" != values.get("machine", "hourglass")
        return {"shapes": (), **values} if leaves else dict(values)

    def mended_faults(self) -> list[str]:
        if self.machine == "gas":
            return ["the piston now slows as it nears the knob's place, and so heats the gas less. A finger drags it."]
        return ["beads that are pressed deep into each other now part."]

    def built(self) -> ScaledGeometry:
        width, height = size_for(self.aspect)
        board = self.machine == "board"
        rows, peg_share = self._pegs()
        blueprint = Geometry(
            kind=self.machine,
            size=(width, height),
            rows=rows if board else 0,
            peg_share=peg_share,
            bins=self.bins if board else 0,
            gate_y=height if self.machine == "gas" else round(self.gate_at * height),
            bins_y=round(self.bins_at * height) if board else height,
            mask=self.mask,
            black_below=self.black_below,
            digests=self.digests(),
            shapes=self.shapes,
            spacing=self.spacing * width,
            gap=self.gap * width,
            focus=self.focus * width,
        )
        return sized(blueprint, self.beads or _FEW, self.width)

    def _pegs(self) -> tuple[int, float]:
        """Their rows and their radius. Many beads flow as a liquid, down any straight lane that the pegs leave."""
        beads = self.beads or _FEW
        if not self.stout_pegs or (self.rows, self.bins) != (12, 17):
            return self.rows, _PEG_SHARES[0]
        if beads >= _TWO_MORE_ROWS_FROM:
            return self.rows + 2, _PEG_SHARE_WITH_MORE_ROWS
        return self.rows, round(float(np.interp(beads, _PEG_SHARES_AT, _PEG_SHARES)), 3)

    def visitor_limits(self) -> Visitors | None:
        """A narrower gate would outlast a visit."""
        return {"piston": True} if self.machine == "gas" else {"gate": (0.3, 0.85)}

    def unused(self) -> dict[str, str]:
        forms = {shape.form for shape in self.shapes}
        reasons = {
            name: f'the machine "{self.machine}" has no use for it'
            for name, kinds in _ONLY_ON.items()
            if self.machine not in kinds
        }
        for name, form in (("spacing", "slits"), ("gap", "slits"), ("focus", "mirror")):
            if form not in forms:
                reasons[name] = f"no shape has the form {form}"
        return reasons

    def dials(self) -> dict[str, KnobRange]:
        unused = self.unused()
        return {name: dial for name, dial in super().dials().items() if name not in unused}
