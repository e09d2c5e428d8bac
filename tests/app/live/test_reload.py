"""Edits to a show and its files, while it runs and while it does not."""

import shutil
import subprocess
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

import pytest
from PIL import Image

from app.live.loaded_show import load_for_run, load_or_last_good
from app.live.options import Options
from app.live.reload import Reloader
from app.session.session import Session
from app.shows.presets import load_preset
from app.ui.caption_bar import Caption, caption_bar_for
from tests.rig.program import ROOT
from tests.rig.waiting import eventually

DIVE = ROOT / "app" / "scenes" / "dive"
OPTIONS = Options(show=Path("show.toml"))
QUIET = 'volume = 0.2\nhours = { daily = "10:00-17:00" }\n'


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def watch():
    with ExitStack() as stack:

        def start(text):
            Path("show.toml").write_text(text)
            reloader = stack.enter_context(closing(Reloader(OPTIONS, load_for_run(OPTIONS, forgiving=True))))

            def until(check):
                eventually(lambda: reloader.offer(lambda _: None, lambda _: None) or check(), lambda: reloader.problems)
                return reloader.loaded_show

            return reloader, until

        yield start


def copy_font(name):
    found = subprocess.run(["fc-match", "-f", "%{file}", name], capture_output=True, text=True).stdout
    shutil.copy(found, "f.ttf")


def paint(path, version):
    Image.linear_gradient("L").rotate(90 * version).resize((16, 16)).save(path)


def level(path, version):
    shutil.copy(sorted((DIVE / "levels").iterdir())[version], path)


def set_params(path, version):
    path.write_bytes((DIVE / "ascent.xm").read_bytes() + bytes(version))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("preset", "param", "file", "write"),
    [
        ("pond", 'mask = "deep/er/g.png"', "deep/er/g.png", paint),
        ("treasure-dive", 'levels = "own"', "own/1.txt", level),
        ("treasure-dive", 'music = "own/tune.xm"', "own/tune.xm", set_params),
    ],
)
def test_a_file_is_taken_up_when_it_appears_changes_or_is_mended(watch, preset, param, file, write):
    reloader, until = watch(f'presets = ["snake", {{ preset = "{preset}", params = {{ {param} }} }}]')
    assert "No such file" in reloader.problems[0]
    path = Path(file)
    path.parent.mkdir(parents=True)
    write(path, 0)
    first = until(lambda: not reloader.problems)
    write(path, 1)
    second = until(lambda: reloader.loaded_show.show.presets[1] != first.show.presets[1])
    assert second.show.presets[0] == first.show.presets[0]
    path.rename("away")
    assert until(lambda: reloader.problems) == second
    Path("away").rename(path)
    assert until(lambda: not reloader.problems) == second


def test_a_new_font_is_drawn_and_a_broken_one_is_not(watch):
    def band(loaded_show, width=640):
        return caption_bar_for(Caption("", "Words"), (width, 2 * width), loaded_show.show.theme)

    copy_font("DejaVu Sans")
    reloader, until = watch('font = "f.ttf"\npresets = ["snake"]')
    first = reloader.loaded_show
    before = band(first)
    copy_font("DejaVu Serif")
    assert band(until(lambda: reloader.loaded_show != first)) != before
    Path("f.ttf").write_text("broken")
    assert band(until(lambda: reloader.problems), 1000).width == 1000
    assert "show.toml: font:" in reloader.problems[0]


def test_a_backup_that_touches_the_files_changes_no_preset():
    copy_font("DejaVu Sans")
    paint("g.png", 0)
    Path("show.toml").write_text('font = "f.ttf"\npresets = [{ preset = "pond", params = { mask = "g.png" } }]')
    before = load_for_run(OPTIONS)
    for name in ("f.ttf", "g.png"):
        shutil.copy(name, "backup")
        Path("backup").replace(name)
    assert load_for_run(OPTIONS) == before


@pytest.mark.sweep
def test_a_repainted_mask_starts_its_scene_afresh(run, tmp_path):
    paint("g.png", 0)
    Path("p.toml").write_text('extends = "pond"\nparams = { mask = "g.png", width = 120, height = 60 }')
    app = run(tmp_path / "p.toml", "--size", "320x240")
    paint("g.png", 1)
    assert app.until(lambda status: status["switches"] == 1)["problems"] == []


def test_attract_mode_outlasts_a_deleted_mask(gpu):
    paint("g.png", 2)  # with its land away from the source
    preset = load_preset("ripple-lens").with_values({"mask": "g.png", "width": 200, "height": 120}, "test")
    session = Session(gpu, preset, live=True)
    session.apply("attract", 1)
    before = session.scene.params
    Path("g.png").unlink()
    session.advance(500, shown=False)
    assert (session.step, session.scene.params) == (500, before)
    assert session.scene.save().arrays["height"].any()


def is_quiet(loaded_show):
    hours = loaded_show.show.hours
    return loaded_show.show.volume == 0.2 and [hours.open_at(datetime(2027, 1, 4, at)) for at in (3, 12)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("file", "text", "plays"),
    [
        ("show.toml", None, True),
        ("show.toml", "", True),
        ("show.toml", "volume = 0,2", True),
        ("show.toml", 'presets = ["snake", "galtn"]', True),
        ("mine", None, True),
        ("base.toml", None, True),
        ("base.toml", "\0\0\0", True),
        ("f.ttf", None, True),
        ("g.png", None, False),
    ],
)
def test_hours_and_volume_outlast_whatever_breaks_while_it_is_off(file, text, plays):
    copy_font("DejaVu Sans")
    paint("g.png", 0)
    Path("base.toml").write_text('extends = "pond"\nparams.mask = "g.png"')
    Path("mine").write_text('extends = "base.toml"')
    Path("show.toml").write_text(f'{QUIET}font = "f.ttf"\npresets = ["mine"]')
    texts = load_for_run(OPTIONS).sources.texts
    Path(file).unlink()
    if text is not None:
        Path(file).write_text(text)
    loaded_show = load_or_last_good(OPTIONS, texts)
    assert is_quiet(loaded_show) and loaded_show.problems
    assert (loaded_show.show.presets[0].name == "mine") == plays


def test_a_good_edit_while_it_is_off_is_taken_up():
    Path("show.toml").write_text('presets = ["snake"]')
    texts = load_for_run(OPTIONS).sources.texts
    Path("show.toml").write_text(f'{QUIET}presets = ["snake"]')
    assert is_quiet(load_or_last_good(OPTIONS, texts))


def test_a_show_that_has_never_played_keeps_what_can_be_read_of_its_hours_and_volume():
    Path("show.toml").write_text(f'{QUIET}dwel = 3\npresets = ["snake"]')
    loaded_show = load_or_last_good(OPTIONS, {})
    assert is_quiet(loaded_show) and "dwel" in loaded_show.problems[0]
