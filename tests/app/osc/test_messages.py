"""From bytes to inputs, with no socket."""

import math
import random
import struct
from contextlib import suppress

import pytest

from app.controls import Input, parse_event
from app.errors import UserError
from app.osc.addresses import inputs_of
from app.osc.endpoint import Endpoint
from app.osc.inbox import Inbox
from app.osc.packets import OscMessage, unpack
from app.osc.tuio import Tuio
from tests.rig.osc import bundle, liblo_packet, tuio_frame

GOOD = {
    "/pegpond/knob1 f 0.3": [("knob1", 0.3)],
    "/pegpond/tilt d -1": [("tilt", -1)],
    "/pegpond/encoder i -3": [("encoder", -3)],
    "/pegpond/next": [("next", 1), ("next", 0)],
    "/pegpond/next I": [("next", 1), ("next", 0)],
    "/pegpond/action f 1": [("action", 1)],
    "/pegpond/action F": [("action", 0)],
    "/pegpond/touch ff 0.25 0.5": [("touch", [0.25, 0.5])],
    "/pegpond/strike fff 0.25 0.5 1": [("strike", {"at": [0.25, 0.5], "strength": 1})],
    "/pegpond/pointer isff 2 down 0 1": [("pointer", {"id": 2, "phase": "down", "at": [0, 1]})],
    "/pegpond/param/gravity f 0.5": [("param.gravity", 0.5)],
    "/pegpond/note/60 f 0.8": [("note.60", 0.8)],
    "/pegpond/fader3 f 1": [("fader3", 1)],
    "/pegpond/preset s pond": [("show", "pond")],
    "/pegpond/preset h 2": [("show", 2)],
    "/pegpond/preset f 1": [("show", 1)],
    "/pegpond/pointer dsii 2 up 0 1": [("pointer", {"id": 2, "phase": "up", "at": [0, 1]})],
    "/pegpond/knob? f 0.5": [("knob1", 0.5), ("knob2", 0.5)],
    "/pegpond/fader[!2-7] f 0.5": [("fader1", 0.5), ("fader8", 0.5)],
    "/pegpond/{tilt,touch,nothing} f -0.5": [("tilt", -0.5)],
    "/*/vol* f 0.5": [("volume", 0.5)],
    "//note/12[67] f 0.5": [("note.126", 0.5), ("note.127", 0.5)],
    "/peg*/p?ram/{rain,fish} f 0.5": [("param.{rain,fish}", 0.5)],
    "/pegpond/language S es": [("language", "es")],
    "/pegpond/volume f 0.5": [("volume", 0.5)],
    "/pegpond/sleep": [("asleep", True)],
    "/pegpond/sleep f 0": [],
    "/pegpond/wake T": [("asleep", False)],
}
NEXT = OscMessage("/pegpond/next").packed()


def heard(datagram):
    return [arrived for message in unpack(datagram) for arrived in inputs_of(message)]


@pytest.mark.parametrize("line", GOOD)
def test_what_liblo_sends_becomes_inputs(line):
    assert heard(liblo_packet(*line.split())) == GOOD[line]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/pegpond/command s flatten", "unknown address"),
        ("/pegpond/set/mask s picture.png", "unknown address"),
        ("/pegpond/set.mask s picture.png", "unknown address"),
        ("/* i 1", "unknown address"),
        ("/pegpond/knob[1 i 1", "unknown address"),
        ("/pegpond/{command,fit} s flatten", "unknown address"),
        (f"/pegpond/{'*?{,}' * 4}x i 1", "unknown address"),
        (f"/pegpond/{'*{,}' * 45} i 1", "limit of 12 wildcards"),
        ("/pegpond/preset f 1.5", "its place from 0"),
        ("/pegpond/fit i 5", "unknown address"),
        ("/pegpond/param/mask s picture.png", "a number from 0 to 1"),
        ("/pegpond/language s mine.po", "a code"),
        ("/pegpond/knob1 f nan", "not a finite number"),
        ("/pegpond/volume d inf", "not a finite number"),
        ("/pegpond/volume f 1.5", "from 0 to 1"),
        ("/pegpond/knob1 f 1.5", "from 0 to 1"),
        ("/pegpond/knob1", "one value"),
        ("/pegpond/touch f 0.5", "x and y"),
        ("/pegpond/knob1 c x", "the type 'c'"),
        (f"/pegpond/preset s {'x' * 300}", "limit of 200"),
        (f"/pegpond/preset s {'x' * 9000}", "limit of 8,192"),
    ],
    ids=lambda text: text[:32],
)
def test_what_is_not_allowed_is_explained(line, words):
    with pytest.raises(UserError, match=words):
        heard(liblo_packet(*line.split()))


def test_bundles_nest_but_not_without_end():
    assert len(heard(bundle(NEXT, bundle(NEXT, NEXT)))) == 6
    nested = NEXT
    for _ in range(300):
        nested = bundle(nested)
    knob = OscMessage("/pegpond/knob1", [0.5]).packed()
    for bad in (
        nested,
        bundle() + struct.pack(">i", -4),
        bundle(NEXT)[:-4],
        knob[:-4],
        knob + b"more",
        b"",
        b"/\xff\0\0",
    ):
        with pytest.raises(UserError, match="not OSC"):
            unpack(bad)


