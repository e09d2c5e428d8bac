"""Bindings that load and can never act. A profile still runs with the others."""

from functools import cache

from app.errors import unknown_name_message
from app.scenes import SCENES, scene_class
from hw_bridge.midi.profile import Binding, Profile

_TOP_OF_A_CC = 127


def dead_bindings(profile: Profile, where: object) -> list[str]:
    """A line for each."""
    causes = {place: _why_dead(binding) for place, binding in enumerate(profile.bindings, 1)}
    return [f"{where}: bindings[{place}].{cause}" for place, cause in causes.items() if cause]


def why_no_knob(parameter: str) -> str:
    """Empty if some scene lets a knob turn it."""
    turned, declared = _parameters()
    if parameter in turned:
        return ""
    if parameter in declared:
        return f"no knob can turn {parameter}. Set it in a preset. Allowed: {', '.join(turned)}."
    return unknown_name_message("parameter", parameter, turned)


def _why_dead(binding: Binding) -> str:
    if binding.control.startswith("param."):
        cause = why_no_knob(binding.control.removeprefix("param."))
        if cause:
            return f"control: {cause}"
    if binding.cc and binding.encoding == "absolute" and (binding.top or 0) > _TOP_OF_A_CC:
        return f'top: one cc never reaches {binding.top}. Give 1 to {_TOP_OF_A_CC}, or encoding = "14-bit".'
    return ""


@cache
def _parameters() -> tuple[list[str], set[str]]:
    """Of all scenes: those that have a knob, and every one."""
    kinds = [scene_class(name).params_type for name in SCENES]
    turned = {name for kind in kinds for name in kind().dials()}
    return sorted(turned), {name for kind in kinds for name in kind.model_fields}
