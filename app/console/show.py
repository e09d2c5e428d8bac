"""The addresses of the page Show."""

import asyncio
import base64
import io
import logging
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

from PIL import Image, ImageOps
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from app.checks.files import show_warnings
from app.config.file_tracking import absolute, tracking_files
from app.config.files import read_toml
from app.config.localized_text import Text
from app.config.schema import Model
from app.console.exhibit_link import ExhibitLink
from app.console.now import picture_url
from app.console.requests import body_of
from app.console.show_edits import ShowEdits, dates_in, edited
from app.console.show_file import ShowFile, revision_of
from app.drawing.theme import THEMES, Role, Theme
from app.drawing.translator import Translator
from app.errors import UserError
from app.languages.language import Language, built_in_languages, load_language
from app.live.thumbnails import stand_in
from app.shows.hours import Hours, Spans
from app.shows.presets import Preset, built_in_names, load_preset
from app.shows.show import WHOLE_SHOW, Show, ShowFileModel, load_show
from app.shows.topics import OTHERS
from app.shows.translation import translation_faults
from app.ui.frame_options import FrameOptions

_MOST_LOGO_BYTES = 8 << 20
_PREVIEW_WIDTH = 1280
log = logging.getLogger(__name__)


class _Preview(Model):
    edits: ShowEdits
    place: int = 0
    language: str = ""


class _Revision(Model):
    revision: str


def _load(path: Path, text: str, forgiving: bool = False) -> Show:
    """As it would be if the file held this text."""
    with tracking_files({str(absolute(path)): text}):
        return load_show(path, forgiving)


def _languages(file: ShowFileModel, folder: Path) -> dict[str, Language]:
    """The show's own and then the built-in ones, by what the show would call each."""
    found: dict[str, Language] = {}
    for name in (*file.languages, *built_in_languages()):
        with suppress(UserError):
            language = load_language(name, folder, "languages")
            if all(other.code != language.code for other in found.values()):
                found[name] = language
    return found


def _in_each(text: Text, translator: Translator) -> dict[str, str]:
    return {language.code: translator.in_language(language).tr(text) for language in translator.languages}


def _described(preset: Preset, translator: Translator) -> dict[str, Any]:
    words = {key: _in_each(getattr(preset, key), translator) for key in ("title", "caption")}
    return {"name": preset.name, "picture": picture_url(stand_in(preset)), **words}


def _colours(theme: Theme) -> dict[str, str]:
    return {role: "#{:02x}{:02x}{:02x}".format(*theme.colour(role)) for role in get_args(Role)}


def _clock_times(spans: Spans) -> list[list[str]]:
    return [[f"{minutes // 60 % 24:02}:{minutes % 60:02}" for minutes in span] for span in spans]


@cache
def _built_in() -> list[Preset]:
    return [load_preset(name) for name in built_in_names()]


