import numpy as np
import pytest
from PIL import Image

from systems.view.loading import advance
from systems.view.textures import STRIP_ROWS, TextureFile
from tests.waiting import eventually


@pytest.fixture
def picture(tmp_path):
    """Noise of an odd size, that ends in part of a strip."""
    noise = np.random.default_rng(1).integers(0, 256, (2 * STRIP_ROWS + 9, 21, 4), dtype=np.uint8)
    Image.fromarray(noise).save(tmp_path / "noise.png")
    return tmp_path / "noise.png"


def premultiplied(path):
    with Image.open(path) as image:
        return image.convert("RGBa")


def test_a_picture_that_was_loaded_in_steps_is_whole_and_is_not_read_again(window, picture):
    file, image = TextureFile(picture, mipmaps=2), premultiplied(picture)
    load = file.load(window.ctx)
    eventually(lambda: advance(load))
    picture.unlink()
    texture = file.texture(window.ctx)
    assert texture.read() == image.tobytes()
    half = image.crop((0, 0, image.width - 1, image.height - 1)).reduce(2).tobytes()
    assert texture.read(level=1)[: len(half)] == half


def test_a_game_that_starts_in_the_middle_of_a_load_gets_the_whole_picture(window, picture):
    file = TextureFile(picture, reduction=2)
    load = file.load(window.ctx)
    next(load)
    load.close()
    assert file.texture(window.ctx).read() == premultiplied(picture).reduce(2).tobytes()
