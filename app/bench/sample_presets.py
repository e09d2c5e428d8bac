"""The presets that stand for them all. The other tanks only rearrange what these have."""

from app.shows.presets import built_in_names

PLAIN_TANKS = (
    "ripple-bodies",
    "ripple-doppler",
    "ripple-double-slit",
    "ripple-lab",
    "ripple-lens",
    "ripple-mirror",
    "ripple-phased-array",
    "ripple-rewind",
    "ripple-single-slit",
    "ripple-two-sources",
)
UNUSUAL_TANKS = ("ripple-coupled-cavities", "ripple-mirage", "ripple-sonic-boom", "ripple-walls")


def sampled_names() -> list[str]:
    tanks = (*PLAIN_TANKS, *UNUSUAL_TANKS)
    return [name for name in built_in_names() if name in tanks or not name.startswith("ripple-")]
