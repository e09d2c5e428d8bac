import pytest

from app.shows.preset_writer import preset_text
from app.shows.presets import built_in_names, load_preset


@pytest.mark.parametrize("name", built_in_names())
def test_every_preset_reopens_as_it_was_saved(tmp_path, name):
    preset = load_preset(name)
    params = preset.params.changed(preset.params.for_aspect(0.7), "test")
    (tmp_path / "mine.toml").write_text(preset_text(preset, params), "utf-8")
    again = load_preset(str(tmp_path / "mine.toml"))
    assert again.params.values() == params.values()
    for key in ("title", "caption", "visitors", "guide", "challenge"):
        assert getattr(again, key) == getattr(preset, key)


@pytest.mark.parametrize("name", ["pond-fish", "ripple-lens"])
def test_saved_settings_suit_another_display(play, tmp_path, name):
    session = play(name, display=(1920, 1080), head_start=0)
    session.apply("knob1", 0.9)
    (tmp_path / "mine.toml").write_text(preset_text(session.preset, session.scene.params, session.shape), "utf-8")
    again, usual = (play(each, display=(600, 1000), head_start=0).scene for each in (tmp_path / "mine.toml", name))
    assert again.params.size == usual.params.size
    assert again.params.size[1] > 500
    assert again.position("knob1") == pytest.approx(session.scene.position("knob1"), abs=0.02)
