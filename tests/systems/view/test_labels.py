from unittest import mock

import arcade
import numpy as np
import pytest

from systems.view import glyphs, theme
from systems.view.glyphs import GlyphSheet
from systems.view.labels import Labels
from systems.view.stage import Stage, letterbox


def picture(window, labels):
    """Indexed by half of y and half of x."""
    Stage(window).use()
    window.clear()
    labels.draw()
    return np.asarray(arcade.get_image())[::-1, :, :3]


def test_a_label_is_drawn_round_its_place_in_its_colour(window):
    labels = Labels(Stage(window))
    labels.add("HOH", 400, 200, 60, (0, 255, 0), align="center")
    drawn = picture(window, labels)
    rows, columns = np.nonzero(drawn[..., 1] > 128)
    assert (2 * columns.mean(), 2 * rows.mean()) == pytest.approx((400, 200), abs=3)
    assert not drawn[..., 0].any()


def test_only_a_new_text_is_laid_out_again(window):
    labels = Labels(Stage(window))
    label = labels.add("10", 100, 100)
    before = picture(window, labels)
    with mock.patch.object(GlyphSheet, "glyph", autospec=True, side_effect=GlyphSheet.glyph) as glyph:
        label.text, label.x, label.alpha, label.scale = "10", 300, 0.5, 2
        assert (picture(window, labels) != before).any()
        assert not glyph.called
        label.text = "20"
        labels.draw()
        assert glyph.called


def test_what_is_removed_is_no_longer_drawn(window):
    labels = Labels(Stage(window))
    group = labels.group()
    group.plate(0, 0, 100, 100, theme.GOLD)
    assert picture(window, labels).any()
    group.clear()
    assert not picture(window, labels).any()


@pytest.mark.parametrize("text", ["Zoë", "Жук", "你好", "👩‍🚀", "e\u0301\u0301", "\u202eabc", "﷽", "{}<b>%s"])
def test_any_script_can_be_drawn(window, text):
    labels = Labels(Stage(window))
    labels.add(text, 100, 100, 40, outline=True)
    assert picture(window, labels).any()


def test_the_menus_signs_need_no_font_of_the_systems(window, monkeypatch):
    monkeypatch.setattr(glyphs, "_file_with", lambda _, face: glyphs._bundled(face))
    drawn = set()
    for text in ("★", "✓", glyphs.NO_CHARACTER, ""):
        labels = Labels(Stage(window))
        labels.add(text, 100, 100, 40, outline=True)
        drawn.add(picture(window, labels).tobytes())
    assert len(drawn) == 4


def test_text_survives_a_full_sheet_of_letters(window):
    labels, flood = Labels(Stage(window)), Labels(Stage(window))
    labels.add("Ann", 100, 100, 40)
    before = picture(window, labels)
    edition = flood._sheet.edition
    for size in range(440, 300, -2):
        if flood._sheet.edition == edition:
            flood.warm("WM@%&QOG", size)
    assert flood._sheet.edition > edition
    assert (picture(window, labels) == before).all()


def test_the_field_keeps_its_shape_in_any_window():
    assert letterbox(1920, 1080) == (0, 0, 1920, 1080)
    assert letterbox(640, 1000) == (0, 320, 640, 360)
    assert letterbox(2000, 360) == (680, 0, 640, 360)
