"""What can be set on a pond."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ModelWrapValidatorHandler, field_validator, model_validator

from app.config.knob_ranges import KnobRange, NumericRange, clamp
from app.config.localized_text import phrase
from app.config.params import FullscreenParams, Visitors, param
from app.config.schema import UserPath
from app.scenes.common.grid_layout import GridLayout, water_aspect
from app.scenes.common.mask import BLACK_BELOW, WET, readable_mask
from app.scenes.common.outlines import Pose
from app.scenes.common.shapes import Outline, Place, Shape
from app.scenes.pond.sources import LONGEST_WAVE, MOST_ITEMS, SHORTEST_WAVE, Source, carried
from app.scenes.pond.tank_size import water_for
from app.scenes.pond.units import with_units_read
from compute.pond.medium import BEACH, FASTEST, MOST_DAMPING, Wall
from compute.pond.probe_buffer import MOST_PROBES
from compute.pond.water import LONGEST_SIDE, Rule
from compute.pond.water import Shape as Dent

ORIGINAL_SIDE = 85
USUAL_SIZE = (640, 312)
"""With the slice beneath it, this makes a 16:9 picture."""
LEAST_FITTED_WIDTH = 480
_ORIGINAL_USES = ("rule", "width", "height", "substeps", "cursor", "slice")
_LEAST_WITH_BEACHES = 2 * BEACH + 4
_LEAST_HIDING = 4 * BEACH
_THERE_AND_BACK = 1.4
"""Heights of a tank that waves cross on their way to a mirror's focus."""
_MOST_HEAD_START = 750_000_000
"""Cell updates: about three seconds without a graphics card."""
_WORKING = {"index": (1.1, 2.5), "fish": (4, 80), "damping": (0, 0.004)}
"""The part of a knob's sweep that leaves something to see."""
_LEAST_BETWEEN_SLITS = 8
_STRETCH_LABELS = {
    "size": phrase("Size"),
    "width": phrase("Width"),
    "length": phrase("Length"),
    "thickness": phrase("Thickness"),
    "opening": phrase("Opening"),
    "diameter": phrase("Diameter"),
}

Knob = Literal[
    "cursor",
    "rain",
    "fish",
    "speed",
    "damping",
    "index",
    "wavelength",
    "spacing",
    "gap",
    "focus",
    "mach",
    "phase",
    "turn",
    "distance",
    "stretch",
    "detune",
    "walls",
]
INSTRUMENTS = ("probes", "ruler", "protractor", "line")
_Extra = Annotated[int, Field(ge=0, le=4000)]
_Kept = Annotated[int, Field(ge=8, le=LONGEST_SIDE)]


_layout = lru_cache(32)(GridLayout)
"""Shared, since each remembers its size."""


def _side(known: Mapping[str, Any], usual: int) -> int | None:
    return ORIGINAL_SIDE if known["rule"] == "rp2040" else None if known["fit"] else usual


