"""What can be undone in a tank."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from app.config.schema import Model
from app.scenes.common.shapes import Place, Shape
from app.scenes.pond.params import PondParams
from app.scenes.pond.sources import Source

_MOST_KEPT = 100


class TankContents(Model):
    """Everything that can be edited in a tank, at one moment."""

    shapes: tuple[Shape, ...]
    sources: tuple[Source, ...]
    probes: tuple[Place, ...]
    ruler: tuple[Place, Place] | None
    protractor: tuple[Place, Place, Place] | None
    line: tuple[Place, Place] | None
    settings: dict[str, Any] = Field(default_factory=dict)
    """Other values that the edit changed, as a reset does."""


def arrangement_of(params: PondParams, settings: Collection[str] = ()) -> TankContents:
    drawn = {name: getattr(params, name) for name in params.draggable}
    return TankContents.model_construct(**drawn, settings=params.values(settings) if settings else {})


@dataclass(frozen=True)
class PackedHistory:
    """A history with each shape written once, and named by its number in each arrangement that has it."""

    shapes: tuple[Shape, ...] = ()
    arrangements: Annotated[tuple[tuple[tuple[int, ...], TankContents], ...], Field(max_length=2 * _MOST_KEPT)] = ()
    done: Annotated[int, Field(ge=0, le=_MOST_KEPT)] = 0
    """How many of them. The rest have been undone."""

    def unpacked(self) -> "History":
        shapes = dict(enumerate(self.shapes))
        whole = [
            rest.model_copy(update={"shapes": tuple(shapes[number] for number in numbers if number in shapes)})
            for numbers, rest in self.arrangements
        ]
        return History(whole[: self.done], whole[self.done :])


@dataclass
class History:
    """The undo and redo stacks."""

    done: Annotated[list[TankContents], Field(max_length=_MOST_KEPT)] = field(default_factory=list)
    undone: Annotated[list[TankContents], Field(max_length=_MOST_KEPT)] = field(default_factory=list)
    joining: bool = False
    """Whether the next change is part of the last, as those of one drag are."""

    def packed(self) -> PackedHistory:
        arrangements = [*self.done, *self.undone]
        shapes = {id(shape): shape for each in arrangements for shape in each.shapes}
        numbers = {key: number for number, key in enumerate(shapes)}
        return PackedHistory(
            tuple(shapes.values()),
            tuple(
                (tuple(numbers[id(shape)] for shape in each.shapes), each.model_copy(update={"shapes": ()}))
                for each in arrangements
            ),
            len(self.done),
        )

    def note(self, old: PondParams, new: PondParams, settings: Collection[str] = ()) -> None:
        before = arrangement_of(old, settings)
        if not self.joining and dict(arrangement_of(old)) != dict(arrangement_of(new)):
            self.done = [*self.done, before][-_MOST_KEPT:]
            self.undone = []
            self.joining = True

    def step(self, back: bool, params: PondParams) -> dict[str, Any]:
        """The values that undo a change, or redo it."""
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        if not source:
            return {}
        values = dict(source[-1])
        settings = values.pop("settings")
        after = source[:-1], [*target, arrangement_of(params, settings)]
        self.done, self.undone = after if back else after[::-1]
        self.joining = True
        return {**values, **settings}
