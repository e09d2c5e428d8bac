"""What is happening on the screen, in words."""

from app.config.localized_text import phrase
from app.drawing.geometry import Rect
from app.drawing.translator import Translator
from app.events import Place
from app.ui.interface import Interface
from app.ui.panel_rows import FigureRow

_ACROSS = (
    phrase("at the far left"),
    phrase("on the left"),
    phrase("in the middle"),
    phrase("on the right"),
    phrase("at the far right"),
)
_DOWN = (phrase("near the top"), phrase("halfway down"), phrase("near the bottom"))


def place_in_words(at: Place, scene: Rect, translator: Translator) -> str:
    left, top, width, height = scene
    across = _ACROSS[min(max(int(len(_ACROSS) * (at[0] - left) / width), 0), len(_ACROSS) - 1)]
    down = _DOWN[min(max(int(len(_DOWN) * (at[1] - top) / height), 0), len(_DOWN) - 1)]
    return f"{translator.tr(across)}, {translator.tr(down)}"


def cursor_in_words(at: Place, is_vertical: bool, scene: Rect, translator: Translator) -> str:
    """It starts with a percentage, so that every move is heard."""
    share = (at[is_vertical] - scene[is_vertical]) / scene[2 + is_vertical]
    return f"{translator.number(round(100 * share))}: {place_in_words(at, scene, translator)}"


def summary(interface: Interface) -> list[str]:
    """The scene's own account, where its landmarks are, its figures, and how the challenge stands."""
    options, annotations = interface.options, interface.annotations
    translator = options.translator
    places = dict(annotations.pins) if annotations else {}
    if annotations and annotations.marker:
        places[translator.tr("The target")] = annotations.marker
    lines = [interface.scene.describe(translator)]
    lines += [f"{words}: {place_in_words(at, interface.layout.scene, translator)}" for words, at in places.items()]
    rows = [item.row for item in interface.items]
    lines += [f"{row.label}: {row.figure}" for row in rows if isinstance(row, FigureRow) and row.figure]
    return [line for line in (*lines, challenge_in_words(interface)) if line]


def challenge_in_words(interface: Interface) -> str:
    """To the nearest tenth."""
    if not (interface.story and interface.options.progress):
        return ""
    translator = interface.options.translator
    return translator.tr(
        "{share} percent of the way", share=translator.number(round(interface.story.meter.share, 1) * 100)
    )