class _Editor:
    """The work behind the page. It is slow, so it is done on a thread, for one request at a time."""

    def __init__(self, link: ExhibitLink) -> None:
        self.file = ShowFile(link.run)
        self._link = link

    def form(self) -> dict[str, Any]:
        path, text = self.file.path, self.file.read()
        about = {"revision": revision_of(text), "can_undo": self.file.can_undo(text)}
        show = _load(path, text, forgiving=True)
        if WHOLE_SHOW in show.faults:
            return about | {"broken": show.faults[WHOLE_SHOW]}
        table = tomllib.loads(text)
        file = ShowFileModel.parse(table, path, path.parent)
        languages = _languages(file, path.parent)
        translator = Translator(show.words, languages=tuple(languages.values()))
        entries = []
        for place, entry in enumerate(file.presets):
            described: dict[str, Any] = {"name": entry.preset, "picture": None, "title": {}, "caption": {}}
            with suppress(UserError):  # which the check reports
                own = {key: words for key in ("title", "caption") if (words := getattr(entry, key)) is not None}
                described = _described(replace(load_preset(entry.preset, path.parent), **own), translator)
            entries.append(described | {"source": place, "enabled": entry.enabled, "dwell": entry.dwell or file.dwell})
        more = {"enabled": True, "dwell": file.dwell}
        return about | {
            "entries": entries,
            "built_in": [
                _described(preset, translator) | more | {"source": preset.name, "topic": preset.topic or OTHERS}
                for preset in _built_in()
            ],
            "invitation": _in_each(file.invitation, translator),
            "languages": [name for name in file.languages if name in languages],
            "known_languages": [{"id": name, "code": each.code, "name": each.name} for name, each in languages.items()],
            "always_open": show.hours.week == Hours.week,
            "week": [_clock_times(spans) for spans in show.hours.week],
            "dates": dates_in(file.hours),
            "theme": _colours(show.theme) | {"base": file.theme.base, "name": file.theme.name},
            "themes": {name: _colours(theme) for name, theme in THEMES.items()},
            "has_logo": bool(file.theme.logo),
        }

    def preview(self, wanted: _Preview) -> dict[str, Any]:
        """`errors` keep it from being published. With `warnings` it plays."""
        path = self.file.path
        try:
            show = _load(path, self._text(wanted.edits))
        except UserError as error:
            return {"errors": self._lines([str(error)]), "warnings": [], "picture": None}
        warnings = [*show_warnings(show, path), *translation_faults(show)]
        picture = self._picture(show, min(max(wanted.place, 0), len(show.entries) - 1), wanted.language)
        return {"errors": [], "warnings": self._lines(warnings), "picture": picture}

    def publish(self, edits: ShowEdits) -> dict[str, Any]:
        text = self._text(edits)
        _load(self.file.path, text)
        self.file.publish(edits.revision, text)
        log.info("Staff have published the show.")
        return self.form()

    def undo(self, given: _Revision) -> dict[str, Any]:
        self.file.undo(given.revision)
        log.info("Staff have put the show back as it was.")
        return self.form()

    def _text(self, edits: ShowEdits) -> str:
        path, text = self.file.path, self.file.read(edits.revision)
        with tracking_files({str(absolute(path)): text}):
            file = ShowFileModel.parse(read_toml(path), path, path.parent)
        first = next(iter(_languages(file, path.parent).values())).code
        return edited(text, edits, first, lambda name, key: getattr(load_preset(name, path.parent, path), key))

    def _lines(self, messages: list[str]) -> list[str]:
        """Without the file's name."""
        return [line.removeprefix(f"{self.file.path}: ") for message in messages for line in message.splitlines()]

    def _picture(self, show: Show, place: int, code: str) -> str:
        """The exhibit's picture over the caption, which is drawn as the display would draw it."""
        across, down = self._link.status.get("display", (16, 9))
        size = _PREVIEW_WIDTH, min(max(_PREVIEW_WIDTH * down // across, _PREVIEW_WIDTH // 4), 2 * _PREVIEW_WIDTH)
        preset = show.presets[place]
        band = FrameOptions(preset, size, replace(show.translator(place), code=code), "").band(preset.params)
        picture = Image.new("RGB", size, show.theme.background)
        room = size[0], size[1] - (band.height if band else 0)
        if path := stand_in(preset):
            with Image.open(path) as scene:
                picture.paste(ImageOps.pad(scene.convert("RGB"), room, color=show.theme.background))
        if band:
            picture.paste(band, (0, room[1]))
        picture.save(file := io.BytesIO(), "JPEG", quality=90)
        return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def routes(link: ExhibitLink) -> list[Route]:
    editor, working = _Editor(link), asyncio.Lock()

    async def answer(work: Callable[..., object], *arguments: object) -> Response:
        async with working:
            return JSONResponse(await run_in_threadpool(work, *arguments))

    def posted(name: str, work: Callable[[Any], object], model: type[Model]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await answer(work, await body_of(request, model))

        return Route(f"/api/show/{name}", endpoint, methods=["POST"])

    async def form(request: Request) -> Response:
        return await answer(editor.form)

    async def logo(request: Request) -> Response:
        return await answer(editor.file.add_logo, await request.body())

    return [
        Route("/api/show", form),
        posted("preview", editor.preview, _Preview),
        posted("publish", editor.publish, ShowEdits),
        posted("undo", editor.undo, _Revision),
        Route("/api/show/logo", logo, methods=["PUT"], max_body_size=_MOST_LOGO_BYTES),
    ]
