"""Draws, adds, chooses and changes the things in a tank. Every edit is a change of its parameters."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from app.config.knob_ranges import clamp
from app.errors import UserError, unknown_name_message
from app.scenes.base import by_verb
from app.scenes.common.grid_layout import Cell, apart
from app.scenes.common.shapes import MOST_CORNERS, Shape
from app.scenes.fingers import Finger
from app.scenes.pond.editor.draggables import handles_of, in_sight, named
from app.scenes.pond.editor.toolbox import MATERIALS, PENS, ToolName, family_of, new_item, usual_cell, word_for
from app.scenes.pond.editor.transform_handles import gripped, grips_of
from app.scenes.pond.editor.undo import History
from app.scenes.pond.instruments.probes import MOST_SHOWN
from app.scenes.pond.interactive import InteractiveWater
from app.scenes.pond.sources import LONGEST_WAVE, MOST_ITEMS, Signal, Source
from app.scenes.pond.water import oscillators

EDITS = {
    "tool NAME": "Take up a tool",
    "add NAME [X Y]": "Use that tool, at this cell",
    "delete": "Delete what is chosen",
    "undo": "Take back an edit",
    "redo": "Make it again",
    "material NAME": "Set the chosen shape's material",
    "signal NAME": "Set the chosen source's signal",
    "shorter": "Shorten its waves by a cell",
    "longer": "Lengthen its waves by a cell",
    "lead": "Advance it by 45 degrees",
    "lag": "Delay it by 45 degrees",
}
_PEN, _GRIP, _NOTHING = "pen", "grip", "nothing"
_STRIDE = 3
"""Cells that a pen goes between corners."""
_SHORTEST = 10


@dataclass
class EditorState:
    """The editor's tool, selection and history."""

    tool: ToolName = "move"
    family: Literal["", "shapes", "sources", "probes", "ruler", "protractor", "line"] = ""
    number: Annotated[int, Field(ge=-1, le=MOST_ITEMS)] = 0
    """These two say what is chosen."""
    history: History = field(default_factory=History)


