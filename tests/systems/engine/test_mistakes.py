"""A maker's mistake works all the same, or is named with its system, component and field."""

import logging
from dataclasses import dataclass, replace

import esper
import pytest
from construct import BitsInteger, BitStruct, Int8ul, Struct

from game import catalog
from game.kit import Mistake, Owner, PlanError, ServerSystem, System, Velocity, Within, replicated
from game.testing import Conditions
from systems.engine import audit
from systems.engine.plan import Plan
from tests.toy import TOY, Cloud, Drift, Note, Spot, Step, Walk, toy, walk


@replicated(Struct("hits" / Int8ul, "level" / Within(Int8ul, 1, 5)))
@dataclass(slots=True)
class Armour:
    hits: int = 0
    level: int = 1


@replicated(BitStruct("low" / BitsInteger(4), "high" / BitsInteger(4)))
@dataclass(slots=True)
class Nibbles:
    low: int = 0
    high: int = 0


def game_with(deed, **declared):
    """A game whose system `Smith` does that to an entity of its own, on one tick."""

    class Smith(ServerSystem):
        creates = (Armour, Nibbles, Spot, Cloud, Velocity)
        writes = declared.get("writes", (Armour, Nibbles, Spot))

        def open(self):
            self.thing = self.world.spawn(Armour(), Nibbles(), Spot(0), Cloud(0), Velocity(0, 0))

        def process(self, tick):
            if tick.number == 30:
                deed(self, self.thing, self.world.components[self.thing])

    return replace(TOY, server=[*TOY.server[:-1], Smith, TOY.server[-1]])


def marked(kind, name, value):
    def deed(smith, thing, parts):
        setattr(parts[kind], name, value)
        smith.changed(thing, kind)

    return deed


@pytest.fixture(autouse=True)
def fresh_warnings(monkeypatch):
    monkeypatch.setattr(audit, "_warned", set())


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        (
            marked(Armour, "hits", 300),
            "Smith: Armour.hits is 300, but its field takes whole numbers from 0 to 255",
        ),
        (marked(Armour, "hits", -1), "Smith: Armour.hits is -1, but"),
        (marked(Armour, "hits", 2.5), "Smith: Armour.hits is 2.5, but its field takes whole numbers"),
        (marked(Armour, "level", 6), "Smith: Armour.level is 6, but its field takes numbers from 1 to 5"),
        (
            marked(Nibbles, "high", 16),
            "Smith: Nibbles.high is 16, but its field takes whole numbers from 0 to 15",
        ),
        (marked(Spot, "x", float("nan")), "Smith: Spot.x is nan, but its field takes finite numbers"),
        (lambda smith, *_: smith.world.spawn(Armour(None)), "Smith: Armour.hits is None"),
        (
            lambda smith, *_: smith.world.spawn(Step(1)),
            "Smith: no system of toy declares Step: add it to `creates`",
        ),
        (
            lambda *_: esper.create_entity(Armour()),
            "Smith: esper.create_entity was given Armour: call world.spawn",
        ),
        (
            lambda _, thing, __: esper.add_component(thing, Note(1)),
            "Smith: esper.add_component was given Note",
        ),
        (
            lambda _, thing, __: esper.remove_component(thing, Spot),
            "Smith: esper.remove_component took Spot",
        ),
        (
            lambda _, thing, __: esper.delete_entity(thing),
            "Smith: esper.delete_entity took an entity with Armour",
        ),
        (lambda _, thing, __: esper.delete_entity(thing, immediate=True), "Smith: esper.delete_entity took"),
        (lambda smith, *_: smith.world.spawn(Armour), "Smith: world.spawn was given the class"),
        (lambda smith, *_: smith.world.spawn(Armour(), by=0), "Smith: world.spawn takes the command itself"),
        (lambda smith, *_: smith.changed(0, Armour), "Smith: self.changed was given 0 with Armour"),
        (
            lambda smith, e, parts: smith.changed(e, parts[Armour]),
            "Smith: self.changed takes the component's class",
        ),
        (lambda smith, thing, _: smith.world.seen(thing, Spot), "Smith: world.seen has no past to look at"),
        (lambda smith, *_: smith.world.one(Note), "Smith: world.one found no entity with Note"),
    ],
)
def test_a_real_server_logs_it_by_name(host, caplog, deed, message):
    match = host(game_with(deed), audit=False, strict=False)
    ann = match.join()
    match.run(1)
    assert message in caplog.text
    assert "fault" in ann.ending.text


@pytest.mark.parametrize(
    ("kind", "name", "writes", "who"),
    [
        (Armour, "hits", (Armour,), "Smith"),
        (Cloud, "x", (Cloud,), "Smith"),  # It runs in step, so nothing else would ever send it.
        (Cloud, "x", (), "Smith"),
        (Armour, "level", (), "a system that does not have Armour in its `writes`"),
    ],
)
def test_an_unmarked_write_is_sent_by_a_real_server_and_fails_a_test(host, caplog, kind, name, writes, who):
    game = game_with(lambda _, __, parts: setattr(parts[kind], name, 3), writes=writes)
    message = f"{who} changed {kind.__name__}.{name} without calling self.changed(entity, {kind.__name__})"
    match = host(game, audit=False)
    ann = match.join()
    match.run(1)
    assert getattr(ann.sees(kind)[0], name) == 3
    assert caplog.text.count(message) == 1

    match = host(game)
    with pytest.raises(Mistake) as raised:
        match.join()
        match.run(1)
    assert str(raised.value) == message


