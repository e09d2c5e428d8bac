"""A show's file, as people write and save it."""

import subprocess
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.drawing.theme import THEMES
from app.errors import UserError
from app.shows.hours import parse_hours
from app.shows.show import load_show
from app.ui.caption_bar import Caption, caption_bar_for
from tests.rig.program import ROOT, pegpond, refusal

SHOW = """idle = 30
dwell = 20
volume = 0.5
[hours]
tue-sun = "10:00-17:00"
[[presets]]
preset = "galton"
title = "Planche de Galton"
caption = "Où tombent les billes ? Πού πέφτουν; Куда падают?"
dwell = 90
visitors = { gravity = [0.2, 0.6] }
[[presets]]
preset = "galton-ideal"
"""


@pytest.fixture
def load(tmp_path):
    def written(text, encoding="utf-8", **how):
        (tmp_path / "show.toml").write_bytes(text.encode(encoding))
        return load_show(tmp_path / "show.toml", **how)

    return written


def captioned(caption, keys=""):
    return f'{keys}\n[[presets]]\npreset = "galton"\ncaption = "{caption}"'


def test_the_default_show_has_words_for_every_kind_of_scene():
    presets = load_show().presets
    assert presets[0].name == "beads"
    assert {preset.scene for preset in presets} >= {"galton", "pond", "boids", "arcade", "treasure-dive"}
    assert all(preset.title and preset.caption for preset in presets)


def test_the_manuals_example_loads(load):
    example = (ROOT / "docs" / "shows.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    assert load(example).controls["next"] == "Flèche"


def test_a_byte_order_mark_and_crlf_change_nothing(load):
    show = load(SHOW)
    assert [entry.dwell for entry in show.entries] == [90, 20]
    assert (show.idle, show.volume, show.presets[0].visitors) == (30, 0.5, {"gravity": (0.2, 0.6)})
    assert load(SHOW.replace("\n", "\r\n"), "utf-8-sig") == show
    assert load(SHOW.replace("\n", "\r\n"), "utf-16") == show


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.5", "0,5", "decimal point"),
        ("0.5", "50", "volume: 50 is not a number from 0 to 1"),
        ("dwell = 90", "dwel = 90", r"presets\[1\]: unknown key 'dwel'. Did you mean dwell"),
        ("[0.2, 0.6]", "[0.2, 6]", r"visitors.gravity: give \[lowest, highest\]"),
        ("10:00-17:00", "10-5", "hours.tue-sun: '10-5' is not"),
        ("tue-sun", "weekdays", "hours.weekdays: the key is daily"),
        ('"galton-ideal"', '"galton-idael"', "Did you mean galton-ideal"),
        ("[hours]", '[controls]\nknob3 = "x"\n[hours]', "knob1"),
        ("dwell = 90", "volume = 1", "unknown key 'volume'.* to the top of the file"),
        ("[hours]", 'logo = "x.png"\n[hours]', r"unknown key 'logo'.* under \[theme\]"),
        ("[[presets]]", "[presets]", r"two pairs of brackets"),
        ("tue-sun", "25-12-2027", r"or a date \(2027-12-25\).$"),
        ("[hours]", 'font = "none.ttf"\n[hours]', "none.ttf: No such file"),
        ("[hours]", 'font = "show.toml"\n[hours]', "not a TrueType"),
    ],
)
def test_a_mistake_is_named(load, old, new, cause):
    with pytest.raises(UserError, match=cause):
        load(SHOW.replace(old, new))


@pytest.mark.parametrize("encoding", ["cp850", "cp1252"])
def test_another_encoding_is_named(load, encoding):
    with pytest.raises(UserError, match="not UTF-8"):
        load(captioned("Où"), encoding)


def test_letters_that_the_font_lacks_ask_for_a_font(load, tmp_path):
    with pytest.raises(UserError, match=r"presets\[1\].caption: the built-in font cannot draw 球.*font = "):
        load(captioned("球"))
    assert "font = " in refusal("check", tmp_path / "show.toml")
    forgiven = load(captioned("球"), forgiving=True)
    assert (forgiven.presets[0].caption, list(forgiven.faults)) == ("", ["galton"])

    font = subprocess.run(["fc-match", "-f", "%{file}", "DejaVu Sans"], capture_output=True, text=True).stdout
    for drawn in ("כדורים", "┼ ⅓ ♞"):  # by the built-in font, and by the pixel font
        assert load(captioned(drawn)).presets[0].caption == drawn
    show = load(captioned("כדורים", f'font = "{font}"'))
    assert "valid show" in pegpond("check", tmp_path / "show.toml").stdout
    band = caption_bar_for(Caption("", show.presets[0].caption), (1280, 720), show.theme)
    assert (np.asarray(band)[..., 0] > 128).sum() > 50
    with pytest.raises(UserError, match=r"DejaVuSans\.ttf cannot draw 球"):
        load(captioned("球", f'font = "{font}"'))


def test_an_accent_saved_apart_from_its_letter_looks_the_same():
    one, other = (
        caption_bar_for(Caption("", text), (640, 520), THEMES["dark"]) for text in ("caf\u00e9", "cafe\u0301")
    )
    assert one == other


@pytest.mark.parametrize(
    ("moment", "is_open"),
    [
        ("2027-01-04 12:00", False),
        ("2027-01-05 09:29", False),
        ("2027-01-05 09:30", True),
        ("2027-01-05 17:00", False),
        ("2027-01-06 12:00", False),
        ("2027-01-08 13:30", False),
        ("2027-01-08 23:00", True),
        ("2027-01-09 01:59", True),
        ("2027-01-09 02:00", False),
    ],
)
def test_opening_hours(moment, is_open):
    table = {"Friday": ["10:00-13:00", "20:00-02:00"], "daily": "9.30 \u2013 17.00", "mon": "Closed"}
    assert parse_hours(table | {"2027-01-06": "closed"}, "show").open_at(datetime.fromisoformat(moment)) == is_open


