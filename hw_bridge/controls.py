"""The controls that a panel or a controller can have. `app/controls.py` says what each kind does."""

from typing import Literal, NamedTuple


class PanelControl(NamedTuple):
    """A physical control's kind and name."""

    kind: Literal["knob", "encoder", "tilt", "flick", "touch", "button"]
    usual_name: str = ""
    """What hints call it, unless a show has names of its own. One with none is left out of them."""
    optional: bool = False
    """Whether a panel or a controller usually goes without it."""


CONTROLS = {
    "knob1": PanelControl("knob", "Knob 1"),
    "knob2": PanelControl("knob", "Knob 2"),
    "encoder": PanelControl("encoder", "Dial"),
    "tilt": PanelControl("tilt", "Tilt"),
    "flick": PanelControl("flick", "Flick"),
    "touch": PanelControl("touch", "Touch"),
    "next": PanelControl("button", "Next button"),
    "previous": PanelControl("button"),
    "mode": PanelControl("button", "Mode button"),
    "action": PanelControl("button", "Action button"),
    "menu": PanelControl("button", "Menu button"),
    "look": PanelControl("button"),
    "reset": PanelControl("button", optional=True),
    "explain": PanelControl("button", optional=True),
    "challenge": PanelControl("button", optional=True),
    "language": PanelControl("button", optional=True),
    "access": PanelControl("button", optional=True),
}


def controls_of(*kinds: str) -> tuple[str, ...]:
    return tuple(name for name, control in CONTROLS.items() if control.kind in kinds)


BUTTONS = controls_of("button")
