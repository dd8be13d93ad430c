import math
import runpy
from unittest import mock

import arcade
import numpy as np
import pytest
from PIL import Image

from systems.view.batch import Batch
from systems.view.sprites import Sprites
from systems.view.stage import Stage

RED, GREEN, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (255, 255, 255), (0, 0, 0)


@pytest.fixture
def sprites(window):
    return Sprites(Stage(window))


@pytest.fixture
def look(window, sprites):
    def look(*places):
        """Draws, and gives the colour at each place on the field."""
        Stage(window).use()
        window.clear()
        sprites.draw()
        pixels = np.asarray(arcade.get_image())[::-1, :, :3]
        return [tuple(pixels[y // 2, x // 2]) for x, y in places]

    return look


def paint(path, colour, size=(40, 40), mode="RGB"):
    Image.new("RGB", size, colour).convert(mode).save(path)
    return path


def test_a_picture_stands_upright_and_turns_anticlockwise_about_its_middle(tmp_path, sprites, look):
    flag = Image.new("RGB", (80, 40), GREEN)
    flag.paste(RED, (40, 0, 80, 20))
    flag.save(tmp_path / "flag.png")
    sprites.add(tmp_path / "flag.png", 200, 200)
    sprites.add(tmp_path / "flag.png", 600, 200, math.pi / 2, scale=2)
    assert look((220, 210), (220, 190), (250, 200), (580, 260), (620, 260)) == [RED, GREEN, BLACK, RED, GREEN]
    assert look((220, 210)) == [BLACK]


def test_tint_and_alpha_multiply_a_picture(tmp_path, sprites, look):
    white = paint(tmp_path / "white.png", WHITE)
    sprites.add(white, 100, 100, tint=RED)
    sprites.add(white, 200, 100, tint=(*GREEN, 128), alpha=0.5)
    assert look((100, 100), (200, 100)) == [RED, pytest.approx((0, 64, 0), abs=1)]


@pytest.mark.parametrize(
    ("name", "mode"), [("a.jpg", "RGB"), ("a.gif", "P"), ("a.png", "LA"), ("a.bmp", "1")]
)
def test_a_picture_is_found_beside_the_makers_module(tmp_path, sprites, look, name, mode):
    paint(tmp_path / name, WHITE, mode=mode)
    (tmp_path / "tanks.py").write_text(f"sprites.preload('{name}'); sprites.add('{name}', 100, 100)")
    runpy.run_path(str(tmp_path / "tanks.py"), {"sprites": sprites})
    assert look((100, 100)) == [WHITE]


def test_a_mix_of_small_pictures_is_one_call(tmp_path, sprites, look):
    pictures = [paint(tmp_path / "red.png", RED, (8, 8)), paint(tmp_path / "green.png", GREEN, (8, 8))]
    for index in range(100):
        sprites.add(pictures[index % 2], 100, 100, scale=4)
    with mock.patch.object(Batch, "draw", autospec=True, side_effect=Batch.draw) as draw:
        assert (look((100, 100)), draw.call_count) == ([GREEN], 1)


def test_pictures_on_several_sheets_keep_their_order(tmp_path, sprites, look):
    layers = [(RED, 1500), (GREEN, 700), (WHITE, 600), (RED, 20)]
    for colour, side in layers:
        sprites.add(paint(tmp_path / f"{side}.png", colour, (side, side)), 640, 360)
    assert look((100, 360), (310, 360), (500, 360), (640, 360)) == [colour for colour, _ in layers]


@pytest.mark.parametrize("length", [None, 0, 60], ids=str)
def test_a_missing_or_damaged_file_costs_one_line_and_shows_a_stand_in(
    tmp_path, sprites, look, caplog, length
):
    tank = tmp_path / "tank.png"
    if length is not None:
        tank.write_bytes(paint(tank, RED).read_bytes()[:length])
    for _ in range(2):
        sprites.add(tank, 100, 100)
        assert look((88, 112)) == [(255, 0, 255)]
    (line,) = caplog.messages
    assert str(tank) in line


def test_a_shrunken_picture_is_smoothed(tmp_path, sprites, look):
    Image.fromarray((np.indices((400, 400))[1] // 2 % 2 * 255).astype(np.uint8)).save(tmp_path / "bars.png")
    sprites.add(tmp_path / "bars.png", 300, 300, scale=0.23)
    assert all(abs(int(red) - 128) < 9 for red, _, _ in look(*((x, 300) for x in range(280, 320, 2))))
