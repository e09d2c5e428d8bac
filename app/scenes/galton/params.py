"""What can be set on a Galton board."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from app.config.localized_text import phrase
from app.config.params import FullscreenParams, Visitors, param
from compute.galton.board import MAX_ROWS, Board, Rule

MOST_BALLS = 2_000_000_000


class GaltonParams(FullscreenParams):
    """The parameters of a Galton board."""

    apparatus = ("rule",)
    mended_commands: ClassVar[Mapping[str, str]] = {
        "drop": "`drop` no longer takes off the balls of an earlier `drop` or tap."
    }

    rule: Rule = param("rp2350", "Whose physics: either original's, or a fair coin at every peg.")
    screen: Literal["wall", "original"] = param("wall", "Fill the display, or show the originals' 640x480 screen.")
    view: Literal["balls", "density"] = param("balls", "Draw each ball, or let many glow as a flow.")
    balls: int | None = param(
        lambda known: None if known["view"] == "density" else 100,
        "Balls on the board: 100, or in the density view as many as the machine holds.",
        1,
        MOST_BALLS,
        label=phrase("Balls"),
        step=100,
        sweep=(1, 20_000),
        log=True,
    )
    bounciness: float = param(
        lambda known: 0.5 if known["rule"] == "rp2040" else 0.3,
        "The share of its speed that a ball keeps at a peg: 0.3, or 0.5 under `rp2040`.",
        0,
        1,
        label=phrase("Bounciness"),
        ends=(phrase("Like clay"), phrase("Like rubber")),
        step=0.05,
    )
    gravity: float = param(
        lambda known: 0.75 if known["rule"] == "rp2040" else 0.37,
        "Pixels a step, each step: 0.37, or 0.75 under `rp2040`.",
        0.05,
        2,
        label=phrase("Gravity"),
        ends=(phrase("Weak"), phrase("Strong")),
        step=0.05,
    )
    rows: int = param(16, "Rows of pegs.", 1, MAX_ROWS, label=phrase("Rows"))
    p: float = param(
        0.5,
        "Under `ideal`, the chance of going right at a peg.",
        0,
        1,
        label=phrase("Chance of going right"),
        ends=(phrase("Never"), phrase("Always")),
        step=0.05,
    )
    glass: bool = param(True, "On a wall, balls bounce off the board's glass, so that none misses the bins.")
    firmware_bins: bool = param(False, "As the originals do, put balls that miss the outer bins into them.")
    curves: bool = param(True, "Draw the binomial and normal curves over the histogram.", label=phrase("Curves"))
    trace: bool = param(False, "Trace one ball's path.", label=phrase("Trace"))
    stream: bool = param(True, "Balls start again when they have fallen. `drop N` turns it off.")
    fractions: bool = param(False, "Show each bin's share of the balls, in place of its count.")
    lab: bool = param(False, "Numbered bins, the sample's figures, a graph of its mean, and buttons that drop balls.")

    @property
    def is_fullscreen(self) -> bool:
        return self.screen == "wall"

    @property
    def in_lab(self) -> bool:
        return self.lab and self.is_fullscreen

    def visitor_limits(self) -> Visitors | None:
        """Weaker gravity, or a deader ball, hops down the outer pegs and makes no bell."""
        if self.in_lab:
            return None
        bounciest = 0.95 if self.rule == "rp2040" else 0.7
        cause: Visitors = {"p": (0.05, 0.95)} if self.rule == "ideal" else {"bounciness": (0.25, bounciest)}
        return cause | {"gravity": (0.3, 1)}

    def unused(self) -> dict[str, str]:
        reasons = super().unused()
        if not self.is_fullscreen:
            reasons |= dict.fromkeys(("fractions", "lab", "glass"), reasons["look"])
        if self.rule != "ideal":
            reasons["p"] = f'rule {self.rule} bounces, and only rule = "ideal" tosses a coin'
        return reasons

    @property
    def board(self) -> Board:
        p = self.p if self.rule == "ideal" else 0.5
        return Board(self.rule, self.rows, self.gravity, self.bounciness, p, self.glass and self.is_fullscreen)
