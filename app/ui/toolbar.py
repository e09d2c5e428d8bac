"""The row along the foot: the buttons while someone plays, and the invitation while nobody does."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from PIL import Image

from app.config.localized_text import phrase
from app.drawing.geometry import Rect
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.scenes.base import Scene
from app.ui.frame_options import FrameOptions
from app.ui.layout import USUAL_BUTTONS, ScreenLayout, toolbar_shape
from app.ui.panel_rows import ButtonBar, RowStyle
from app.ui.panels import PanelItem, Panels, target
from app.ui.ui_state import Picker
from app.ui.widgets import brand_image

_WORDS = {
    "access": phrase("Access"),
    "language": phrase("Language"),
    "explain": phrase("Explain"),
    "challenge": phrase("Challenge"),
    "reset": phrase("Start again"),
    "pause": phrase("Pause"),
    "menu": phrase("Games"),
    "previous": phrase("Back"),
    "exhibits": phrase("Exhibits"),
    "next": phrase("Next"),
}
_AT_THE_END = ("previous", "exhibits", "next")
_WIDEST_BUTTON, _BRAND = 6.4, 8
"""In sizes of the words."""


def buttons_for(scene: Scene[Any], options: FrameOptions) -> dict[str, PanelItem]:
    """Those that only some presets have come late, and the last three stand at the far end, so none moves."""
    preset, state, translator = options.preset, options.ui_state, options.translator
    languages = translator.languages
    lit = {
        "access": bool(state.access),
        "language": False if len(languages) > 1 else None,
        "reset": False,
        "pause": state.paused,
        "explain": options.guide_open if preset.guide else None,
        "challenge": bool(options.progress) if preset.open_challenge else None,
        "menu": False if scene.view.has_own_buttons and "menu" in scene.actions else None,
        **dict.fromkeys(_AT_THE_END, False if len(state.exhibits) > 1 else None),
    }
    opens: dict[str, Picker] = {"access": "access", "exhibits": "exhibits"}
    opens |= {"language": "languages"} if len(languages) > 2 else {}
    buttons = {}
    for name, is_on in lit.items():
        is_open = opens.get(name) == state.picker
        words = translator.tr(phrase("Close") if is_open else _WORDS[name])
        if name == "language" and len(languages) == 2:
            words = next(language.name for language in languages if language != translator.language)
        control, value = ("command", "pause") if name == "pause" else ("" if name in opens else name, None)
        face = (words, "close" if is_open else name, bool(is_on) or is_open or name in state.pressed)
        if is_on is not None:
            sent = target(name, control, value, picker="" if is_open else opens.get(name, ""))
            buttons[name] = PanelItem(ButtonBar((face,)), (sent,))
    return buttons


def add_toolbar(panels: Panels, buttons: dict[str, PanelItem], layout: ScreenLayout) -> None:
    assert layout.toolbar
    _, top, width, height = layout.toolbar
    size, rows = toolbar_shape((width, top + height), layout.size, len(buttons))
    gap = max(size // 3, 2)
    across = math.ceil(max(len(buttons), USUAL_BUTTONS) / rows)
    pitch, tall = min((width - gap) // across, round(_WIDEST_BUTTON * size)), (height - gap) // rows
    first = [item for name, item in buttons.items() if name not in _AT_THE_END]
    last = [item for name, item in buttons.items() if name in _AT_THE_END]
    cells = [(gap + pitch * (place % across), place // across) for place in range(len(first))]
    cells += [(width - pitch * place, rows - 1) for place in range(len(last), 0, -1)]
    for item, (start, row) in zip([*first, *last], cells, strict=True):
        panels.place(item, _rect(panels, width, (start, top + gap + row * tall, pitch - gap, tall - gap)), size)
    end, room = width - pitch * len(last) - size, (_BRAND * size, tall - gap)
    brand = brand_image(panels.theme, room)
    if brand and rows == 1 and end - brand.width > pitch * len(first) + size:
        rect = _rect(panels, width, (end - brand.width, top + (height - brand.height) // 2, *brand.size))
        panels.cards.append(_brand_card(panels.theme, room, rect[:2]))


def add_invitation(panels: Panels, words: str, access: Sequence[PanelItem], layout: ScreenLayout) -> None:
    """`access` is its button, on a screen that can be touched."""
    assert layout.invitation
    _, top, width, height = layout.invitation
    size = min(height // 4, width // 30)
    gap = max(size // 3, 2)
    tall = round(3.3 * size)
    kept = (round(_WIDEST_BUTTON * size) + gap) * len(access)
    room = width - kept * (2 if width > 10 * height else 1)
    panels.cards.append(
        _invitation_card(words, _rect(panels, width, (kept, top, room, height)), panels.style(size, room))
    )
    for item in access:
        panels.place(item, _rect(panels, width, (gap, top + height - tall - gap, kept - 2 * gap, tall)), size)


def _rect(panels: Panels, width: int, rect: Rect) -> Rect:
    """Its left is from the side at which reading starts."""
    return (width - rect[0] - rect[2], *rect[1:]) if panels.translator.language.from_right else rect


@lru_cache(2)
def _brand_card(theme: Theme, room: tuple[int, int], at: tuple[int, int]) -> Card:
    image = brand_image(theme, room)
    assert image
    return Card(image, at)


@lru_cache(12)
def _invitation_card(words: str, rect: Rect, style: RowStyle) -> Card:
    theme = style.theme
    image = Image.new("RGBA", rect[2:], theme.panel)
    lettering = TextStyle(round(rect[3] / 1.9), theme.font, bold=True)
    style.write(image, words, (style.size // 2, 0, rect[2] - style.size, rect[3]), theme.second, lettering, "centre")
    return Card(image, rect[:2])
