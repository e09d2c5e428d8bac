"""A newcomer's likely slips are told how to be mended."""

import re

import pytest

from app.checks.files import check_file
from app.errors import UserError
from app.shows.presets import load_preset, unused_values
from hw_bridge import FIRMWARE


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", 'A show has presets = ["PRESET"'),
        ('extends = "galtn"', "Did you mean galton? To list them, run: pegpond presets."),
        ('extends = "galton"\ngravity = 1', "parameters go under [params]"),
        ('extends = "pond"\n[params]\nprobes = [0.5, 0.5]', "square brackets, not 0.5. A list of lists"),
        ('presets = ["pond"]\n[hours]\ndaily = "closed"\nvolume = 0.5', "to the top of the file"),
    ],
)
def test_a_slip_is_told_its_cure(tmp_path, text, advice):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(UserError, match=re.escape(advice)):
        check_file(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("base", "name", "more", "said"),
    [("galton", "p", "", "p has no effect"), ("pond", "fish", "[visitors]\nrain = true", "fish cannot change")],
)
def test_a_binding_that_cannot_act_is_pointed_out(tmp_path, base, name, more, said):
    path = tmp_path / "mine.toml"
    path.write_text(f'extends = "{base}"\n[instrument]\nbindings = [{{ control = "knob1", turn = "{name}" }}]\n{more}')
    (line,) = unused_values([load_preset(str(path))])
    assert f"mine.toml: instrument.bindings[1]: {said}" in line


@pytest.mark.parametrize("act", ['turn = "gain", range = [1, 2]', "morph = [{ gain = 1.25 }, { gain = 2 }]"])
def test_the_advice_on_a_locked_binding_works_and_locks_nothing_else(tmp_path, act):
    path = tmp_path / "mine.toml"
    text = f'extends = "ripple-band-stop"\ninstrument.bindings = [{{ control = "fader1", {act} }}]\n'
    path.write_text(text)
    before = load_preset(str(path))
    (line,) = unused_values([before])
    new, old = re.search(r"Add (.*) there, beside (.*)\.$", line).groups()
    path.write_text(f"{text}visitors = {{ {new}, {old} }}")
    after = load_preset(str(path))
    assert (unused_values([after]), after.visitors) == ([], before.visitors | {"gain": True})


@pytest.mark.parametrize(
    ("slip", "advice", "mended"),
    [
        ("POTS = (26)", "POTS: give up to two", "POTS = [26]"),
        ("ENCODER = None", "ENCODER: give two", "ENCODER = (3, 2)"),
        ('BUTTONS = {"nxt": 14}', "Did you mean next?", 'BUTTONS = {"next": 14}'),
        ("LED = \u201cLED\u201d", "(pins.py, line", "LED = 25"),
    ],
)
def test_a_slip_in_a_pins_file_is_found_before_it_reaches_the_board(tmp_path, slip, advice, mended):
    path = tmp_path / "pins.py"
    path.write_text((FIRMWARE / "pins.py").read_text() + slip, encoding="utf-8")
    with pytest.raises(UserError, match=re.escape(advice)):
        check_file(path)
    path.write_text((FIRMWARE / "pins.py").read_text() + mended)
    assert check_file(path) == "pins file"
