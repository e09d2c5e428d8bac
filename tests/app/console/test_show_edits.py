"""What publishing does to a show's text and file."""

import io
import tomllib
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from starlette.exceptions import HTTPException

from app.console.exhibit_link import Run
from app.console.show_edits import ShowEdits, edited
from app.console.show_file import ShowFile, revision_of
from app.console.show_text import comments_in
from app.errors import UserError
from app.live.loaded_show import load_for_run
from app.live.options import Options
from app.shows.builtin import SHOWS
from app.shows.hours import parse_hours
from app.staff.console_options import ConsoleOptions

TABLES = '''# Gallery 2

idle = 90  # long enough to read

# The favourite
[[presets]]
preset = "galton"
caption = """Two lines
[[presets]] # and no comment"""
[presets.params]
balls = 200  # no more

[hours]
"mon, dec-25" = "closed"  # cleaning
tue-sun = ["10:00-13:00", "14:00-17:00"]

# For children
[[presets]]
preset = 'snake'
title = { en = "Snake", es = "Serpiente" }  # agreed

[[presets]]
preset = "pong"
# The end'''
LIST = """presets = [
  # The favourite
  "galton",
  { preset = "snake", params = { a = [1, 2] } },  # For children
  "pong"
]
volume = 0.5 # quiet
[theme]
name = "Hall #2"
"""
DOTTED = 'theme.name = "Hall"\nhours = { daily = "9am-5pm" }\npresets = ["galton", "snake", "pong"] # three\n'
each_form = pytest.mark.parametrize("text", [TABLES, LIST, DOTTED], ids=["tables", "list", "dotted"])


def edit(text, entries=(0, 1, 2), **edits):
    entries = [each if isinstance(each, dict) else {"source": each} for each in entries]
    return edited(text, ShowEdits.parse({"revision": "", "entries": entries, **edits}, "test"), "en", lambda *_: "Own")


def entries_of(text):
    return [{"preset": each} if isinstance(each, str) else each for each in tomllib.loads(text)["presets"]]


@pytest.mark.parametrize(
    "text", [TABLES, LIST, DOTTED, *(path.read_text("utf-8") for path in SHOWS.glob("*.toml"))], ids=len
)
def test_no_edits_change_nothing_and_a_reversal_keeps_every_entry(text):
    places = range(len(entries_of(text)))
    assert tomllib.loads(edit(text, places)) == tomllib.loads(text)
    assert text == TABLES or edit(text, places) == text
    assert entries_of(edit(text, places[::-1])) == entries_of(text)[::-1]


@each_form
@given(order=st.permutations([0, 1, 2, "etch"]), words=st.text(st.characters(codec="utf-8")))
def test_any_order_and_any_words_keep_all_else(text, order, words):
    new = edit(text, [{"source": each, "caption": {"en": words}} for each in order], theme={"name": f"{words}!"})
    before = entries_of(text)
    expected = [({"preset": each} if each == "etch" else before[each]) | {"caption": words} for each in order]
    theme = tomllib.loads(text).get("theme", {}) | {"name": f"{words}!"}
    assert tomllib.loads(new) == tomllib.loads(text) | {"presets": expected, "theme": theme}
    assert sorted(comments_in(new)) == sorted(comments_in(text))


@pytest.mark.parametrize("text", [TABLES, LIST], ids=["tables", "list"])
def test_a_comment_moves_with_its_entry(text):
    new = edit(text, [1, 2, 0])
    assert (
        new.index("# For children")
        < new.index("snake")
        < new.index("pong")
        < new.index("# The favourite")
        < new.index("galton")
    )


def test_words_in_another_language_join_those_that_there_are():
    entries = [{"source": 0, "title": {"fr": "Planche"}}, {"source": 1, "title": {"es": "Culebra"}, "enabled": False}]
    new = edit(TABLES, entries, languages=["en", "fr"], invitation={"fr": "Jouez"})
    galton, snake = entries_of(new)
    assert galton["title"] == {"en": "Own", "fr": "Planche"}
    assert snake == {"preset": "snake", "title": {"en": "Snake", "es": "Culebra"}, "enabled": False}
    assert tomllib.loads(new)["invitation"] == {"en": "Touch any control to play", "fr": "Jouez"}
    assert tomllib.loads(new)["languages"] == ["en", "fr"]


