"""The rows of the controls panel, all derived from what the scene and its preset declare."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.config.knob_ranges import ChoiceRange
from app.config.localized_text import phrase
from app.controls import BUTTON_FLICK_G
from app.drawing.translator import Translator
from app.scenes.base import Scene
from app.scenes.tool_buttons import ToolGroup
from app.shows.presets import Preset
from app.ui.access import OPTIONS
from app.ui.frame_options import LOW_REACH, FrameOptions
from app.ui.icons import FRAMES
from app.ui.panel_rows import ButtonBar, FigureRow, GaugeRow, HintRow, SliderRow
from app.ui.panels import PanelItem, target
from app.ui.ui_state import HitArea, UiState
from hw_bridge.controls import BUTTONS, CONTROLS

WHATS_GOING_ON = phrase("What's going on?")
_AMOUNTS = phrase("Less"), phrase("More")
_SIDES = phrase("Left"), phrase("Right")
_FRAMES_A_SECOND = 8
_SCREEN_BUTTONS = ("knob1", "knob2", "tilt", "action", "flick", "mode", "menu")
_MOST_SLIDERS = 6
_MOST_IN_A_ROW = 5


def hints_for(
    scene: Scene[Any], preset: Preset, translator: Translator, ui_state: UiState
) -> dict[str, tuple[str, str]]:
    """For each control that is connected and does something here: its name, and what that is."""
    declared = scene.hints
    if preset.guide:
        declared["explain"] = WHATS_GOING_ON
        if "explain" not in ui_state.controls:
            declared.setdefault("menu", WHATS_GOING_ON)
    if len(translator.languages) > 1:
        declared["language"] = phrase("Another language")
    does = translator.hints(declared, scene.in_other_game)
    if len(ui_state.exhibits) < 2:
        does.pop("next", None)
        does.pop("previous", None)
    names = {control: translator.tr(name) for control, name in ui_state.controls.items() if control != "touch"}
    return {control: (names[control], words) for control, words in does.items() if words and names.get(control)}


class ControlRows:
    """The rows for one frame. Where they are not `roomy` they are a strip of figures, and nothing in it is touched."""

    def __init__(self, scene: Scene[Any], options: FrameOptions, roomy: bool) -> None:
        self._scene = scene
        self._options = options
        self._translator = translator = options.translator
        self._state = state = options.ui_state
        self._roomy = roomy
        self._is_low = options.reach <= LOW_REACH and not scene.view.fills
        """Whether a game is played from here, since its own screen is out of reach."""
        self._hints = hints = hints_for(scene, options.preset, translator, state)
        self._frame = scene.step * _FRAMES_A_SECOND // scene.rate % FRAMES if state.hinting else 0
        bindings = scene.bindings
        knobs = {bindings.second: "knob2", bindings.first: "knob1" if "knob1" in hints else "encoder"}
        self._knobs = {name: knob for name, knob in knobs.items() if knob not in bindings.taken}
        if "encoder" in state.controls and "knob1" not in hints and "knob1" in bindings.hints():
            hints["encoder"] = (translator.tr(state.controls["encoder"]), translator.tr(bindings.hints()["knob1"]))
        self._shown: list[str] = []

    def settings(self, tools: Sequence[ToolGroup]) -> Iterator[PanelItem]:
        """The sliders and the buttons."""
        scene, touching = self._scene, self._state.touching
        for knob in ("knob1", "knob2"):
            if knob in scene.bindings.taken and (touching or not scene.view.has_own_readout):
                yield self._bound_knob(knob)
        yield from map(self.setting, _sliders(scene, self._state))
        if touching and (self._is_low or not scene.view.has_own_buttons):
            yield from self._actions()
        for group in tools if touching else ():
            yield from self._tools(group)
            yield from self.others(name for name in group.sliders if name in scene.bindings.dials)

    def others(self, names: Iterator[str]) -> list[PanelItem]:
        """Of these parameters, those that have no row yet."""
        return [self.setting(name) for name in names if name not in self._shown]

    def hints(self) -> Iterator[PanelItem]:
        """Of the controls that no slider has named. A game shows its own, and needs only the way on."""
        said = set()
        for control, (name, does) in self._hints.items():
            if does not in said and (control == "next" or not self._scene.view.has_own_buttons):
                yield PanelItem(HintRow(CONTROLS[control].kind, name, does, self._frame))
            said.add(does)

    def readouts(self, readout: Mapping[str, Any]) -> Iterator[PanelItem]:
        for key, label in () if self._scene.view.has_own_readout else self._scene.readouts.items():
            yield PanelItem(FigureRow(self._translator.tr(label), _figure(readout.get(key), self._translator)))

    def setting(self, name: str) -> PanelItem:
        scene, translator = self._scene, self._translator
        self._shown.append(name)
        dial = scene.bindings.dials[name]
        value = getattr(scene.params, name)
        figure = scene.view.figure_of(name, translator) or translator.setting(dial, value)
        knob, label = self._hints.pop(self._knobs.get(name, ""), ("", translator.tr(dial.label)))
        if not isinstance(dial, ChoiceRange):
            progress = self._options.progress
            wanted = progress.challenge.by if progress and self._state.touching else scene.bindings.selected
            item = self._slider(f"param.{name}", label, figure, dial.position_of(value), dial.end_names, knob)
            return replace(item, row=replace(item.row, chosen=name == wanted))  # type: ignore[type-var]
        if not self._state.touching:
            return PanelItem(FigureRow(label, figure))
        return _button(
            f"{label}: {figure}", target(f"param.{name}", f"param.{name}", dial.position_of(dial.clicked(value, 1)))
        )

    def _slider(
        self, control: str, label: str, figure: str, position: float, ends: Sequence[str] = (), knob: str = ""
    ) -> PanelItem:
        position = round(position, 3)
        if not self._roomy:
            return PanelItem(GaugeRow(f"{knob}: {label}" if knob else label, figure, position))
        low, high = map(self._translator.tr, ends or _AMOUNTS)
        progress = self._options.progress
        is_wanted = bool(progress and progress.challenge.by == control)
        row = SliderRow(label, figure, position, (low, high), is_wanted, knob, self._frame if knob else 0)
        return PanelItem(row, (target(control, control),) * self._state.touching)

    def _bound_knob(self, knob: str) -> PanelItem:
        """By the preset's instrument."""
        scene, translator = self._scene, self._translator
        dials = scene.bindings.dials
        name, label = self._hints.pop(knob, ("", translator.tr(scene.hints[knob])))
        turned = [each for each, dial in dials.items() if dial.label == scene.hints[knob]][:1]
        self._shown += turned
        figure = "".join(translator.setting(dials[each], getattr(scene.params, each)) for each in turned)
        ends = _AMOUNTS[::-1] if knob in scene.bindings.falling else _AMOUNTS
        return self._slider(knob, label, figure, scene.position(knob) or 0, ends, name)

    def _actions(self) -> Iterator[PanelItem]:
        """A tilt or a flick that only does what another control does has none.

        A scene that gives `knob1` a meaning of its own can name it in `more_sliders`.
        """
        scene = self._scene
        hints = scene.hints
        does = self._translator.hints(hints, scene.in_other_game)
        for control in _SCREEN_BUTTONS:
            twins = [*scene.actions.values()].count(scene.actions.get(control, ""))
            is_knob = self._is_low and control.startswith("knob")
            if control not in hints or not twins or (twins > 1 and control not in BUTTONS and not is_knob):
                continue
            if control in scene.view.has_own_controls and not self._is_low:
                continue
            words = does[control] or self._translator.tr(hints[control])
            is_offered = (is_knob or control in scene.more_sliders) and control not in scene.bindings.taken
            if control.startswith("knob") and not is_offered:
                continue
            if control in ("knob1", "knob2", "tilt"):
                position = scene.position(control)
                ends = scene.knob_ends.get(control, _SIDES)
                yield self._slider(control, words, "", 0.5 if position is None else position, ends)
            else:
                sent = target(control, control, BUTTON_FLICK_G if control == "flick" else None)
                yield _button(words, sent, control in self._state.pressed)

    def _tools(self, group: ToolGroup) -> Iterator[PanelItem]:
        if group.label:
            yield PanelItem(FigureRow(self._translator.tr(group.label)))
        each = -(-len(group.tools) // -(-len(group.tools) // _MOST_IN_A_ROW)) if group.tools else 1
        for first in range(0, len(group.tools), each):
            tools = group.tools[first : first + each]
            faces = tuple(
                (_figure(tool.face, self._translator), tool.icon, tool.lit or tool.command in self._state.pressed)
                for tool in tools
            )
            yield PanelItem(ButtonBar(faces), tuple(target(tool.command, "command", tool.command) for tool in tools))


def choices(options: FrameOptions) -> list[PanelItem]:
    """The list that is open in place of the controls: of languages, or of the options of access."""
    translator, state = options.translator, options.ui_state
    if state.picker == "languages":
        return [
            _button(
                each.name,
                target(f"language.{each.code}", "language", each.code, picker=""),
                each == translator.language,
            )
            for each in translator.languages
        ]
    rows = []
    for name, label in OPTIONS.items():
        words = f"{translator.tr(label)}: {translator.tr(phrase('On') if name in state.access else phrase('Off'))}"
        rows.append(_button(words, target(f"access.{name}", toggles=name), name in state.access))
    return rows


def _button(words: str, sent: HitArea, lit: bool = False) -> PanelItem:
    return PanelItem(ButtonBar(((words, "", lit),)), (sent,))


def _sliders(scene: Scene[Any], ui_state: UiState) -> list[str]:
    """Those on the knobs. A touch screen has every one that a knob can be put on, and any that `visitors` names."""
    bindings = scene.bindings
    names = [bindings.first, bindings.second]
    if ui_state.touching:
        named = [name for name in scene.context.visitors or () if name not in scene.view.has_own_controls]
        names = [*bindings.cycle, bindings.second, *scene.more_sliders, *named]
    elif scene.view.has_own_readout:
        return []
    free = bindings.dials.keys() - bindings.hidden_sliders
    return [name for name in dict.fromkeys(names) if name in free][:_MOST_SLIDERS]


def _figure(value: object, translator: Translator) -> str:
    if isinstance(value, int | float):
        return translator.number(value, 0 if isinstance(value, int) else 2)
    return "-" if value is None else translator.tr(str(value))
