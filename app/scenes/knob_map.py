"""Which parameter each knob stands for, within the limits that a preset sets for visitors."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from app.config.knob_ranges import KnobRange, NumericRange
from app.config.localized_text import phrase
from app.config.params import Params
from app.errors import UserError, unknown_name_message
from app.events import Button, Encoder, Event, Knob, Slider

RESET = "reset"
"""A stop on the `mode` cycle that restores the preset's values."""

VisitorLimits = Mapping[str, tuple[float, float] | bool]


class KnobMap:
    """The parameters that knobs and sliders stand for.

    `mode` walks through `cycle`, for `knob1` and `encoder` to adjust. `second` is on `knob2`.
    """

    def __init__(
        self, params: Params, visitors: VisitorLimits | None, cycle: Sequence[str], second: str, fixed: Sequence[str]
    ) -> None:
        """The `fixed` parameters start the scene afresh."""
        self._declared = {name: dial for name, dial in params.knob_ranges().items() if dial.label or name not in fixed}
        self.ranges: dict[str, KnobRange] = {}
        """The parameters that `param.NAME` may change."""
        for name, dial in self._declared.items():
            span = True if visitors is None else visitors.get(name)
            if isinstance(dial, NumericRange) and isinstance(span, tuple):
                self.ranges[name] = dial.limited(*span)
            elif span:
                self.ranges[name] = dial
        self.dials = {name: dial for name, dial in self.ranges.items() if dial.label}
        """Those of them that knobs and sliders reach."""
        self.taken: Mapping[str, Callable[[Params], float | None]] = {}
        """The controls that the preset binds for itself, each with where it would stand at these values."""
        self.falling: Collection[str] = ()
        """Those of them whose range runs from a higher number to a lower."""
        self.taken_hints: Mapping[str, str] = {}
        """What those controls do. These come before a scene's own words for them."""
        self.hidden_sliders: set[str] = set()
        """The parameters whose sliders give way to those of taken knobs."""
        self.assign(cycle, second)

    def assign(self, cycle: Sequence[str], second: str) -> None:
        self.cycle = [name for name in cycle if name == RESET or name in self.dials]
        self.second = second
        self.selected = self.cycle[0] if self.cycle else ""

    @property
    def first(self) -> str:
        """The parameter that `knob1` would adjust now. At `RESET` it moves on to the next."""
        if self.selected != RESET:
            return self.selected
        return next((name for name in self.cycle if name != RESET), "")

    def select_next(self) -> None:
        if self.cycle:
            self.selected = self.cycle[(self.cycle.index(self.selected) + 1) % len(self.cycle)]

    def values_for(self, event: Event, params: Params) -> dict[str, Any]:
        """The change of parameter that an event asks for, if any."""
        match event:
            case Knob("knob1", position):
                self.selected = self.first or self.selected
                return self._turned(self.selected, position)
            case Knob("knob2", position):
                return self._turned(self.second, position)
            case Slider(name, position):
                if name not in self._declared:
                    raise UserError(unknown_name_message("parameter", name, self._declared))
                return {name: self.ranges[name].value_at(position)} if name in self.ranges else {}
            case Encoder(clicks):
                self.selected = self.first or self.selected
                return self._clicked(self.selected, clicks, params)
            case Button("look", True):
                return self._clicked("look", 1, params)
        return {}

    def position(self, control: str, params: Params) -> float | None:
        """Where `knob1`, `knob2` or `param.NAME` would stand now, if it stands for a parameter."""
        if control in self.taken:
            return self.taken[control](params)
        name = {"knob1": self.first, "knob2": self.second}.get(control, control.removeprefix("param."))
        return self.dials[name].position_of(getattr(params, name)) if name in self.dials else None

    def hints(self) -> dict[str, str]:
        names = {"knob1": self.first, "knob2": self.second}
        hints = {knob: self.dials[name].label for knob, name in names.items() if name in self.dials}
        if len(self.dials.keys() & set(self.cycle)) > 1:
            hints["mode"] = phrase("Choose what to change")
        return hints

    def _turned(self, name: str, position: float) -> dict[str, Any]:
        return {name: self.dials[name].value_at(position)} if name in self.dials else {}

    def _clicked(self, name: str, clicks: int, params: Params) -> dict[str, Any]:
        return {name: self.dials[name].clicked(getattr(params, name), clicks)} if name in self.dials else {}
