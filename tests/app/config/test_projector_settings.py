"""The settings of corners, masks and projectors, and saving corners among a user's own lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from app.checks.files import check_file
from app.config.projector_settings import WHOLE, checked_corners
from app.config.settings import load_settings, settings_path
from app.config.settings_writer import save_corners
from app.drawing.output import OutputTransform
from app.errors import UserError

KEYSTONE = ((0.1, 0.05), (0.95, 0.15), (0.85, 0.9), (0.02, 0.98))
WRITTEN = """# The east wall
[display]
rotation = 180  # on the ceiling

[[projectors]]  # by the door
monitor = "HDMI-1"
corners = [[0, 0], [1, 0], [1, 1], [0, 1]]  # set in May

[[projectors]]
monitor = 2

# For the board
[devices]
serial = "COM3"
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "wall.toml"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("display.corners = [[0, 0], [1, 0], [1, 1]]", "display.corners: should be four pairs"),
        ("display.corners = [[0, 0], [1, 0], [1, true], [0, 1]]", "should be four pairs"),
        ("display.corners = [[0, 0], [1920, 0], [1, 1], [0, 1]]", "top right one is .* from -1 to 2"),
        ("display.corners = [[0, 0], [1, 0], [1, nan], [0, 1]]", "bottom right one"),
        ("display.corners = [[0, 0], [1, 0], [0, 1], [1, 1]]", "they cross"),
        ("display.corners = [[0, 0], [1, 0], [0.2, 0.2], [0, 1]]", "bend inwards"),
        ("display.aspect = 0", "from 0.1 to 10"),
        ('display.mask = "oval"', '"round" or the name of an image'),
        ('display.mask = "gone.png"', "gone.png: No such file"),
        ('display.mask = "black.png"', "would hide the whole picture"),
        ("[projectors]\nmonitor = 1", "two pairs of brackets"),
        ("[[projectors]]\npart = [0, 0, 1, 1]", r"projectors\[1\].monitor: is missing"),
        ("[[projectors]]\nmonitor = 1\npart = [0.4, 0, 1, 1]", r"part: .* \[x, y, width, height\]"),
        ('[[projectors]]\nmonitor = 1\npart = "left"', r"should be \[x, y, width, height\]"),
        ("[[projectors]]\nmonitor = 1\n" * 2, "two have the monitor '1'"),
        ("".join(f"[[projectors]]\nmonitor = {number}\n" for number in range(5)), "the limit is 4"),
    ],
)
def test_a_mistake_is_named(path, text, said):
    Image.new("L", (4, 4)).save(path.with_name("black.png"))
    path.write_text(text)
    with pytest.raises(UserError, match=said):
        check_file(path)


def test_what_is_transparent_in_a_mask_is_hidden(path):
    image = Image.new("RGBA", (2, 1), "white")
    image.putpixel((1, 0), (255, 255, 255, 0))
    image.save(path.with_name("floor.png"))
    path.write_text('display.mask = "floor.png"')
    assert load_settings(path).display.mask.greys == bytes([255, 0])


@given(
    st.lists(st.tuples(st.floats(-0.4, 0.4), st.floats(-0.4, 0.4)), min_size=4, max_size=4), st.sampled_from([1, -1])
)
def test_any_corners_that_are_accepted_lead_to_the_pictures_own(shifts, way):
    try:
        corners = checked_corners([(x + dx, y + dy) for (x, y), (dx, dy) in zip(WHOLE[::way], shifts, strict=True)])
    except ValueError:
        return
    transform = OutputTransform((200, 100), corners=corners)
    for (x, y), (across, down) in zip(corners, WHOLE, strict=True):
        assert transform.to_upright(200 * x, 100 * y) == pytest.approx((200 * across, 100 * down), abs=1e-6)


def test_saving_corners_keeps_every_other_line(path):
    path.write_text(WRITTEN)
    for projector in (None, 0, 1):
        save_corners(path, KEYSTONE, projector)
    settings = load_settings(path)
    assert [table.corners for table in (settings.display, *settings.projectors)] == [KEYSTONE] * 3
    assert "# set in May" in path.read_text()
    kept = [
        [line for line in text.splitlines() if line and "corners" not in line] for text in (WRITTEN, path.read_text())
    ]
    assert kept[0] == kept[1]


@pytest.mark.parametrize("text", ["display.crt = true", "display = { crt = true }", "\ufeff[display]\r\ncrt = true"])
def test_corners_are_saved_however_the_table_is_written(path, text):
    path.write_text(text, encoding="utf-8")
    save_corners(path, KEYSTONE)
    assert (load_settings(path).display.corners, load_settings(path).display.crt) == (KEYSTONE, True)


def test_the_users_own_file_is_made_if_need_be():
    save_corners(None, KEYSTONE)
    assert load_settings(settings_path()).display.corners == KEYSTONE


@pytest.mark.parametrize(
    ("text", "corners", "projector", "said"),
    [
        (WRITTEN, [[0, 0]] * 4, 0, "enclose too little"),
        (WRITTEN, KEYSTONE, 2, "no projector 3"),
        ("[display", KEYSTONE, None, "Expected"),
    ],
)
def test_a_save_that_is_refused_changes_nothing(path, text, corners, projector, said):
    path.write_text(text)
    with pytest.raises(UserError, match=said):
        save_corners(path, corners, projector)
    assert path.read_text() == text
