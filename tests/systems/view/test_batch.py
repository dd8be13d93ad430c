import re
import struct
from pathlib import Path

import arcade

from systems.view.batch import Batch, Shader
from systems.view.stage import Stage

MANUAL = Path(__file__).parents[3] / "docs" / "views.md"


def test_the_manuals_shader_adds_its_light_and_follows_its_uniform(window):
    (example,) = re.findall(r"```python\n(DISC = .*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    names = {"Batch": Batch, "Shader": Shader, "struct": struct}
    Stage(window).use()
    window.clear()
    exec(example, names)
    red, green, blue = arcade.get_pixel(320, 180)
    assert red > 240 > green > blue
    names["batch"].draw(light=(0.0, 1.0, 1.0))
    assert min(arcade.get_pixel(320, 180)) > 240
    assert arcade.get_pixel(250, 180) == (0, 0, 0)
