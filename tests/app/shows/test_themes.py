"""The built-in themes can be read by everyone, and a museum's own is checked."""

import numpy as np
import pytest
from PIL import Image

from app.checks.files import check_file
from app.drawing.theme import THEMES, spread
from app.errors import UserError
from app.shows.show import load_show
from app.shows.themes import faint_words
from tests.rig.program import pegpond

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def luminance(colours, vision="usual"):
    levels = np.asarray(colours) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    return (linear @ np.transpose(VISIONS[vision])).clip(0, 1) @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_colour_of_words_meets_wcag_aa_on_both_backings(theme):
    fronts = luminance([theme.text, theme.quiet, theme.accent, theme.second])[:, None] + 0.05
    backs = luminance([theme.panel, theme.background]) + 0.05
    assert np.maximum(fronts / backs, backs / fronts).min() >= 4.5
    assert not faint_words(theme)


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("ramp", ["ramp", "waves"])
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_ramps_change_steadily_in_lightness_for_every_kind_of_vision(theme, ramp, vision):
    steps = np.diff(116 * np.cbrt(luminance(spread(getattr(theme, ramp), 9), vision)))
    assert (np.abs(steps) > 3).all() and len(set(np.sign(steps))) == 1


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('accent = "#12"', "theme.accent: '#12' is not a colour"),
        ('acent = "red"', "Did you mean accent"),
        ('base = "blue"', "'dark' or 'light'"),
        ("text_size = 20", "from 0.5 to 3"),
        ('logo = "gone.png"', "theme.logo.*gone.png"),
        ('logo = "show.toml"', "the logo is not an image"),
        ('font = "show.toml"', "theme.font.*not a TrueType"),
    ],
)
def test_a_mistake_is_named_and_an_exhibit_plays_on(tmp_path, keys, cause):
    (tmp_path / "show.toml").write_text(f'presets = ["galton"]\n[theme]\n{keys}')
    with pytest.raises(UserError, match=cause):
        load_show(tmp_path / "show.toml")
    assert load_show(tmp_path / "show.toml", forgiving=True).faults


def test_check_points_out_faint_words(tmp_path):
    (tmp_path / "show.toml").write_text('presets = ["galton"]\n[theme]\npanel = "white"')
    assert "theme.text on theme.panel has a contrast of 1.1" in pegpond("check", tmp_path / "show.toml").stderr


def test_a_stored_preset_keeps_its_theme_and_words_and_plays_without_its_logo(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "logo.png")
    (tmp_path / "show.toml").write_text(
        'presets = ["galton"]\n[words]\nBalls = "Billes"\n[theme]\nbase = "light"\naccent = "navy"\nlogo = "logo.png"'
    )
    (preset,) = load_show(tmp_path / "show.toml").presets
    again = preset.stored().resolve("test")
    assert (again.theme, again.words) == (preset.theme, {"Balls": "Billes"})
    (tmp_path / "logo.png").unlink()
    without = preset.stored().resolve("test").theme
    assert (without.logo, without.accent) == (None, (0, 0, 128))


@pytest.mark.parametrize(("ink", "faint"), [((20, 30, 60, 255), True), ((255, 255, 255, 255), False)])
def test_a_logo_that_cannot_be_seen_is_pointed_out(tmp_path, caplog, ink, faint):
    logo = Image.new("RGBA", (200, 80))
    logo.paste(ink, (20, 20, 180, 40))
    logo.save(tmp_path / "logo.png")
    (tmp_path / "show.toml").write_text('presets = ["galton"]\ntheme.logo = "logo.png"')
    check_file(tmp_path / "show.toml")
    assert ("theme.logo can hardly be seen" in caplog.text) == faint
