"""A visit to a real exhibit: what comes in what order, and playing it by ear."""

import numpy as np
import pytest

pytestmark = pytest.mark.sweep


def test_one_thing_to_try_then_the_challenge_then_a_question_then_the_reset(exhibit, desktop):
    app = exhibit("idle = 12", presets='presets = ["galton"]')
    watching = app.status["layout"]
    desktop.keys("m")
    first = app.until(lambda status: status["state"] == "visitor" and status["layout"] != watching)
    assert "challenge" not in first
    assert not app.until(lambda status: "challenge" in status)["still_there"]
    app.until(lambda status: status["still_there"])
    desktop.keys("m")
    assert app.until(lambda status: not status["still_there"])["state"] == "visitor"
    last = app.until(lambda status: status["state"] == "attract" and status["layout"] == watching)
    assert last["switches"] == 0


def choose(app, desktop, name):
    for _ in range(30):
        before = app.status["reading"]["focus"]
        if before == name:
            return
        desktop.keys("Down")
        app.until(lambda status: status["reading"]["focus"] != before)  # noqa: B023
    raise AssertionError(f"The focus never came to {name}")


def test_a_slider_and_a_button_are_reached_heard_and_worked_by_the_arrows_and_enter(sound_server, exhibit, desktop):
    app = exhibit('idle = 8\nlanguages = ["en", "es"]', presets='presets = ["galton"]')
    desktop.keys("Return")
    app.until(lambda status: "Galton board" in status.get("reading", {}).get("said", ()))
    assert np.abs(sound_server.record(1.5)).max() > 0.1
    choose(app, desktop, "param.bounciness")
    before = app.until(lambda status: status["reading"]["said"][0].startswith("Bounciness: 0.30"))["params"]
    desktop.keys("Return", "Right", "Right", "Right")
    after = app.until(lambda status: status["params"]["bounciness"] > before["bounciness"] + 0.04)["params"]
    assert after | {"bounciness": 0.3} == before
    desktop.keys("Return")
    choose(app, desktop, "language")
    desktop.keys("Return")
    app.until(lambda status: status["language"] == "es")
    assert app.until(lambda status: status["state"] == "attract")["access"] == []


@pytest.mark.software
def test_holding_the_button_reads_aloud_and_interference_is_heard(sound_server, exhibit, desktop):
    app = exhibit(presets='[[presets]]\npreset = "ripple-double-slit"\nchallenge = false')
    desktop.xdotool("keydown", "m")
    app.until(lambda status: status["access"] == ["aloud"])
    desktop.xdotool("keyup", "m")
    choose(app, desktop, "probe")
    desktop.keys("Return")
    tones = []
    for _ in range(12):
        desktop.keys("Right")
        step = app.status["step"]
        tones.append(app.until(lambda status: status["step"] > step + 30)["reading"]["tone"])  # noqa: B023
    calmest = int(np.argmin(tones))
    assert min(max(tones[:calmest]), max(tones[calmest:])) > 2 * tones[calmest]

    desktop.keys("Return", "Return")
    choose(app, desktop, "thing.0")
    spacing = app.status["params"]["spacing"]
    desktop.keys("Return", "Left", "Left", "Return", "Return")
    app.until(lambda status: status["params"]["spacing"] > spacing + 10 and not status["touch"]["fingers"])


def test_a_game_is_chosen_and_started_by_the_arrows_and_enter(sound_server, exhibit, desktop):
    app = exhibit(presets='presets = ["arcade"]')
    desktop.keys("Return")
    app.until(lambda status: "reading" in status)
    choose(app, desktop, "game")
    desktop.keys("Return")
    app.until(lambda status: status["reading"]["said"][0].startswith(("Play", "Arcade")))
    desktop.keys("Down")
    app.until(lambda status: "Snake is marked" in status["reading"]["said"][0])
    desktop.keys("Return")
    assert app.until(lambda status: status["reading"]["said"][0].startswith("Snake"))["access"] == ["aloud"]
