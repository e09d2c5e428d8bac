"""A name that no file can have gets a message, wherever it is given."""

import json
from pathlib import Path

import pytest

from app.errors import UserError
from tests.rig.commands import command, share_gpu

FILES = {
    "p.toml": ["extends = NAME", 'scene = "treasure-dive"\nparams.levels = NAME', 'scene = "pond"\nparams.mask = NAME'],
    "s.toml": ["presets = [NAME]", 'presets = ["pong"]\nfont = NAME', 'presets = ["pong"]\nlanguages = [NAME]'],
    "settings.toml": ["devices.profiles = [NAME]"],
    "e.jsonl": [
        '{"preset": NAME}',
        '{"preset": "a", "scene": "pond", "pegpond": "1", "params": {"mask": NAME}}',
        '{"preset": "treasure-dive"}\n{"step": 0, "control": "set.sprites", "value": NAME}',
    ],
}


@pytest.mark.parametrize(
    "name", ["a" * 300, "a" * 300 + "/cy.po", "a\0/cy.po", "~nobody-at-all/cy.po", "loop/cy.po"], ids=range(5)
)
@pytest.mark.parametrize(("file", "text"), [(file, text) for file, texts in FILES.items() for text in texts])
def test_in_a_file(gpu, tmp_path, monkeypatch, file, text, name):
    monkeypatch.chdir(tmp_path)
    share_gpu(gpu, monkeypatch)
    Path("loop").symlink_to("loop")
    Path(file).write_text(text.replace("NAME", json.dumps(name)))
    with pytest.raises(UserError):
        command(f"render --input {file} --steps 1" if file == "e.jsonl" else f"check {file}")


@pytest.mark.parametrize(
    "line",
    ["check NAME", "presets NAME", "words cy --show NAME", "render NAME --steps 1"]
    + [f"render pong --steps 1 --{option} NAME" for option in ("input", "load", "show", "settings", "png", "csv")],
)
@pytest.mark.parametrize("name", ["a" * 300, "loop"], ids=range(2))
def test_on_the_command_line(gpu, tmp_path, monkeypatch, line, name):
    monkeypatch.chdir(tmp_path)
    share_gpu(gpu, monkeypatch)
    Path("loop").symlink_to("loop")
    with pytest.raises(UserError):
        command(line.replace("NAME", name))
