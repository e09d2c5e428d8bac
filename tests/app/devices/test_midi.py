"""Controllers on real MIDI ports, played from outside the worker's process."""

import time
from contextlib import closing
from statistics import median_low

import pytest
from rtmidi import API_UNIX_JACK

from app.shows.presets import load_preset
from hw_bridge.managers import MidiManager
from hw_bridge.midi.listeners import SpareListener
from tests.rig.midi import MidiDevice, bank_select, jack_inputs, mpe_press, nrpn, wait_for_a_jack_cycle
from tests.rig.serial_port import worker_process
from tests.rig.waiting import eventually


def test_control_resumes_after_every_replug_and_guesses_hold(plug, loop):
    app = loop()
    app.until(lambda: app.devices.midi.settled)
    knobs = plug("Knobs", "Knobs MIDI 1")
    app.connect()
    knobs.send(0x90, 1, 100)
    knobs.send(0x90, 2, 100)
    app.read(2)
    knobs.unplug()
    app.until(lambda: ("action", 0) in app.inputs)
    knobs.port = "Knobs _ CTRL"
    knobs.plug()
    app.connect()
    app.inputs.clear()
    knobs.press(2)
    app.until(lambda: app.inputs == [("action", 1), ("action", 0)])


def test_a_replug_between_two_scans_restores_control_and_lamps(plug, loop):
    nano, app = plug("nanoKONTROL2", lamps=True), loop()
    app.until(lambda: [0xB0, 41, 127] in nano.heard())

    def replug_unseen():
        app.connect()
        state = next(iter(app.devices.midi.states.values()))
        app.inputs.clear()
        nano.unplug()
        nano.plug()
        app.until(lambda: nano.cc(41, 127, 0) or ("action", 1) in app.inputs)
        app.until(lambda: [0xB0, 44, 127] in nano.heard())
        return any(state is each for each in app.devices.midi.states.values())

    eventually(replug_unseen)


@pytest.mark.sweep
def test_thousands_of_scans_and_hundreds_of_reconnects_lose_repeat_and_leak_nothing(plug):
    knobs, heard, sizes = plug(), [], []
    with closing(MidiManager((), lambda port: (), scan_seconds=0.002)) as hub:
        hub.on_raw_message = lambda port, message, time: heard.append(128 * message.number + message.value)

        def wait_for_ports(count):
            while hub.poll() or not (hub.settled and len(hub.states) == count):
                time.sleep(0.002)

        wait_for_ports(1)
        worker = worker_process("hw_bridge.midi.midi_worker")
        for number in range(200):
            with MidiDevice(f"Visitor {number}"):
                wait_for_ports(2)
                knobs.cc(*divmod(number, 128))
            wait_for_ports(1)
            assert worker.is_running()
            sizes.append((worker.num_fds(), worker.num_threads(), worker.memory_info().rss))
        eventually(lambda: hub.poll() or 199 in heard)
    assert heard == list(range(200))
    # Each scan replaces the watchdog's thread, so one sample may count a thread more or less than there usually are.
    early, late = ([median_low(column) for column in zip(*part, strict=True)] for part in (sizes[10:30], sizes[-20:]))
    assert late[:2] == early[:2]
    assert late[2] - early[2] < 2 << 20


def test_no_jack_input_is_registered_as_controllers_come_and_go(plug, loop):
    """One that takes the slot of a controller that has just gone crashes libjack, about once in a thousand times."""
    app = loop()
    app.until(lambda: app.devices.midi.settled)
    with MidiDevice("First"):
        app.connect()
        inputs = jack_inputs()
    app.connect(0)
    assert (len(inputs), jack_inputs()) == (1, inputs)
    second = plug("Second")
    app.connect()
    second.unplug()
    second.plug()
    app.until(lambda: second.press(1) or app.inputs)
    assert jack_inputs() == inputs


def test_a_spare_connection_takes_over_from_a_deaf_one_and_repeats_nothing(plug):
    """This is how ALSA and Windows are listened to. Only the scans are made by hand."""
    knobs, reports = plug(), []

    def values():
        listener.drain()
        return [facts[-1] for topic, *facts in reports if topic == "message"]

    def scan():
        listener.tend()
        wait_for_a_jack_cycle()

    with closing(SpareListener("Knobs:MIDI 1", API_UNIX_JACK, 0, lambda *report: reports.append(report))) as listener:
        scan()  # the first connection
        scan()  # the spare
        knobs.cc(7, 1)
        eventually(values)
        scan()  # the first has heard, so the spare goes
        knobs.unplug()
        knobs.plug()
        scan()
        knobs.cc(7, 2)
        scan()  # the first is deaf, so the spare takes over
        knobs.cc(7, 3)
        eventually(lambda: 3 in values())
        assert values() == [1, 2, 3]
    assert [topic for topic, *_ in reports] == ["message", "awake", "message", "message"]


