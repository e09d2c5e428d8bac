"""A paragraph's direction holds on every line."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from app.drawing.text import TextStyle
from app.drawing.theme import THEMES
from app.ui.panel_rows import HintRow, RowStyle

FONT = Path(ImageFont.truetype("DejaVuSans.ttf").path)
THEME = replace(THEMES["dark"], font=FONT)
ARABIC, LATIN = "المنحنى نفسه الذي وصفه العالم", "Sir Francis Galton"


def middle(image, colour):
    return np.nonzero((np.asarray(image)[..., :3] == colour).all(axis=2))[1].mean()


@pytest.mark.parametrize(("own", "foreign", "direction"), [(ARABIC, LATIN, "rtl"), (LATIN, ARABIC, "ltr")])
def test_a_wrapped_line_that_starts_in_the_other_script(own, foreign, direction):
    lettering, face = TextStyle(19, FONT), ImageFont.truetype(FONT, 19)
    lines = lettering.wrap(f"{own} {foreign} " * 6 + f"{own}.", 400)
    plain = [line.lstrip("\u200e\u200f") for line in lines]
    assert any(line.split()[0] in foreign and line.split()[-1] not in foreign for line in plain)
    for line, text in zip(lines, plain, strict=True):
        expected = Image.new("L", (lettering.width(text), 25))
        ImageDraw.Draw(expected).text((0, 19), text, 255, face, anchor="ls", direction=direction)
        np.testing.assert_array_equal(lettering.piece(line, THEME.text).mask, expected)


@pytest.mark.parametrize(("text", "from_right"), [(ARABIC, True), (LATIN, False)])
def test_a_hint_follows_its_icon(text, from_right):
    hint, style = HintRow("knob", "MIDI 1", text), RowStyle(19, 400, THEME, from_right)
    hints = Image.new("RGBA", (style.width, round(hint.height * style.size)), THEME.panel)
    hint.draw(hints, style)
    assert (middle(hints, THEME.accent) > middle(hints, THEME.text)) == from_right
