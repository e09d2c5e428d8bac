"""A paragraph's direction holds on every line."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from app.display.layout import Label, arrange
from app.display.lettering import ACCENT, PLAIN, QUIET, Lettering
from app.exhibit.hints import hint_panel

FONT = Path(ImageFont.truetype("DejaVuSans.ttf").path)
ARABIC, LATIN = "المنحنى نفسه الذي وصفه العالم", "Sir Francis Galton"


def middle(image, colour):
    return np.nonzero((np.asarray(image)[..., :3] == colour).all(axis=2))[1].mean()


@pytest.mark.parametrize(("own", "foreign", "direction"), [(ARABIC, LATIN, "rtl"), (LATIN, ARABIC, "ltr")])
def test_a_wrapped_line_that_starts_in_the_other_script(own, foreign, direction):
    lettering, face = Lettering(25, FONT), ImageFont.truetype(FONT, 19)
    lines = lettering.wrap(f"{own} {foreign} " * 6 + f"{own}.", 400)
    plain = [line.lstrip("\u200e\u200f") for line in lines]
    assert any(line.split()[0] in foreign and line.split()[-1] not in foreign for line in plain)
    for line, text in zip(lines, plain, strict=True):
        drawn = lettering.panel([[(line, PLAIN)]])
        expected = Image.new("RGBA", drawn.size, drawn.getpixel((0, 0)))
        mask = Image.new("L", (lettering.width(text), 25))
        ImageDraw.Draw(mask).text((0, 12.5), text, 255, face, anchor="lm", direction=direction)
        expected.paste((*PLAIN, 255), (16, 8), mask)
        np.testing.assert_array_equal(drawn, expected)


@pytest.mark.parametrize(("text", "from_right"), [(ARABIC, True), (LATIN, False)])
def test_an_invitation_follows_its_title_and_a_hint_its_name(text, from_right):
    band = arrange((640, 360), (1280, 720), Label(text, "", FONT, "Touch")).band.image
    assert (middle(band, ACCENT) > middle(band, QUIET)) == from_right
    hints = hint_panel((("MIDI 1", text),), (1280, 720), 0, FONT).image
    assert (middle(hints, ACCENT) > middle(hints, PLAIN)) == from_right
