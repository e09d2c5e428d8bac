"""The flock's parameters, and the world that follows from them."""

from math import isqrt, sqrt
from typing import Any, Literal

from app.config.knob_ranges import clamp
from app.config.localized_text import phrase
from app.config.params import FullscreenParams, Visitors, param
from app.scenes.arcade.game import ArcadeParams
from app.scenes.arcade.layouts import Box, CabinetLayout
from compute.boids.rules import MOST_RANGE, MOST_SIDE, MOST_SPEED, Rules
from compute.fix15 import ONE, fix

MOST_BOIDS = 4_000_000
USUAL_SWARM = 30_000
_ROOM = {False: 50, True: 150}
"""The square pixels that each boid has at least, in the cabinet and on the wall."""
_MOST_MATCHING = 0.3
"""Boids that pass each other sooner must copy each other sooner, or they make a haze. More than this is no better."""
_NARROWEST = 0.2
_WIDEST = 6


def _unshaped(size: tuple[int, int], field_height: int) -> CabinetLayout:
    """Touches in version 1 recordings are shares of this screen, which had a line of buttons under the field."""
    boxes = tuple(Box(size[0] - 530 + 176 * place, size[1] - 24, 172, 24) for place in range(3))
    return CabinetLayout(size, (0, 0), (size[0], field_height), boxes)


_WIDE = _unshaped((960, 540), 514)
_TALL = _unshaped((540, 960), 908)


class BoidsParams(ArcadeParams, FullscreenParams):
    """The parameters of the flock."""

    layout: Literal["cabinet", "upright", "wide"] = param(  # type: ignore[assignment]
        "cabinet", "`cabinet` or `upright`, which suits the display unless it is set. `wide` is the same as `swarm`."
    )
    swarm: bool = param(
        lambda given: given.get("layout") == "wide", "Fill the screen in any layout, with no cabinet and no menu."
    )
    aspect: float | None = param(
        None, "A swarm's world, as width over height. Unless it is set, it suits the display.", _NARROWEST, _WIDEST
    )
    boids: int | None = param(
        lambda given: None if given.get("swarm") or given.get("layout") == "wide" else 400,
        "How many boids. Where they fill the screen, as many as the machine holds unless it is set.",
        1,
        MOST_BOIDS,
        label=phrase("Birds"),
        step=50,
        sweep=(20, 5000),
        log=True,
    )
    tuned_for: int | None = param(
        lambda given: None if given.get("boids") else USUAL_SWARM,
        "The number of boids that the rules below are given for. Any other number keeps their speed and their fear "
        "on the screen. It is 30,000 where `boids` is left to the machine.",
        1,
        MOST_BOIDS,
    )
    visual_range: int = param(
        20, "How far a boid sees, in pixels.", 2, MOST_RANGE, label=phrase("Sight"), sweep=(5, 60)
    )
    protected_range: int = param(
        2, "It backs away from any boid this close.", 1, 40, label=phrase("Space"), sweep=(1, 12)
    )
    centring: float = param(
        0.0005,
        "The pull to the middle of those it sees.",
        0,
        0.02,
        label=phrase("Huddling"),
        step=0.0001,
        sweep=(0, 0.005),
    )
    avoidance: float = param(0.05, "The push from those too close.", 0, 0.5, label=phrase("Avoidance"), step=0.01)
    matching: float = param(
        0.05,
        "How quickly it takes their velocity.",
        0,
        0.5,
        label=phrase("Copying"),
        step=0.01,
        figure=False,
        ends=(phrase("Each alone"), phrase("All together")),
    )
    min_speed: float = param(2.0, "In pixels a step, and no more than `max_speed`.", 0, 16)
    max_speed: float = param(3.0, "In pixels a step.", 0.5, 16)
    margin: int = param(50, "Boids turn back this far from an edge.", 0, 200)
    turn: float = param(0.2, "How sharply they turn back.", 0, 4)
    predator_range: int = param(50, "Boids flee from the predator within this distance.", 0, 255)
    predator_turn: float = param(
        0.4,
        "How sharply they flee.",
        0,
        4,
        label=phrase("Fear"),
        step=0.1,
        sweep=(0, 1.5),
        figure=False,
        ends=(phrase("Brave"), phrase("Timid")),
    )

    @property
    def is_fullscreen(self) -> bool:
        return self.swarm or self.layout == "wide"

    def unused(self) -> dict[str, str]:
        return {} if self.is_fullscreen else super().unused() | {"aspect": "the cabinet's field has one shape"}

    def visitor_limits(self) -> Visitors | None:
        return {"matching": (0, 0.2), "predator_turn": (0.3, 1.5)} if self.is_fullscreen else None

    def for_aspect(self, aspect: float) -> dict[str, Any]:
        if not self.is_fullscreen:
            return super().for_aspect(aspect)
        return {} if "aspect" in self.model_fields_set else {"aspect": round(clamp(aspect, _NARROWEST, _WIDEST), 2)}

    @property
    def places(self) -> CabinetLayout:
        if not self.is_fullscreen:
            return super().places
        if self.aspect is None:
            return _TALL if self.layout == "upright" else _WIDE
        area = _WIDE.field[0] * _WIDE.field[1]
        size = round(sqrt(area * self.aspect)), round(sqrt(area / self.aspect))
        return CabinetLayout(size, (0, 0), size)

    @property
    def zoom(self) -> int:
        """Quarters of a world pixel for each pixel of the field. A larger flock gets a larger world, so that each boid
        has about as many neighbours and the cost stays in proportion."""
        return self._zoom_for(self.boids or 1)

    def _zoom_for(self, boids: int) -> int:
        width, height = self.places.field
        wanted = isqrt(16 * boids * _ROOM[self.is_fullscreen] // (width * height))
        return max(4, min(wanted, 4 * MOST_SIDE // max(width, height)))

    @property
    def _scale(self) -> float:
        """How many times as wide the world is as that of `tuned_for` boids."""
        return self.zoom / self._zoom_for(self.tuned_for) if self.tuned_for else 1

    @property
    def fear(self) -> tuple[int, int]:
        """A predator's range and turn, as a `Threat` has them."""
        return round(self.predator_range * self._scale), fix(self.predator_turn * self._scale)

    def rules(self) -> Rules:
        """A boid sees as many neighbours in any world. Everything else is scaled with it."""
        scale = self._scale
        width, height = (side * self.zoom // 4 for side in self.places.field)
        fastest = min(fix(self.max_speed * scale), MOST_SPEED)
        return Rules(
            width,
            height,
            self.visual_range,
            min(self.protected_range, self.visual_range),
            min(fix(self.centring * scale), ONE),
            min(fix(self.avoidance * scale), ONE),
            fix(min(self.matching * max(scale, 1), max(self.matching, _MOST_MATCHING))),
            min(fix(self.min_speed * scale), fastest),
            fastest,
            round(self.margin * scale),
            fix(self.turn * scale),
        )
