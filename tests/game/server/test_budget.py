import pytest

from components.players import Player
from components.round import Phase
from game import catalog
from game.server.connection import ConnectionState
from net import limits
from net.messages import (
    UP,
    Count,
    Fetch,
    Goodbye,
    Join,
    ListRooms,
    Reason,
    Request,
    Said,
    Say,
    Verb,
)
from tests.game.server.test_lobby import Words, ask
from tests.raw_client import knock
from tests.toy import TOY, toy

pytestmark = pytest.mark.usefixtures("unwatched")
EVE, ANN = "192.0.2.1", "192.0.2.2"
CROWD = toy(seats=16, seconds=1)


def lobby_of_bots(match, room, origin, bots=15):
    person = match.join("Eve", room=room, lobby=True, origin=origin)
    for _ in range(bots):
        person.request(Verb.ADD_BOT, 50)
    match.step(6)
    return person


def running_bots(match):
    return sum(len(room.bots) for room in match.server.rooms.values())


def test_a_lobbys_bots_run_during_the_round_alone(host):
    match = host(CROWD)
    ann = lobby_of_bots(match, "main", ANN, bots=2)
    for _ in range(2):
        assert [player.name for player in ann.sees(Player)] == ["Eve", "Kiwi Bot", "Yuzu Bot"]
        assert len(match.server.connections) == 1 and not running_bots(match)
        ask(match, ann, Verb.START)
        assert sorted(bot.scene.seat for bot in match.start().room.bots) == [1, 2]
        match.reach(Phase.OVER)
        ask(match, ann, Verb.READY, 1)
        match.run(1)
    assert len(match.results) == 2


@pytest.mark.parametrize(("origin", "started"), [(EVE, 1), ("loopback", 3)])
def test_thirty_lobbies_of_bots_leave_room_for_a_bystander(host, origin, started):
    match = host(toy(seats=16), audit=False)
    hosts = [lobby_of_bots(match, f"crews {number}", origin) for number in range(30)]
    assert [len(room.seats) for room in match.server.rooms.values()] == [16] * 30
    answers = [ask(match, person, Verb.START) for person in hosts]
    assert running_bots(match) == 15 * started
    assert all("bots" in answer for answer in answers[started:])
    ann = lobby_of_bots(match, "quiet", ANN if origin == EVE else origin, bots=3)
    assert not ask(match, ann, Verb.START)
    ask(match, hosts[0], Verb.ABANDON)
    assert not ask(match, hosts[-1], Verb.START)


def test_the_servers_own_bots_count_when_a_room_opens(host):
    match = host(toy(seats=16), bots=15, audit=False)
    endings = [match.join(room=f"room {number}", origin=EVE).ending for number in range(3)]
    assert endings[:2] == [None, None] and "its share" in endings[2].text


def test_the_measured_load_replaces_the_estimate_once_the_round_is_played(host):
    match = host(toy(seats=16, countdown_seconds=5), audit=False)
    *hosts, last = [lobby_of_bots(match, f"crews {number}", "loopback") for number in range(4)]
    for person in hosts:
        ask(match, person, Verb.START)
    for refused in (True, False):
        match.server.budget.measure(0.1)
        match.server.budget.measure(0.1)
        assert bool(ask(match, last, Verb.START)) == refused
        match.run(6)


def test_main_opens_and_starts_whatever_the_rest_have_taken(host):
    match = host(CROWD, max_rooms=1)
    match.join(room="other")
    match.server.budget.measure(1)
    assert not ask(match, lobby_of_bots(match, "main", ANN), Verb.START)


def test_an_address_has_a_share_of_the_rooms_and_a_load_test_has_all(host):
    match = host(TOY, audit=False)
    for origin, admitted in ((EVE, limits.ROOMS_AN_ADDRESS), ("loopback", 100)):
        guests = [knock(match, Join(room=f"{origin} {n}"), origin=origin) for n in range(100)]
        assert sum(guest.state is ConnectionState.INSIDE for guest in guests) == admitted
    assert "limit of 32 rooms" in match.join(room="one more", origin=EVE).ending.text


def test_joins_that_hang_up_hold_no_room(host):
    match = host(TOY, audit=False)
    for number in range(limits.ROOMS):
        match.server.hang_up(knock(match, Join(room=f"room {number}")).connection)
    assert len(match.server.rooms) == limits.ROOMS
    assert knock(match, Join(room="room 0", secret=b"x")).farewell.reason is Reason.EXPIRED
    assert knock(match, Join(room="mine")).state is ConnectionState.INSIDE
    match.run(0.6)
    assert list(match.server.rooms) == ["mine"]


