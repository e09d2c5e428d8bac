"""Catalogues, tables of text, numbers, and what `check` and `words` say of them."""

import io
from dataclasses import replace

import pytest
from babel.messages.pofile import read_po, write_po

from app.checks.files import check_file
from app.drawing.text import check_letters
from app.drawing.translator import PLACEHOLDER, Translator
from app.errors import UserError
from app.export.render import start
from app.languages.extract import in_source, phrases
from app.languages.language import CATALOGUES, built_in_languages, load_language
from app.session.recorder import Recorder
from app.session.session import Session
from app.shows.presets import load_preset
from app.shows.show import DEFAULT_SHOW, load_show
from app.shows.translation import phrases_of
from app.ui.frame_options import FrameOptions
from tests.rig.pictures import pixels
from tests.rig.program import pegpond, refusal

TRANSLATED = [code for code in built_in_languages() if code != "en"]


@pytest.fixture
def show(tmp_path):
    def write(text):
        (tmp_path / "show.toml").write_text(text, "utf-8")
        return tmp_path / "show.toml"

    return write


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_shipped_catalogue_has_every_phrase_and_no_other(code):
    catalogue = load_language(code, CATALOGUES.parent, "test").catalogue
    assert sorted(catalogue.keys() ^ phrases().keys()) == []
    for english, words in catalogue.items():
        assert sorted(PLACEHOLDER.findall(words)) == sorted(PLACEHOLDER.findall(english))
        check_letters(words, None, english)


def test_the_default_show_is_whole_in_four_languages():
    assert check_file(DEFAULT_SHOW) == "show"
    assert [language.name for language in load_show().languages] == ["English", "Español", "Français", "Deutsch"]


def test_phrases_are_those_that_are_marked():
    source = b'speed = param(2, "Pixels.", label=phrase("Speed"))\ntitle = "No"\nw.tr("{n} up", n="one")\nw.tr(title)'
    assert in_source(source) == ["Speed", "{n} up"]


def test_a_show_needs_only_the_phrases_of_its_own_scenes_and_presets(show):
    needed = phrases_of(load_show(show('presets = ["ripple-lens", "galton"]')))
    assert {"Wavelength", "Balls", "English", load_preset("ripple-lens").caption} <= needed.keys()
    assert not {"Birds", "Stir the beads", "Other games", load_preset("ripple-mirror").caption} & needed.keys()
    assert "Birds" in phrases_of(load_show(show('presets = ["pong"]')))


@pytest.mark.parametrize(
    ("code", "written"),
    [("en", "1,234,567.50"), ("de", "1.234.567,50"), ("fr", "1\u00a0234\u00a0567,50"), ("es-mx", "1,234,567.50")],
)
def test_numbers_follow_the_language(tmp_path, code, written):
    assert load_language(code, tmp_path, "test").number(1234567.5, 2) == written


def test_a_table_then_the_shows_words_then_the_catalogue(show):
    loaded = load_show(
        show(
            'languages = ["es", "en", "fr"]\npresets = ["galton"]\n[words]\nBalls = "Canicas"\nRain = { fr = "Averse" }'
        )
    )
    spanish, english, french = (loaded.translator(0).in_language(language) for language in loaded.languages)
    assert [translator.tr("Balls") for translator in (spanish, english, french)] == ["Canicas", "Balls", "Billes"]
    assert [translator.tr("Rain") for translator in (spanish, french)] == ["Lluvia", "Averse"]
    assert [translator.tr({"en": "Hi", "es": "Hola"}) for translator in (spanish, english, french)] == [
        "Hola",
        "Hi",
        "Hola",
    ]
    assert Translator().tr("{a} {b} {0.__class__}", a="{b}", b="x") == "{b} x {0.__class__}"
    assert loaded.starting_in("en").translator(0).tr("Balls") == "Balls"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            'languages = ["en", "xx"]\npresets = ["galton"]',
            r"languages\[2\]: unknown language 'xx'. Built in: en, de, es, fr",
        ),
        ('languages = ["Spanish"]\npresets = ["galton"]', "unknown language 'Spanish'"),
        (
            'languages = ["it"]\npresets = ["galton"]',
            r"it.po: there is no translation of 'Knob 1'.* more. Run: pegpond words it",
        ),
        (
            'presets = [{ preset = "galton", title = { en = "A", sp = "B" } }]',
            r"presets\[1\].title: unknown language 'sp'",
        ),
        (
            'languages = ["es", "en"]\npresets = [{ preset = "galton", caption = { es = "A" } }]',
            r"presets\[1\].caption: there is no translation into en",
        ),
        (
            'languages = ["en", "fr"]\ninvitation = "Come on"\npresets = ["galton"]',
            "invitation: there is no translation into fr",
        ),
        ('presets = ["galton"]\n[words]\nGravty = "G"', "nothing on the screen says 'Gravty'. Did you mean 'Gravity'"),
        ('presets = [{ preset = "galton", title = 3 }]', "title: should be text in quotes, or a table"),
        ('presets = [{ preset = "galton", title = { en = "A", ja = "球" } }]', "the built-in font cannot draw 球"),
    ],
)
def test_check_names_it(show, text, fault):
    with pytest.raises(UserError, match=fault):
        check_file(show(text))


