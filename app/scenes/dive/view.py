"""The sea and everything in it. What moves is a function of the state and the step."""

from collections.abc import Sequence

import numpy as np

from app.drawing.indexed_screen import IndexedScreen
from app.drawing.view import Viewport
from app.scenes.dive.colours import GOLD, PERIOD, ROCK, SPARE, TEAL, cycled
from app.scenes.dive.hud import MIDDLE, Hud, lettered, stamp
from app.scenes.dive.levels import AIR, BRICKS, COLUMNS, TREASURE, Level
from app.scenes.dive.sprites import SHEETS, SIZE, Sprite, SpriteSheets
from app.scenes.dive.state import CLIMB_STEPS, COURT, GRID, RAIL, Burst, DiveState
from app.scenes.games.ball_game import Cells
from compute.fix15 import ONE
from compute.hashing import mix

WIDTH, HEIGHT = SIZE
_KINDS = list(BRICKS)
_FISH, _BUBBLES, _SHARDS, _COINS = 4, 9, 12, 14
WATERLINE = 380
"""On the `surface` picture."""


class DiveView:
    """The view of Treasure Dive."""

    def __init__(self, screen: IndexedScreen, sprites: SpriteSheets, levels: Sequence[Level]) -> None:
        self.screen = screen
        self._sprites = sprites
        self._levels = levels
        self._masonry: dict[object, Sprite] = {}

    def draw(self, state: DiveState, step: int, best: Sequence[int], viewport: Viewport) -> None:
        self._air = lettered(viewport.translator.tr("AIR"), TEAL, 1, viewport.theme.font)
        self.screen.palette = np.concatenate([cycled(step % PERIOD)[:SPARE], self._sprites.spare])
        if state.phase in ("title", "victory"):
            self._surface(state, step)
        elif state.phase == "story":
            self._sea(1, 0, step)
            self._put("chest", MIDDLE + 70, 506)
            self._diver(MIDDLE - 70, 470 + _bob(step), step, False)
        else:
            self._level(state, step)
        Hud(self.screen.canvas, self._sprites, self._levels, viewport).draw(state, step, best)

    def _put(self, name: str, x: int, y: int, column: int = 0, row: int = 0, mirrored: bool = False) -> None:
        stamp(self.screen.canvas.image, self._sprites.frame(name, column, row, mirrored), x, y)

    def _backdrop(self, name: str, top: int) -> None:
        self.screen.canvas.image.paste(self._sprites.frame(name).image, (0, top))

    def _surface(self, state: DiveState, step: int) -> None:
        self._backdrop("surface", 0)
        if state.phase == "victory":
            self._put("chest", 630, WATERLINE - 72)
            self._coins(630, WATERLINE - 80, step)
        self._diver(step % (WIDTH + 200) - 100, WATERLINE + 74 + _bob(step), step, False)

    def _coins(self, x: int, y: int, step: int) -> None:
        """A fountain of them."""
        for coin in range(_COINS):
            throw, age = divmod(step + coin * 90 // _COINS, 90)
            luck = mix(throw, coin)
            across, down = x + (luck % 241 - 120) * age // 90, y - age * (84 - age) * (60 + (luck >> 8) % 50) // 1000
            for radius, shade in ((5, 1), (4, 4), (2, 6)):
                self.screen.canvas.circle(across, down, radius, GOLD + shade)

    def _sea(self, backdrop: int, top: int, step: int) -> None:
        self._backdrop(f"backdrop-{backdrop}", top)
        for fish in range(_FISH):
            luck = mix(backdrop, fish)
            x = (luck + step * (2 + fish) // 6) % (WIDTH + 400) - 200
            y = top + 130 + 80 * fish + luck % 50 + _bob(step + luck)
            leftwards = fish % 2 == 1
            self._put("fish", WIDTH - x if leftwards else x, y, (step + luck) // 18 % 2, (backdrop - 1) // 2, leftwards)
        for bubble in range(_BUBBLES):
            trip, risen = divmod(mix(backdrop, bubble, 1) + step * (3 + bubble % 3) // 4, HEIGHT)
            self._put("bubbles", mix(trip, bubble) % WIDTH + _bob(2 * risen), top + HEIGHT - risen, bubble % 3)

    def _level(self, state: DiveState, step: int) -> None:
        level, scroll = self._levels[state.level], 0
        if climbing := state.phase == "climbing":
            age = min(state.age, CLIMB_STEPS)
            scroll = HEIGHT * age * age * (3 * CLIMB_STEPS - 2 * age) // CLIMB_STEPS**3
            if state.level + 1 < len(self._levels):
                above = self._levels[state.level + 1]
                self._sea(above.backdrop, scroll - HEIGHT, step)
                self._bricks(above, above.cells(), scroll - HEIGHT, shadowed=True)
            else:
                self._backdrop("surface", scroll - HEIGHT)
        self._sea(level.backdrop, scroll, step)
        self._bricks(level, state.cells, scroll, shadowed=climbing)
        for burst in state.bursts:
            self._burst(burst, level.rows[burst.row][burst.column], scroll)

        x = state.paddle.x // ONE
        sunk = min(state.age, 120) if state.phase == "defeat" else 0
        self._diver(x, RAIL.face + RAIL.thickness + 21 + sunk, step * (2 if climbing else 1), state.leftwards)
        self._put("paddle", x, RAIL.face + RAIL.thickness // 2 + sunk)
        if state.phase in ("ready", "playing"):
            self._put("ball", state.ball.x // ONE, state.ball.y // ONE)

    def _diver(self, x: int, y: int, step: int, leftwards: bool) -> None:
        self._put("diver", x, y, step // 9 % SHEETS["diver"].across, mirrored=leftwards)
        for bubble in range(3):
            if 0 <= (risen := step % 150 - 12 * bubble) < 70:
                self._put("bubbles", x + (-40 if leftwards else 40) + _bob(5 * risen), y - risen, min(risen // 35, 1))

    def _bricks(self, level: Level, cells: Cells, top: int, shadowed: bool) -> None:
        """While the screen scrolls they are in shadow, because bright rows passing the eye would flicker."""
        key = (level, *map(tuple, cells), shadowed)
        if key not in self._masonry:
            self._masonry = dict(list(self._masonry.items())[-1:]) | {key: self._build(level, cells, shadowed)}
        image, wall, masonry = self.screen.canvas.image, self._sprites.frame("wall"), self._masonry[key]
        image.paste(masonry.image, (GRID.left, GRID.top + top), masonry.mask)
        for y in range(top, top + HEIGHT, wall.image.height):
            for x in (0, COURT.right):
                image.paste(wall.image, (x, y), wall.mask)

    def _build(self, level: Level, cells: Cells, shadowed: bool) -> Sprite:
        indices = np.zeros((len(cells), GRID.height, COLUMNS, GRID.width), np.uint8)
        for row, letters in enumerate(level.rows):
            for column, letter in enumerate(letters):
                if hits := cells[row][column]:
                    damage = BRICKS[letter].hits - hits
                    indices[row, :, column] = self._sprites.indices("bricks", _KINDS.index(letter), damage)
        if shadowed:
            shadows = ROCK + 1 + np.concatenate([cycled(0)[:SPARE], self._sprites.spare]).sum(1) // 100
            shadows[0] = 0
            indices = shadows.astype(np.uint8)[indices]
        return Sprite.of(indices.reshape(len(cells) * GRID.height, -1))

    def _burst(self, burst: Burst, letter: str, scroll: int) -> None:
        """Chips of the brick's own picture, which spread and sink."""
        left, top = GRID.corner(burst.row, burst.column)
        brick, age = self._sprites.indices("bricks", _KINDS.index(letter)), burst.age
        for shard in range(_SHARDS):
            luck = mix(burst.row, burst.column, shard)
            x, y = 3 + luck % (GRID.width - 6), 3 + (luck >> 8) % (GRID.height - 6)
            spread, size = age * (80 - age), 7 - age // 7 - shard % 2
            across = left + x + (x - GRID.width // 2) * spread // 1100
            down = top + scroll + y + (y - GRID.height // 2) * spread // 900 + age * age // 40
            self.screen.canvas.box(across, down, size, size, int(brick[y, x]))
        if letter in (AIR, TREASURE):
            prize = self._air if letter == AIR else lettered(str(BRICKS[letter].points), GOLD)
            stamp(self.screen.canvas.image, prize, left + GRID.width // 2, top + scroll + 24 - age // 3)


def _bob(step: int) -> int:
    """A few pixels up and down."""
    return abs(step // 8 % 16 - 8) - 4
