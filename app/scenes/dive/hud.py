"""The words over the picture: title, story, status bar, prompts and endings."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from app.config.localized_text import phrase
from app.drawing.canvas import Align, Canvas
from app.drawing.pixel_fonts import LARGE
from app.drawing.text import words_mask, wrapped_in_cells
from app.drawing.view import Viewport
from app.scenes.dive.colours import GOLD, GREY, INK, RED, ROCK, SAND, SKY, TEAL, WOOD
from app.scenes.dive.levels import AIR, BRICKS, TREASURE, Level
from app.scenes.dive.sprites import SIZE, Sprite, SpriteSheets
from app.scenes.dive.state import COURT, LEVEL_POINTS, LIFE_POINTS, DiveState
from app.scenes.games.game import connected_controls

MIDDLE = SIZE[0] // 2
_ROOM = SIZE[0] - 40
_STORY = (
    phrase("No chart marks where the Halcyon went down. You have found her, and the gold she carried."),
    phrase(
        "But the reef has closed above you, and your air is running low. With one of her planks on your back and a "
        "great pearl to throw, break a passage and climb to the sunlight!"
    ),
)
_STORY_LINES = 7
_LEGEND = ((188, TREASURE, phrase("Treasure")), (346, AIR, phrase("Extra life")), (524, "#", phrase("Solid rock")))
_STEERING = {"tilt": phrase("Tilt"), "knob1": phrase("Knob 1"), "knob2": phrase("Knob 2"), "encoder": phrase("Dial")}
_BUTTONS = {"action": phrase("Action button"), "mode": phrase("Mode button")}
_VERBS = {"action": phrase("{control} launches"), "mode": phrase("{control} pauses")}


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


class Hud:
    """The words over Treasure Dive's picture."""

    def __init__(self, canvas: Canvas, sprites: SpriteSheets, levels: Sequence[Level], viewport: Viewport) -> None:
        self._canvas = canvas
        self._sprites = sprites
        self._levels = levels
        self._wording = viewport.translator
        self._connected = connected_controls(viewport)
        self._font = viewport.theme.font

    def _ask(self, with_button: str, by_touch: str) -> str:
        """A prompt, which speaks of the button only where there is one."""
        words = with_button if "action" in self._connected else by_touch
        button = self._wording.name("action", phrase("the button"))
        return self._wording.tr(words, button=button)

    def draw(self, state: DiveState, step: int, best: Sequence[int]) -> None:
        translator = self._wording
        match state.phase:
            case "title":
                self._title(step, best)
            case "story":
                self._story()
            case "victory":
                line = translator.tr(
                    "The gold is yours. Air bonus {points}", points=translator.number(LIFE_POINTS * state.lives)
                )
                self._ending(state, best, translator.tr("SUNLIGHT!"), GOLD, line)
            case "defeat":
                self._ending(
                    state, best, translator.tr("OUT OF AIR"), RED, translator.tr("The sea keeps its treasure.")
                )
            case _:
                self._status(state, max([0, *best]))
                self._prompt(state)

    def say(
        self, x: int, y: int, text: str, ramp: int = GREY, scale: int = 1, align: Align = "centre", room: int = _ROOM
    ) -> None:
        sprite = lettered(text, ramp, scale, self._font, room)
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
        self.say(MIDDLE, 586, text, SKY)

    def _title(self, step: int, best: Sequence[int]) -> None:
        stamp(self._canvas.image, self._sprites.frame("logo"), MIDDLE, 134)
        if best:
            self._panel(570, 396, 210, 158)
            self._table(675, 418, best, None)
        prompt = self._ask(phrase("Press {button}"), phrase("Tap to start")).upper()
        x, room = (290, 540) if best else (MIDDLE, _ROOM)
        self.say(x, 532, prompt, GOLD if step // 45 % 2 else SAND, 2, room=room)
        self._bar("  \u00b7  ".join(self._instructions()))

    def _instructions(self) -> list[str]:
        """Only for controls that are there."""
        translator = self._wording
        steering = [control for control in _STEERING if control in self._connected][:1]
        verbs = dict.fromkeys(steering, phrase("{control} swims")) | _VERBS
        lines = [
            translator.tr(verb, control=translator.name(control, (_STEERING | _BUTTONS)[control]))
            for control, verb in verbs.items()
            if control in self._connected
        ]
        return lines if steering else [translator.tr("Drag below the diver to swim"), *lines[:1]]

    def _table(self, x: int, y: int, best: Sequence[int], own: int | None) -> None:
        self.say(x, y, self._wording.tr("BEST DIVES"), TEAL, room=190)
        mine = best.index(own) if own in best else None
        for place, score in enumerate(best):
            ramp = GOLD if place == mine else GREY
            self.say(x - 70, y + 24 + 22 * place, f"{place + 1}.", ramp, align="left")
            self.say(x + 70, y + 24 + 22 * place, self._wording.number(score), ramp, align="right")

    def _story(self) -> None:
        translator = self._wording
        self._panel(130, 36, 540, 330)
        self.say(MIDDLE, 78, translator.tr("THE WRECK"), GOLD, 2, room=500)
        for left in (175, 150):
            room = 2 * (MIDDLE - left)
            first, second = (wrapped_in_cells(translator.tr(words), self._font, LARGE, room) for words in _STORY)
            lines = [*first, "", *second]
            if len(lines) <= _STORY_LINES:
                break
        pitch = 25 * _STORY_LINES // max(len(lines), _STORY_LINES)
        for row, line in enumerate(lines):
            self.say(left, 124 + pitch * row, line, align="left")
        for x, letter, meaning in _LEGEND:
            stamp(self._canvas.image, self._sprites.frame("bricks", list(BRICKS).index(letter)), x, 328)
            self.say(x + 30, 328, translator.tr(meaning), TEAL, align="left", room=104)
        self._bar(self._ask(phrase("Press {button}, or tap, to begin"), phrase("Tap to start")))

    def _ending(self, state: DiveState, best: Sequence[int], heading: str, ramp: int, line: str) -> None:
        left, top = (24, 24) if state.phase == "victory" else (190, 110)
        middle = left + 210
        self._panel(left, top, 420, 172 + (34 + 22 * len(best) if best else 0))
        self.say(middle, top + 46, heading, ramp, 3, room=400)
        self.say(middle, top + 94, line, room=400)
        self.say(
            middle, top + 134, f"{self._wording.tr('SCORE')} {self._wording.number(state.score)}", SKY, 2, room=400
        )
        if best:
            self._table(middle, top + 176, best, None if state.demo else state.score)
        self._bar(self._ask(phrase("Press {button}, or tap, to dive again"), phrase("Tap to dive again")))

    def _status(self, state: DiveState, best: int) -> None:
        translator = self._wording
        level = f"{state.level + 1}/{len(self._levels)} {translator.tr(self._levels[state.level].name)}"
        self._bar()
        x = 12
        for name, figure, ramp in ((translator.tr("SCORE"), state.score, GOLD), (translator.tr("BEST"), best, GREY)):
            self.say(x, 586, name, TEAL, align="left", room=70)
            x += lettered(name, TEAL, 1, self._font, 70).image.width
            self.say(x, 586, f"{figure:06}", ramp, align="left")
            x += 80
        self.say(max(440, x + 140), 586, level, SKY, room=280)
        self.say(774 - 15 * state.lives, 586, translator.tr("AIR"), TEAL, align="right", room=50)
        for life in range(state.lives):
            stamp(self._canvas.image, self._sprites.frame("air"), 786 - 15 * life, 586)

    def _prompt(self, state: DiveState) -> None:
        translator = self._wording
        if state.paused:
            self.say(MIDDLE, 380, translator.tr("PAUSED"), GREY, 3)
            self.say(MIDDLE, 424, self._ask(phrase("Press {button}, or tap here, to go on"), phrase("Tap to go on")))
        elif state.phase == "ready":
            self.say(MIDDLE, 372, translator.tr(self._levels[state.level].name).upper(), GOLD, 2)
            prompts = phrase("Press {button}, or tap here, to launch the pearl"), phrase("Tap here to launch the pearl")
            self.say(MIDDLE, 410, self._ask(*prompts))
        elif state.phase == "lost":
            self.say(
                MIDDLE, 380, translator.tr(phrase("LAST BREATH!") if state.lives == 1 else phrase("PEARL LOST")), RED, 2
            )
        elif state.phase == "climbing":
            self.say(MIDDLE, 380, translator.tr("PASSAGE OPEN") + f"  +{LEVEL_POINTS * (state.level + 1)}", GOLD, 2)