class PondParams(FullscreenParams):
    """The parameters of all four pond scenes."""

    draggable = ("shapes", "sources", *INSTRUMENTS)
    apparatus = ("rule", "mask", "shapes", "sources")
    shaping = ("tank", "tools", "graph", *INSTRUMENTS[1:])
    mended_commands: ClassVar[Mapping[str, str]] = {"undo": "`undo` after a reset now brings back the sliders too."}

    rule: Rule = param("stable", "`rp2040` is the original, on which only `cursor`, `slice` and `substeps` act.")
    view: Literal["water", "waves", "intensity"] = param(
        "water",
        "Sunlit water, height as colour, or the time-averaged square of the height.",
        label=phrase("View"),
        names={"water": phrase("Water"), "waves": phrase("Waves"), "intensity": phrase("Strength")},
    )
    fit: bool = param(False, "Make an unset `width` as large as the machine holds, and `height` match it.")
    width: int | None = param(lambda known: _side(known, USUAL_SIZE[0]), "Cells across.", 8, 1_000_000)
    height: int | None = param(lambda known: _side(known, USUAL_SIZE[1]), "Cells down.", 8, 1_000_000)
    aspect: float | None = param(
        None,
        "Of the water: width over height. A display chooses a pond's, unless this or the grid is set.",
        0.1,
        12,
    )
    extra: tuple[_Extra, _Extra] = param(
        (0, 0), "Cells of open water on each side of a tank, and below it. A very wide or a tall display gives it some."
    )
    head_start: int = param(0, "Grid updates before the first step. A display gives a tank enough to fill.", 0, 100_000)
    substeps: int | None = param(
        None, "Grid updates in each step. Unset: 2, or in a larger pond more, which share the damping of 2.", 1, 1024
    )
    cursor: int | None = param(
        None,
        "The row that the slice shows. Unset, it follows `slice`.",
        0,
        999_999,
        label=phrase("Graph line"),
        figure=False,
        ends=(phrase("Top"), phrase("Bottom")),
    )
    slice: float = param(0.5, "Where the cursor starts, as a share of the height.", 0, 1)
    graph: bool = param(True, "Show the slice's line, and its graph beneath the water.")
    rain: float = param(
        0,
        "Drops a second, while nobody plays.",
        0,
        600,
        label=phrase("Rain"),
        step=0.5,
        sweep=(0, 20),
        ends=(phrase("Dry"), phrase("A downpour")),
    )
    dent: Dent = param(
        "crater",
        "The shape of a stone's or a finger's strike.",
        label=phrase("Splash"),
        names={
            "pyramid": phrase("Pyramid"),
            "round": phrase("Round"),
            "ring": phrase("Ring"),
            "crater": phrase("Crater"),
        },
    )
    fish: int = param(
        0,
        "Fish, which show in the water view.",
        0,
        2000,
        label=phrase("Fish"),
        step=2,
        sweep=(0, 80),
        ends=(phrase("Few"), phrase("Many")),
    )
    collect_first: bool = param(
        True, "In the challenge of `skips`, only a stone that has been picked up can be thrown."
    )
    bodies: Literal["fingers", "wading", "walls"] = param(
        "fingers", "What people are: a finger each, waders who leave wakes, or walls that hold the surface."
    )
    speed: float = param(
        0.35356,
        "Cells an update, in deep water. Its square is rho.",
        0.02,
        FASTEST,
        label=phrase("Wave speed"),
        step=0.02,
        sweep=(0.1, 0.5),
        ends=(phrase("Slow"), phrase("Fast")),
    )
    damping: float = param(
        2**-9,
        "The share of its velocity that water loses each update.",
        0,
        MOST_DAMPING,
        label=phrase("Damping"),
        step=0.0005,
        ends=(phrase("Like water"), phrase("Like honey")),
    )
    edges: Literal["reflect", "free", "absorb"] = param(
        "reflect",
        f"`reflect` holds the surface and `free` leaves it free. `absorb` makes beaches of the outer {BEACH} cells.",
    )
    black_below: int = param(BLACK_BELOW, "A mask's greys below this count as black.", WET, 255)
    mask: UserPath | None = param(None, "A picture of the ground: black is land, mid-grey shallows, white deep water.")
    shapes: tuple[Shape, ...] = param((), "Rocks, shores, shallows and barriers, laid over the mask in order.")
    sources: tuple[Source, ...] = param((), "Points and lines that oscillate.")
    index: float = param(
        1.5,
        "How many times slower waves are in the shallows.",
        1,
        2.5,
        label=phrase("Slowing in the shallows"),
        step=0.05,
        ends=(phrase("Deep"), phrase("Very shallow")),
    )
    shoaling: bool | None = param(
        None,
        "Waves grow in the shallows, as water's do, or else shrink, as light's do in glass. "
        "Unset, it turns on when the tools draw a tank's first shallows.",
    )
    wavelength: float = param(
        18,
        "Of the sources' waves, in cells.",
        SHORTEST_WAVE,
        LONGEST_WAVE,
        label=phrase("Wavelength"),
        sweep=(16, 40),
        ends=(phrase("Short"), phrase("Long")),
    )
    spacing: float = param(
        72,
        "Cells between the slits, or the sources, in a row.",
        1,
        4000,
        label=phrase("Spacing"),
        step=2,
        sweep=(20, 160),
        ends=(phrase("Close together"), phrase("Far apart")),
    )
    gap: float = param(
        14,
        "Each slit's width, in cells.",
        1,
        4000,
        label=phrase("Gap"),
        step=2,
        sweep=(6, 140),
        ends=(phrase("Narrow"), phrase("Wide")),
    )
    focus: float = param(
        110, "A mirror's focal length, in cells.", 10, 8000, label=phrase("Focal length"), step=5, sweep=(60, 200)
    )
    mach: float = param(
        0.4,
        "A moving source's speed, over the waves'.",
        0,
        2,
        label=phrase("Speed (Mach)"),
        step=0.05,
        sweep=(0, 1.5),
        ends=(phrase("Slow"), phrase("Fast")),
    )
    phase: float = param(
        0,
        "Degrees by which each source in a row lags the one before.",
        -180,
        180,
        label=phrase("Delay (degrees)"),
        step=5,
    )
    turn: float = param(
        0, "Degrees clockwise, for whatever `turns`.", -180, 180, label=phrase("Angle (degrees)"), sweep=(0, 70)
    )
    distance: float = param(
        0, "Cells, for whatever `moves`.", -4000, 4000, label=phrase("Position"), step=2, sweep=(0, 100)
    )
    stretch: float = param(0, "Cells, for whatever `grows`.", -4000, 4000, label=phrase("Size"), step=2, sweep=(0, 100))
    stretch_label: Literal["size", "width", "length", "thickness", "opening", "diameter"] = param(
        "size", "What the slider of `stretch` is called."
    )
    detune: float = param(
        0,
        "By how much a source that `detunes` is faster, in hundredths of the scene's frequency.",
        0,
        50,
        label=phrase("Detuning (%)"),
        step=0.5,
        sweep=(0, 25),
    )
    walls: Wall = param(
        "hold",
        "What rock and land do to the surface, where a shape has no `wall` of its own.",
        label=phrase("Walls"),
        names={"hold": phrase("Fixed"), "free": phrase("Free"), "absorb": phrase("Absorbing")},
    )
    tank: bool = param(False, "Lay it out as a ripple tank, even with no source.")
    keep: tuple[_Kept, _Kept] | None = param(
        None, "Cells across and down, about the middle, that stay rigid and in sight on a display of any shape."
    )
    tools: bool = param(False, "Show a tank's tools for drawing and measuring.")
    anchored: bool = param(
        False,
        "Fingers cannot drag `line`, or a wall or a wave maker that spans the tank, and a slit changes only `spacing`. "
        "An exhibit turns it on.",
    )
    scenery: Literal["none", "jet", "coast", "night"] = param(
        "none",
        "In a tank's picture, a moving source is a jet, dry ground is a coast with a town, or crests glow at night.",
    )
    rewind: bool = param(False, "Fingers scribble on still water, and `action` runs time backwards.")
    scale: float = param(0.1, "Centimetres in a cell: in a pond with `fit`, of the usual grid.", 0.0001, 10_000)
    probes: tuple[Place, ...] = param((), f"Up to {MOST_PROBES} places whose height is traced, each as `[x, y]`.")
    trace: float = param(4, "Seconds that the probes' graph shows, and that their figures are read from.", 1, 30)
    ruler: tuple[Place, Place] | None = param(None, "A ruler's two ends.")
    protractor: tuple[Place, Place, Place] | None = param(None, "One arm's end, the corner, and the other arm's end.")
    line: tuple[Place, Place] | None = param(None, "The two ends of a slice, in place of the cursor's row.")
    gain: float = param(1, "How strongly heights show in the picture and the slice.", 0.05, 20)
    first_knob: Knob = param("cursor", "What `knob1` and `encoder` adjust.")
    second_knob: Knob = param("rain", "What `knob2` adjusts.")

    @model_validator(mode="wrap")
    @classmethod
    def _in_cells(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        return with_units_read(data, handler) if isinstance(data, dict) else handler(data)

    @field_validator("speed", mode="before")
    @classmethod
    def _stable(cls, speed: object) -> object:
        if isinstance(speed, int | float) and speed > FASTEST:
            raise ValueError(
                f"{speed} is unstable: the most is {FASTEST} cells an update. Raise substeps instead. "
                f'If you meant the slider\'s figure, write "{speed}cm/s".'
            )
        return speed

    @field_validator("wavelength", mode="before")
    @classmethod
    def _carried(cls, wavelength: object) -> object:
        return carried(wavelength)

    @field_validator("probes")
    @classmethod
    def _few_probes(cls, probes: tuple[Place, ...]) -> tuple[Place, ...]:
        if len(probes) > MOST_PROBES:
            raise ValueError(f"there are more than the limit of {MOST_PROBES}.")
        return probes

    @field_validator("shapes", "sources")
    @classmethod
    def _few_enough(cls, items: tuple[Shape | Source, ...]) -> tuple[Shape | Source, ...]:
        if sum(item.count for item in items) > MOST_ITEMS:
            raise ValueError(f"there are more than the limit of {MOST_ITEMS}.")
        return items

    _readable = field_validator("mask")(readable_mask)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.rule == "rp2040" and (self.width, self.height) != (ORIGINAL_SIDE, ORIGINAL_SIDE):
            raise ValueError("rule rp2040 needs width = 85 and height = 85: it blows up on large grids. Use stable.")
        if self.edges == "absorb" and self.rule == "stable" and min(self.size) < _LEAST_WITH_BEACHES:
            raise ValueError(f'edges = "absorb" needs a width and a height of {_LEAST_WITH_BEACHES} or more.')
        if self.rewind and self.is_fullscreen and not self.is_reversible:
            raise ValueError('rewind needs damping = 0, edges other than "absorb", no absorbing wall, source or rain.')
        if max(self.size) > LONGEST_SIDE:
            raise ValueError(f"width or height is past the limit of {LONGEST_SIDE:,} cells a side.")
        if self.cursor is not None and self.cursor >= self._least_rows:
            when = "" if self.width or self.height else " on a slow machine. Set slice instead"
            raise ValueError(
                f"cursor: {self.cursor} is off the grid, whose rows are 0 to {self._least_rows - 1}{when}."
            )
        return self

    def changed(self, values: Mapping[str, Any], where: object) -> Self:
        """A cursor that a smaller grid leaves behind goes back to following `slice`.

        Shapes and sources that are kept are not checked again, so a drag stays quick in a full tank.
        """
        if (
            "cursor" not in values
            and self.cursor is not None
            and values.keys() & {"width", "height", "aspect", "extra"}
        ):
            resized = self.changed({**values, "cursor": None}, where)
            if self.cursor >= resized._least_rows:
                return resized
        return self.parse(dict(self) | dict(values), where)

    def unused(self) -> dict[str, str]:
        if self.rule == "rp2040":
            others = [name for name in type(self).model_fields if name not in _ORIGINAL_USES]
            return dict.fromkeys(others, "the rule rp2040 uses only cursor, slice and substeps")
        if self.rewind:
            return dict.fromkeys(
                ("tools", "probes", "trace", "fish", "bodies", "first_knob", "second_knob"),
                "a tank that rewinds is only for scribbling",
            )
        slits = [shape.count for shape in self.shapes if shape.form == "slits"]
        in_a_row = any(source.count > 1 for source in self.sources)
        needs = {
            **dict.fromkeys(
                ("index", "shoaling"), (self.has_shallows, "there is no mask, and no shape is filled with shallows")
            ),
            "spacing": (in_a_row or max(slits, default=1) > 1, "no source or slits have a count above 1"),
            "gap": (slits, "no shape has the form slits"),
            "focus": (any(shape.form == "mirror" for shape in self.shapes), "no shape has the form mirror"),
            "mach": (any(source.moving for source in self.sources), "no source is moving"),
            "phase": (in_a_row, "no source has a count above 1"),
            "turn": (any(item.turns for item in self.items), "no shape or source has turns"),
            "distance": (any(any(item.moves) for item in self.items), "no shape or source has moves"),
            "stretch": (any(any(shape.grows) for shape in self.shapes), "no shape has grows"),
            "trace": (self.probes, "there are no probes"),
            "detune": (any(source.detunes for source in self.sources), "no source has detunes"),
        }
        return {} if self.tools else {name: why for name, (met, why) in needs.items() if not met}

    def mended_faults(self) -> list[str]:
        return ["a scribble now stops rising at a height of 1, so that it always comes back"] * self.rewind

    def drawn_names(self) -> tuple[str, ...]:
        return (*self.draggable, "mask") if self.tools else ()

    def dials(self) -> dict[str, KnobRange]:
        """In a tank that rewinds, the other knobs would do nothing, or be refused."""
        dials = super().dials()
        dials["stretch"] = replace(dials["stretch"], label=_STRETCH_LABELS[self.stretch_label])
        return (
            {name: dials[name] for name in ("speed", "index", "look")} if self.rewind and self.is_fullscreen else dials
        )

    def visitor_limits(self) -> Visitors | None:
        """The two knobs, and in a tank the view and dragging."""
        if self.tools or not self.is_fullscreen:
            return None
        if self.rewind:
            return {}
        limits: Visitors = {name: self._working_range(name) or True for name in (self.first_knob, self.second_knob)}
        if self.view != "water":
            limits["view"] = True
        return limits | {"shapes": True, "sources": True} if self.is_tank else limits

    def _working_range(self, name: str) -> tuple[float, float] | None:
        """It takes in the present value."""
        dial = self.dials()[name]
        if name == "cursor" or not isinstance(dial, NumericRange):
            return None
        low, high = _WORKING.get(name, dial.sweep)
        if name == "spacing" and any(shape.form == "slits" for shape in self.shapes):
            low = max(low, self.gap + _LEAST_BETWEEN_SLITS)
        return min(low, getattr(self, name)), max(high, getattr(self, name))

    def for_exhibit(self) -> dict[str, Any]:
        is_open = self.is_tank and not (self.tools or self.rewind or "anchored" in self.model_fields_set)
        return {"anchored": True} if is_open else {}

    def for_aspect(self, aspect: float) -> dict[str, Any]:
        given = self.model_fields_set
        values: dict[str, Any] = {}
        if self.is_fullscreen and not given & {"aspect", "extra", "width", "height", "cursor"}:
            water = round(clamp(water_aspect(aspect) if self.has_graph else aspect, 0.1, 12), 2)
            values = water_for(self, water) if self.is_tank and not self.rewind else {"aspect": water}
        if self.is_fullscreen and self.sources and "head_start" not in given:
            width, height = self.model_copy(update=values).size
            crossing = max(height, _THERE_AND_BACK * self.layout.written[1], width / 2) / self.speed
            values["head_start"] = min(round(crossing), _MOST_HEAD_START // (width * height), 100_000)
        return values

    def without_aspect(self, names: Collection[str]) -> Self:
        """A row of this grid would fix its shape, so the cursor becomes a `slice`."""
        if {"aspect", "extra"}.isdisjoint(names) and (not self.is_tank or self.tank or self.size != USUAL_SIZE):
            return super().without_aspect(names)
        rows_moved = self.row - self.model_copy(update={"cursor": None}).row
        share = round(clamp(self.slice + rows_moved / (self.size[1] - self.extra[1]), 0, 1), 3)
        return super().without_aspect({*names, "cursor"}).model_copy(update={"slice": share})

    @property
    def is_fullscreen(self) -> bool:
        return self.rule == "stable"

    @property
    def is_tank(self) -> bool:
        return self.is_fullscreen and (bool(self.sources) or self.tank or self.tools)

    def is_measured(self, by_table: bool) -> bool:
        return self.is_tank and (by_table or bool(self.probes))

    @property
    def is_night(self) -> bool:
        return self.scenery == "night" and self.view == "waves"

    @property
    def has_shallows(self) -> bool:
        return bool(self.mask) or any(shape.fill == "shallows" for shape in self.shapes)

    @property
    def shoals(self) -> bool:
        """Without shallows the two rules agree, and the other is quicker."""
        return bool(self.shoaling) and self.has_shallows

    @property
    def has_instruments(self) -> bool:
        return any(getattr(self, name) for name in INSTRUMENTS)

    def pose_of(self, shape: Outline) -> Pose:
        if not isinstance(shape, Shape):
            return Pose()
        return Pose(
            (shape.moves[0] * self.distance, shape.moves[1] * self.distance),
            (shape.grows[0] * self.stretch, shape.grows[1] * self.stretch),
            shape.turns * self.turn,
        )

    @property
    def has_graph(self) -> bool:
        return self.graph and not (self.clean or self.rewind)

    @property
    def is_reversible(self) -> bool:
        walls = {self.walls, self.edges, *(shape.wall for shape in self.shapes)}
        return not (self.damping or self.sources or self.rain or "absorb" in walls)

    @property
    def items(self) -> tuple[Shape | Source, ...]:
        return *self.shapes, *self.sources

    @property
    def layout(self) -> GridLayout:
        return self._layout_at(self.width or USUAL_SIZE[0])

    @property
    def size(self) -> tuple[int, int]:
        """Of the grid, in cells."""
        return self.layout.size

    @property
    def _least_rows(self) -> int:
        """A pond that sizes itself may turn out as small as this."""
        return self._layout_at(self.width or LEAST_FITTED_WIDTH).size[1]

    def _layout_at(self, width: int) -> GridLayout:
        written = width, self.height or max(width * USUAL_SIZE[1] // USUAL_SIZE[0], 8)
        tank = self.is_tank
        hides_beaches = tank and self.edges == "absorb" and min(written) >= _LEAST_HIDING
        aspect, extra = (self.aspect, self.extra) if self.is_fullscreen else (None, (0, 0))
        return _layout(written, aspect, (BEACH + 1) * hides_beaches, tank, self.keep, extra)

    @property
    def fineness(self) -> float:
        """How many times the usual grid's cells span the same share of the pond."""
        return max(math.sqrt(math.prod(self.size) / math.prod(USUAL_SIZE)), 0.6)

    @property
    def cell_cm(self) -> float:
        """A pond that sizes itself is the same pond on any machine, in smaller cells."""
        return self.scale / self.fineness if self.fit and not self.is_tank else self.scale

    @property
    def updates(self) -> int:
        """A tank's lengths are in cells, so a larger one has more room and not a finer grid."""
        return self.substeps or (1 if self.rule == "rp2040" else 2 if self.is_tank else int(2 * self.fineness + 0.2))

    @property
    def drag(self) -> float:
        """Where a finer grid takes more updates by itself, they share the damping, so that rings last as long."""
        return self.damping if self.substeps else self.damping * min(2 / self.updates, 1)

    @property
    def row(self) -> int:
        if self.cursor is not None:
            return self.cursor
        layout = self.layout
        last = layout.size[1] - 1
        if layout.aspect is None:
            return round(self.slice * (layout.written[1] - 1))
        return round(clamp(self.cell_by_apparatus((0, self.slice))[1], 0, last))

    @property
    def first_shape(self) -> Shape | None:
        """That is not a shore."""
        return next((shape for shape in self.shapes if not shape.outside), None)

    def cell_by_apparatus(self, at: tuple[float, float]) -> tuple[float, float]:
        """In cells. A tank's focus or fringe is a set distance from what makes it, whatever the display's shape."""
        layout = self.layout
        anchor = (self.first_shape or self.sources[0]).at if self.sources and not self.keep else at
        x, y = (layout.place(anchor)[axis] + (at[axis] - anchor[axis]) * layout.written[axis] for axis in (0, 1))
        return x, y

    @property
    def averaged(self) -> bool:
        """Whether the intensity is kept. That takes time, so a pond with no use for it goes without."""
        return self.rule == "stable" and (self.is_tank or self.view != "water")