@pytest.mark.parametrize(
    "span",
    ["9:00-5:00", "09:00-05:00", "10.30-4.30", "12:00-1:30", "9:00-12:00, 1:00-5:00", "9am-5:00", "1:00-5pm"],
)
def test_hours_that_may_be_on_the_twelve_hour_clock_are_refused(span):
    with pytest.raises(UserError, match=r"show: hours\.daily: .* is ambiguous.*9am-5pm"):
        parse_hours({"daily": span}, "show")


@pytest.mark.parametrize(
    ("span", "start", "end"),
    [
        ("9am-5pm", 9, 17),
        ("9:30 A.M. \u2013 5.30 p.m.", 9.5, 17.5),
        ("12pm-12am", 12, 24),
        ("12am-12:30pm", 0, 12.5),
        ("9am-5am", 9, 29),
        ("9am-17:00", 9, 17),
        ("9:00-17:00", 9, 17),
        ("9:00-12:00", 9, 12),
        ("01:00-05:00", 1, 5),
        ("20:00-02:00", 20, 26),
        ("20:00-2:00", 20, 26),
        ("11:00-02:00", 11, 26),
        ("10:00-0:00", 10, 24),
    ],
)
def test_either_clock_may_be_used(span, start, end):
    assert parse_hours({"daily": span}, "show").week[0] == ((60 * start, 60 * end),)


@pytest.mark.parametrize(
    ("table", "days"),
    [
        ({"mon": "closed"}, [5, 6, 7, 8, 9, 10]),
        ({"sat-sun": "closed", "2027-01-05": "closed"}, [4, 6, 7, 8]),
        ({"mon": "closed", "tue": "10:00-17:00"}, [5]),
        ({"daily": "closed", "2027-01-07": "10:00-17:00"}, [7]),
    ],
)
def test_closing_some_days_leaves_the_others_open(table, days):
    hours = parse_hours(table, "show")
    assert [day for day in range(4, 11) if hours.open_at(datetime(2027, 1, day, 12))] == days


@pytest.mark.parametrize(
    ("key", "first", "days"),
    [
        ("2027-12-22 to 2028-01-02", "2027-12-22", 12),
        ("2027-12-22..2028-01-02", "2027-12-22", 12),
        ("2027-12-22/2028-01-02", "2027-12-22", 12),
        ("22 December 2027 \u2013 2 January 2028", "2027-12-22", 12),
        ("22 December to 2 January", "2027-12-22", 12),
        ("dec-22-jan-2", "2031-12-22", 12),
        ("12-22..01-02", "2027-12-22", 12),
        ("Dec-25", "2029-12-25", 1),
        ("12-25", "2029-12-25", 1),
        ("dec-25, dec-26", "2029-12-25", 2),
        ("feb-28 to mar-1", "2028-02-28", 3),
        ("feb-28 to mar-1", "2029-02-28", 2),
        ("20271225", "2027-12-25", 1),
    ],
)
def test_one_line_closes_a_range_of_dates_or_a_day_of_every_year(key, first, days):
    hours = parse_hours({key: "closed", "daily": "10:00-17:00"}, "show")
    noon = datetime.fromisoformat(f"{first} 12:00")
    assert [day for day in range(-30, 30) if not hours.open_at(noon + timedelta(day))] == list(range(days))


def test_the_shorter_range_counts_wherever_it_stands():
    table = {
        "dec-25": "closed",
        "2027-12-20 to 2027-12-31": "9am-9pm",
        "mon-wed, fri": "9am-9pm",
        "2027-12-30": "closed",
    }
    hours = parse_hours(table, "show")
    closed = [day for day in range(13, 32) if not hours.open_at(datetime(2027, 12, day, 12))]
    assert closed == [16, 18, 19, 25, 30]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("01-05", "either number could be the month"),
        ("feb-30", "there is no date feb-30"),
        ("25-12", "there is no date 25-12"),
        ('"2028-01-02 to 2027-12-22"', "ends before it begins"),
        ('"2027-12-22 to jan-2"', "the year at both ends"),
        ("mon-wed, fri", "between quotes"),
        ("2027-12-22..2028-01-02", "between quotes"),
    ],
)
def test_a_slip_in_the_days_is_named(load, line, cause):
    with pytest.raises(UserError, match=cause):
        load(SHOW.replace("tue-sun", line))


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"-, /0123", "..", " to ", "2027", "12", "29", "feb", "dec", "mon", "daily"])))
def test_any_key_of_the_hours_is_read_or_named(words):
    try:
        hours = parse_hours({"".join(words): "00:00-24:00"}, "show")
    except UserError as error:
        assert str(error).startswith("show: hours.")
    else:
        assert any(hours.open_at(datetime(2028, 2, 25) + timedelta(day)) for day in range(7))


def test_days_that_are_not_listed_are_closed_unless_only_dates_are():
    monday = datetime(2027, 1, 4, 23, 59)
    assert not parse_hours({"sat-sun": "00:00-24:00"}, "show").open_at(monday)
    assert parse_hours({"sat-tue": "00:00-24:00"}, "show").open_at(monday)
    assert parse_hours({"2027-12-25": "closed"}, "show").open_at(monday)


def test_a_built_in_show_is_found_by_its_name():
    assert load_show(Path("performing")).presets[0].instrument
    with pytest.raises(UserError, match=r"Did you mean performing\?"):
        load_show(Path("perfoming"))
