"""What each control does, for a visitor who has just taken over."""

from functools import lru_cache
from typing import Any

from app.display.lettering import Lettering, Line, runs_from_right
from app.display.overlay import Card
from app.display.surface import Size
from app.display.theme import Theme
from app.display.wording import Wording
from app.picture.cards import on_panel
from app.scenes.base import Scene
from app.shows.show import Show

Hints = tuple[tuple[str, str], ...]
_GAP = "       "


def hints_for(scene: Scene[Any], wording: Wording, show: Show) -> Hints:
    """The panel's name for each control that it has and that does something here, and what that is."""
    does = wording.hints(scene.hints, scene.visiting)
    if len(show.entries) == 1:
        does.pop("next", None)
        does.pop("previous", None)
    named = {control: wording.of(name) for control, name in show.controls.items() if name}
    return tuple((named[control], text) for control, text in does.items() if text and control in named)


@lru_cache(2)
def hint_card(hints: Hints, room: Size, size: int, theme: Theme) -> Card:
    """Along the foot of the picture."""
    lettering = Lettering(size, theme.font)
    width = room[0] - 4 * size
    gap = lettering.piece(_GAP, theme.text)
    lines: list[Line] = []
    from_right = any(runs_from_right(text) for hint in hints for text in hint)
    for name, does in hints:
        head = lettering.piece(lettering.directed(f"{lettering.wrap(f'{name}:', width)[0]} ", from_right), theme.accent)
        rest = [lettering.piece(text, theme.text) for text in lettering.wrap(does, width)]
        if lines and sum(piece.width for piece in [*lines[-1], gap, head, *rest]) <= width:
            lines[-1] = [*lines[-1], gap, head, *rest]
        elif sum(piece.width for piece in [head, *rest]) <= width:
            lines.append([head, *rest])
        else:
            lines += [[head], *([piece] for piece in rest)]
    image = on_panel(lines, lettering, theme, centred=True)
    return Card(image, ((room[0] - image.width) // 2, room[1] - image.height - size // 2))
