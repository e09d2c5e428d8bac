"""Users' own levels, sprites and modules."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from app.checks.files import check_file
from app.errors import UserError
from app.scenes.dive.levels import parse_level, read_levels
from app.scenes.dive.params import LEVELS
from app.scenes.dive.sprites import BUILT_IN, SpriteSheets, read_sprites
from tests.rig.pictures import pixels
from tests.rig.program import refusal

ROW = "rrrr....##..$$23\n"


def preset(folder, key, value):
    (folder / "mine.toml").write_text(f'extends = "treasure-dive"\n[params]\n{key} = {value!r}\n')
    return folder / "mine.toml"


def test_a_folder_of_levels_is_played_in_order_and_brightens(play, tmp_path):
    (tmp_path / "levels").mkdir()
    for name in ("cave 10.txt", "cave 2.TXT", "Cave 1.txt", "._cave 1.txt", "notes.md"):
        (tmp_path / "levels" / name).write_text(ROW)
    session = play(preset(tmp_path, "levels", "levels"))
    assert [(level.name, level.backdrop) for level in session.scene.levels] == [
        ("Cave 1", 1),
        ("cave 2", 3),
        ("cave 10", 6),
    ]
    session.apply("attract", 1)
    assert any(session.advance(100, False) or session.scene.state.phase == "victory" for _ in range(200))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \t\n\n  "),
        lambda text: text.replace("name:", "Version = 1\nName =").replace("p", "P").rstrip(),
        lambda text: "; by class 4\n" + text.replace("...", "\u2026").replace("\n", " ; note\n"),
    ],
)
def test_a_level_as_people_save_it_reads_the_same(tmp_path, save):
    clean = LEVELS / "1-sea-floor.txt"
    (tmp_path / "level.txt").write_bytes(save(clean.read_text()).encode())
    assert read_levels(tmp_path / "level.txt") == read_levels(clean)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: Empty\n", "there are no bricks"),
        (ROW + "rrr\n", "line 2: the row has 3 letters, and needs 16"),
        (ROW.replace("$", "x"), "line 1, column 13: 'x' is not a brick"),
        (ROW * 14, "line 14: a level has at most 13 rows"),
        ("########........\n........########\n", "seals off the top"),
        ("nmae: Cave\n" + ROW, "unknown key 'nmae'. Did you mean name"),
        ("name: A\nname: B\n" + ROW, "line 2: name is given twice"),
        ("backdrop: 7\n" + ROW, "backdrop: '7' is not a whole number from 1 to 6"),
        ("version: 2\n" + ROW, "version"),
        ("name: Caf\udce9\n" + ROW, "not UTF-8"),
        ("name: \u6d77\n" + ROW, "name: the game cannot draw"),
    ],
)
def test_a_bad_level_is_named_with_the_cause(tmp_path, text, cause):
    (tmp_path / "cave.txt").write_bytes(text.encode(errors="surrogateescape"))
    with pytest.raises(UserError, match=rf"mine\.toml: params\.levels: .*cave\.txt.*{cause}"):
        check_file(preset(tmp_path, "levels", "cave.txt"))


def test_an_edited_level_is_read_again(play, tmp_path):
    for rows in (1, 2):
        (tmp_path / "cave.txt").write_text(ROW * rows)
        assert play("treasure-dive", levels=tmp_path).scene.readout()["bricks"] == 8 * rows


@given(st.lists(st.text(".#r2$", min_size=16, max_size=16) | st.text(max_size=18), max_size=5))
def test_any_text_is_a_level_or_a_message(lines):
    try:
        level = parse_level("\n".join(lines), Path("any.txt"))
    except UserError as error:
        assert str(error).startswith("any.txt")
    else:
        assert {len(row) for row in level.cells()} == {16}


def reordered(image):
    image.info.clear()
    return image.remap_palette(list(reversed(range(len(image.getpalette()) // 3))))


def on_white(image):
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


@pytest.mark.parametrize(
    "save", [lambda image: image, lambda image: image.convert("RGBA"), lambda image: image.convert("RGB"), reordered]
)
def test_sprites_as_people_save_them_read_the_same(tmp_path, save):
    for name in ("diver", "bricks", "backdrop-6"):
        with Image.open(BUILT_IN / f"{name}.png") as image:
            save(image).save(tmp_path / f"{name.title()}.PNG", "PNG")
        np.testing.assert_array_equal(read_sprites(tmp_path).indices(name), SpriteSheets().indices(name))


def test_a_flattened_sprite_loses_its_background(tmp_path):
    with Image.open(BUILT_IN / "diver.png") as image:
        on_white(image).save(tmp_path / "diver.png")
    assert (read_sprites(tmp_path).indices("diver") != SpriteSheets().indices("diver")).mean() < 0.005


def test_a_sprite_keeps_colours_that_the_game_lacks(play, tmp_path):
    Image.new("RGB", (112, 16), (132, 255, 0)).save(tmp_path / "paddle.png")
    session = play("treasure-dive", sprites=tmp_path)
    for _ in range(2):
        session.apply("action", 1)
    assert (pixels(session)[500:514, 344:456] == (132, 255, 0)).all()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("ball.png", lambda path: Image.new("P", (20, 16)).save(path), "it is 20x16 pixels, and must be 16x16"),
        ("ball.png", lambda path: Image.new("1", (14_000, 14_000)).save(path), "far larger than the 16x16"),
        ("ball.png", lambda path: Image.new("RGBA", (16, 16)).save(path), "every pixel is transparent"),
        ("ball.png", lambda path: Image.new("RGB", (16, 16)).save(path, "JPEG"), "not a PNG"),
        ("logo.png", lambda path: path.write_bytes((BUILT_IN / "logo.png").read_bytes()[:2000]), "damaged"),
        ("bal.png", lambda path: shutil.copy(BUILT_IN / "ball.png", path), "Did you mean ball"),
    ],
)
def test_a_bad_sprite_is_named_with_the_cause(tmp_path, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(UserError, match=rf"params\.sprites: .*{name}: .*{cause}"):
        check_file(preset(tmp_path, "sprites", "."))


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("music", "mine.toml", "mine.toml: this is not a tracker module"),
        ("levels", ".", "has 0 levels"),
        ("sprites", "gone", "gone: No such file"),
        ("first_level", 7, "7 is past the last level, which is 6"),
    ],
)
def test_check_refuses_what_could_not_be_played(tmp_path, key, value, cause):
    assert cause in " ".join(refusal("check", preset(tmp_path, key, value)).split())
