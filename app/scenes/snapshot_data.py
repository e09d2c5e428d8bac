"""A scene's part of a snapshot."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, TypeAdapter, ValidationError

from app.config.schema import explain
from app.errors import UserError

_State = TypeVar("_State")
Count = Annotated[int, Field(ge=0, le=2**62)]
"""For a field of a saved state."""


def as_json(state: object) -> dict[str, Any]:
    """A dataclass as `SnapshotData.state`."""
    dumped: dict[str, Any] = TypeAdapter(type(state)).dump_python(state, mode="json")
    return dumped


@dataclass(frozen=True)
class SnapshotData:
    """A scene's arrays and state, as a snapshot holds them."""

    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    state: dict[str, Any] | None = None
    """JSON. A file that a user made from arrays alone has none."""
    where: object = "snapshot"

    def fault(self, cause: str) -> UserError:
        return UserError(f"{self.where}: {cause}")

    def integers(self, name: str, shape: tuple[int | None, ...], limit: int = 2**31) -> NDArray[np.int32]:
        """The array `name`, checked. None in `shape` is any length but 0; values lie in [-limit, limit)."""
        if name not in self.arrays:
            raise self.fault(f"it has no array called {name}. It has: {', '.join(self.arrays) or 'none'}.")
        array = self.arrays[name]
        if array.dtype.kind not in "iu":
            raise self.fault(f"{name} must hold raw integers (int32), not {array.dtype}.")
        fits = array.ndim == len(shape) and all(
            want == got or (want is None and got) for want, got in zip(shape, array.shape, strict=True)
        )
        if not fits:
            wanted = ", ".join("n" if length is None else str(length) for length in shape)
            raise self.fault(f"{name} must have the shape ({wanted}), not {array.shape}.")
        if array.size and not -limit <= int(array.min()) <= int(array.max()) < limit:
            raise self.fault(f"{name} must hold values from {-limit:,} to {limit - 1:,}.")
        return np.ascontiguousarray(array, np.int32)

    def with_part(self, name: str, state: object) -> "SnapshotData":
        """With a subclass's own dataclass under a key of `state`, beside any fields that are there."""
        whole = self.state or {}
        return replace(self, state={**whole, name: whole.get(name, {}) | as_json(state)})

    def part_as(self, name: str, kind: type[_State]) -> _State:
        """That dataclass, checked. Where the file has none, its defaults."""
        return replace(self, state=(self.state or {}).get(name, {})).state_as(kind)

    def state_as(self, kind: type[_State]) -> _State:
        """`state` as a dataclass, checked."""
        if self.state is None:
            raise self.fault("this scene loads only a whole snapshot, as --save writes.")
        try:
            return TypeAdapter(kind).validate_python(self.state)
        except ValidationError as error:
            raise UserError(explain(error, self.where, "state")) from None
