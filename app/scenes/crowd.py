"""The people who are in a scene's picture."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from app.events import MOST_BODIES, Body


@dataclass
class Crowd:
    """The bodies on a scene. It is part of the scene's state, and is saved with it."""

    bodies: Annotated[tuple[Body, ...], Field(max_length=MOST_BODIES)] = ()
    shown: bool = True
    """Whether their silhouettes are drawn."""