def test_one_who_waits_alone_and_loses_the_link_opens_the_room_again(host):
    match = host(TOY)
    ann = match.join(room="mine")
    ann.frozen = True
    ann.link.link.close()
    match.run(1)
    assert not match.server.rooms
    ann.frozen = False
    match.run(2)
    assert (ann.ending, ann.room, ann.seat, ann.notice) == (None, "mine", 0, "")


def test_a_crowds_chat_is_counted_by_its_audience(host):
    match = host(toy(seats=250), audit=False)
    guests = [knock(match, Join(f"Eve {number}")) for number in range(250)]
    for guest in guests:
        guest.write(UP.frame(Say("hello")) * limits.CHAT_BURST)
    lines = [message for message in guests[-1].heard() if isinstance(message, Said)]
    names = [line.name for line in lines if line.name]
    assert len(names) == len(set(names)) == limits.DELIVERY_BURST // 250
    assert any("Too many are chatting" in line.text for line in lines)


def test_a_crowds_bursts_of_messages_are_spread_over_ticks_and_none_is_lost(host):
    match = host(toy(seats=50), audit=False)
    guests = [knock(match, Join(f"Eve {number}")) for number in range(50)]
    for guest in guests:
        guest.heard().clear()
        guest.write(UP.frame(Count()) * 200)
    answers = [len(guest.heard()) for guest in guests]
    assert min(answers) == limits.MESSAGES_A_TURN
    assert sum(answers) <= limits.SPARE_MESSAGE_BURST + 50 * limits.MESSAGES_A_TURN
    guests[-1].write(UP.frame(Count()) * limits.BACKLOG_BYTES)
    assert "too many messages" in guests.pop().farewell.text
    match.run(1)
    assert {len(guest.heard()) for guest in guests} == {200}


def test_coming_and_going_is_limited_for_that_address_alone(host):
    match = host(TOY, audit=False)
    match.join("Bob")
    visits = (knock(match, Join("Eve"), Goodbye(), origin=EVE) for _ in range(1000))
    assert any("asked too much" in str(visit.heard()) for visit in visits)
    assert "asked too much" in knock(match, ListRooms(), origin=EVE).farewell.text
    assert match.join(origin=ANN).scene.ready
    match.run(0.1)
    assert match.join(origin=EVE).scene.ready


def test_a_large_map_is_counted_by_its_bytes(host):
    match = host(toy(maps=Words()), map="x" * limits.MAP_BYTES, audit=False)
    guests = [knock(match, Join(), Fetch(1), Goodbye(), origin=EVE) for _ in range(50)]
    assert 10 < sum(len(guest.connection.unsent) > limits.MAP_BYTES for guest in guests) < 15


def test_new_worlds_are_limited_for_all_rooms_together(host):
    match = host(toy(maps=Words()), audit=False)
    hosts = [knock(match, Join(room=f"room {number}", lobby=True)) for number in range(30)]
    for connection in hosts:
        connection.write(UP.frame(Request(Verb.SET_MAP, text="dale")) * limits.REQUEST_BURST)
    members = [member for room in match.server.rooms.values() for member in room.members.values()]
    assert sum(member.serial - 1 for member in members) < 100
    assert hosts[-1].heard()[-1].text == "The server is busy. Wait a moment."


def test_a_long_list_of_rooms_is_encoded_once_a_second(host):
    match = host(TOY, audit=False)
    for number in range(250):
        knock(match, Join(room=f"room {number}"))
    counts = []
    for seconds in (0, 0.5, 0.6):
        match.run(seconds)
        counts.append(len(knock(match, ListRooms()).heard()[-1].rooms))
        knock(match, Join())
    assert counts == [250, 250, 251]


def test_only_the_games_on_offer_are_played(host):
    match = host(TOY, offered=(catalog.find("pong"),))
    assert "only toy/classic, pong/classic" in match.join(game="race/crews").ending.text
    ann = match.join(lobby=True)
    assert "offers only" in ask(match, ann, Verb.SET_GAME, text="race/crews")
    assert not ask(match, ann, Verb.SET_GAME, text="pong/") and ann.scene.game.name == "pong"
