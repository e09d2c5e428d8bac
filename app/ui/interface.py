"""Everything over a scene's picture, in the order in which it claims its room."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from app.drawing.geometry import Rect, Size
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.drawing.view import Label, Viewport
from app.events import Place
from app.scenes.base import Scene
from app.scenes.tool_buttons import ToolGroup, for_visitors
from app.ui import annotations
from app.ui.frame_options import FrameOptions
from app.ui.graphs import graph_cards
from app.ui.panel_content import control_items, story_items
from app.ui.panel_rows import RowStyle, TextRow
from app.ui.pickers import picker
from app.ui.placement import FreeSpace, rect_of
from app.ui.side_panels import PanelItem, side_cards
from app.ui.stats_overlay import staff_card, staff_rows
from app.ui.toolbar import toolbar
from app.ui.ui_state import HitArea
from app.ui.widgets import logo_image, on_panel

_CHANGED_SECONDS = 4
_READINGS_A_SECOND = 5
"""Digits that change on every frame cannot be read."""
_GRAPHS_A_SECOND = 10
_MOST_CHANGED = 2


class Interface:
    """The interface over one scene. It remembers which parameters have changed lately."""

    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene
        self.targets: list[HitArea] = []
        """The later lie over the earlier."""
        self.space = FreeSpace((1, 1), None)
        self._params = scene.params
        self._changed_at: dict[str, int] = {}
        self._moment: object = None
        self._readout: dict[str, Any] = {}
        self._staff_rows: tuple[tuple[str, str], ...] = ()
        self._tools: list[ToolGroup] = []
        self._graphs: list[Card] = []
        self._graphed: object = None
        self._last_seen = scene.step, scene.params

    def cards(self, frame_options: FrameOptions, viewport: Viewport, area: Rect) -> list[Card]:
        if frame_options.is_clean(self.scene.params):
            self.targets = []
            return []
        band = frame_options.band(self.scene.params)
        return [*filter(None, [band]), *self._over_the_picture(frame_options, viewport, area, bool(band))]

    def _over_the_picture(
        self, frame_options: FrameOptions, viewport: Viewport, area: Rect, banded: bool
    ) -> list[Card]:
        """Unless it is `banded`, the title and the logo are among them."""
        self._tools = list(self.scene.tools() if frame_options.invitation is None else for_visitors(self.scene.tools()))
        if self.scene.context.live and not self.scene.attract and not all(group.for_staff for group in self._tools):
            frame_options = replace(frame_options, ui_state=replace(frame_options.ui_state, touching=True))
        ui_state = frame_options.ui_state
        margin = round(viewport.text * 0.7)
        highest = (
            round((1 - ui_state.reach) * frame_options.display[1]) + margin
            if ui_state.touching and ui_state.reach < 1
            else 0
        )
        self.space = FreeSpace(viewport.size, None if self.scene.view.fills else area)
        self._read(viewport)
        cards: list[Card] = []
        self.targets = []
        if ui_state.touching:
            lit = {
                name
                for name, on in (("explain", frame_options.guide_open), ("challenge", frame_options.progress))
                if on
            }
            lit |= {"menu"} & self.scene.actions.keys() if self.scene.view.has_own_buttons else set()
            cards, self.targets = toolbar(frame_options.preset, viewport, ui_state, lit, self.space, highest)
        tools = self.space.taken[0] if self.space.taken else (viewport.size[0], 0, 0, 0)
        is_column = tools[3] >= tools[2]
        if ui_state.picker:
            top = max(highest, margin) if is_column else tools[1] + tools[3]
            right = tools[0] if is_column else viewport.size[0] - margin
            opened, targets = picker(viewport, ui_state, (margin, top, right - margin, viewport.size[1] - margin - top))
            self.space.taken.append(rect_of(opened[0]))
            self.targets = [HitArea("beside", (0, 0, *frame_options.display), picker=""), *self.targets, *targets]
            return [*cards, *opened]
        corner = (tools[0] - margin, margin) if is_column else (viewport.size[0] - margin, tools[1] + tools[3])
        over = [*cards, *self._corner(viewport, *corner, logo=not banded)]
        over += self._graph_cards(viewport, area)
        progress = frame_options.progress
        marked = self.scene.view.locate(viewport, progress.at) if progress and progress.at else None
        marker = annotations.marker(progress, _pixel(area, marked), viewport.text) if progress and marked else None
        over += self._side_cards(frame_options, viewport, highest, banded, rect_of(marker) if marker else None)
        if marker:
            self.space.taken.append(rect_of(marker))
            over.append(marker)
        if progress and progress.celebrated is not None:
            over += annotations.celebration(progress.celebrated, _pixel(area, marked or (0.5, 0.45)), viewport.text)
        invitation = frame_options.invitation_apart(self.scene.params) if self.scene.attract else ""
        if invitation:
            over.append(_invitation_card(invitation, viewport.size, viewport.text, viewport.theme))
            self.space.taken.append(rect_of(over[-1]))
        return [*self._on_the_picture(frame_options, viewport, area), *over]

    def _read(self, viewport: Viewport) -> None:
        scene = self.scene
        if scene.params is not self._params:
            for name in scene.bindings.dials:
                if getattr(scene.params, name) != getattr(self._params, name):
                    self._changed_at.pop(name, None)
                    self._changed_at[name] = scene.step
            self._params = scene.params
        moment = (scene.step * _READINGS_A_SECOND // scene.rate, viewport.staff, scene.params, scene.goal)
        if moment != self._moment:
            self._moment = moment
            self._readout = scene.readout() if scene.readouts or viewport.staff else {}
            self._staff_rows = tuple(staff_rows(scene, self._readout, viewport)) if viewport.staff else ()

    def _graph_cards(self, viewport: Viewport, area: Rect) -> list[Card]:
        scene = self.scene
        moment = (scene.step * _GRAPHS_A_SECOND // scene.rate, area, viewport.translator, viewport.theme)
        changed_in_a_pause = self._last_seen[0] == scene.step and self._last_seen[1] is not scene.params
        self._last_seen = scene.step, scene.params
        if moment != self._graphed or changed_in_a_pause:
            self._graphed = moment
            left, top, width, height = scene.view.graph_room(viewport)
            room = (*_pixel(area, (left, top)), round(width * area[2]), round(height * area[3]))
            self._graphs = list(graph_cards(scene.view.graphs(viewport), room, viewport))
        self.space.taken += map(rect_of, self._graphs)
        self.targets += (HitArea("graph", rect_of(card)) for card in self._graphs)
        return self._graphs

    def _corner(self, viewport: Viewport, right: int, top: int, logo: bool) -> Iterator[Card]:
        theme = viewport.theme
        if logo and theme.logo:
            card = _logo_card(right, top, viewport.text, theme)
            top += card.image.height + viewport.text // 2
            self.space.taken.append(rect_of(card))
            yield card
        if viewport.staff:
            yield staff_card(self._staff_rows, viewport.frame.missed, right, top, round(viewport.text * 0.7), theme)

    def _side_cards(
        self, frame_options: FrameOptions, viewport: Viewport, highest: int, banded: bool, marker: Rect | None
    ) -> list[Card]:
        scene = self.scene
        preset = frame_options.preset
        translator = viewport.translator
        since = scene.step - _CHANGED_SECONDS * scene.rate
        lately = [name for name, step in self._changed_at.items() if step >= since][-_MOST_CHANGED:]
        controls = list(
            control_items(scene, preset, translator, frame_options.ui_state, self._readout, lately, self._tools)
        )
        if controls and preset.title and not banded:
            controls.insert(0, PanelItem(TextRow(translator.tr(preset.title), heading=True)))
        story = list(story_items(preset, translator, frame_options.guide_open, frame_options.progress))
        size = round(viewport.text * 0.85)
        style = RowStyle(size, 0, viewport.theme, translator.language.from_right, frame_options.ui_state.touching)
        highest = max(highest, round(scene.view.cards_from(viewport) * viewport.size[1]))
        heights = highest, round(scene.view.cards_to(viewport) * viewport.size[1])
        cards, targets = side_cards(controls, story, style, self.space, heights, marker)
        self.targets += targets if frame_options.ui_state.touching else ()
        return cards

    def _on_the_picture(self, frame_options: FrameOptions, viewport: Viewport, area: Rect) -> Iterator[Card]:
        scene = self.scene
        view = scene.view
        space = self.space
        size, theme = viewport.text, viewport.theme
        guide = frame_options.preset.guide if frame_options.guide_open else None
        for label in view.labels(viewport):
            card = _label_card(label, area, size, theme)
            if space.is_free(rect_of(card)) or not label.yields:
                space.taken.append(rect_of(card))
                yield card
        for pin in guide.labels if guide else ():
            found = view.locate(viewport, pin.at)
            if found:
                yield from annotations.pin(viewport.translator.tr(pin.text), _pixel(area, found), size, theme, space)
        gestures = scene.gestures() if frame_options.ui_state.shown_gestures and not scene.fingers else ()
        if gestures:
            turn, seconds = divmod(scene.step / scene.rate, annotations.GESTURE_SECONDS)
            gesture = gestures[int(turn) % len(gestures)]
            start, end = (_pixel(area, view.shown_at(viewport, at)) for at in (gesture.at, gesture.to or gesture.at))
            words = (
                viewport.translator.hints({"touch": gesture.words}, scene.in_other_game)["touch"] if view.fills else ""
            )
            yield from annotations.hand(gesture, words, (start, end), seconds, size, theme, space)


def _pixel(area: Rect, shares: Place) -> annotations.Point:
    return round(area[0] + shares[0] * area[2]), round(area[1] + shares[1] * area[3])


@lru_cache(256)
def _label_card(label: Label, area: Rect, size: int, theme: Theme) -> Card:
    lettering = TextStyle(max(round(size * label.scale), 6), theme.font)
    lines = [[lettering.piece(label.text, theme.colour(label.colour))]]
    image = on_panel(lines, lettering, theme) if label.backed else lettering.block(lines, None)
    x = label.at[0] - image.width * ("left", "centre", "right").index(label.align) // 2
    y = min(label.at[1] - image.height // 2, area[3] - image.height)
    return Card(image, (area[0] + max(min(x, area[2] - image.width), 0), area[1] + y))


@lru_cache(2)
def _invitation_card(words: str, room: Size, size: int, theme: Theme) -> Card:
    """High enough to clear the figures along a picture's foot."""
    lettering = TextStyle(size, theme.font)
    lines = [[lettering.piece(line, theme.second)] for line in lettering.wrap(words, room[0] - 3 * size)]
    image = on_panel(lines, lettering, theme, centred=True)
    return Card(image, ((room[0] - image.width) // 2, max(room[1] - image.height - 2 * size, 0)))


@lru_cache(2)
def _logo_card(right: int, top: int, size: int, theme: Theme) -> Card:
    assert theme.logo
    image = logo_image(theme.logo, (7 * size, 3 * size))
    return Card(image, (right - image.width, top))