class Editor:
    """The editor of a ripple tank."""

    def __init__(self, pond: InteractiveWater) -> None:
        self._pond = pond
        self.state = EditorState()

    @property
    def chosen(self) -> Shape | Source | None:
        state = self.state
        items = getattr(self._pond.params, state.family) if state.family in ("shapes", "sources") else ()
        return items[state.number] if self._pond.params.tools and 0 <= state.number < len(items) else None

    def land(self, finger: Finger) -> bool:
        """Whether it takes the finger. A tool that adds gives way to `move`, so that the new thing is dragged."""
        pond = self._pond
        state = self.state
        cell = pond.cell_at(finger.at)
        if cell[1] >= pond.params.size[1]:
            return False
        if state.tool == "move":
            return self._take_grip(finger, cell) or self._choose(finger, cell)
        finger.holding = _NOTHING
        if self._add(state.tool, cell):
            if state.tool in PENS:
                finger.holding = f"{_PEN}.{state.number}."
            else:
                state.tool = "move"
                self._take_chosen(finger)
        return True

    def drag(self) -> None:
        """Pens and grips. `Gestures` moves whatever else is held."""
        pond = self._pond
        for finger in pond.fingers.values():
            x, y = pond.cell_at(finger.at)
            kind, number = named(finger.holding)
            chosen = self.chosen
            if kind == _PEN:
                self._extend(finger, number, in_sight((x, y), pond.params))
            elif kind == _GRIP and chosen and number == self.state.number and finger.at != finger.origin:
                to = in_sight((x + finger.grip[0], y + finger.grip[1]), pond.params)
                self._replace(self.state.family, number, gripped(chosen, finger.holding.split(".")[2], to, pond.params))

    def command(self, verb: str, *words: str) -> None:
        usage = by_verb(EDITS)[verb]
        if len(words) not in (usage.count(" "), usage.partition(" [")[0].count(" ")):
            raise UserError(f"write: {usage}")
        if not self._pond.params.tools:
            raise UserError(f"{verb}: the tools are put away. Press K in a ripple tank, or type: tools")
        state = self.state
        state.history.joining = False
        match verb:
            case "tool":
                tool = _one_of("tool", words[0], get_args(ToolName))
                state.tool = "move" if tool == state.tool else tool
            case "add":
                tool = _one_of("tool", words[0], get_args(ToolName)[1:])
                self._add(tool, self._typed_cell(*words[1:]) if words[1:] else usual_cell(tool, self._pond.params))
            case "undo" | "redo":
                self._pond.set_params(state.history.step(verb == "undo", self._pond.params), verb)
                self.let_go()
            case "delete":
                self._delete()
            case "material":
                keys = MATERIALS[_one_of("material", words[0], tuple(MATERIALS))]
                self._alter(Shape, {"wall": None, "grade": "none", "shallow": 1, "soft": 0, **keys})
            case "signal":
                self._alter(Source, {"signal": _one_of("signal", words[0], get_args(Signal))})
            case _:
                self._adjust_source(verb)
        state.history.joining = False

    def let_go(self) -> None:
        """The things have new numbers."""
        self.state.family = ""
        for finger in self._pond.fingers.values():
            finger.holding = finger.holding and _NOTHING

    def _take_grip(self, finger: Finger, cell: Cell) -> bool:
        pond = self._pond
        chosen = self.chosen
        for name, (x, y) in grips_of(chosen, pond.params).items() if chosen else ():
            if math.dist((x, y), cell) < 0.45 * pond.finger_gestures.reach:
                finger.holding = f"{_GRIP}.{self.state.number}.{name}"
                finger.grip = (x - cell[0], y - cell[1])
                return True
        return False

    def _choose(self, finger: Finger, cell: Cell) -> bool:
        found = self._found_at(cell)
        self.state.family, self.state.number = found or ("", 0)  # type: ignore[assignment]
        if found:
            self._take_chosen(finger)
        return bool(found)

    def _found_at(self, cell: Cell) -> tuple[str, int] | None:
        """Instruments lie over sources, and those over shapes. What has been erased cannot be taken hold of."""
        pond = self._pond
        params = pond.params
        instrument = pond.finger_gestures.instrument_at(cell)
        if instrument:
            return instrument.family, instrument.number
        reach = round(0.45 * pond.finger_gestures.reach)
        for oscillator in (
            reversed(list(oscillators.oscillators_of(params, pond.simulation.clock)))
            if pond.may_drag("sources")
            else ()
        ):
            if _distance(cell, oscillator.start, oscillator.end) < reach:
                return "sources", next(n for n, source in enumerate(params.sources) if source is oscillator.source)
        x, y = map(int, cell)
        for near in (0, reach) if pond.may_drag("shapes") else ():
            part = slice(y - near, y + near + 1), slice(x - near, x + near + 1)
            for number, cover in reversed(list(enumerate(pond.simulation.terrain.covers))):
                shape = params.shapes[number]
                if cover.reaches(part) and not shape.outside:
                    if shape.fill != "water":
                        return "shapes", number
                    if not near:
                        break
        return None

    def _take_chosen(self, finger: Finger) -> None:
        pond = self._pond
        for handle in handles_of(self.state.family, self.state.number, pond.params, pond.simulation.clock, None):
            pond.finger_gestures.take(finger, handle)

    def _add(self, tool: str, cell: Cell, item: Shape | None = None) -> bool:
        """A tank that is full takes no more."""
        pond = self._pond
        family = family_of(tool)
        items = getattr(pond.params, family)
        new = item or new_item(tool, in_sight(cell, pond.params), pond.params)
        taken = len(items) + 1 if isinstance(new, tuple) else new.count + sum(each.count for each in items)
        full = taken > (MOST_SHOWN if family == "probes" else MOST_ITEMS)
        if full or not pond.may_drag(family):
            return False
        pond.edit({family: (*items, new)})
        self.state.family, self.state.number = family, len(items)  # type: ignore[assignment]
        return True

    def _extend(self, finger: Finger, number: int, cell: Cell) -> None:
        """A stroke that has all its corners goes on as another."""
        params = self._pond.params
        if number >= len(params.shapes) or params.shapes[number].form != "stroke":
            return
        stroke = params.shapes[number]
        last = params.layout.place(stroke.corners[-1])
        if apart(cell, last) < _STRIDE:
            return
        corners = (*stroke.corners, params.layout.share(cell))
        if len(corners) <= MOST_CORNERS:
            self._replace("shapes", number, stroke.model_copy(update={"corners": corners}))
        elif self._add("wall", cell, stroke.model_copy(update={"corners": corners[-2:]})):
            finger.holding = f"{_PEN}.{self.state.number}."

    def _replace(self, family: str, number: int, item: Shape | Source) -> None:
        items = getattr(self._pond.params, family)
        if item != items[number]:
            self._pond.edit({family: (*items[:number], item, *items[number + 1 :])})

    def _alter(self, kind: type[Shape | Source], keys: Mapping[str, Any]) -> None:
        chosen = self.chosen
        if not isinstance(chosen, kind):
            raise UserError(f"Choose a {kind.__name__.lower()} first.")
        self._replace(self.state.family, self.state.number, kind.parse(dict(chosen) | dict(keys), "edit"))

    def _adjust_source(self, verb: str) -> None:
        source = self.chosen
        keys: dict[str, float] = {}
        if isinstance(source, Source):
            cells = round(source.wavelength or self._pond.params.wavelength) + (1 if verb == "longer" else -1)
            phase = (source.phase + (45 if verb == "lag" else -45)) % 360
            keys = (
                {"phase": phase} if verb in ("lead", "lag") else {"wavelength": clamp(cells, _SHORTEST, LONGEST_WAVE)}
            )
        self._alter(Source, keys)

    def _delete(self) -> None:
        state = self.state
        if state.family in ("shapes", "sources", "probes"):
            items = getattr(self._pond.params, state.family)
            self._pond.edit({state.family: (*items[: state.number], *items[state.number + 1 :])})
        elif state.family:
            self._pond.edit({state.family: None})
        self.let_go()

    def _typed_cell(self, *words: str) -> Cell:
        width, height = self._pond.params.size
        words = tuple(re.sub(r"\.0+$", "", word) for word in words)
        if not all(word.isdecimal() and int(word) < side for word, side in zip(words, (width, height), strict=True)):
            raise UserError(
                f"add: {' '.join(words)} is off the grid. X is from 0 to {width - 1}, and Y to {height - 1}."
            )
        return int(words[0]) + 0.5, int(words[1]) + 0.5


def _one_of(what: str, word: str, allowed: tuple[str, ...]) -> Any:
    word = word_for(what, word)
    if word not in allowed:
        raise UserError(unknown_name_message(what, word, allowed))
    return word


def _distance(cell: Cell, start: Cell, end: Cell) -> float:
    """To the line between them."""
    (x, y), (across, down) = ((place[0] - start[0], place[1] - start[1]) for place in (cell, end))
    share = clamp((x * across + y * down) / (across * across + down * down or 1), 0, 1)
    return apart((share * across, share * down), (x, y))
