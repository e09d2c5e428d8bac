"""Catalogues as translators type them."""

import io
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from hypothesis import given
from hypothesis import strategies as st

from app.checks.files import check_file
from app.errors import UserError
from app.languages.catalogue import parse_catalogue
from app.languages.language import load_language
from app.shows.translation import write_catalogue

GOOD = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

# Ask Anna.
msgid "Balls"
msgstr "Bolas pequeñas"

#, fuzzy
msgid "Rain"
msgstr ""
"Llu"
"via"
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "gl.po"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('pequeñas"', "pequeñas", "line 6: put the words between two straight quotes"),
        ('"Bolas pequeñas"', "Bolas pequeñas", "line 6: put the words"),
        ('"Bolas pequeñas"', "\u201cBolas\u201d", "line 6: put the words"),
        ("pequeñas", '"pequeñas"', "line 6: put the words"),
        ("pequeñas", "\\pequeñas", "line 6: put the words"),
        ('"via"', '"via', "line 12: put the words"),
        ('"Rain"', '"Balls"', "line 9: line 5 has this entry already"),
        ('msgstr "Bolas pequeñas"', "", "line 5: this entry has no msgstr"),
        ('msgid "Balls"', "", "line 6: this is out of place"),
        ('msgid "Balls"', 'msgid "Balls"\nmsgstr ""', "line 7: this is out of place"),
        ('msgstr "Bolas', 'msgtr "Bolas', "line 6: this is not a catalogue's line"),
        ("UTF-8", "ASCII", "line 2: .*charset=UTF-8"),
        ("UTF-8", "ISO-8859-1", "line 2: .*charset=UTF-8"),
    ],
)
def test_a_slip_is_named_by_its_line_and_never_written_back(file, old, new, message):
    file.write_text(text := GOOD.replace(old, new), "utf-8")
    for use in (lambda: check_file(file), lambda: write_catalogue("gl", None)):
        with pytest.raises(UserError, match=rf"gl\.po, {message}"):
            use()
    assert file.read_text("utf-8") == text


def test_a_changed_placeholder_is_named_by_its_line(file):
    file.write_text('\nmsgid "Balls"\nmsgstr "{bolas}"\n')
    with pytest.raises(UserError, match=r"gl\.po, line 2: .*Leave braces"):
        check_file(file)


@pytest.mark.sweep
def test_words_only_adds(file):
    file.write_text(GOOD, "utf-8")
    _, missing = write_catalogue("gl", None)
    added = file.read_text("utf-8")
    assert added.startswith(GOOD) and missing == len(parse_catalogue(added, file)) - 1
    write_catalogue("gl", None)
    assert file.read_text("utf-8") == added
    assert load_language("gl", file.parent, "test").catalogue == {"Balls": "Bolas pequeñas"}


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("written", "code", "name"),
    [
        ("sr@latin", "sr@latin", "Srpski"),
        ("sr_RS.UTF-8@Latin", "sr_RS@latin", "Srpski"),
        ("ca@valencia", "ca@valencia", "Català"),
    ],
)
def test_a_code_may_have_a_modifier(file, written, code, name):
    path, _ = write_catalogue(written, None)
    language = load_language(written, file.parent, "test")
    assert (path.name, language.file, language.name) == (f"{code}.po", path.resolve(), name)
    assert language.number(1234.5, 1) == "1.234,5"


WORDS = st.text(st.characters(categories=["L", "P", "S", "Zs"]) | st.sampled_from('"\\\n\t#'), min_size=1)


@given(st.dictionaries(WORDS, WORDS, max_size=4))
def test_whatever_babel_writes_is_read_back(pairs):
    catalogue, written = Catalog(), io.BytesIO()
    for english, words in pairs.items():
        catalogue.add(english, words)
    catalogue.add(("one", "many"), ("un", "moitos"), context="plural")
    write_po(written, catalogue, width=20)
    entries = parse_catalogue(written.getvalue().decode(), Path("gl.po"))
    assert {english: entries[english].text("msgstr") for english in pairs} == pairs
