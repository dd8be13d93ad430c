"""Every edit of every game's lists is refused with the reason, or the game is still played."""

from dataclasses import replace
from functools import cache

import pytest

from components.astro import Ship
from components.minicraft import Miner
from components.players import Score
from components.pong import Ball
from components.race import Aim, Controls, Item, Kit, Standing
from game import catalog
from game.peer.local import LocalPeerSession
from game.peer.player import PlayerOptions
from game.testing import Conditions, Match, Phase
from systems.engine.edits import BOTH, CLIENT, PLACES, SERVER, moved, reports
from systems.engine.plan import Plan, PlanError
from systems.minicraft.grid import tile_of, under
from tests.systems.race.conftest import OVAL, Foot, OneTrack

GAMES = [game for name in catalog.names() for game in catalog.modes(name)]


def lossy(lag_ms=80):
    return Conditions(lag_ms=lag_ms, jitter_ms=20, loss_percent=5)


def play_fruit(game):
    with Match(replace(game, countdown_seconds=1), seconds=8) as match:
        for name in ("Ann", "Bob"):
            match.bot(name, link=lossy())
        match.reach(Phase.OVER)
        return at_rest(match, {"slices": sum(line["sliced"] for line in match.results[0]["players"])})


def play_pong(game):
    with Match(replace(game, countdown_seconds=1), seconds=20, map="rampart") as match:
        ann, _ = (match.bot(name, link=lossy(), skill=0.9) for name in ("Ann", "Bob"))
        match.start().run(3.5)  # A ball serves itself after four.
        served = sum(ball.dy != 0 for ball in ann.sees(Ball))
        places = set()
        for _ in range(60):
            match.step()
            places.update((ball.seat, ball.x, ball.y) for ball in ann.sees(Ball))
        match.reach(Phase.OVER)
        records = [match.world.of(seat, game.statistics) for seat in (0, 1)]
        figures = {"returns": sum(r.returns for r in records), "bricks": sum(r.bricks for r in records)}
        if (
            game.mode == "match"
        ):  # A streamed ball is seen late, and fast ones leave too little time for that.
            figures["returns"] = min(figures["returns"], 12)
        return at_rest(match, figures | {"serves": served, "places of the balls in a second": len(places)})


def play_rush(game):
    with Match(replace(game, countdown_seconds=0.5), audit=False, seconds=6) as match:
        for name in ("Ann", "Bob"):
            match.bot(name, link=lossy(), skill=0.9)
        match.reach(Phase.OVER)
        return at_rest(match, {"gold": sum(line["found"] for line in match.results[0]["players"])})


def play_minicraft(game):
    if not game.lasting:
        return play_rush(game)
    with Match(replace(game, services=tuple), audit=False) as match:
        digger = match.bot("Ann", link=lossy(), style="aim")
        walkers = [match.bot(name, link=lossy(), style="scribble") for name in ("Bob", "Cat")]
        crossings, tiles = 0, {}
        for _ in range(250):
            match.run(0.1)
            for bot in walkers:
                tile = tile_of(under(bot.scene.of(bot.seat, Miner)))
                crossings, tiles[bot] = crossings + (tiles.get(bot, tile) != tile), tile
        return at_rest(match, {"gold": match.world.of(digger.seat, Score).points, "tiles": min(crossings, 4)})


def play_race(game):
    game = replace(game, maps=OneTrack(OVAL), countdown_seconds=1, seconds=20)
    with Match(game) as match:
        bots = [match.bot(f"Bot {n}", link=lossy()) for n in range(4 if game.settings.crews else 2)]
        match.start()
        items, aims = set(), set()
        while match.world.round.phase < Phase.OVER:
            match.run(0.1)
            items.update(bot.own(Kit).item for bot in bots if bot.scene.owned(bot.seat, Kit) is not None)
            aims.update(aim.angle for aim in bots[0].sees(Aim))
        standings = [match.world.of(bot.seat, Standing) for bot in bots]
        figures = {
            "laps": sum(standing.laps for standing in standings),
            "pace": min(1e6 / standing.time_ms if standing.time_ms else 0 for standing in standings),
        }
        figures |= {} if game.mode == "trial" else {"items": len(items - {Item.NONE}) > 0}
        figures |= {"turrets": len(aims) > 20} if game.settings.crews else {}
        brakes = Foot()
        brakes.controls = Controls(handbrake=True)
        return at_rest(match, figures, brakes, seconds=6)


def play_astro(game):
    with Match(replace(game, countdown_seconds=0.5), audit=False, seconds=4.5, players=1) as match:
        match.bot("Ann", link=lossy(), skill=0.9)
        match.reach(Phase.OVER)
        return at_rest(match, {"rocks were shot": match.results[0]["players"][0]["score"] > 0}, seconds=1.2)


