import pytest

from app.shows.presets import built_in_names, load_preset
from app.shows.saving import preset_text


@pytest.mark.parametrize("name", built_in_names())
def test_every_preset_reopens_as_it_was_saved(tmp_path, name):
    preset = load_preset(name)
    params = preset.params.changed(preset.params.for_shape(0.7), "test")
    (tmp_path / "mine.toml").write_text(preset_text(preset, params), "utf-8")
    again = load_preset(str(tmp_path / "mine.toml"))
    assert again.params.values() == params.values()
    for key in ("title", "caption", "visitors", "guide", "challenge"):
        assert getattr(again, key) == getattr(preset, key)
