"""What a slider shows in centimetres can be written so."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.config.params import assignments
from app.drawing.translator import Translator
from app.errors import UserError
from app.scenes.pond.params import PondParams
from app.scenes.pond.units import UNITS
from app.shows.presets import load_preset


@pytest.mark.parametrize("name", UNITS)
@pytest.mark.parametrize("values", [{}, {"scale": 2, "substeps": 3}])
def test_a_sliders_figure_can_be_typed(play, name, values):
    session = play("ripple-lab", width=100, height=100, **values)
    value = 0.5 if name == "speed" else 25
    session.apply(f"set.{name}", value)
    figure = session.scene.view.figure_of(name, Translator())
    for line in (f"{name}={figure}", f"{name} {figure.replace(' ', '').replace('.', ',')}"):
        session.apply(f"set.{name}", value * 0.8)
        session.apply("command", line)
        assert getattr(session.scene.params, name) == value


def test_a_file_and_set_take_them(tmp_path):
    (tmp_path / "mine.toml").write_text(
        """extends = "ripple-two-sources"
        params = { gap = "3cm", scale = 0.2, sources = [{ at = [0.5, 0.5], wavelength = "5 cm" }, { at = [0, 0] }] }
        visitors = { wavelength = ["2cm", 30] }
        instrument.bindings = [{ control = "knob1", turn = "wavelength", range = ["4cm", "6cm"] }]"""
    )
    preset = load_preset(str(tmp_path / "mine.toml")).with_values(assignments(["wavelength=2.5cm"]), "--set")
    params = preset.params
    assert (params.gap, params.wavelength, [source.wavelength for source in params.sources]) == (15, 12.5, [25, None])
    assert (preset.visitors["wavelength"], preset.instrument.bindings[0].range) == ((10, 30), (20, 30))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"wavelength": 2.5}, 'write "2.5cm"'),
        ({"speed": 4.2}, 'write "4.2cm/s"'),
        ({"wavelength": "0.2cm"}, "wavelength: '0.2cm' is not from 0.6cm to 40cm"),
        ({"speed": "4cm"}, "from 0.24cm/s to 8.4cm/s"),
        ({"gap": "2cm", "scale": 0}, "scale: 0 is not"),
        ({"rain": "2cm"}, "rain: '2cm' is not a number"),
    ],
)
def test_a_mistake_says_what_to_write(values, cause):
    with pytest.raises(UserError, match=cause):
        PondParams.parse(values, "test")


@given(st.text("0123456789.,-+e cm/s", max_size=8), st.sampled_from(["cm", "cm/s"]), st.sampled_from([*UNITS]))
def test_any_text_is_a_number_or_is_refused(text, unit, name):
    try:
        assert isinstance(getattr(PondParams.parse({name: text + unit}, "test"), name), float)
    except UserError as error:
        assert name in str(error)
