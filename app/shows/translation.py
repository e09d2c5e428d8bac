"""For a translator: a catalogue to fill in, and what is still missing from a show's languages."""

import difflib
import io
from collections.abc import Collection, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from app.config.files import read_text, write_text
from app.config.localized_text import Text, language_code, versions
from app.drawing.translator import PLACEHOLDER, Translator
from app.errors import UserError
from app.languages.catalogue import CHARSET, parse_catalogue
from app.languages.extract import phrases
from app.languages.language import OWN_NAME, Language, base_of, built_in_catalogue, locale_of
from app.scenes import SCENES, scene_modules
from app.shows.presets import Preset
from app.shows.show import WHOLE_SHOW, Show, load_show

_MOST_NAMED = 5


def write_catalogue(name: str, show_path: Path | None) -> tuple[Path, int]:
    """Returns its path, and how many of its phrases are still empty. New entries go after what the file holds."""
    try:
        code = language_code(name)
    except ValueError as error:
        raise UserError(str(error)) from None
    path = (show_path.parent if show_path else Path()) / f"{code}.po"
    text = read_text(path) if path.exists() else _as_text(_blank(code), with_header=True)
    listed = parse_catalogue(text, path)
    wanted = dict(phrases())
    if show_path:
        show = load_show(show_path, forgiving=True)
        if WHOLE_SHOW in show.faults:
            raise UserError(show.faults[WHOLE_SHOW])
        own = {words: show_path.name for _, words in _texts(show) if words and isinstance(words, str)}
        wanted = own | phrases_of(show)
    known = built_in_catalogue(base_of(code))
    added = Catalog()
    for english, part in wanted.items():
        if english not in listed:
            note = "This language's name for itself" if english == OWN_NAME else part
            added.add(english, known.get(english, ""), auto_comments=[note])
    if added or not path.exists():
        text = f"{CHARSET.sub('UTF-8', text, count=1).rstrip()}\n\n{_as_text(added, with_header=False)}"
        listed = parse_catalogue(text, path)
        write_text(path, text)
    return path, sum(not listed[english].translation for english in wanted)


def _as_text(catalogue: Catalog, with_header: bool) -> str:
    written = io.BytesIO()
    write_po(written, catalogue, width=120, omit_header=not with_header)
    return written.getvalue().decode()


def phrases_of(show: Show) -> dict[str, str]:
    """Those of Pegpond's own that its visitors can meet: the interface's, its scenes' and its presets'."""
    needed = {module for preset in show.presets for module in scene_modules(preset.scene)}
    others = {f"scenes/{module}" for scene in SCENES for module in scene_modules(scene) - needed}
    texts = [*(text for _, text in _texts(show)), *(preset.topic for preset in show.presets)]
    said = {version for text in texts for version in versions(text)}
    of_presets = {words: part for words, part in phrases().items() if words in said}
    return (
        phrases(lambda part: not part.startswith("presets/") and "/".join(part.split("/")[:2]) not in others)
        | of_presets
    )


def translation_faults(show: Show) -> Iterator[str]:
    """Whatever would leave a visitor with words in a language that they did not choose."""
    texts = list(_texts(show))
    known = {*phrases(), *(version for _, text in texts for version in versions(text))}
    for key in show.words.keys() - known:
        close = difflib.get_close_matches(key, known, 1)
        guess = f"Did you mean {close[0]!r}?" if close else "pegpond words lists them."
        yield f"words: nothing on the screen says {key!r}. {guess}"
    codes = [language.code for language in show.languages]
    table = ", ".join(f'{code} = "..."' for code in codes)
    for key, text in [*texts, *((f"words.{key}", text) for key, text in show.words.items())]:
        yield from unknown_languages(key, text, codes)
    for language in show.languages:
        translator = show.translator(0).in_language(language)
        yield from (
            f"{key}: there is no translation into {language.code}. "
            f"Write a table, {{ {table} }}, or add it to {language.code}.po."
            for key, text in texts
            if _is_missing(text, translator)
        )
        yield from catalogue_faults(language, translator, phrases_of(show))


def unknown_languages(key: str, text: Text, codes: list[str]) -> Iterator[str]:
    for code in text if isinstance(text, dict) else ():
        if code not in codes and not locale_of(code):
            yield f"{key}: unknown language {code!r}."


def catalogue_faults(language: Language, translator: Translator, needed: Collection[str]) -> Iterator[str]:
    name = language.file.name if language.file else f"{language.code}.po"
    translated = {english: translator.translation(english) for english in needed}
    missing = [english for english, words in translated.items() if words is None and english != OWN_NAME]
    if missing and language.base != "en":
        named = ", ".join(map(repr, missing[:_MOST_NAMED]))
        more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
        advice = f"Run: pegpond words {language.code} --show FILE, and fill in each empty msgstr."
        yield f"{name}: there is no translation of {named}{more}. {advice}"
    for english, words in translated.items():
        for placeholder in set(PLACEHOLDER.findall(words or "")) - set(PLACEHOLDER.findall(english)):
            entry = language.file and parse_catalogue(read_text(language.file), language.file).get(english)
            where = f"{name}, line {entry.line}" if entry and entry.translation == words else name
            yield f"{where}: {words!r} has {{{placeholder}}}, which {english!r} has not. Leave braces as they are."


def preset_faults(preset: Preset) -> Iterator[str]:
    for key, text in preset.texts():
        yield from unknown_languages(key, text, [])


def _is_missing(text: Text, translator: Translator) -> bool:
    """A show's own words that are not a table are in its first language, and Pegpond's are in English."""
    if not text or translator.translation(text) is not None:
        return False
    if isinstance(text, dict):
        return True
    return text not in phrases() and translator.language != translator.languages[0]


def _texts(show: Show) -> Iterator[tuple[str, Text]]:
    yield "invitation", show.invitation
    for table in ("controls", "hints"):
        yield from ((f"{table}.{control}", text) for control, text in getattr(show, table).items())
    for number, entry in enumerate(show.entries, 1):
        own = [(f"hints.{control}", text) for control, text in entry.hints.items() if text != show.hints.get(control)]
        for key, text in (*entry.preset.texts(), *own):
            yield f"presets[{number}].{key}", text


def _blank(code: str) -> Catalog:
    return Catalog(
        locale_of(code),
        header_comment="# Write each translation between the quotes after msgstr. Leave {words in braces} as they are.",
        project="Pegpond",
        version="",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )
