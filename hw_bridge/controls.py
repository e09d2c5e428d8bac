"""The one table of the controls that every device is reduced to."""

from typing import Literal, NamedTuple


class Control(NamedTuple):
    kind: Literal["knob", "encoder", "tilt", "flick", "touch", "button"]
    usual_name: str = ""
    """What hints call it, unless a show has names of its own. One with none is left out of them."""
    optional: bool = False
    """Whether a panel or a controller usually goes without it."""


CONTROLS = {
    "knob1": Control("knob", "Knob 1"),
    "knob2": Control("knob", "Knob 2"),
    "encoder": Control("encoder", "Dial"),
    "tilt": Control("tilt", "Tilt"),
    "flick": Control("flick", "Flick"),
    "touch": Control("touch", "Touch"),
    "next": Control("button", "Next button"),
    "previous": Control("button"),
    "mode": Control("button", "Mode button"),
    "action": Control("button", "Action button"),
    "menu": Control("button", "Menu button"),
    "look": Control("button"),
    "reset": Control("button", optional=True),
    "explain": Control("button", optional=True),
    "challenge": Control("button", optional=True),
    "language": Control("button", optional=True),
}


def controls_of(*kinds: str) -> tuple[str, ...]:
    return tuple(name for name, control in CONTROLS.items() if control.kind in kinds)


BUTTONS = controls_of("button")
