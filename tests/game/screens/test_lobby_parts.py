"""What the lobby and the menus work out without drawing."""

from dataclasses import replace

import pytest

from game import catalog
from game.catalog.pong import PONG
from game.screens.cards import fixture_card, game_card, mode_card
from game.screens.comings import comings
from game.screens.keys import clash, rebound, talk_clash
from game.screens.pane import all_actions
from game.settings import Settings
from net.evening import Fixture
from net.messages import Attendee, Verb
from systems.view import theme
from tests.game.server.test_lobby import ask
from tests.toy import TOY


def test_what_has_no_picture_gets_an_emblem_and_no_name_becomes_a_path(monkeypatch):
    monkeypatch.setitem(catalog._guests, TOY.name, [TOY])
    new_mode, outsider = mode_card(replace(PONG, mode="sudden_death")), game_card(TOY)
    assert (new_mode.title, new_mode.emblem, new_mode.picture) == (
        "Sudden death",
        "SD",
        mode_card(PONG).picture,
    )
    assert (outsider.emblem, outsider.picture, mode_card(PONG).emblem) == ("T", None, "")
    assert fixture_card(Fixture("pong", "classic", "/../../race/map-meadow")).picture == new_mode.picture
    assert fixture_card(Fixture("unknown", "mode")).emblem == "?"


def test_the_lobby_tells_a_new_name_from_a_newcomer():
    ann, annie, bob, cat = (
        Attendee(name, name[:1].encode(), False) for name in ("Ann", "Annie", "Bob", "Cat")
    )
    assert list(comings([ann, bob], [annie, cat])) == ["Ann is now Annie.", "Bob left.", "Cat came in."]


@pytest.mark.parametrize("taken", [True, False])
def test_rebinding_a_key_that_is_in_use_says_so(taken):
    first, second = all_actions(PONG)[:2]
    name, before = second.keys[0] if taken else "F9", Settings()
    said = clash(before, rebound(before, PONG, first.name, [name]), PONG, first.name, name)
    assert f"was in use for “{second.label}”" in said if taken else said == ""


def test_a_key_for_both_talking_and_a_game_is_told_whichever_was_bound_last():
    action, before = all_actions(PONG)[0], Settings()
    said = clash(before, rebound(before, PONG, action.name, ["V"]), PONG, action.name, "V")
    assert said == "V is the key for talking, but will not talk in PongOut."
    assert "PongOut" in talk_clash(Settings(talk_key=action.keys[0]), [PONG])
    assert talk_clash(before, [PONG]) == ""


def test_views_get_the_colour_that_a_player_picked(host):
    match = host(TOY)
    ann, bob = match.join("Ann", lobby=True), match.join("Bob")
    ask(match, ann, Verb.COLOUR, 4)
    theme.use_colours(theme.picked_colours(bob.scene))
    worn = [theme.seat_colour(seat) for seat in (0, 1)]
    theme.use_colours({})
    assert worn == [theme.SEAT_COLOURS[4], theme.SEAT_COLOURS[1]]