def test_a_value_that_is_sent_as_the_end_of_its_range_is_logged_once(host, caplog):
    caplog.set_level(logging.WARNING)
    match = host(game_with(marked(Spot, "x", 40_000)))
    match.join()
    match.run(1)
    assert caplog.text.count("Smith: Spot.x is 40000, outside -32768 to 32767") == 1


def test_what_does_not_travel_may_be_made_through_esper(host):
    made = []
    match = host(game_with(lambda *_: made.append(esper.create_entity("local"))))
    match.join()
    match.run(1)
    assert match.world and esper.entity_exists(made[0])


class Heedless(Walk):
    reads_input = False


@pytest.mark.parametrize("client_gains", [[], [Heedless]])
def test_a_system_that_reads_input_without_saying_so_is_named(host, client_gains):
    game = toy(client_gains=client_gains, predicts=[])
    game = replace(game, server=[Heedless if system is Walk else system for system in game.server])
    with pytest.raises(Mistake, match=r"Heedless: it looks at tick\.commands.*`reads_input = True`"):
        host(game).join()


@pytest.mark.parametrize(
    ("value", "message"),
    [(Step(0.5), r"Step\.dx is 0\.5"), (Step(999), r"Step\.dx is 999"), (5, "5 is no Step")],
)
def test_an_input_that_cannot_be_sent_is_named(host, value, message):
    match = host(TOY)
    match.join().press(value)
    with pytest.raises(Mistake, match=rf"Script\.inputs: {message}"):
        match.settle()


class Stumble(Walk):
    def process(self, tick):
        for command in tick.commands:
            self.world.components[self.world.owned(command.seat, Spot)][Spot].x = None


class Gust(Drift):
    def process(self, tick):
        for entity, velocity in esper.get_component(Velocity):
            velocity.x += 1
            self.changed(entity, Velocity)


def with_both(old, new):
    server, client = (
        [new if system is old else system for system in systems] for systems in (TOY.server, TOY.client)
    )
    return replace(TOY, server=server, client=client if new in client else [*client, new], predicts=[])


def test_a_bad_value_that_a_client_predicts_is_named_there(host):
    match = host(with_both(Walk, Stumble))
    walk(match.join(link=Conditions(lag_ms=100)), 1)
    with pytest.raises(Mistake, match=r"Stumble: Spot\.x is None"):
        match.settle()


def test_a_write_that_is_missing_from_writes_names_the_system_that_made_it(host):
    match = host(with_both(Drift, Gust))
    match.join()
    match.world.spawn(Velocity(0, 0))
    with pytest.raises(Mistake, match=r"Gust: it changes Velocity .* does not have that in its `writes`"):
        match.step()


def test_a_match_that_nobody_got_into_says_why(host):
    match = host(TOY)
    match.games[0] = toy(paced=True)
    match.join()
    with pytest.raises(AssertionError, match="another edition of Toy"):
        match.start()


class Dropper(System):
    reads_input, creates = True, (Note,)

    def process(self, tick):
        for _ in tick.commands:
            self.world.spawn(Note(1))


def test_a_predicted_spawn_without_its_command_is_named(host):
    match = host(replace(toy(client_gains=[Dropper]), server=[*TOY.server[:-1], Dropper, TOY.server[-1]]))
    walk(match.join(), 1)
    with pytest.raises(Mistake, match=r"Dropper is predicted, and spawns Note.*by=command"):
        match.settle()


class Trusting(System):
    subject, writes, reads_input = Owner, (Spot,), True


class Commaless(System):
    writes = Spot


class Hindsight(System):
    rewinds = (Spot,)


class Rival(System):
    writes = (Spot,)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (
            toy(server_lacks=[Walk], client_gains=[Trusting]),
            "Trusting would let a client send any Spot.*`allow`",
        ),
        (toy(client_gains=[Commaless]), r"Commaless\.writes must be a tuple"),
        (toy(client_gains=[Hindsight]), r"Hindsight\.rewinds holds systems, and Spot is none"),
        (toy(client_gains=[Spot]), "stands in a list, which holds subclasses of System"),
        (toy(client_gains=[Dropper]), "Dropper creates Note.*add it to the server's list"),
        (
            replace(toy(client_gains=[Walk, Rival]), server=[*TOY.server[:-1], Rival, TOY.server[-1]]),
            "Walk and Rival both write Spot.*`subject`",
        ),
    ],
)
def test_a_declaration_that_cannot_work_is_refused_at_start(game, message):
    with pytest.raises(PlanError, match=message):
        Plan(game)


def test_no_shipped_system_pays_for_the_audit():
    games = [game for name in catalog.names() for game in catalog.modes(name)]
    assert [system for game in games for system in game.server if audit.is_audited(system)] == []
    assert audit.is_audited(Walk)


def test_an_allow_that_returns_nothing_is_named(host):
    class Forgetful(Walk):
        def allow(self, entity, before, wanted, ticks):
            wanted.x = min(wanted.x, 100)

    match = host(toy(server_lacks=[Walk], client_gains=[Forgetful], predicts=[]), players=1)
    ann = match.join()
    match.start()
    with pytest.raises(Mistake, match=r"Forgetful\.allow must return a Spot, and not None"):
        walk(ann, 1)
        match.run(1)
