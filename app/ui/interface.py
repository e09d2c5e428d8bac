"""The interface round a scene: it asks the layout for room, and then fills each panel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from app.config.localized_text import phrase
from app.drawing.geometry import Rect, Size
from app.drawing.overlay import Card
from app.drawing.view import Viewport, text_size
from app.scenes.base import Scene
from app.scenes.tool_buttons import ToolGroup, for_visitors
from app.shows.show import USUAL_INVITATION
from app.ui.annotations import Annotations, focus_ring
from app.ui.frame_options import FrameOptions
from app.ui.graphs import graph_cards
from app.ui.layout import Needs, ScreenLayout, playing, watching
from app.ui.panel_content import ControlRows, choices
from app.ui.panel_rows import TALLEST, SliderRow
from app.ui.panels import PanelItem, Panels
from app.ui.pickers import picker
from app.ui.stats_overlay import staff_card, staff_rows
from app.ui.story_content import Story, story_of
from app.ui.toolbar import add_invitation, add_toolbar, buttons_for
from app.ui.ui_state import HitArea

_BY_TOUCH = phrase("Touch the screen to play")
_PANEL_TEXT = 0.9
_CHANGED_SECONDS = 4
_INVITATION_SECONDS = 3
_PAGE_SECONDS = 12
_READINGS_A_SECOND = 5
"""Digits that change on every frame cannot be read."""
_GRAPHS_A_SECOND = 10
_MOST_CHANGED = 2
_KEPT_ROWS = 3


class Interface:
    """The interface of one scene. For each frame, call `arrange`, let the view draw, and then call `cards`."""

    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene
        self.layout = ScreenLayout((0, 0, 1, 1), 1)
        self.targets: list[HitArea] = []
        """The later lie over the earlier."""
        self.story: Story | None = None
        self.items: list[PanelItem] = []
        """The rows of the controls, on every page."""
        self.annotations: Annotations | None = None
        self.options: FrameOptions
        self._buttons: dict[str, PanelItem] = {}
        self._has_told = False
        """Whether a guide or a challenge has been open. Their panel stays, or the scene would jump to and fro."""
        self._most_rows: dict[bool, tuple[float, ...]] = {}
        self._params = scene.params
        self._changed_at: dict[str, int] = {}
        self._moment: object = None
        self._readout: dict[str, Any] = {}
        self._staff_rows: tuple[tuple[str, str], ...] = ()
        self._graphs: list[Card] = []
        self._graphed: object = None
        self._last_seen = scene.step, scene.params

    def arrange(self, options: FrameOptions) -> tuple[Viewport, Rect]:
        """Returns what the scene's view is given, and where its picture goes."""
        scene = self.scene
        tools = list(scene.tools() if options.invitation is None else for_visitors(scene.tools()))
        if scene.context.live and not scene.attract and not all(group.for_staff for group in tools):
            options = replace(options, ui_state=replace(options.ui_state, touching=True))
        self.options = options
        state = options.ui_state
        self.story, self.items, self._buttons = None, [], {}
        size = max(round(_PANEL_TEXT * text_size(options.display, options.theme)), 11)
        graphs = scene.view.natural_size if scene.view.has_graphs else None
        self._has_told = options.guide_open or bool(options.progress) or (self._has_told and not scene.attract)
        is_played = state.touching or state.visiting or self._has_told
        if options.is_clean(scene.params):
            self.layout = ScreenLayout((0, 0, *options.display), size)
            return options.viewport(scene, self.layout.scene)
        self._read(options)
        rows = ControlRows(scene, options, is_played)
        if is_played:
            self.layout = playing(self._needs(rows, tools, size, graphs))
        else:
            is_inviting = scene.attract and options.invitation is not None
            band = options.band(scene.params)
            has_figures = not is_inviting and self._gather_figures(rows)
            is_inviting &= bool(options.invitation or state.can_be_touched)
            self.layout = watching(options.display, size, band.height if band else 0, has_figures, is_inviting, graphs)
        return options.viewport(scene, self.layout.scene, has_story=is_played)

    def cards(self, viewport: Viewport, area: Rect) -> list[Card]:
        options, layout = self.options, self.layout
        state = options.ui_state
        self.targets, self.annotations = [], None
        if options.is_clean(self.scene.params):
            return []
        panels = Panels(options.theme, options.translator)
        for name, rect in layout.rects.items():
            if name not in ("scene", "caption"):
                panels.fill(rect)
        self._fill(panels, viewport)
        self.targets = panels.targets
        self.annotations = Annotations(self.scene, options, viewport, area, layout.scene)
        focused = [
            each.rect
            for each in (*self.targets, *self.annotations.things)
            if each.name == state.focus and not state.cursor
        ]
        rings = [focus_ring(rect, layout.size, options.theme) for rect in focused]
        return [*self.annotations.cards, *panels.cards, *rings, *self._staff_figures(viewport)]

    def _needs(self, rows: ControlRows, tools: Sequence[ToolGroup], size: int, graphs: Size | None) -> Needs:
        """Rows that have once been needed keep their room, so that the others stay where they are."""
        options = self.options
        state = options.ui_state
        self._buttons = buttons_for(self.scene, options) if state.touching else {}
        hints = rows.hints() if state.visiting and not state.touching else ()
        self.items = [*rows.settings(tools), *hints, *rows.readouts(self._readout)]
        sliders = (item.row.label for item in self.items if isinstance(item.row, SliderRow))
        self.story = story_of(self.scene, options, next(sliders, ""))
        heights = tuple(item.row.height for item in self.items)
        if state.touching and tools and tools[-1].keeps_room:
            heights += (TALLEST,) * _KEPT_ROWS
        heights = self._most_rows[state.touching] = max(heights, self._most_rows.get(state.touching, ()), key=sum)
        if state.picker in ("access", "languages"):
            self.items = choices(options)
            heights = tuple(item.row.height for item in self.items)
        return Needs(
            options.display,
            size,
            options.theme,
            options.translator.language.from_right,
            options.reach,
            len(self._buttons),
            heights,
            self.story.others,
            graphs,
            state.touching and state.picker == "exhibits",
        )

    def _gather_figures(self, rows: ControlRows) -> bool:
        """Says whether there is a strip for them. What comes and goes never decides that."""
        scene = self.scene
        settings = list(rows.settings(()))
        readouts = list(rows.readouts(self._readout))
        since = scene.step - _CHANGED_SECONDS * scene.rate
        lately = [name for name, step in self._changed_at.items() if step >= since][-_MOST_CHANGED:]
        hints = rows.hints() if self.options.ui_state.hinting else ()
        self.items = [*settings, *rows.others(iter(lately)), *hints, *readouts]
        return bool(settings or readouts)

    def _fill(self, panels: Panels, viewport: Viewport) -> None:
        scene, options, layout = self.scene, self.options, self.layout
        state = options.ui_state
        if layout.caption:
            panels.cards.append(options.band_card(layout.caption))
        if layout.figures:
            panels.add_figures(self.items, layout)
        if layout.invitation:
            access = [buttons_for(scene, options)["access"]] * state.can_be_touched
            add_invitation(panels, self._invitation(), access, layout)
        if layout.graphs:
            panels.cards += self._graph_cards(viewport, layout.graphs)
            panels.targets.append(HitArea("graph", layout.graphs))
        if layout.story and self.story:
            by_time = 0 if layout.toolbar else scene.step // (_PAGE_SECONDS * scene.rate)
            turned = {name: state.pages.get(name, by_time) for name in ("story", "controls")}
            turned["story"] *= state.time_left is None
            panels.add_story_and_controls(self.story.shown, self.story.meter, self.items, layout, turned)
        if layout.picker:
            panels.targets.append(HitArea("beside", layout.scene, picker=""))
            picker(panels, state, layout.picker, layout.size)
        if layout.toolbar:
            add_toolbar(panels, self._buttons, layout)

    def _invitation(self) -> str:
        """In each language in turn."""
        scene, options = self.scene, self.options
        languages = options.translator.languages
        language = languages[scene.step // (_INVITATION_SECONDS * scene.rate) % len(languages)]
        is_by_touch = options.ui_state.can_be_touched and options.invitation == USUAL_INVITATION
        is_by_touch &= USUAL_INVITATION not in options.translator.words
        return options.translator.in_language(language).tr(_BY_TOUCH if is_by_touch else options.invitation or "")

    def _read(self, options: FrameOptions) -> None:
        scene = self.scene
        if scene.params is not self._params:
            for name in scene.bindings.dials:
                if getattr(scene.params, name) != getattr(self._params, name):
                    self._changed_at.pop(name, None)
                    self._changed_at[name] = scene.step
            self._params = scene.params
        moment = (scene.step * _READINGS_A_SECOND // scene.rate, options.staff, scene.params, scene.goal)
        if moment != self._moment:
            self._moment = moment
            self._readout = scene.readout() if scene.readouts or options.staff else {}
            self._staff_rows = ()

    def _graph_cards(self, viewport: Viewport, room: Rect) -> Sequence[Card]:
        scene = self.scene
        moment = (scene.step * _GRAPHS_A_SECOND // scene.rate, room, viewport.translator, viewport.theme)
        changed_in_a_pause = self._last_seen[0] == scene.step and self._last_seen[1] is not scene.params
        self._last_seen = scene.step, scene.params
        if moment != self._graphed or changed_in_a_pause:
            self._graphed = moment
            size = text_size(self.options.display, viewport.theme)
            self._graphs = list(graph_cards(scene.view.graphs(viewport), room, size, viewport))
        return self._graphs

    def _staff_figures(self, viewport: Viewport) -> Iterator[Card]:
        if viewport.staff:
            left, top, width, _ = self.layout.scene
            margin = viewport.text // 2
            rows = self._staff_rows = self._staff_rows or tuple(staff_rows(self.scene, self._readout, viewport))
            size = round(viewport.text * 0.7)
            yield staff_card(rows, viewport.frame.missed, left + width - margin, top + margin, size, viewport.theme)
