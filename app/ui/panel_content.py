"""What the side cards say, all derived from what the scene and its preset declare."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from app.config.knob_ranges import Selector
from app.config.localized_text import Text, phrase
from app.drawing.translator import Wording
from app.scenes.base import Scene
from app.scenes.tool_buttons import ToolGroup
from app.shows.presets import Preset
from app.ui.icons import FRAMES
from app.ui.panel_rows import Buttons, Figure, Hint, Meter, PushButton, Slider, Words
from app.ui.side_panels import Item
from app.ui.ui_state import Progress, Visitor
from hw_bridge.controls import BUTTONS, CONTROLS

WHATS_GOING_ON = phrase("What's going on?")
_FRAMES_A_SECOND = 8
_SCREEN_BUTTONS = ("knob1", "tilt", "action", "flick", "mode", "menu")
_MOST_SLIDERS = 6
_MOST_IN_A_ROW = 5
_FLICK_G = 3.5
_WARM = 0.75
"""The share of a challenge's bar that coming near its aim fills. Holding it there fills the rest."""


def hints_for(scene: Scene[Any], preset: Preset, wording: Wording, visitor: Visitor) -> dict[str, tuple[str, str]]:
    """For each control that is connected and does something here: its name, and what that is."""
    declared = scene.hints
    if preset.guide:
        declared["explain"] = WHATS_GOING_ON
        if "explain" not in visitor.controls:
            declared.setdefault("menu", WHATS_GOING_ON)
    if len(wording.languages) > 1:
        declared["language"] = phrase("Another language")
    does = wording.hints(declared, scene.visiting)
    if len(visitor.exhibits) < 2:
        does.pop("next", None)
        does.pop("previous", None)
    names = {control: wording.tr(name) for control, name in visitor.controls.items() if control != "touch"}
    return {control: (names[control], words) for control, words in does.items() if words and names.get(control)}


def control_items(
    scene: Scene[Any],
    preset: Preset,
    wording: Wording,
    visitor: Visitor,
    readout: Mapping[str, Any],
    lately: list[str],
    tools: Sequence[ToolGroup],
) -> Iterator[Item]:
    """What comes and goes stands last, so that nothing moves under a finger. `lately` are parameters just changed."""
    view = scene.view
    bindings = scene.bindings
    hints = hints_for(scene, preset, wording, visitor)
    frame = scene.step * _FRAMES_A_SECOND // scene.rate % FRAMES if visitor.hinting else 0
    knobs = {bindings.second: "knob2", bindings.first: "knob1" if "knob1" in hints else "encoder"}
    knobs = {name: knob for name, knob in knobs.items() if knob not in bindings.taken}
    if "encoder" in visitor.controls and "knob1" not in hints and "knob1" in bindings.hints():
        hints["encoder"] = (wording.tr(visitor.controls["encoder"]), wording.tr(bindings.hints()["knob1"]))

    def setting(name: str) -> Item:
        dial = bindings.dials[name]
        value = getattr(scene.params, name)
        figure = view.figure_of(name, wording) or wording.setting(dial, value)
        knob, label = hints.pop(knobs.get(name, ""), ("", wording.tr(dial.label)))
        if not isinstance(dial, Selector):
            position = round(dial.position_of(value), 3)
            row = Slider(label, figure, position, name == bindings.selected, knob, frame if knob else 0)
            return Item(row, f"param.{name}")
        if not visitor.touching:
            return Item(Figure(label, figure))
        return Item(PushButton(f"{label}: {figure}"), f"param.{name}", dial.position_of(dial.clicked(value, 1)))

    shown = _sliders(scene, visitor)
    on_bound_knobs = []
    for knob in ("knob1", "knob2"):
        if knob in bindings.taken and (visitor.touching or not view.has_own_readout):  # by the preset's instrument
            name, label = hints.pop(knob, ("", wording.tr(scene.hints[knob])))
            position = round(scene.position(knob) or 0, 3)
            turned = [each for each, dial in bindings.dials.items() if dial.label == scene.hints[knob]][:1]
            figure = "".join(wording.setting(bindings.dials[each], getattr(scene.params, each)) for each in turned)
            on_bound_knobs += turned
            yield Item(Slider(label, figure, position, False, name, frame if name else 0), knob)
    yield from map(setting, shown)
    shown += on_bound_knobs
    if visitor.touching and not view.has_own_buttons:
        yield from _buttons(scene, wording, visitor)
    for group in tools if visitor.touching else ():
        yield from _tool_rows(group, wording, visitor)
        more = [name for name in group.sliders if name in bindings.dials and name not in shown]
        shown += more
        yield from map(setting, more)
    if not view.has_own_readout:
        for key, label in scene.readouts.items():
            yield Item(Figure(wording.tr(label), _figure(readout.get(key), wording)))
        yield from (setting(name) for name in lately if name not in shown)
    if visitor.hinting and not (visitor.touching or view.has_own_buttons):
        said = set()
        for control, (name, does) in hints.items():
            if does not in said:
                yield Item(Hint(CONTROLS[control].kind, name, does, frame))
            said.add(does)


