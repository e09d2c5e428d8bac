"""The built-in presets, for the tests that go through them all."""

from app.scenes import scene_class
from app.shows.presets import built_in_names, load_preset

_MODEL_TANKS = {
    "doppler",
    "double-slit",
    "lab",
    "lens",
    "mirror",
    "phased-array",
    "rewind",
    "single-slit",
    "two-sources",
}

VARIATIONS = [
    name for name in built_in_names() if name.startswith("ripple-") and name.removeprefix("ripple-") not in _MODEL_TANKS
]
"""Tanks that rearrange what the model tanks have. Each is checked for every promise, but in one short film."""
MODELS = [name for name in built_in_names() if name not in VARIATIONS]


def small(name):
    """At its least size, if it would size itself."""
    preset = load_preset(name)
    sizing = scene_class(preset.scene).sizing
    if sizing and getattr(preset.params, sizing.name) is None:
        return preset.with_values({sizing.name: sizing.least}, "test")
    return preset
