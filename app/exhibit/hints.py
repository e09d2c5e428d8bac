"""What each control does, for a visitor who has just taken over."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from PIL import Image

from app.display.layout import line_height
from app.display.lettering import ACCENT, PLAIN, Lettering, Line, runs_from_right
from app.display.overlay import Card
from app.display.surface import Size
from app.scenes.base import Scene
from app.scenes.wording import Wording
from app.shows.show import Entry, Show

Hints = tuple[tuple[str, str], ...]
_GAP = "    "


def hints_for(scene: Scene[Any], entry: Entry, show: Show) -> Hints:
    """The panel's name for each control that it has and that does something here, and what that is."""
    names = {str(control): name for control, name in show.controls.items()}
    does = dict(scene.hints)
    if scene.second and scene.second not in scene.dials:
        does.pop("knob2", None)
    if scene.choose_cycle() and not scene.dials.keys() & set(scene.cycle):
        does.pop("knob1", None)
        does.pop("encoder", None)
    does |= Wording(show_hints=show.hints, preset_hints=entry.hints).hints(scene.visiting)
    if len(show.entries) == 1:
        does.pop("next", None)
        does.pop("previous", None)
    return tuple((names[control], text) for control, text in does.items() if text and names.get(control))


@lru_cache(2)
def hint_panel(hints: Hints, display: Size, least_height: int, font: Path | None) -> Card:
    """Along the foot of the display, in the caption's place, where it hides least of the picture."""
    lettering = Lettering(line_height(display), font)
    room = display[0] - lettering.height
    lines: list[Line] = []
    from_right = any(runs_from_right(text) for hint in hints for text in hint)
    for name, does in hints:
        (head, *_), rest = lettering.wrap(f"{name}:", room), lettering.wrap(does, room)
        pair = [(lettering.directed(f"{head} ", from_right), ACCENT), *((text, PLAIN) for text in rest[:1])]
        if lines and sum(lettering.width(text) for text, _ in [*lines[-1], (_GAP, PLAIN), *pair]) <= room:
            lines[-1] = [*lines[-1], (_GAP, PLAIN), *pair]
        elif lettering.width(f"{name}: {does}") <= room:
            lines.append(pair)
        else:
            lines += [pair[:1], *([(text, PLAIN)] for text in rest)]
    words = lettering.panel(lines, display[0])
    image = Image.new("RGBA", (display[0], max(words.height, least_height)), words.getpixel((0, 0)))
    image.paste(words, (0, (image.height - words.height) // 2))
    return Card(image, (0, display[1] - image.height))
