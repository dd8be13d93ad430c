import cmath
import math

import pytest

from components.fruit import Fruit
from resources.fruit import sheet
from systems.fruit.view.blades import BladeNames
from systems.fruit.view.flying import Flying
from systems.fruit.view.halves import Halves
from systems.fruit.view.herald import Herald
from systems.fruit.view.looks import JUICE, PICTURES
from systems.fruit.view.stains import Stains
from systems.view import theme
from systems.view.hud import Popups


def said(screen):
    return [label.text for popup in screen.find(Popups).shown for label, _ in popup.lines]


def swipe(screen, *places):
    for place in places:
        screen.point(place)
    screen.step(8)


def test_every_fruit_has_its_pictures_and_its_juice():
    frames = range(sheet.OPENING_FRAMES)
    wanted = set(PICTURES.values())
    for kind in set(Fruit) - {Fruit.BOMB}:
        wanted |= {sheet.half_name(PICTURES[kind], side, frame) for side in (1, -1) for frame in frames}
    assert wanted <= sheet.read_index().keys()
    assert JUICE.keys() == set(Fruit)


def test_a_fruit_is_drawn_where_it_is(dojo):
    ann = dojo()
    ann.hang(300, 300, Fruit.ORANGE)
    red, green, blue = ann.colour_at(300, 290)
    assert red > 220 and 100 < green < 190 and blue < 90


@pytest.mark.parametrize("degrees", [0, 60, 135, 270])
def test_halves_part_across_the_blades_path(dojo, degrees):
    ann, along = dojo(), cmath.rect(1, math.radians(degrees))
    ann.hang(600, 400)
    swipe(ann, *((place.real, place.imag) for place in (600 + 400j + along * step for step in (-70, 70))))
    upper, lower = ann.find(Halves).halves
    assert cmath.phase((upper.place - lower.place) / along) == pytest.approx(math.pi / 2, abs=0.05)
    assert ann.find(Flying).fruit == []


def test_a_slice_stains_scores_and_sounds_from_its_side_and_then_all_clears(dojo, sounds):
    ann = dojo()
    ann.hang(200, 400, Fruit.GRAPES)
    swipe(ann, (130, 400), (270, 400))
    assert [stain.colour for stain in ann.find(Stains).stains] == [JUICE[Fruit.GRAPES]]
    assert said(ann) == ["+10"]
    assert [pan < -0.5 for name, _, _, pan in sounds if "slice" in name] == [True]
    ann.step(400)
    assert (list(ann.find(Stains).stains), ann.find(Halves).halves, said(ann)) == ([], [], [])


def test_a_combo_climbs_the_scale_and_ends_in_one_word_of_praise(dojo, sounds):
    ann = dojo("zen")
    for x in (300, 450, 600, 750):
        ann.hang(x, 400)
    swipe(ann, *((x, 400) for x in range(200, 850, 50)))
    pitches = [pitch for name, _, pitch, _ in sounds if name == "fruit/combo"]
    assert len(pitches) == 3 and pitches == sorted(set(pitches))
    assert [text for text in said(ann) if text != "+10"] == ["GREAT!", "4 FRUIT COMBO +100"]


def test_a_faster_swipe_swishes_louder_and_higher_and_a_slow_one_not_at_all(dojo, sounds):
    ann = dojo("zen")
    for step in (5, 30, 70):
        ann.point(None, (100, 300))
        ann.step(30)
        swipe(ann, *((100 + step * n, 300) for n in range(8)))
    slower, faster = [(volume, pitch) for name, volume, pitch, _ in sounds if "swish" in name]
    assert slower[0] < faster[0] and slower[1] < faster[1]


def test_a_ribbon_has_its_players_colour_and_goes_with_them(dojo, watch):
    ann = dojo("zen")
    bob = watch(ann.match, ann.match.clients[1])
    for x in range(200, 1000, 40):
        bob.point((x, 400))
        ann.show.update(1 / 60)
    column = [ann.colour_at(700, y) for y in range(392, 410, 2)]
    assert min(math.dist(colour, theme.seat_colour(1)) for colour in column) < 40
    assert {tag.text for tag in ann.find(BladeNames).tags()} == {"Ann", "Bob"}
    bob.client.leave()
    ann.step(10)
    assert not any(ann.find(BladeNames).labels), "a blade that is alone needs no name"


@pytest.mark.parametrize("reduced", [False, True])
def test_a_bomb_flashes_and_shakes_unless_motion_is_reduced(dojo, sounds, reduced):
    ann = dojo("arcade")
    ann.stage.preferences.reduced_motion = reduced
    ann.hang(200, 200, Fruit.BOMB)
    calm = sum(ann.colour_at(1000, 450))
    swipe(ann, (130, 200), (270, 200))
    assert (sum(ann.colour_at(1000, 450)) > 1.4 * calm) != reduced
    assert (ann.stage.offset == (0, 0)) == reduced
    assert ann.find(Halves).halves == []
    assert "fruit/blast" in [name for name, *_ in sounds]


def test_a_freeze_turns_the_wall_blue_until_it_ends(dojo):
    ann = dojo("arcade")
    ann.hang(200, 200, Fruit.FREEZE)
    swipe(ann, (130, 200), (270, 200))
    ann.step(70)
    red, _, blue = ann.colour_at(1000, 300)
    assert blue > red and ann.find(Herald).banner.title.text == "FREEZE!"
    ann.step(400)
    red, _, blue = ann.colour_at(1000, 300)
    assert blue < red