def test_a_bad_message_in_a_bundle_loses_only_itself():
    colour = b"/lamp\0\0\0,r\0\0\xff\0\0\xff"
    dropped = []
    packet = bundle(colour, NEXT, b"", b"junk", bundle(b"/\xff\0\0", NEXT), NEXT)[:-4]
    assert unpack(packet, drop=dropped.append) == [("/pegpond/next", [])] * 2
    assert len(dropped) == 5


def test_mangled_packets_give_checked_inputs_or_an_explanation():
    dice = random.Random(17)
    seeds = [liblo_packet(*line.split()) for line in GOOD] + [tuio_frame(3, {1: (0.5, 0.5), 2: (0.1, 0.9)})]
    seeds += [bundle(*dice.sample(seeds, 3)) for _ in range(5)]
    tuio = Tuio()
    passed = 0
    for number in range(20_000):
        data = bytearray(dice.choice(seeds))
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(data))
            data[at : at + dice.choice([0, 1, 1, 1, 4])] = dice.choice(
                [dice.randbytes(1), dice.randbytes(4), b"f", b"s"]
            )
        inputs = []
        with suppress(UserError):
            tuio.take(unpack(bytes(data)), ("tracker", 1), number)
            inputs = heard(bytes(data))
        for control, value in inputs:
            assert control in ("show", "volume", "asleep", "status") or parse_event(control, value)
            passed += 1
        assert all(0 <= x <= 1 and 0 <= y <= 1 for _, x, y in tuio.tracked)
    assert passed > 100


def test_tuio_follows_cursors_and_passes_over_late_frames():
    tuio = Tuio()

    def after(*frame, now=0):
        tuio.take(unpack(tuio_frame(*frame)), ("tracker", 1), now)
        return tuio.tracked

    assert after(500, {7: (0.5, 1.25)}) == [(1, 0.5, 1)]
    assert after(502, {7: (0.75, 1), 8: (0, 0)}) == [(1, 0.75, 1), (2, 0, 0)]
    assert after(501, {}) == [(1, 0.75, 1), (2, 0, 0)]
    assert after(1, {7: (0.25, 0)}, "another") == [(1, 0.75, 1), (2, 0, 0), (3, 0.25, 0)]
    assert after(1, {}) == [(3, 0.25, 0)]
    assert len(after(2, dict.fromkeys(range(130), (0, 0)))) == 128
    assert after(3, {}, now=100) == []


def test_a_bad_part_of_a_tuio_frame_loses_only_itself():
    lines = [
        ["alive", 1.0, 2, 3],
        ["set", 1.0, 0.5, 0.5, 0.0, 0.0, math.nan],
        ["set", 2, math.nan, 0.5, 0.0, 0.0, 0.0],
        ["new word"],
        ["set", 3, 0.25, 0.25],
        ["fseq", 1.0],
    ]
    tuio, dropped = Tuio(), []
    tuio.take(
        unpack(bundle(*(OscMessage("/tuio/2Dcur", line).packed() for line in lines))), ("a", 1), 0, dropped.append
    )
    assert (tuio.tracked, len(dropped)) == ([(1, 0.5, 0.5), (2, 0.25, 0.25)], 2)


@pytest.mark.parametrize("new_ports", [False, True])
def test_a_drag_is_one_finger_beside_another_tracker_with_no_source_and_ten_still_cursors(new_ports):
    tuio = Tuio()
    for frame in range(1, 41):
        tuio.take(unpack(tuio_frame(frame + 50, dict.fromkeys(range(10), (0, 0)), "")), ("a", 1), 0)
        tuio.take(unpack(tuio_frame(frame, {1: (frame / 40, 1)}, "")), ("a", 2 + frame * new_ports), 0)
        assert tuio.tracked[10:] == [(11, frame / 40, 1)]


def test_the_inbox_keeps_the_last_position_and_every_press_in_order():
    inbox = Inbox()
    tap = [("fingers", []), ("fingers", [(1, 0, 0)]), ("fingers", [(1, 1, 1)]), ("fingers", [])]
    for each in [("knob1", 0), ("knob2", 0), ("knob1", 0.1), ("mode", 1), ("knob1", 0.2), ("knob1", 0.3), *tap]:
        inbox.put(Input(*each))
    kept = [inbox.take() for _ in range(len(inbox))]
    assert kept == [("knob2", 0), ("knob1", 0.1), ("mode", 1), ("knob1", 0.3), tap[0], *tap[2:]]
    for clicks in range(1000):
        inbox.put(Input("encoder", clicks))
    assert (len(inbox), inbox.overflowed, inbox.first.value) == (256, 744, 744)


def test_an_address_is_on_loopback_unless_it_names_a_host():
    assert Endpoint.parse("9000") == ("127.0.0.1", 9000)
    assert Endpoint.parse("localhost:1") == ("localhost", 1)
    assert str(Endpoint.parse("[::1]:9000")) == "[::1]:9000"
    for bad in ("", ":9000", "0", "65536", "localhost", "a b:1", "9000\n"):
        with pytest.raises(UserError, match="1 to 65535"):
            Endpoint.parse(bad)