@pytest.mark.sweep
def test_a_museum_adds_a_language_with_one_file(show, tmp_path, gpu):
    path = show('languages = ["en", "cy"]\npresets = [{ preset = "galton", caption = "Our own words." }]')
    assert (
        f"{len(phrases_of(load_show(path))) + 1} phrases to translate" in pegpond("words", "cy", "--show", path).stdout
    )
    file = tmp_path / "cy.po"
    catalogue = read_po(io.BytesIO(file.read_bytes()))
    for entry in list(catalogue)[1:]:
        entry.string = "" if entry.id == "Gravity" else f"ŵ{entry.id}"
    with file.open("wb") as saved:
        write_po(saved, catalogue)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert "no translation of 'Gravity'." in refusal("check", path)
    assert ": 1 phrases" in pegpond("words", "cy", "--show", path).stdout
    file.write_text(
        file.read_text("utf-8").replace('"Gravity"\nmsgstr ""', '"Gravity"\nmsgstr "Disgyrchiant"'), "utf-8"
    )
    assert (check_file(path), check_file(file)) == ("show", "catalogue")
    welsh = replace(load_show(path).translator(0), code="cy")
    assert (welsh.tr("Gravity"), welsh.tr("Our own words.")) == ("Disgyrchiant", "ŵOur own words.")


def test_a_broken_catalogue_is_named_and_an_exhibit_plays_without_it(show, tmp_path):
    (tmp_path / "cy.po").write_text('msgid "Balls"\nmsgstr "Peli"\n\nPeli bach\n')
    path = show('languages = ["cy", "es"]\npresets = ["galton"]')
    with pytest.raises(UserError, match=r"cy.po, line 4: .*Peli bach"):
        load_show(path)
    assert [language.code for language in load_show(path, forgiving=True).languages] == ["es"]


def test_a_button_walks_through_them_and_a_replay_reads_as_it_did(show, tmp_path, gpu):
    loaded = load_show(show('languages = ["es", "de"]\nbilingual = true\npresets = ["ripple-lens"]'))
    session = Session(gpu, loaded.presets[0])
    session.recorder = Recorder(tmp_path / "take.jsonl", session.preset, 0)
    spanish = pixels(session)
    for control, value in (("language", 1), ("language", 0), ("explain", 1)):
        session.apply(control, value)
    session.recorder.close()
    session.recorder = None
    assert session.language == "de"
    replay, recording = start(gpu, loaded.presets[0], {}, events=tmp_path / "take.jsonl")
    assert (pixels(replay) == spanish).all()
    for event in recording.events:
        replay.apply(event.control, event.value)
    assert (pixels(replay) == pixels(session)).all()
    assert (pixels(replay) != spanish).any()
    with pytest.raises(UserError, match=r"unknown language 'fr'.*Allowed: es, de"):
        session.apply("language", "fr")
    session.apply("attract", 1)
    assert session.language == "es"


def test_the_world_keeps_its_shape_in_every_language_and_two_at_once_take_more_room(show):
    loaded = load_show()
    for place, preset in enumerate(loaded.presets):
        wordings = [loaded.translator(place).in_language(language) for language in loaded.languages]
        assert len({FrameOptions(preset, (1080, 1920), translator).aspect for translator in wordings}) == 1
    one, both = (FrameOptions(replace(preset, bilingual=on), (1920, 1080)).aspect for on in (False, True))
    assert both > one


def test_render_takes_a_language(tmp_path):
    for code in ("en", "fr"):
        pegpond("render", "pong", "--steps", 1, "--language", code, "--png", tmp_path / f"{code}.png")
    assert (tmp_path / "en.png").read_bytes() != (tmp_path / "fr.png").read_bytes()
    assert "--language: unknown language 'xx'" in refusal("render", "pong", "--steps", 1, "--language", "xx")
