"""A newcomer's likely slips are told how to be mended."""

import re

import pytest

from app.checks.files import check_file
from app.errors import UserError
from app.shows.presets import load_preset, unused_values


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
