import pytest

from components.players import Presence
from components.round import Phase
from game.server import occupancy
from net.limits import IDLE_SECONDS, WANTED_SECONDS, WARNING_SECONDS
from net.messages import Reason, Verb
from tests.game.server.test_lobby import ask
from tests.toy import TOY, Walk, toy, walk

pytestmark = pytest.mark.usefixtures("unwatched")


def warnings(person):
    return [line.text for line in person.chat if "within 15 seconds" in line.text]


@pytest.mark.parametrize("game", [TOY, toy(keeps_seats=True), toy(lasting=True, seconds=None)])
def test_one_idle_player_makes_way_for_each_who_waits_after_a_warning(host, game):
    match = host(game)
    idlers = [match.join(name) for name in ("Ann", "Bob", "Cat")]
    match.run(IDLE_SECONDS + WARNING_SECONDS + 5)
    assert not any(idler.chat for idler in idlers)
    assert "try again in 16 seconds" in match.join("Dan").ending.text
    match.run(WARNING_SECONDS - 1)
    assert all(len(warnings(idler)) == 1 and not idler.ending for idler in idlers)
    match.run(2)
    assert idlers[0].ending.reason is Reason.REMOVED and "idle" in idlers[0].ending.text
    assert match.join("Dan").seat == 0
    match.run(5)
    assert not idlers[1].ending
    assert match.join("Eve").seat == 1


@pytest.mark.parametrize("sign", ["a tap", "chat", "a request", "a move that the client decides"])
def test_any_sign_of_life_keeps_the_seat(host, sign):
    decides = sign.endswith("decides")
    match = host(toy(server_lacks=[Walk], client_gains=[Walk]) if decides else TOY, seats=1)
    ann, bob = match.join("Ann"), match.join("Bob", spectate=True)
    walk(ann, 0)
    match.run(IDLE_SECONDS + 1)
    assert "No seat is free" in ask(match, bob, Verb.SIT)
    match.until(lambda: warnings(ann), seconds=1)
    if sign == "chat":
        ann.say("here")
    elif sign == "a request":
        ann.request(Verb.READY)
    else:
        walk(ann, 1, 0)
    match.run(WARNING_SECONDS + 5)
    assert not ann.ending


def test_the_same_input_on_every_tick_is_no_sign_of_life(host):
    match = host(toy(paced=True), seats=1)
    ann = match.join("Ann")
    walk(ann, *[0] * 6000)
    match.run(1)
    match.join("Bob")
    match.run(IDLE_SECONDS + WARNING_SECONDS + 1)
    assert ann.ending.reason is Reason.REMOVED


def test_a_warning_lapses_once_nobody_waits(host):
    match = host(TOY, seats=2)
    _, bob = match.join("Ann"), match.join("Bob")
    match.run(IDLE_SECONDS)
    match.join("Cat")
    match.run(WARNING_SECONDS + 1)
    dan = match.join("Dan")
    match.run(WANTED_SECONDS)
    assert match.join("Eve").ending.reason is Reason.FULL and not (bob.ending or dan.ending)


def test_the_servers_bots_and_a_services_seats_are_left_alone(host):
    match = host(toy(lasting=True, seconds=None, seats=2), bots=1)
    occupancy.sit(match.room, "Guest")
    match.run(IDLE_SECONDS)
    assert "idle" not in match.join("Ann").ending.text
    assert match.room.wanted_at == pytest.approx(match.now, abs=0.2)
    match.run(WARNING_SECONDS + 5)
    assert len(match.room.seats) == 2


def test_the_start_passes_on_from_an_idle_host_once_the_others_are_ready(host):
    match = host(TOY)
    ann, bob = match.join("Ann", lobby=True), match.join("Bob")
    match.run(IDLE_SECONDS + WARNING_SECONDS + 5)
    assert not ann.chat
    ask(match, bob, Verb.READY, 1)
    match.run(WARNING_SECONDS - 1)
    assert len(warnings(ann)) == 1 and ann.scene.of(0, Presence).host
    match.run(2)
    assert bob.chat[-1].text == "Ann is idle, so Bob is now the host."
    assert not ask(match, bob, Verb.START) and ann.scene.round.phase > Phase.LOBBY


def test_a_host_who_answers_stays_the_host(host):
    match = host(TOY)
    ann, bob = match.join("Ann", lobby=True), match.join("Bob")
    ask(match, bob, Verb.READY, 1)
    match.until(lambda: warnings(ann))
    ann.say("one more is coming")
    match.run(WARNING_SECONDS + 5)
    assert bob.scene.of(0, Presence).host