def story_items(preset: Preset, wording: Wording, explaining: bool, progress: Progress | None) -> Iterator[Item]:
    if progress:
        challenge = progress.challenge
        heading: Text = phrase("Challenge") if progress.celebrated is None else challenge.done
        yield Item(Words(wording.tr(heading), heading=True))
        yield Item(Words(wording.tr(challenge.text)))
        count = " / ".join(map(wording.number, progress.count or ()))
        warmth = progress.nearness if count else _WARM * progress.nearness + (1 - _WARM) * progress.share
        yield Item(Meter(round(warmth * 50) / 50, progress.met, count))
    if explaining and preset.guide:
        yield Item(Words(wording.tr(WHATS_GOING_ON), heading=True))
        yield Item(Words(wording.tr(preset.guide.text)))


def _sliders(scene: Scene[Any], visitor: Visitor) -> list[str]:
    """Those on the knobs. A touch screen has every one that a knob can be put on, and any that `visitors` names."""
    bindings = scene.bindings
    names = [bindings.first, bindings.second]
    if visitor.touching:
        named = [name for name in scene.stage.visitors or () if name not in scene.view.has_own_controls]
        names = [*bindings.cycle, bindings.second, *scene.more_sliders, *named]
    elif scene.view.has_own_readout:
        return []
    return [name for name in dict.fromkeys(names) if name in bindings.dials.keys() - bindings.displaced][:_MOST_SLIDERS]


def _buttons(scene: Scene[Any], wording: Wording, visitor: Visitor) -> Iterator[Item]:
    """For the scene's actions. A tilt or a flick that only does what another control does has none.

    A scene that gives `knob1` a meaning of its own can name it in `more_sliders`.
    """
    hints = scene.hints
    does = wording.hints(hints, scene.visiting)
    for control in _SCREEN_BUTTONS:
        twins = [*scene.actions.values()].count(scene.actions.get(control, ""))
        if control not in hints or not twins or (twins > 1 and control not in BUTTONS):
            continue
        words = does[control] or wording.tr(hints[control])
        if control == "knob1" and (control not in scene.more_sliders or control in scene.bindings.taken):
            continue
        if control in ("knob1", "tilt"):
            position = scene.position(control)
            yield Item(Slider(words, "", 0.5 if position is None else round(position, 3)), control)
        else:
            yield Item(PushButton(words, control in visitor.pressed), control, _FLICK_G if control == "flick" else None)


def _tool_rows(group: ToolGroup, wording: Wording, visitor: Visitor) -> Iterator[Item]:
    if group.label:
        yield Item(Words(wording.tr(group.label)))
    for first in range(0, len(group.tools), _MOST_IN_A_ROW):
        tools = group.tools[first : first + _MOST_IN_A_ROW]
        faces = [
            (_figure(tool.face, wording), tool.icon, tool.lit or tool.command in visitor.pressed) for tool in tools
        ]
        yield Item(Buttons(tuple(faces)), commands=tuple(tool.command for tool in tools))


def _figure(value: object, wording: Wording) -> str:
    if isinstance(value, int | float):
        return wording.number(value, 0 if isinstance(value, int) else 2)
    return "-" if value is None else wording.tr(str(value))
