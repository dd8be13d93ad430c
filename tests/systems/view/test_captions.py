"""Name tags, popups and banners."""

import arcade
import pytest

from components.space import Position
from game.catalog.fruit import NINJAS
from systems.view import theme
from systems.view.hud import Banner, Hud, NameTags, Popups, PopupStyle, Tag
from systems.view.labels import Label
from systems.view.show import Show
from systems.view.stage import Stage


@pytest.fixture
def built(host, window):
    """`built(kind)` is a view of Ann's scene."""
    match = host(NINJAS)
    ann = match.join("Ann")
    match.settle()
    return lambda kind: Show([kind], ann.scene, Stage(window)).views[0]


def words(view, seconds=0.0):
    view.update(seconds)
    view.draw()
    return {mark.text: mark for mark in view.labels if isinstance(mark, Label) and mark.packed}


def test_a_name_stands_over_its_players_entity(built):
    tags = built(NameTags)
    place, name = tags.scene.shown(tags.scene.owned(0, Position), Position), words(tags)["Ann"]
    assert (name.x + name.width / 2, name.y) == pytest.approx((place.x, place.y + NameTags.above_px))


def test_a_tag_stays_on_the_field_follows_a_new_name_and_goes_when_it_is_left_out(built):
    tags = built(NameTags)
    tags.tags = lambda: [Tag(7, "Ann", 5000, 5000, theme.GOLD, badge="7")]
    badge, name = (words(tags)[text] for text in ("7", "Ann"))
    assert badge.x < name.x and 1270 < name.x + name.width < 1280 and 700 < name.y < 720
    tags.tags = lambda: [Tag(7, "Annie", 0, 0, theme.GOLD)]
    assert words(tags).keys() == {"Annie"}
    tags.tags = list
    assert words(tags) == {}


@pytest.mark.parametrize("reduced", [False, True])
def test_a_popup_rises_unless_motion_is_reduced_and_then_goes(built, reduced):
    popups = built(Popups)
    popups.stage.preferences.reduced_motion = reduced
    popups.show("+1", 300, 300)
    assert (words(popups, 0.5)["+1"].y == 300) == reduced
    assert words(popups, 0.5) == {} and list(popups.labels) == []


def test_tidy_popups_keep_clear_of_each_other_and_of_a_banner(built):
    popups, banner = built(Popups), Banner(built(Hud), 400)
    popups.banners.append(banner)
    banner.say("WAVE 2")
    first, second = (popups.show("+1", 640, 400) for _ in range(2))
    assert min(abs(first.y - second.y), abs(first.y - 400), abs(second.y - 400)) >= 36
    assert popups.show("+1", 640, 400, style=PopupStyle(tidy=False)).y == 400


def test_a_popup_follows_the_camera_and_hides_out_of_its_sight(built):
    popups = built(Popups)
    popups.show("+1", 300, 300)
    popups.to_field = lambda x, y: (x + 100, y)
    assert words(popups)["+1"].x == 400
    popups.to_field = lambda x, y: None
    assert words(popups) == {}


def test_a_banner_pops_once_for_a_title_and_fades_when_its_time_is_up(built):
    hud = built(Hud)
    banner = Banner(hud, 500)
    hud.update = banner.update
    banner.say("FINAL LAP", "0:41")
    assert words(hud, 0.01)["FINAL LAP"].scale > 1.3
    assert words(hud, 60).keys() == {"FINAL LAP", "0:41"}
    banner.say("FINAL LAP", seconds=1)
    title = words(hud, 0.9)["FINAL LAP"]
    assert title.scale == 1 and 0 < title.alpha < 0.5
    assert words(hud, 0.2) == {}


def test_of_two_huds_in_a_row_only_the_one_that_shakes_is_moved(built, window):
    class Shaken(Hud):
        shakes = True

    show = Show([Shaken, Hud], built(Hud).scene, Stage(window))
    for view, left in zip(show.views, (200, 600), strict=True):
        view.labels.plate(left, 200, 20, 20, theme.PAPER, 0)
    show.stage.shake(100)
    show.update(0)
    window.clear()
    show.draw()
    assert [arcade.get_pixel(x, y) == theme.PAPER for x, y in ((105, 105), (105, 155), (305, 105))] == [
        False,
        True,
        True,
    ]
