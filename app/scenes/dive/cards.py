"""The words over the picture: title, story, status bar, prompts and endings."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from app.display.canvas import Align, Canvas
from app.display.fonts import LARGE
from app.display.lettering import words_mask
from app.display.view import Viewport
from app.scenes.dive.colours import GOLD, GREY, INK, RED, ROCK, SAND, SKY, TEAL, WOOD
from app.scenes.dive.levels import AIR, BRICKS, TREASURE, Level
from app.scenes.dive.sprites import SIZE, Sprite, Sprites
from app.scenes.dive.state import COURT, LEVEL_POINTS, LIFE_POINTS, DiveState

MIDDLE = SIZE[0] // 2
_ROOM = SIZE[0] - 40
_STORY = (
    "No chart marks where the Halcyon went down.",
    "You have found her, and the gold she carried.",
    "",
    "But the reef has closed above you, and your",
    "air is running low. With one of her planks",
    "on your back and a great pearl to throw,",
    "break a passage and climb to the sunlight!",
)
_LEGEND = ((188, TREASURE, "Treasure"), (346, AIR, "Extra life"), (524, "#", "Solid rock"))


@lru_cache(128)
def lettered(text: str, ramp: int, scale: int = 1, font: Path | None = None, room: int = _ROOM) -> Sprite:
    """Bold letters that shade down a ramp, with an outline and a shadow."""
    letters = np.pad(np.asarray(words_mask(text, font, LARGE, scale, room)), 4)
    if scale > 1:
        letters |= np.roll(letters, 1, 1)
    outline = np.any([np.roll(letters, (down, across), (0, 1)) for down in (-1, 0, 1, 2) for across in (-1, 0, 1)], 0)
    shades = np.interp(np.arange(len(letters)) - 4, [5 * scale, 16 * scale], [7.9, 5 if scale == 1 else 4]).astype(int)
    return Sprite.of(np.where(letters, ramp + shades[:, None], outline * INK).astype(np.uint8))


def stamp(image: Image.Image, sprite: Sprite, x: int, y: int) -> None:
    """`x` and `y` are the sprite's middle."""
    image.paste(sprite.image, (x - sprite.image.width // 2, y - sprite.image.height // 2), sprite.mask)


class Cards:
    def __init__(self, canvas: Canvas, sprites: Sprites, levels: Sequence[Level], viewport: Viewport) -> None:
        self._canvas = canvas
        self._sprites = sprites
        self._levels = levels
        self._wording = viewport.wording
        self._font = viewport.theme.font

    @property
    def _button(self) -> str:
        return self._wording.name("action", "the button")

    def draw(self, state: DiveState, step: int, best: Sequence[int]) -> None:
        match state.phase:
            case "title":
                self._title(step, best)
            case "story":
                self._story()
            case "victory":
                self._ending(
                    state, best, "SUNLIGHT!", GOLD, f"The gold is yours. Air bonus {LIFE_POINTS * state.lives:,}"
                )
            case "defeat":
                self._ending(state, best, "OUT OF AIR", RED, "The sea keeps its treasure.")
            case _:
                self._status(state, max([0, *best]))
                self._prompt(state)

    def _say(self, x: int, y: int, text: str, ramp: int = GREY, scale: int = 1, align: Align = "centre") -> None:
        sprite = lettered(text, ramp, scale, self._font)
        shift = {"left": 1, "centre": 0, "right": -1}[align] * (sprite.image.width // 2 - 4)
        stamp(self._canvas.image, sprite, x + shift, y)

    def _panel(self, x: int, y: int, width: int, height: int) -> None:
        """Dark glass in a riveted brass frame."""
        canvas = self._canvas
        for inset, colour in ((0, INK), (1, GOLD + 5), (2, GOLD + 3), (5, GOLD + 1), (6, INK), (7, ROCK + 2)):
            canvas.box(x + inset, y + inset, width - 2 * inset, height - 2 * inset, colour)
        for across in (x + 4, x + width - 5):
            for down in (y + 4, y + height - 5):
                for radius, colour in ((6, INK), (5, GOLD + 3), (3, GOLD + 5), (1, GOLD + 7)):
                    canvas.circle(across, down, radius, colour)

    def _bar(self, text: str = "") -> None:
        for down, colour in ((0, INK), (1, GOLD + 5), (2, GOLD + 3), (4, WOOD + 1), (5, ROCK + 1)):
            self._canvas.box(0, COURT.bottom + down, SIZE[0], SIZE[1], colour)
        self._say(MIDDLE, 586, text, SKY)

    def _title(self, step: int, best: Sequence[int]) -> None:
        stamp(self._canvas.image, self._sprites.frame("logo"), MIDDLE, 134)
        if best:
            self._panel(570, 396, 210, 158)
            self._table(675, 418, best, None)
        prompt, room = f"Press {self._button}".upper(), 540 if best else _ROOM
        scale = 2 if 2 * LARGE[0] * len(prompt) <= room else 1
        sprite = lettered(prompt, GOLD if step // 45 % 2 else SAND, scale, self._font, room)
        stamp(self._canvas.image, sprite, 290 if best else MIDDLE, 532)
        self._bar("  \u00b7  ".join(self._instructions()))

    def _instructions(self) -> list[str]:
        """Where the show names the controls, only those that its panel has."""
        names = self._wording.names
        if not names:
            return ["Tilt or turn to swim", "Action launches", "Mode pauses"]
        steering = next((control for control in ("tilt", "knob1", "knob2", "encoder") if names.get(control)), "touch")
        verbs = {steering: "swims", "action": "launches", "mode": "pauses"}
        return [f"{names[control]} {verb}" for control, verb in verbs.items() if names.get(control)]

    def _table(self, x: int, y: int, best: Sequence[int], own: int | None) -> None:
        self._say(x, y, "BEST DIVES", TEAL)
        mine = best.index(own) if own in best else None
        for place, score in enumerate(best):
            ramp = GOLD if place == mine else GREY
            self._say(x - 70, y + 24 + 22 * place, f"{place + 1}.", ramp, align="left")
            self._say(x + 70, y + 24 + 22 * place, f"{score:,}", ramp, align="right")

    def _story(self) -> None:
        self._panel(130, 36, 540, 330)
        self._say(MIDDLE, 78, "THE WRECK", GOLD, 2)
        for row, line in enumerate(_STORY):
            self._say(175, 124 + 25 * row, line, align="left")
        for x, letter, meaning in _LEGEND:
            stamp(self._canvas.image, self._sprites.frame("bricks", list(BRICKS).index(letter)), x, 328)
            self._say(x + 30, 328, meaning, TEAL, align="left")
        self._bar(f"Press {self._button}, or tap, to begin")

    def _ending(self, state: DiveState, best: Sequence[int], heading: str, ramp: int, line: str) -> None:
        left, top = (24, 24) if state.phase == "victory" else (190, 110)
        middle = left + 210
        self._panel(left, top, 420, 172 + (34 + 22 * len(best) if best else 0))
        self._say(middle, top + 46, heading, ramp, 3)
        self._say(middle, top + 94, line)
        self._say(middle, top + 134, f"SCORE {state.score:,}", SKY, 2)
        if best:
            self._table(middle, top + 176, best, None if state.demo else state.score)
        self._bar(f"Press {self._button}, or tap, to dive again")

    def _status(self, state: DiveState, best: int) -> None:
        self._bar()
        self._say(12, 586, "SCORE", TEAL, align="left")
        self._say(70, 586, f"{state.score:06}", GOLD, align="left")
        self._say(150, 586, "BEST", TEAL, align="left")
        self._say(198, 586, f"{best:06}", align="left")
        self._say(440, 586, f"{state.level + 1}/{len(self._levels)} {self._levels[state.level].name}", SKY)
        self._say(774 - 15 * state.lives, 586, "AIR", TEAL, align="right")
        for life in range(state.lives):
            stamp(self._canvas.image, self._sprites.frame("air"), 786 - 15 * life, 586)

    def _prompt(self, state: DiveState) -> None:
        if state.paused:
            self._say(MIDDLE, 380, "PAUSED", GREY, 3)
            self._say(MIDDLE, 424, f"Press {self._button}, or tap here, to go on")
        elif state.phase == "ready":
            self._say(MIDDLE, 372, self._levels[state.level].name.upper(), GOLD, 2)
            self._say(MIDDLE, 410, f"Press {self._button}, or tap here, to launch the pearl")
        elif state.phase == "lost":
            self._say(MIDDLE, 380, "LAST BREATH!" if state.lives == 1 else "PEARL LOST", RED, 2)
        elif state.phase == "climbing":
            self._say(MIDDLE, 380, f"PASSAGE OPEN  +{LEVEL_POINTS * (state.level + 1)}", GOLD, 2)