def at_rest(match, figures, pilot=None, seconds=1.5):
    """All agree on the world once it has come to rest."""
    for bot in match.clients:
        bot.pilot = pilot
    match.run(seconds)
    for bot in match.clients:
        match.assert_in_sync(bot)
    return figures


PLAY = {
    "fruit": play_fruit,
    "pong": play_pong,
    "minicraft": play_minicraft,
    "race": play_race,
    "astro": play_astro,
}


@cache
def unedited(game):
    return PLAY[game.name](game)


def accepted_edits():
    for game in GAMES:
        found = reports(game)
        for report in found:
            tried = game.key == "pong/match" and report.system in catalog.find("pong").client
            for place in () if tried else set(report.may) - {report.place}:
                yield game, {report.system: place}
        for place in (SERVER, CLIENT):
            together = {
                report.system: place for report in found if place in report.may and place != report.place
            }
            if len(together) > 1:
                yield game, together


def named(value):
    return getattr(value, "key", None) or ",".join(f"{s.__name__}:{place}" for s, place in value.items())


@pytest.mark.parametrize(
    ("game", "places"), sorted(accepted_edits(), key=lambda e: [*map(named, e)]), ids=named
)
def test_the_game_is_still_played_after_any_accepted_move(game, places):
    edited = game
    for system, place in places.items():
        edited = moved(edited, system, place)
    usual, figures = unedited(game), PLAY[game.name](edited)
    assert all(usual.values())
    assert {name: figure for name, figure in figures.items() if figure < 0.7 * usual[name]} == {}


def rearrangements(game):
    """Each system taken out, put first and put last."""
    for system in game.server[1:-1]:
        first, *rest, last = (other for other in game.server if other is not system)
        yield replace(game, server=[first, *rest, last], client=[s for s in game.client if s is not system])
        yield replace(game, server=[first, system, *rest, last])
        yield replace(game, server=[first, *rest, system, last])


def is_accepted(game):
    try:
        return bool(Plan(game))
    except PlanError:
        return False


@pytest.mark.parametrize(
    "key", ["fruit/arcade", "fruit/coop", "pong/classic", "minicraft/classic", "race/crews"]
)
def test_a_system_taken_out_or_put_elsewhere_is_refused_or_does_no_harm(key):
    game = replace(catalog.find(*key.split("/")), services=tuple, countdown_seconds=0.2)
    for edited in filter(is_accepted, rearrangements(game)):
        with Match(edited, audit=False, seconds=1) as match:
            ann, bob = match.bot("Ann"), match.bot("Bob")
            match.start().run(1.2)
            assert match.results or game.lasting
            assert not (ann.ending or bob.ending)


def test_a_peer_plays_on_whatever_is_taken_out_of_its_list_or_put_elsewhere():
    game = catalog.find("astro", "classic")
    for edited in filter(is_accepted, rearrangements(game)):
        session = LocalPeerSession(edited, game.peers.outfits.load(game.choices[0]), PlayerOptions(bot=True))
        for tick in range(240):
            session.update(tick / 60)
        assert session.scene.owned(session.scene.seat, Ship) is not None
        session.leave()


@pytest.mark.parametrize(
    ("name", "system", "place", "reason"),
    [
        (
            "pong",
            "Footwork",
            CLIENT,
            "Footprints, which does not travel, and which the server's Flight reads",
        ),
        ("pong", "Footwork", SERVER, "add Footwork to the client's list too"),
        ("pong", "Flight", CLIENT, "on entities that no player owns: add it to the server's list"),
        ("astro/classic", "Steering", CLIENT, "a game with no server.*keep it in the peer's list alone"),
        ("astro/classic", "Steering", BOTH, "a game with no server"),
    ],
)
def test_what_has_no_sensible_meaning_is_refused_with_the_way_out(name, system, place, reason):
    game = catalog.find(*name.split("/"))
    [system] = (each for each in game.server if each.__name__ == system)
    with pytest.raises(PlanError, match=reason):
        Plan(moved(game, system, place))


def test_every_served_games_movement_may_stand_anywhere():
    games = [game for game in GAMES if game.mode != "rush"]  # Its pace is the server's to keep.
    found = {(game.name, report.system.__name__): report.may for game in games for report in reports(game)}
    for key in [
        ("fruit", "SwordMovement"),
        ("pong", "PaddleMovement"),
        ("minicraft", "Walking"),
        ("race", "Driving"),
    ]:
        assert found[key] == list(PLACES)
    assert found["pong", "Flight"] == [SERVER, BOTH]
