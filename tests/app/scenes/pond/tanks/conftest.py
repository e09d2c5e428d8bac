import pytest

from tests.rig.tanks import Tank


@pytest.fixture
def tank(play):
    """Opens `ripple-NAME`, by default on the least grid that holds its apparatus."""
    return lambda name, aspect=1.4, **values: Tank(play(f"ripple-{name}", aspect=aspect, **values))
