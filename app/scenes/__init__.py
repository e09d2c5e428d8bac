"""The registry of scenes. Each is imported when a preset first names it."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from app.scenes.base import Scene

SCENES = {
    "galton": "galton.scene:Galton",
    "pond": "pond.scene:Pond",
    "arcade": "arcade.menu:Arcade",
    "etch": "arcade.etch:Etch",
    "snake": "arcade.snake:Snake",
    "bricks": "arcade.bricks:Bricks",
    "pong": "arcade.pong:Pong",
    "boids": "boids.scene:Boids",
    "treasure-dive": "dive.scene:TreasureDive",
}


def scene_class(name: str) -> "type[Scene[Any]]":
    kind: type[Scene[Any]] = resolve_name(f"{__name__}.{SCENES[name]}")
    return kind
