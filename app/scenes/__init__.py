"""The registries of scenes and of the arcade's games. Each is imported when it is first wanted."""

import re
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from app.scenes.arcade.game import ArcadeGame
    from app.scenes.base import Scene

GAMES = {
    "etch": "arcade.etch:Etch",
    "snake": "arcade.snake:Snake",
    "boids": "boids.game:Boids",
    "bricks": "arcade.bricks:Bricks",
    "pong": "arcade.pong:Pong",
}
"""In the menu's order. Each is also a scene: the arcade, opened at that game."""

SCENES = {
    "beads": "beads.scene:BeanMachine",
    "rain": "rain.scene:BeadRain",
    "galton": "galton.scene:Galton",
    "pond": "pond.scene:AnyPond",
    "arcade": "arcade.scene:Arcade",
    **dict.fromkeys(GAMES, "arcade.scene:Arcade"),
    "boids": "boids.scene:BoidsScene",
    "treasure-dive": "dive.scene:TreasureDive",
}


def scene_class(name: str) -> "type[Scene[Any]]":
    found = resolve_name(f"{__name__}.{SCENES[name]}")
    kind: type[Scene[Any]] = found.opened_at(name) if name in GAMES else found
    return kind


def scene_modules(name: str) -> set[str]:
    """The files or folders here that belong to it. The arcade's menu leads to every game."""
    paths = [SCENES[name], *(GAMES.values() if name in (*GAMES, "arcade") else ())]
    return {re.split("[.:]", path)[0] for path in paths}


def game_class(name: str) -> "type[ArcadeGame[Any, Any]]":
    kind: type[ArcadeGame[Any, Any]] = resolve_name(f"{__name__}.{GAMES[name]}")
    return kind
