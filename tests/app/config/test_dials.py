import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.config.knob_ranges import NumericRange
from app.drawing.translator import Translator
from app.shows.presets import built_in_names, load_preset

PARAMS = list({preset.scene: preset.params for preset in map(load_preset, built_in_names())}.values())


@pytest.mark.parametrize("params", PARAMS, ids=lambda params: type(params).__name__)
@given(st.floats(0, 1), st.integers(-500, 500))
def test_a_dial_stays_in_range_and_knows_where_it_stands(params, position, clicks):
    for dial in params.dials().values():
        value = dial.value_at(position)
        assert dial.value_at(dial.position_of(value)) == value
        assert Translator().setting(dial, value) or not dial.figure
        turned = dial.clicked(value, clicks)
        assert dial.ends[0] <= turned <= dial.ends[1] if isinstance(dial, NumericRange) else turned in dial.choices


def test_a_sweep_takes_in_the_presets_value_and_limits_narrow_it():
    dial = load_preset("galton").with_values({"balls": 300_000}, "").params.dials()["balls"]
    assert dial.value_at(1) == 300_000
    limited = dial.limited(10, 50)
    assert (limited.value_at(0), limited.value_at(1), limited.clicked(40, 9)) == (10, 50, 50)


@pytest.mark.parametrize("params", PARAMS, ids=lambda params: type(params).__name__)
def test_an_encoder_stops_where_the_knob_does(params):
    for dial in params.dials().values():
        if isinstance(dial, NumericRange):
            middle = dial.value_at(0.5)
            assert (dial.clicked(middle, -(10**6)), dial.clicked(middle, 10**6)) == (dial.value_at(0), dial.value_at(1))


def test_a_value_typed_beyond_the_knob_comes_back_a_click_at_a_time():
    dial = load_preset("galton").params.dials()["balls"]
    assert (dial.clicked(50_000, 1), dial.clicked(50_000, -1)) == (50_000, 49_900)
