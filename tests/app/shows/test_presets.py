import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.config.params import assignments
from app.errors import UserError
from app.shows.param_docs import template
from app.shows.presets import built_in_names, load_preset

CLEAN = 'extends = "galton-rp2040"\ntitle = "Brettspiel für Kinder"\n\n[params]\ngravity = 0.5\nballs = 1_000\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return load_preset(str(tmp_path / "mine.toml"))

    return load


def test_a_preset_lays_its_values_over_the_one_it_extends(load):
    preset = load(CLEAN)
    assert (preset.name, preset.title) == ("mine", "Brettspiel für Kinder")
    assert preset.params.values() == load_preset("galton-rp2040").params.values() | {"gravity": 0.5, "balls": 1000}


def test_extends_takes_a_path_from_the_file(load, tmp_path):
    (tmp_path / "base.toml").write_text(CLEAN, encoding="utf-8")
    assert load('extends = "base.toml"\nparams.rows = 3').params.gravity == 0.5


def test_defaults_follow_the_rule_unless_they_are_given(load):
    assert load_preset("galton").with_values({"rule": "rp2040"}, "").params.gravity == 0.75
    assert load(CLEAN).with_values({"rule": "rp2350"}, "").params.gravity == 0.5


@pytest.mark.parametrize(
    "text", ["\ufeff" + CLEAN, CLEAN.replace("\n", "\r\n"), CLEAN.rstrip(), CLEAN.replace("0.5", '"0.5"')]
)
def test_a_file_as_people_save_it(load, text):
    assert load(text) == load(CLEAN)


@pytest.mark.parametrize("encoding", ["cp850", "cp1252"])
def test_another_encoding_is_named(load, encoding):
    with pytest.raises(UserError, match=r"mine\.toml: this is not UTF-8"):
        load(CLEAN, encoding)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.5", "0,5", "line 5, column 12): gravity = 0,5\nWrite a number with a decimal point"),
        (" 0.5", "\u00a00.5", "no-break space"),
        ("0.5", "5", "params.gravity: 5 is not a number from 0.05 to 2"),
        ("0.5", "nan", "params.gravity: nan is not"),
        ("0.5", "true", "params.gravity: True is not"),
        ("1_000", "1.5", "params.balls: 1.5 is not a whole number from 1 to"),
        ("gravity", "gravty", "unknown key 'gravty'. Did you mean gravity?"),
        ("gravity = 0.5", 'rule = "pico"', "params.rule: should be 'rp2040', 'rp2350' or 'ideal', not 'pico'"),
        ("[params]\n", "", "unknown key 'gravity'"),
        ("galton-rp2040", "galton-2040", "Did you mean galton-rp2040?"),
        ("galton-rp2040", "mine.toml", "goes round in a circle"),
        ("title", 'scene = "galton"\ntitle', "give either scene"),
        ("extends =", "presets =", "this is a show, not a preset"),
        ("extends", "scene", "unknown scene 'galton-rp2040'"),
        ("title", "version = 2\ntitle", "version 2 is from a newer Pegpond"),
        ("title", "visitors.gravity = [0, 9]\ntitle", "visitors.gravity: give [lowest, highest] within 0.05 to 2"),
        ('"Brettspiel für Kinder"', "\u201cBrett\u201d", "Use straight quotes"),
        pytest.param("\n\n", "\n#" + "x" * 2**22 + "\n", "past the limit of 4 MiB", id="huge"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(load, old, new, message):
    with pytest.raises(UserError, match=rf"(?s)mine\.toml: .*{re.escape(message)}"):
        load(CLEAN.replace(old, new))


@pytest.mark.parametrize("name", built_in_names())
def test_a_template_loads_as_printed_and_with_every_line_uncommented(load, name):
    text = template(name)
    for version in (text, re.sub(r"(?m)^# (?=\w+ = )", "", text)):
        assert load(version).params.values() == load_preset(name).params.values()


@given(st.sampled_from(["balls", "gravity", "rule", "trace", "view"]) | st.text(), st.text() | st.floats().map(str))
def test_any_assignment_gives_a_value_or_a_message(name, text):
    try:
        params = load_preset("galton").with_values(assignments([f"{name}={text}"]), "--set").params
    except UserError as error:
        assert str(error).startswith("--set")
    else:
        assert 0.05 <= params.gravity <= 2
