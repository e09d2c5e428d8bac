"""Attract mode and its hints, against a clock that the test turns."""

from dataclasses import replace

import pytest

from app.controls import Input
from app.errors import UserError
from app.exhibit.idle_tracker import IdleTracker
from app.session.session import Session
from app.shows.show import load_show
from tests.rig.visitor import hints_in

FIFTY_DAYS = 50 * 24 * 3600


@pytest.mark.parametrize("start", [0, FIFTY_DAYS])
def test_idle_then_dwell_then_a_hand_over(start):
    attract = IdleTracker(start)

    def at(second, *inputs):
        return attract.events([Input(*each) for each in inputs], "pond", start + second, idle=60, dwell=20)

    assert at(1, ("action", 0)) == []
    assert at(2, ("knob1", 0.0)) == [("attract", 0), ("knob1", 0.0)]
    assert at(2.1, ("knob1", 0.1), ("action", 1)) == [("knob1", 0.1), ("action", 1)]
    assert at(62) == []
    assert at(62.2)[-1] == ("attract", 1)
    assert at(82) == []
    assert at(82.3) == [("next", 1)]
    assert at(83) == []
    assert at(84, ("knob1", 0.2)) == [("attract", 0), ("knob1", 0.2)]
    assert (attract.visits, attract.interactions) == ({"pond": 2}, {"pond": 3})


def test_hints_name_only_controls_that_the_panel_has_and_that_do_something(gpu, show):
    keys = '[controls]\nknob1 = "Links"\nknob2 = "Rechts"\naction = "Knopf"\nnext = "Weiter"\n[hints]\nnext = "mehr"'
    entries = '[[presets]]\npreset = "galton"\nvisitors = { balls = true }\nhints = { action = "löschen" }\n' * 2
    loaded = load_show(show(keys, entries))
    session = Session(gpu, loaded.presets[0])
    scene = session.scene
    hints = hints_in(session, loaded)
    assert hints == (("Links", scene.hints["knob1"]), ("Knopf", "löschen"), ("Weiter", "mehr"))
    assert hints_in(session, replace(loaded, entries=loaded.entries[:1])) == hints[:2]
    assert hints_in(session, loaded, connected=["action", "tilt"]) == (("Knopf", "löschen"),)


def test_the_menus_hints_stay_out_of_its_games(gpu, show):
    entries = '[[presets]]\npreset = "arcade"\nhints = { knob1 = "choisir", menu = "retour" }\n'
    loaded = load_show(show('[hints]\naction = "allez"', entries))
    session = Session(gpu, loaded.presets[0])
    assert dict(hints_in(session, loaded))["Knob 1"] == "choisir"
    session.apply("action", 1)
    hints = dict(hints_in(session, loaded))
    assert (hints["Knob 1"].lower(), hints["Action button"], hints["Menu button"]) == (
        "left and right",
        "allez",
        "retour",
    )


def test_bodies_are_a_visitors_use_and_an_empty_room_is_not():
    attract = IdleTracker(0)
    nobody, someone = Input("bodies", []), Input("bodies", [{"id": 1, "outline": [[0, 0], [1, 0], [0, 1]]}])
    attract.events([nobody, Input("silhouettes", 0)], "pond", 1, idle=60, dwell=20)
    assert attract.active
    for tenths in range(20, 40):
        attract.events([someone], "pond", tenths / 10, idle=60, dwell=20)
    assert (attract.active, attract.visits, attract.interactions) == (False, {"pond": 1}, {"pond": 1})
    assert attract.events([nobody], "pond", 64, idle=60, dwell=20)[-1] == ("attract", 1)


def test_longest_counts_from_the_first_use_of_an_entry():
    attract = IdleTracker(0)
    assert attract.moving_on(0, 50, longest=30) == []
    attract.events([Input("knob1", 0.5)], "pond", 50, idle=60, dwell=100)
    assert attract.moving_on(0, 79, longest=30) == []
    assert attract.moving_on(0, 80, longest=30) == [("next", 1)]
    assert attract.moving_on(1, 81, longest=10) == []
    assert attract.moving_on(1, 90, longest=10) == []
    assert attract.moving_on(1, 91, longest=10) == [("next", 1)]


def test_an_entry_that_is_not_enabled_is_left_out_unread(show):
    off = '[[presets]]\npreset = "gone.toml"\nenabled = false\n'
    loaded = load_show(show("dwell = 40", f'{off}[[presets]]\npreset = "pong"\nenabled = true\nlongest = 25\n'))
    assert [(entry.preset.name, entry.dwell, entry.longest) for entry in loaded.entries] == [("pong", 25, 25)]
    with pytest.raises(UserError, match=r"presets.*every one has enabled = false"):
        load_show(show("", off))