@pytest.mark.sweep
def test_a_restarted_server_is_found_again(midi_server, loop):
    app = loop()
    with MidiDevice():
        app.connect()
    midi_server.stop()
    app.until(lambda: "JACK" in app.devices.midi.fault)
    midi_server.start()
    with MidiDevice():
        app.connect()
    assert not app.devices.midi.fault


def test_two_controllers_with_one_name_both_work_and_midi_selects_whole_words(plug, loop):
    twins, other = [plug("LPD8", "Port 1"), plug("LPD8", "Port 1")], plug("Hub", "Port 10")
    app = loop(midi=["Port 1"])
    app.connect(2)
    other.press(1)
    for twin, pad in zip(twins, (38, 39), strict=True):
        twin.press(pad)
    app.read(4)
    assert sorted(app.inputs) == [("action", 0), ("action", 1), ("mode", 0), ("mode", 1)]


@pytest.mark.parametrize(("pickup", "attract"), [(True, 0), (False, 0), (True, 1)])
def test_pickup_after_a_preset_change(plug, loop, pickup, attract):
    lpd, app = plug("LPD8"), loop(pickup=pickup)
    app.connect()
    lpd.cc(2, 120)
    app.until(lambda: app.params.gravity > 1.8)
    app.session.start(load_preset("galton-rp2350"))
    app.session.apply("attract", attract)
    lpd.cc(2, 119, 60)
    app.read(3)
    assert (app.params.gravity == 0.37) == (pickup and not attract)
    for count, value in enumerate((5, 90, 10), 4):
        lpd.cc(2, value)
        app.read(count)
        assert app.params.gravity == pytest.approx(0.05 + 1.95 * value / 127, abs=0.01)


def test_a_bank_turns_the_scenes_parameters_and_rings_show_them(plug, loop):
    touch, app = plug("X-TOUCH MINI", lamps=True), loop()
    app.connect()
    touch.cc(19, 1, 1, 1, 65)
    touch.cc(21, *[65] * 15)
    touch.cc(17, *[2] * 40)
    app.read(59)
    assert (app.params.bounciness, app.params.rows, app.params.gravity) == (0.4, 1, 2)
    app.until(lambda: all(ring in touch.heard() for ring in ([0xB0, 51, 37], [0xB0, 53, 33], [0xB0, 49, 43])))


def test_clock_and_active_sensing_are_not_input_and_teach_nothing(plug, loop):
    knobs, app = plug(), loop()
    app.connect()
    for _ in range(100):
        for status in (0xF8, 0xFE, 0xFA):
            knobs.send(status)
    knobs.cc(7, 50)
    app.until(lambda: app.inputs)
    assert [control for control, _ in app.inputs] == ["knob1"]


def test_a_flood_loses_no_press(plug, loop):
    lpd, app = plug("LPD8"), loop()
    app.connect()
    for burst in range(100):
        lpd.cc(2, *range(burst % 50, burst % 50 + 48))
        lpd.press(39)
        time.sleep(0.01)
        if burst % 10 == 9:
            app.read(50 * (burst + 1))
    assert app.inputs.count(("action", 1)) == 100
    assert len(app.inputs) < 1500


def test_a_knob_steers_a_game_at_once_after_a_preset_change(plug, loop):
    lpd, app = plug("LPD8"), loop()
    app.connect()
    app.session.start(load_preset("treasure-dive"))
    lpd.cc(1, 127)
    lpd.cc(8, 5)
    app.read(2)
    assert app.inputs[0] == ("knob1", 1)


def test_bank_select_an_mpe_pad_and_two_nrpn_knobs_on_one_port(plug, loop):
    synth, app = plug("Synth"), loop()
    app.connect()
    presses = [packet for channel in range(2, 6) for packet in mpe_press(60, channel)]
    packets = bank_select(5, 9, 0) + presses + nrpn(300, 0) + nrpn(301, 16_383)
    synth.play(packets)
    app.read(len(packets))
    assert app.inputs == [("program", 0), *[("next", 1), ("next", 0)] * 4, ("knob1", 0), ("knob2", 1)]


def test_lamps_light_under_korgs_windows_names(plug, loop):
    plug("nanoKONTROL2 1 SLIDER/KNOB")
    lamps = plug("nanoKONTROL2 1 CTRL", lamps=True)
    app = loop(midi=["SLIDER/KNOB"])
    app.until(lambda: [0xB0, 41, 127] in lamps.heard())