@each_form
def test_hours_are_written_in_ranges_and_their_comments_stay(text):
    new = edit(text, week=["closed", *["10:00-17:00"] * 5, "12:00-24:00"], dates=[["jan-1", "closed"]])
    assert tomllib.loads(new)["hours"] == {
        "mon": "closed",
        "tue-sat": "10:00-17:00",
        "sun": "12:00-24:00",
        "jan-1": "closed",
    }
    assert sorted(comments_in(new)) == sorted(comments_in(text))
    assert tomllib.loads(edit(new, week="always"))["hours"] == {"jan-1": "closed"}


def test_sleep_ends_at_the_next_real_opening():
    hours = parse_hours({"tue-sun": "10:00-13:00, 13:00-17:00"}, "test")
    assert hours.next_opening(datetime(2027, 1, 3, 11)) == datetime(2027, 1, 5, 10)  # a Sunday, and the Tuesday
    assert parse_hours({}, "test").next_opening(datetime(2027, 1, 3)) is None


@pytest.mark.parametrize(
    "edits",
    [
        {"entries": ["../other.toml"]},
        {"entries": [3]},
        {"entries": [-1]},
        {"languages": ["../cy.po"]},
        {"logo": "../a.png"},
        {"theme": {"font": "a.ttf"}},
    ],
    ids=str,
)
def test_no_edit_names_a_file(edits):
    with pytest.raises(UserError):
        edit(TABLES, **edits)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "show.toml").write_bytes(TABLES.replace("\n", "\r\n").encode("utf-8-sig"))
    return ShowFile(Run(tmp_path / "show.toml", None, None, True))


def test_publishing_is_undone_byte_for_byte_unless_someone_else_has_edited(file):
    written = file.path.read_bytes()
    for text in (LIST, DOTTED):
        file.publish(revision_of(file.read()), text)
    assert file.path.read_bytes() == DOTTED.replace("\n", "\r\n").encode("utf-8-sig")
    file.undo(revision_of(DOTTED))
    file.undo(revision_of(LIST))
    assert file.path.read_bytes() == written
    file.publish(revision_of(TABLES), LIST)
    file.path.write_text(DOTTED)
    for attempt in (lambda: file.publish(revision_of(LIST), TABLES), lambda: file.undo(revision_of(DOTTED))):
        with pytest.raises(HTTPException, match="409"):
            attempt()
    assert file.read() == DOTTED


def test_a_built_in_show_is_copied_and_only_a_run_with_a_console_plays_the_copy():
    file, options = ShowFile(Run(None, None, None, True)), Options(console=ConsoleOptions.checked("8080", None, None))
    assert file.path in load_for_run(options).sources.stamps
    file.publish(revision_of(file.read()), 'presets = ["snake"]\n')
    assert [preset.name for preset in load_for_run(options).show.presets] == ["snake"]
    assert len(load_for_run(Options()).show.presets) > 1


def picture(size, colour, kind="PNG", mode="RGB"):
    Image.new(mode, size, colour).save(data := io.BytesIO(), kind)
    return data.getvalue()


def test_an_upload_is_a_bounded_picture_and_few_are_kept(file):
    for data in (b"<svg/>", picture((9, 9), 0, "TIFF"), picture((99, 99), 0)[:60], picture((6000, 6000), 0, mode="1")):
        with pytest.raises(UserError, match="That"):
            file.add_logo(data)
    published = file.add_logo(picture((2048, 64), "red", "JPEG") + b"trailing bytes")
    file.publish(revision_of(TABLES), edit(TABLES, logo=published))
    for grey in range(9):
        file.add_logo(picture((9, 9), (grey,) * 3))
    assert len(list(file.path.parent.glob("logo-*.png"))) == 5
    assert Image.open(file.path.with_name(published)).size == (1024, 32)
    assert b"trailing" not in file.path.with_name(published).read_bytes()
