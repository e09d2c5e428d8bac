"""Slow work that can be spread over many frames: a generator, which yields between one short piece and the next."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Task = Generator[None, None, T]

_TIMINGS = 5


def run_to_end(pieces: Task[T]) -> T:
    try:
        while True:
            next(pieces)
    except StopIteration as end:
        result: T = end.value
        return result


def timings(timed: Callable[[], float]) -> Task[list[float]]:
    """A few, each in a piece of its own."""
    seconds = []
    for _ in range(_TIMINGS):
        seconds.append(timed())
        yield
    return seconds
