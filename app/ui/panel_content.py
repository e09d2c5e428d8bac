"""What the side cards say, all derived from what the scene and its preset declare."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from app.config.knob_ranges import ChoiceRange
from app.config.localized_text import Text, phrase
from app.drawing.translator import Translator
from app.scenes.base import Scene
from app.scenes.tool_buttons import ToolGroup
from app.shows.presets import Preset
from app.ui.icons import FRAMES
from app.ui.panel_rows import ButtonBar, ButtonRow, FigureRow, HintRow, MeterRow, SliderRow, TextRow
from app.ui.side_panels import PanelItem
from app.ui.ui_state import ChallengeProgress, UiState
from hw_bridge.controls import BUTTONS, CONTROLS

WHATS_GOING_ON = phrase("What's going on?")
_FRAMES_A_SECOND = 8
_SCREEN_BUTTONS = ("knob1", "tilt", "action", "flick", "mode", "menu")
_MOST_SLIDERS = 6
_MOST_IN_A_ROW = 5
_FLICK_G = 3.5
_WARM = 0.75
"""The share of a challenge's bar that coming near its aim fills. Holding it there fills the rest."""


def hints_for(
    scene: Scene[Any], preset: Preset, translator: Translator, ui_state: UiState
) -> dict[str, tuple[str, str]]:
    """For each control that is connected and does something here: its name, and what that is."""
    params_type = scene.hints
    if preset.guide:
        params_type["explain"] = WHATS_GOING_ON
        if "explain" not in ui_state.controls:
            params_type.setdefault("menu", WHATS_GOING_ON)
    if len(translator.languages) > 1:
        params_type["language"] = phrase("Another language")
    does = translator.hints(params_type, scene.in_other_game)
    if len(ui_state.exhibits) < 2:
        does.pop("next", None)
        does.pop("previous", None)
    names = {control: translator.tr(name) for control, name in ui_state.controls.items() if control != "touch"}
    return {control: (names[control], words) for control, words in does.items() if words and names.get(control)}


def control_items(
    scene: Scene[Any],
    preset: Preset,
    translator: Translator,
    ui_state: UiState,
    readout: Mapping[str, Any],
    lately: list[str],
    tools: Sequence[ToolGroup],
) -> Iterator[PanelItem]:
    """What comes and goes stands last, so that nothing moves under a finger. `lately` are parameters just changed."""
    view = scene.view
    bindings = scene.bindings
    hints = hints_for(scene, preset, translator, ui_state)
    frame = scene.step * _FRAMES_A_SECOND // scene.rate % FRAMES if ui_state.hinting else 0
    knobs = {bindings.second: "knob2", bindings.first: "knob1" if "knob1" in hints else "encoder"}
    knobs = {name: knob for name, knob in knobs.items() if knob not in bindings.taken}
    if "encoder" in ui_state.controls and "knob1" not in hints and "knob1" in bindings.hints():
        hints["encoder"] = (translator.tr(ui_state.controls["encoder"]), translator.tr(bindings.hints()["knob1"]))

    def setting(name: str) -> PanelItem:
        dial = bindings.dials[name]
        value = getattr(scene.params, name)
        figure = view.figure_of(name, translator) or translator.setting(dial, value)
        knob, label = hints.pop(knobs.get(name, ""), ("", translator.tr(dial.label)))
        if not isinstance(dial, ChoiceRange):
            position = round(dial.position_of(value), 3)
            row = SliderRow(label, figure, position, name == bindings.selected, knob, frame if knob else 0)
            return PanelItem(row, f"param.{name}")
        if not ui_state.touching:
            return PanelItem(FigureRow(label, figure))
        return PanelItem(ButtonRow(f"{label}: {figure}"), f"param.{name}", dial.position_of(dial.clicked(value, 1)))

    shown = _sliders(scene, ui_state)
    on_bound_knobs = []
    for knob in ("knob1", "knob2"):
        if knob in bindings.taken and (ui_state.touching or not view.has_own_readout):  # by the preset's instrument
            name, label = hints.pop(knob, ("", translator.tr(scene.hints[knob])))
            position = round(scene.position(knob) or 0, 3)
            turned = [each for each, dial in bindings.dials.items() if dial.label == scene.hints[knob]][:1]
            figure = "".join(translator.setting(bindings.dials[each], getattr(scene.params, each)) for each in turned)
            on_bound_knobs += turned
            yield PanelItem(SliderRow(label, figure, position, False, name, frame if name else 0), knob)
    yield from map(setting, shown)
    shown += on_bound_knobs
    if ui_state.touching and not view.has_own_buttons:
        yield from _buttons(scene, translator, ui_state)
    for group in tools if ui_state.touching else ():
        yield from _tool_rows(group, translator, ui_state)
        more = [name for name in group.sliders if name in bindings.dials and name not in shown]
        shown += more
        yield from map(setting, more)
    if not view.has_own_readout:
        for key, label in scene.readouts.items():
            yield PanelItem(FigureRow(translator.tr(label), _figure(readout.get(key), translator)))
        yield from (setting(name) for name in lately if name not in shown)
    if ui_state.hinting and not (ui_state.touching or view.has_own_buttons):
        said = set()
        for control, (name, does) in hints.items():
            if does not in said:
                yield PanelItem(HintRow(CONTROLS[control].kind, name, does, frame))
            said.add(does)


