import pytest

from components.players import Player, Presence, Score, Tally
from components.round import Phase, Timer
from game.server.local import LocalServer
from game.server.options import Options
from net.messages import Join, Reason, Verb
from tests.toy import TOY, Spot, toy, walk


def test_a_round_waits_for_its_players_and_then_counts_down(host):
    match = host(toy(countdown_seconds=3), seconds=10)
    ann = match.join("Ann")
    match.run(5)
    assert (ann.scene.round.phase, ann.scene.round.needed) == (Phase.WAITING, 2)
    match.join("Bob")
    seen = []
    while ann.scene.round.phase is not Phase.OVER:
        match.step()
        seen += [timer for timer in map(repr, ann.sees(Timer)) if timer not in seen]
    expected = [*(Timer(n, 10) for n in (3, 2, 1)), *(Timer(0, n) for n in range(10, -1, -1))]
    assert seen == list(map(repr, expected))


def test_one_too_many_is_refused_with_the_reason_and_may_watch(host):
    match = host(TOY, bots=2)
    ann = match.join("Ann")
    assert [player.bot for player in ann.sees(Player)] == [False, True, True]
    ending = match.join("Bob").ending
    assert ending.reason is Reason.FULL and "all 3 seats are taken" in ending.text
    assert match.join("Bob", spectate=True).scene.seat is None


def test_after_the_last_round_everyone_goes_home(host):
    match = host(TOY, bots=1, seconds=1, rounds=1)
    ann = match.join("Ann")
    match.until(lambda: ann.ending)
    assert ann.ending.normal and match.server.done
    players = [{"name": "Ann", "score": 0, "bot": False}, {"name": "Kiwi Bot", "score": 0, "bot": True}]
    assert match.results == [{"game": "toy", "mode": "classic", "room": "main", "players": players}]


def test_players_go_again_when_they_ask_to(host):
    match = host(TOY, seconds=1)
    ann, bob = match.join("Ann"), match.join("Bob")
    match.start().world.of(0, Score).points = 9
    match.world.changed(match.world.players[0], Score)
    match.run(60)
    ann.frozen = bob.frozen = True
    match.run(3)
    ann.frozen = bob.frozen = False
    match.run(1)
    assert ann.scene.round.phase is Phase.OVER and ann.scene.round.again
    ann.request(Verb.READY, 1)
    match.run(5)
    assert ann.scene.round.phase is Phase.OVER
    bob.request(Verb.READY, 1)
    match.run(0.5)
    assert (ann.scene.round.phase, ann.score, ann.scene.of(0, Tally)) == (Phase.PLAYING, 0, Tally(1, 9))


def test_a_room_closes_when_its_last_person_leaves(host):
    match = host(TOY, bots=2)
    match.join().leave()
    match.run(1)
    assert not match.server.rooms and not match.server.connections and not match.server.done


@pytest.mark.parametrize("until_empty", [False, True])
def test_a_visitor_who_looks_in_ends_only_a_server_that_is_to_stop_when_empty(host, until_empty):
    match = host(TOY, rounds=1, until_empty=until_empty)
    assert not match.server.done
    match.join().leave()
    match.run(1)
    assert not match.server.rooms and match.server.done == until_empty


def test_a_kept_seat_is_taken_over_with_all_it_has(host):
    match = host(toy(keeps_seats=True, seats=2))
    ann, bob = match.join("Ann"), match.join("Bob")
    walk(ann, 7)
    match.start().settle()
    ann.leave()
    match.run(40)
    assert not bob.scene.of(0, Presence).present
    cat = match.join("Cat")
    assert (cat.seat, cat.own(Spot), cat.scene.of(0, Player).name) == (0, Spot(7), "Cat")


def test_draining_lets_a_running_round_finish_and_no_other_begin(host):
    match = host(TOY, seconds=3)
    ann, _, idle = match.join("Ann"), match.join("Bob"), match.join("Cat", room="other")
    match.start().server.drain()
    assert "shutting down" in match.join("Dan").ending.text
    assert idle.ending.reason is Reason.STOPPED and not ann.ending
    match.until(lambda: ann.ending)
    assert len(match.results) == 1 and match.server.done


def test_a_lasting_world_is_one_room_that_is_always_in_play(host):
    match = host(toy(lasting=True, seconds=None))
    match.join(room="any").leave()
    match.run(2)
    assert match.join(room="other").scene.round.phase is Phase.PLAYING
    assert list(match.server.rooms) == ["main"]


def test_in_a_lasting_world_one_who_crashed_comes_back_under_their_own_name(host):
    match = host(toy(lasting=True, seconds=None))
    crashed = match.join("Ann")
    crashed.frozen = True
    crashed.link.link.close()
    assert match.join("Ann").sees(Player) == [Player(0, "Ann")]
    assert match.join("Ann").sees(Player)[1] == Player(1, "Ann 2")


def test_a_local_servers_time_stands_still_while_it_is_paused(host):
    host(TOY)
    local = LocalServer(Options(game=TOY, bots=1))
    ann = local.join(Join("Ann"))
    for frame in range(240):
        local.paused = frame > 120
        ann.update(frame / 60)
    assert ann.scene.round.phase is Phase.PLAYING and 115 < ann.scene.now < 125
    ann.leave()
    assert not local.server.rooms
