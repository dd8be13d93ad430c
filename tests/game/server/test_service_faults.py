import pytest

from game.errors import Failure
from game.server.local import LocalServer
from game.server.options import Options
from game.server.service import Service
from net.messages import Join, Reason, Verb
from tests.game.server.test_lobby import Words, ask
from tests.toy import TOY, Spot, toy, walk


class Broken(Service):
    def __init__(self, hook, error=RuntimeError, room=None):
        def snap(subject=None, *_):
            if room is None or subject.name == room:
                raise error("snapped")

        setattr(self, hook, snap)


class Witness(Service):
    def __init__(self):
        self.worlds, self.results, self.ticks, self.closed = 0, 0, 0, False

    def began(self, room):
        self.worlds += 1

    def ended(self, room):
        self.worlds -= 1

    def finished(self, room, result):
        self.results += room.name == "one"

    def tick(self, now):
        self.ticks += 1

    def close(self):
        self.closed = True


@pytest.mark.parametrize("error", [RuntimeError, Failure])
@pytest.mark.parametrize("hook", ["began", "said", "finished", "ended"])
def test_a_fault_in_a_hook_closes_its_room_and_the_other_services_still_hear(host, caplog, hook, error):
    witness = Witness()
    match = host(TOY, services=[Broken(hook, error, "one"), witness], strict=False, seconds=1, players=1)
    ann, bob = match.join("Ann", room="one", lobby=True), match.join("Bob", room="two")
    ann.say("hello")
    ann.request(Verb.START)
    match.run(2.5)
    ann.request(Verb.READY, 1)
    match.run(0.5)
    assert ann.ending.reason is Reason.FAULT and not bob.ending and "snapped" in caplog.text
    assert (list(match.server.rooms), witness.worlds) == (["two"], 1)
    assert witness.results == (hook in ("finished", "ended"))


def test_a_fault_in_the_tick_of_a_games_service_closes_that_games_rooms(host, caplog):
    match = host(toy(services=lambda: [Broken("tick")]), strict=False)
    ann, bob = match.join("Ann"), match.join("Bob", room="two", game="pong/classic")
    assert ann.ending.reason is Reason.FAULT and not bob.ending and "snapped" in caplog.text


def test_a_fault_in_the_tick_of_a_servers_service_is_logged_once_and_stops_nothing(host, caplog):
    witness = Witness()
    match = host(TOY, services=[Broken("tick"), witness], strict=False)
    ann = match.join()
    walk(ann, 4)
    match.settle()
    assert ann.own(Spot) == Spot(4) and witness.ticks == match.server.counters.ticks
    assert len(caplog.records) == match.server.counters.faults == 1


def test_a_lasting_world_that_a_fault_closed_opens_again_as_itself(host):
    match = host(toy(lasting=True, seconds=None), services=[Broken("said")], strict=False)
    match.join().say("hello")
    match.run(0.1)
    assert not match.server.rooms
    assert match.join(game="pong/classic").scene.game.name == "toy"


def test_a_fault_while_draining_closes_the_room(host):
    match = host(TOY, services=[Broken("said"), Broken("ended")], strict=False, players=1)
    ann = match.join()
    match.start().server.drain()
    match.step(2)
    assert ann.ending.reason is Reason.FAULT and match.server.done


@pytest.mark.parametrize(("error", "line"), [(Failure, "snapped"), (RuntimeError, "did not stop cleanly")])
def test_a_service_that_cannot_close_keeps_no_other_open(host, error, line):
    first, last = Witness(), Witness()
    match = host(TOY, services=[first, Broken("close", error), last], strict=False)
    ann = match.join()
    with pytest.raises(Failure, match=line):
        match.server.stop()
    ann.update(match.now)
    assert first.closed and last.closed and ann.ending.reason is Reason.STOPPED


def test_a_player_alone_is_told_what_could_not_be_saved():
    ann = LocalServer(Options(game=TOY), [Broken("close", Failure)]).join(Join("Ann"))
    ann.leave()
    assert (ann.ending.text, ann.ending.normal) == ("snapped", False)


def test_a_map_that_cannot_be_loaded_leaves_the_room_as_it_was(host):
    class Torn(Words):
        def unpack(self, data):
            if data == b"DALE":
                raise ValueError("it is torn")
            return super().unpack(data)

    match = host(toy(maps=Torn()), map="hill")
    ann = match.join(lobby=True)
    assert "cannot load that map" in ask(match, ann, Verb.SET_MAP, text="dale")
    assert not ask(match, ann, Verb.START) and match.start().world.map == "HILL"
