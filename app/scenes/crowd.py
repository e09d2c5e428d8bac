"""The people who are in a scene's picture, and how their outlines move from one event to the next.

An outline that jumped would pass through whatever it met. So each corner of a new one starts from the nearest
like-facing place on the old, and arrives when the next is due. Lengths are shares of the world in fix15.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from app.events import MOST_BODIES, Body, Place
from app.scenes.snapshot_data import Count
from compute.bodies.field import Edges
from compute.fix15 import ONE

_LONGEST_GAP = 6
"""Steps. Outlines that come more seldom move this quickly, and then wait."""
_JITTER = ONE // 70
"""A camera's outlines tremble by less than this, and such moves are followed slowly."""
_FASTEST = ONE // 50
"""In a step. Beads could not get out of the way of more."""
_LONGEST_MOVE = ONE // 4
_MOST_GROWTH = 1.6
"""Past either of these, people have met or parted, and the outline is a new one."""
_SHUFFLE = 0.03
"""Someone who stays this near to one place is standing still."""

Corners = NDArray[np.int64]
_Length = Annotated[int, Field(ge=-4 * ONE, le=4 * ONE)]
_Share = Annotated[float, Field(ge=-4, le=4)]


@dataclass(frozen=True)
class Person:
    """A body, and its motion since it was given."""

    body: Body
    given: Count
    """The step."""
    stood_at: tuple[_Share, _Share]
    stood_since: Count
    velocity: tuple[_Share, _Share] = (0, 0)
    """Of its middle, in shares a step."""
    moves: tuple[tuple[_Length, _Length, _Length, _Length], ...] = ()
    """For each corner: how far it had yet to go, and how far it goes in a step. A new outline has none."""

    def __post_init__(self) -> None:
        if len(self.moves) not in (0, len(self.body.outline)):
            raise ValueError("there must be one move for each corner")

    @cached_property
    def _shape(self) -> tuple[Corners, Place, int]:
        return _shape_of(self.body)

    @cached_property
    def _moves(self) -> Corners:
        return np.array(self.moves or [(0, 0, 0, 0)], np.int64)

    @property
    def middle(self) -> Place:
        return self._shape[1]

    @property
    def area(self) -> float:
        """As a share of the world's."""
        return self._shape[2] / (2 * ONE * ONE)

    def corners(self, step: int) -> Corners:
        lag, pace = self._moves[:, :2], self._moves[:, 2:]
        corners: Corners = self._shape[0] - np.sign(lag) * (np.abs(lag) - pace * max(step - self.given, 0)).clip(0)
        return corners

    def velocity_at(self, step: int) -> Place:
        """Someone who is no longer heard of has stopped."""
        return self.velocity if step - self.given <= 2 * _LONGEST_GAP else (0, 0)

    def followed_by(self, body: Body, step: int) -> "Person":
        corners, middle, area = _shape_of(body)
        if max(area, self._shape[2]) >= _MOST_GROWTH * min(area, self._shape[2]):
            return arriving(body, step)
        shift = np.subtract(middle, self.middle)
        lag = _lag(corners, self.corners(step), np.rint(shift * ONE).astype(np.int64))
        length = np.abs(lag).max(axis=1, keepdims=True)
        if length.max() > _LONGEST_MOVE:
            return arriving(body, step)
        gap = min(max(step - self.given, 1), _LONGEST_GAP)
        speed = (length * length.clip(_JITTER // 4, _JITTER) // (gap * _JITTER)).clip(1, _FASTEST)
        pace = -(-np.abs(lag) * speed // length.clip(1))
        across, down = ((shift / gap + self.velocity_at(step)) / 2).tolist()
        stays = np.abs(np.subtract(middle, self.stood_at)).max() < _SHUFFLE
        stood = (self.stood_at, self.stood_since) if stays else (middle, step)
        person = Person(body, step, *stood, (across, down), tuple(map(tuple, np.hstack([lag, pace]).tolist())))
        vars(person)["_shape"] = corners, middle, area
        return person


def arriving(body: Body, step: int) -> Person:
    return Person(body, step, _shape_of(body)[1], step)


def _following(corners: Corners) -> Corners:
    return np.concatenate([corners[1:], corners[:1]])


def _shape_of(body: Body) -> tuple[Corners, Place, int]:
    """Its corners, clockwise in the picture; its centre of area; and twice its area."""
    corners = np.rint(np.array(body.outline) * ONE).astype(np.int64)
    following = _following(corners)
    crosses = corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]
    area = int(crosses.sum())
    middle = crosses @ (corners + following) / (3 * area) if area else corners[0]
    x, y = (middle.clip(corners.min(axis=0), corners.max(axis=0)) / ONE).tolist()
    return corners if area >= 0 else corners[::-1], (x, y), abs(area)


def _lag(new: Corners, old: Corners, shift: Corners) -> Corners:
    """From the old outline to each new corner. The top of an arm comes from its old top, however far it has swung."""
    span_x, span_y = (_following(old) - old).T
    off_x, off_y = ((new - shift)[:, None] - old).transpose(2, 0, 1)
    whole = np.maximum(span_x * span_x + span_y * span_y, 1)
    part = (off_x * span_x + off_y * span_y).clip(0, whole)
    off_x, off_y = off_x - span_x * part // whole, off_y - span_y * part // whole
    onward = _following(new) - new
    tangents = onward + np.concatenate([onward[-1:], onward[:-1]])
    faces_away = tangents[:, :1] * span_x + tangents[:, 1:] * span_y < 0
    nearest = np.arange(len(new)), np.argmin(off_x * off_x + off_y * off_y + faces_away * _LONGEST_MOVE**2, axis=1)
    return np.asarray(np.stack([off_x[nearest], off_y[nearest]], axis=1) + shift, np.int64)


@dataclass
class Crowd:
    """The people on a scene. It is part of the scene's state, and is saved with it."""

    people: Annotated[tuple[Person, ...], Field(max_length=MOST_BODIES)] = ()
    shown: bool = True
    """Whether their silhouettes are drawn."""
    is_demo: bool = False
    """Whether they are attract mode's own figures."""

    @property
    def bodies(self) -> tuple[Body, ...]:
        """Of real people."""
        return () if self.is_demo else tuple(person.body for person in self.people)

    @property
    def is_drawn(self) -> bool:
        return bool(self.people) and (self.shown or self.is_demo)

    def replace(self, bodies: Sequence[Body], step: int, is_demo: bool = False) -> None:
        """The figures give way to people, and an empty room leaves them be."""
        if self.bodies if is_demo else self.is_demo and not bodies:
            return
        known = {person.body.id: person for person in self.people if is_demo == self.is_demo}
        self.people = tuple(
            known[body.id].followed_by(body, step) if body.id in known else arriving(body, step) for body in bodies
        )
        self.is_demo = is_demo

    def edges(self, step: int) -> Edges:
        """As they stand when this step begins, with the move that brought them there."""
        ends = []
        for person in self.people:
            now = person.corners(step)
            starts = np.hstack([now, now - person.corners(step - 1)])
            ends.append(np.stack([starts, _following(starts)], axis=1))
        return np.concatenate(ends) if ends else np.zeros((0, 2, 4), np.int64)
