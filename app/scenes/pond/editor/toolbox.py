"""A tank's tools: their buttons, and the thing that each adds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from app.config.localized_text import phrase
from app.scenes.common.grid_layout import Cell
from app.scenes.common.shapes import Shape
from app.scenes.pond.params import PondParams
from app.scenes.pond.sources import Source
from app.scenes.tool_buttons import Tool, ToolGroup

ToolName = Literal[
    "move", "wall", "shallows", "erase", "source", "bar", "slits", "mirror", "lens", "box", "disc", "prism", "probe"
]
PENS: dict[str, tuple[str, float]] = {"wall": ("rock", 5), "shallows": ("shallows", 30), "erase": ("water", 20)}
"""Each with its fill and its width in cells."""
MATERIALS: dict[str, dict[str, Any]] = {
    "hold": {"fill": "rock", "wall": "hold"},
    "free": {"fill": "rock", "wall": "free"},
    "absorb": {"fill": "rock", "wall": "absorb"},
    "shallows": {"fill": "shallows"},
    "graded": {"fill": "shallows", "grade": "dome"},
}
_SHAPES: dict[str, tuple[Cell, dict[str, Any]]] = {
    "slits": ((300, 5), {"form": "slits", "count": 2}),
    "mirror": ((180, 6), {"form": "mirror"}),
    "lens": ((180, 60), {"form": "lens", "fill": "shallows"}),
    "box": ((70, 40), {"form": "box"}),
    "disc": ((50, 50), {"form": "ellipse"}),
    "prism": ((110, 95), {"form": "prism", "fill": "shallows"}),
}
"""With their sizes in cells."""
_HALF_BAR = 100

_BUTTONS = (
    ("shapes", Tool("tool move", phrase("Move"), icon="move")),
    ("shapes", Tool("tool wall", phrase("Wall"), icon="pen")),
    ("shapes", Tool("tool shallows", phrase("Shallows"), icon="brush")),
    ("shapes", Tool("tool erase", phrase("Erase"), icon="eraser")),
    ("", Tool("delete", phrase("Delete"), icon="bin")),
    ("sources", Tool("tool source", phrase("Source"), icon="source")),
    ("sources", Tool("tool bar", phrase("Bar"), icon="bar")),
    ("shapes", Tool("tool slits", phrase("Slits"), icon="slits")),
    ("shapes", Tool("tool mirror", phrase("Mirror"), icon="mirror")),
    ("shapes", Tool("tool lens", phrase("Lens"), icon="lens")),
    ("shapes", Tool("tool box", phrase("Block"), icon="box")),
    ("shapes", Tool("tool disc", phrase("Disc"), icon="disc")),
    ("shapes", Tool("tool prism", phrase("Prism"), icon="prism")),
    ("", Tool("undo", phrase("Undo"), icon="undo")),
    ("", Tool("redo", phrase("Redo"), icon="redo")),
)
"""Each with the parameter that visitors must be allowed to change."""
_MEASURING = (
    Tool("tool probe", phrase("Probe"), icon="probe"),
    Tool("show ruler", phrase("Ruler"), icon="ruler"),
    Tool("show protractor", phrase("Angle"), icon="protractor"),
    Tool("show line", phrase("Slice"), icon="slice"),
    Tool("stopwatch", phrase("Timer"), icon="stopwatch"),
)
_LAST_ROW = (
    Tool("flatten", phrase("Still"), icon="still"),
    Tool("save...", phrase("Save"), icon="save", for_staff=True),
    Tool("export", phrase("Export"), icon="table", for_staff=True),
    Tool("tools", phrase("Hide"), icon="close", for_staff=True),
)
_MATERIAL_BUTTONS = (
    Tool("material hold", phrase("Fixed"), icon="hold"),
    Tool("material free", phrase("Free"), icon="free"),
    Tool("material absorb", phrase("Absorbs"), icon="absorb"),
    Tool("material shallows", phrase("Shallows"), icon="brush"),
    Tool("material graded", phrase("Graded"), icon="graded"),
)
_SOURCE_BUTTONS = (
    Tool("signal steady", phrase("Steady"), icon="steady"),
    Tool("signal pulse", phrase("Pulse"), icon="pulse"),
    Tool("signal packet", phrase("Packet"), icon="packet"),
    Tool("shorter", phrase("Shorter"), icon="shorter"),
    Tool("longer", phrase("Longer"), icon="longer"),
)
OPEN_THE_TOOLS = ToolGroup((Tool("tools", phrase("Draw and measure")),), for_staff=True)


def word_for(verb: str, typed: str) -> str:
    """A command takes what its button says too, as `add block` for `add box`."""
    buttons = (*(tool for _, tool in _BUTTONS), *_MEASURING, *_MATERIAL_BUTTONS)
    commands = {(tool.command.split()[0], str(tool.face).lower()): tool.command.split()[-1] for tool in buttons}
    return commands.get((verb, typed.lower()), typed.lower())


def usual_cell(tool: str, params: PondParams) -> Cell:
    """Sources stand above the middle and probes below it, so that what is added there lies between them."""
    left, top, width, height = params.layout.visible
    share = {"sources": 0.15, "shapes": 0.4, "probes": 0.7}[family_of(tool)]
    return left + width // 2 + 0.5, top + int(share * height) + 0.5


def family_of(tool: str) -> str:
    return {"source": "sources", "bar": "sources", "probe": "probes"}.get(tool, "shapes")


def new_item(tool: str, cell: Cell, params: PondParams) -> Shape | Source | Cell:
    layout = params.layout
    at = layout.share(cell)
    if tool in PENS:
        fill, pen = PENS[tool]
        return Shape.model_validate({"form": "stroke", "fill": fill, "pen": pen, "corners": [at]})
    if tool in _SHAPES:
        size, keys = _SHAPES[tool]
        at = layout.share((round(cell[0]), round(cell[1])))  # on a cell's middle, a disc would have a spike
        return Shape.model_validate({"at": at, "size": size_in_shares(size, params), **keys})
    if tool == "bar":
        left, _, width, _ = layout.visible
        start, end = (
            layout.share((x, cell[1]))
            for x in (max(cell[0] - _HALF_BAR, left + 1), min(cell[0] + _HALF_BAR, left + width - 1))
        )
        return Source.model_validate({"at": start, "to": end})
    return Source.model_validate({"at": at}) if tool == "source" else at


def size_in_shares(cells: Cell, params: PondParams) -> Cell:
    """Under 1, at which a shape would span the grid."""
    across, down = (
        min(round(side / whole, 5), 0.999) for side, whole in zip(cells, params.layout.written, strict=True)
    )
    return across, down


def material_of(shape: Shape, params: PondParams) -> str:
    if shape.is_dry:
        return shape.wall or params.walls
    return {"water": "", "shallows": "shallows" if shape.grade == "none" else "graded"}[shape.fill]


def tool_groups(unlocked: set[str], lit: set[str], chosen: object, params: PondParams) -> Iterator[ToolGroup]:
    """`lit` has the commands of the buttons that are on. What suits the `chosen` thing comes last."""

    def group(tools: tuple[Tool, ...], sliders: tuple[str, ...] = ()) -> ToolGroup:
        return ToolGroup(tuple(replace(tool, lit=tool.command in lit) for tool in tools), sliders=sliders)

    yield group(tuple(tool for family, tool in _BUTTONS if not family or family in unlocked))
    yield group(_MEASURING)
    strength = Tool(
        "view = waves" if params.view == "intensity" else "view = intensity", phrase("Strength"), icon="strength"
    )
    lit.add("view = waves")
    yield replace(group((strength,) * ("view" in unlocked) + _LAST_ROW), keeps_room=True)
    if isinstance(chosen, Source):
        lit.add(f"signal {chosen.signal}")
        yield group(_SOURCE_BUTTONS)
        yield group((Tool("lead", phrase("Earlier")), Tool("lag", phrase("Later"))))
    elif isinstance(chosen, Shape) and chosen.fill != "water":
        lit.add(f"material {material_of(chosen, params)}")
        sliders = {"slits": ("gap", "spacing"), "mirror": ("focus",)}.get(chosen.form, ())
        yield group(_MATERIAL_BUTTONS, sliders + ("index",) * (not chosen.is_dry))
