"""What can be undone in a tank."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from app.config.model import Model
from app.scenes.pond.apparatus import Place, Shape, Source
from app.scenes.pond.params import PondParams

_MOST_KEPT = 100


class Arrangement(Model):
    shapes: tuple[Shape, ...]
    sources: tuple[Source, ...]
    probes: tuple[Place, ...]
    ruler: tuple[Place, Place] | None
    protractor: tuple[Place, Place, Place] | None
    line: tuple[Place, Place] | None


def arrangement_of(params: PondParams) -> Arrangement:
    return Arrangement.model_construct(**{name: getattr(params, name) for name in params.draggable})


@dataclass
class History:
    done: Annotated[list[Arrangement], Field(max_length=_MOST_KEPT)] = field(default_factory=list)
    undone: Annotated[list[Arrangement], Field(max_length=_MOST_KEPT)] = field(default_factory=list)
    joining: bool = False
    """Whether the next change is part of the last, as those of one drag are."""

    def note(self, old: PondParams, new: PondParams) -> None:
        before = arrangement_of(old)
        if not self.joining and dict(before) != dict(arrangement_of(new)):
            self.done = [*self.done, before][-_MOST_KEPT:]
            self.undone = []
            self.joining = True

    def step(self, back: bool, params: PondParams) -> dict[str, Any]:
        """The values that undo a change, or redo it."""
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        if not source:
            return {}
        target.append(arrangement_of(params))
        self.joining = True
        return dict(source.pop())
