"""Presets in groups, by their `topic`."""

from collections.abc import Iterable

from app.config.localized_text import phrase

OTHERS = phrase("Others")
"""The heading of those that have none."""


def by_topic(topics: Iterable[str]) -> dict[str, list[int]]:
    """The places of each topic, in the order in which they first come."""
    groups: dict[str, list[int]] = {}
    for place, topic in enumerate(topics):
        groups.setdefault(topic, []).append(place)
    return groups
