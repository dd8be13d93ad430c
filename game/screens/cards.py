"""The card of each game, mode, map, choice and cup. One with no picture gets an emblem in its place."""

from dataclasses import replace
from pathlib import Path, PurePath

from game import catalog
from game.errors import Failure
from game.folders import config_folder
from game.screens.games import caption, describe
from game.screens.widgets.shelf import Card
from net.evening import Fixture
from net.limits import ROOM_CHARACTERS
from net.text import plain
from resources import cards
from systems.engine.cup import Cup
from systems.engine.game import Game

_MOST_FILES = 200


def game_card(game: Game) -> Card:
    """Shows it in this mode."""
    card = _card(game, "mode", game.mode, game.blurb, game.title or caption(game.name))
    emblem = "" if card.picture else card.emblem
    return replace(card, key=game.name, line=cards.about(game.name) or card.line, emblem=emblem)


def mode_card(game: Game) -> Card:
    return _card(game, "mode", game.mode, game.blurb)


def map_cards(game: Game) -> list[Card]:
    """The first leaves it to chance."""
    if not game.maps:
        return []
    anywhere = Card("", "Any", "A different one each round.", _stand_in(game), "?")
    return [anywhere, *(_card(game, "map", name, "One of your own.") for name in game.maps.names())]


def choice_card(game: Game, name: str) -> Card:
    return _card(game, "choice", name, "")


def choice_cards(game: Game) -> list[Card]:
    """With the player's own files, in a game that takes any."""
    offered = [choice_card(game, name) for name in game.choices]
    if not game.peers:
        return offered
    outfits = game.peers.outfits
    files = sorted(path for path in outfit_folder(game).glob("*") if path.suffix.lower() == outfits.suffix)
    return offered + [
        _card(game, "choice", str(path), f"Your own {outfits.noun}.") for path in files[:_MOST_FILES]
    ]


def outfit_folder(game: Game) -> Path:
    assert game.peers
    return config_folder() / game.peers.outfits.folder


def cup_card(key: str, cup: Cup) -> Card:
    first = fixture_card(fixture_of(*cup.legs[0]))
    return Card(key, cup.title, cup.blurb, first.picture, trophy=True)


def fixture_of(game: Game, map: str = "") -> Fixture:
    return Fixture(game.name, game.mode, map)


def fixture_card(fixture: Fixture, key: str = "") -> Card:
    """It may name a game that this program lacks."""
    title = describe(fixture.game, fixture.mode)
    try:
        card = mode_card(catalog.find(fixture.game, fixture.mode))
    except Failure:
        return Card(key, title, "You do not have this game.", emblem="?")
    if picture := cards.picture(fixture.game, "map", fixture.map):
        card = replace(card, picture=picture, emblem="")
    return replace(card, key=key, title=title, badge=map_title(fixture.map))


def map_title(name: str) -> str:
    return caption(plain(PurePath(name).stem, ROOM_CHARACTERS))


def _card(game: Game, kind: cards.Kind, name: str, line: str, title: str = "") -> Card:
    title, picture = title or map_title(name), cards.picture(game.name, kind, name)
    emblem = "" if picture else "".join(word[0] for word in title.split()[:2]).upper()
    return Card(name, title, cards.line(game.name, kind, name) or line, picture or _stand_in(game), emblem)


def _stand_in(game: Game) -> Path | None:
    pictures = (cards.picture(game.name, "mode", each.mode) for each in (game, *catalog.modes(game.name)))
    return next(filter(None, pictures), None)
