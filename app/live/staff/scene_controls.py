"""The console's sliders and buttons, derived from what the scene and its preset declare."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from app.config.knob_ranges import ChoiceRange
from app.controls import BUTTON_FLICK_G, FADERS, Input
from app.drawing.translator import Translator
from app.live.input.keyboard import window_command
from app.scenes.base import Scene
from app.session.session import Session
from hw_bridge.controls import BUTTONS

_ENGLISH = Translator()


@dataclass(frozen=True)
class SceneControl:
    """One slider, choice or button. Its `id` is a control's name, or else a tool's place in the scene's words."""

    id: str
    kind: Literal["slider", "choice", "button"]
    label: str
    group: str = ""
    position: float | None = 0
    """From 0 to 1, if the scene says. A button that is lit has 1."""
    figure: str = ""
    choices: list[tuple[str, float]] = field(default_factory=list)
    """Each with its position."""

    def inputs(self, position: float) -> list[Input]:
        if self.id.startswith("tool."):
            return [Input("command", self.id.removeprefix("tool."))]
        if self.kind == "button":
            return [Input("flick", BUTTON_FLICK_G)] if self.id == "flick" else [Input(self.id, 1), Input(self.id, 0)]
        return [Input(self.id, 2 * position - 1 if self.id == "tilt" else position)]


def scene_controls(session: Session) -> list[SceneControl]:
    """The console can send these and no others."""
    scene = session.scene
    return [*_knobs(session), *_dials(scene), *_buttons(session), *_tools(scene)]


def _knobs(session: Session) -> Iterator[SceneControl]:
    """Those that stand for something other than one parameter."""
    scene = session.scene
    for control in ("knob1", "knob2", "tilt", *FADERS):
        is_twin = control == "tilt" and scene.actions.get(control) == scene.actions.get("knob1")
        if (control in scene.actions and not is_twin) or control in scene.bindings.taken:
            label = scene.hints.get(control) or f"Fader {control[-1]}: {session.control_mapper.hint(control)}"
            yield SceneControl(control, "slider", label, position=scene.position(control))


def _dials(scene: Scene[Any]) -> Iterator[SceneControl]:
    unused = scene.params.unused()
    for name, dial in scene.bindings.dials.items():
        value = getattr(scene.params, name)
        if name in unused or value is None:
            continue
        control, position = f"param.{name}", dial.position_of(value)
        if isinstance(dial, ChoiceRange):
            choices = [(_ENGLISH.setting(dial, each), dial.position_of(each)) for each in dial.choices]
            yield SceneControl(control, "choice", dial.label, position=position, choices=choices)
        else:
            figure = scene.view.figure_of(name, _ENGLISH) or _ENGLISH.setting(dial, value)
            yield SceneControl(control, "slider", dial.label, position=position, figure=figure)


def _buttons(session: Session) -> Iterator[SceneControl]:
    actions = {control: does for control, does in session.scene.actions.items() if control in BUTTONS}
    if (flick := session.scene.actions.get("flick")) and flick not in actions.values():
        actions["flick"] = flick
    for control, does in ({"reset": "Put the settings back"} | actions).items():
        yield SceneControl(control, "button", does)


def _tools(scene: Scene[Any]) -> Iterator[SceneControl]:
    """Those that write files are left to the window."""
    for group in scene.tools():
        for tool in group.tools:
            if not window_command(Input("command", tool.command)):
                label = _ENGLISH.number(tool.face) if isinstance(tool.face, int) else tool.face
                yield SceneControl(f"tool.{tool.command}", "button", label, group.label or "Tools", tool.lit)