def story_items(
    preset: Preset, translator: Translator, guide_open: bool, progress: ChallengeProgress | None
) -> Iterator[PanelItem]:
    if progress:
        challenge = progress.challenge
        heading: Text = phrase("Challenge") if progress.celebrated is None else challenge.done
        yield PanelItem(TextRow(translator.tr(heading), heading=True))
        yield PanelItem(TextRow(translator.tr(challenge.text)))
        count = " / ".join(map(translator.number, progress.count or ()))
        warmth = progress.nearness if count else _WARM * progress.nearness + (1 - _WARM) * progress.share
        yield PanelItem(MeterRow(round(warmth * 50) / 50, progress.met, count))
    if guide_open and preset.guide:
        yield PanelItem(TextRow(translator.tr(WHATS_GOING_ON), heading=True))
        yield PanelItem(TextRow(translator.tr(preset.guide.text)))


def _sliders(scene: Scene[Any], ui_state: UiState) -> list[str]:
    """Those on the knobs. A touch screen has every one that a knob can be put on, and any that `visitors` names."""
    bindings = scene.bindings
    names = [bindings.first, bindings.second]
    if ui_state.touching:
        named = [name for name in scene.context.visitors or () if name not in scene.view.has_own_controls]
        names = [*bindings.cycle, bindings.second, *scene.more_sliders, *named]
    elif scene.view.has_own_readout:
        return []
    return [name for name in dict.fromkeys(names) if name in bindings.dials.keys() - bindings.hidden_sliders][
        :_MOST_SLIDERS
    ]


def _buttons(scene: Scene[Any], translator: Translator, ui_state: UiState) -> Iterator[PanelItem]:
    """For the scene's actions. A tilt or a flick that only does what another control does has none.

    A scene that gives `knob1` a meaning of its own can name it in `more_sliders`.
    """
    hints = scene.hints
    does = translator.hints(hints, scene.in_other_game)
    for control in _SCREEN_BUTTONS:
        twins = [*scene.actions.values()].count(scene.actions.get(control, ""))
        if control not in hints or not twins or (twins > 1 and control not in BUTTONS):
            continue
        words = does[control] or translator.tr(hints[control])
        if control == "knob1" and (control not in scene.more_sliders or control in scene.bindings.taken):
            continue
        if control in ("knob1", "tilt"):
            position = scene.position(control)
            yield PanelItem(SliderRow(words, "", 0.5 if position is None else round(position, 3)), control)
        else:
            yield PanelItem(
                ButtonRow(words, control in ui_state.pressed), control, _FLICK_G if control == "flick" else None
            )


def _tool_rows(group: ToolGroup, translator: Translator, ui_state: UiState) -> Iterator[PanelItem]:
    if group.label:
        yield PanelItem(TextRow(translator.tr(group.label)))
    for first in range(0, len(group.tools), _MOST_IN_A_ROW):
        tools = group.tools[first : first + _MOST_IN_A_ROW]
        faces = [
            (_figure(tool.face, translator), tool.icon, tool.lit or tool.command in ui_state.pressed) for tool in tools
        ]
        yield PanelItem(ButtonBar(tuple(faces)), commands=tuple(tool.command for tool in tools))


def _figure(value: object, translator: Translator) -> str:
    if isinstance(value, int | float):
        return translator.number(value, 0 if isinstance(value, int) else 2)
    return "-" if value is None else translator.tr(str(value))
