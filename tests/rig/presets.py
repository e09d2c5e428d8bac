"""The built-in presets, for the tests that go through them. With EVERY_TANK=1, every tank is filmed."""

import os

from app.bench.sample_presets import UNUSUAL_TANKS, sampled_names
from app.shows.presets import built_in_names, load_preset

MODELS = [name for name in sampled_names() if name not in UNUSUAL_TANKS]
"""These take every test."""
VARIATIONS = [name for name in built_in_names() if name not in MODELS]
"""Tanks that rearrange what the models have."""
FILMED = [name for name in VARIATIONS if name in UNUSUAL_TANKS or os.environ.get("EVERY_TANK")]
"""Those of them that are held to every promise in one short film."""


def small(name):
    """At its least size, if it would size itself."""
    preset = load_preset(name)
    sizing = preset.open_sizing
    if sizing:
        return preset.with_values({sizing.name: sizing.least}, "test")
    return preset
