"""Whose an entity is, who sees what is private, and what an owner hears of the server's writes."""

from dataclasses import replace
from itertools import pairwise

import pytest

from components.players import Owner
from components.space import Velocity
from game.testing import Conditions
from systems.engine.server_world import ServerSystem
from systems.engine.system import System
from tests.toy import TOY, Cloud, Note, Secret, Spot, Walk, toy, walk

OWNED = toy(server_lacks=[Walk], client_gains=[Walk])
PREDICTED = toy(client_gains=[Walk])


def far():
    return Conditions(lag_ms=200, jitter_ms=30, loss_percent=10)


def spot(world, seat):
    return world.components[world.owned(seat, Spot)][Spot]


def secrets(*people):
    return [[secret.number for secret in person.sees(Secret) if secret.number > 9] for person in people]


@pytest.fixture
def three(host):
    match = host(TOY)
    return match, match.join("Ann"), match.join("Bob", link=far()), match.join("Eve", spectate=True)


def test_what_is_private_follows_the_owner_and_with_none_goes_to_nobody(three):
    match, *people = three
    chest = match.world.spawn(Note(1), Secret(42))
    match.settle(1)
    assert secrets(*people) == [[], [], []]

    match.world.add(chest, Owner(0))
    match.settle(1)
    assert secrets(*people) == [[42], [], []]
    assert match.world.owned(0, Note) == chest
    assert people[0].own(Note) == Note(1)

    match.world.components[chest][Owner].seat = 1
    match.world.changed(chest, Owner)
    match.settle(1)
    assert secrets(*people) == [[], [42], []]
    assert [person.scene.owned(0, Note) for person in people] == [None] * 3

    match.world.remove(chest, Owner)
    match.settle(1)
    assert secrets(*people) == [[], [], []]
    for person in people:
        assert person.sees(Note) == [Note(1)]
        match.assert_in_sync(person)


def test_what_was_given_to_a_player_goes_when_they_leave(three):
    match, ann, bob, _ = three
    match.world.add(match.world.spawn(Note(1)), Owner(ann.seat))
    match.settle()
    ann.leave()
    match.settle(1)
    assert bob.sees(Note) == []


def test_an_owner_outside_a_zone_keeps_no_leftover_of_what_was_private_there(three):
    match, ann, *_ = three
    chest = match.world.spawn(Owner(0), Note(1), Secret(42), zone=5)
    match.settle()
    match.world.despawn(chest)
    match.settle()
    assert secrets(ann) == [[]]
    match.assert_in_sync(ann)


@pytest.mark.parametrize("game", [PREDICTED, OWNED])
def test_a_new_owner_moves_it_at_once_and_the_old_one_follows(host, game):
    match = host(game)
    ann, bob = match.join("Ann", link=far()), match.join("Bob", link=far())
    match.world.despawn(match.world.owned(1, Spot))
    match.settle(1)
    match.world.add(match.world.owned(0, Spot), Owner(1))
    match.settle(1)
    walk(bob, 5)
    match.settle(0)
    assert bob.own(Spot) == Spot(5)
    match.settle(1)
    assert ann.sees(Spot) == [Spot(5)]


@pytest.mark.parametrize("paced", [False, True])
@pytest.mark.parametrize("how", ["assign", "add"])
def test_an_owner_goes_on_from_the_servers_write_and_loses_no_step(host, paced, how):
    match = host(replace(OWNED, paced=paced))
    ann, bob = match.join("Ann", link=Conditions(lag_ms=200)), match.join("Bob")
    match.run(2)
    walk(ann, *[1] * 100)
    match.until(lambda: spot(match.world, 0).x >= 30)
    walker, path = match.world.owned(0, Spot), []
    moved = Spot(spot(match.world, 0).x + 400)
    if how == "add":
        match.world.add(walker, moved)
    else:
        spot(match.world, 0).x = moved.x
        match.world.changed(walker, Spot)
    for _ in range(60):
        match.step()
        path.append(spot(match.world, 0).x)
    assert {after - before for before, after in pairwise(path)} <= {1, 2}  # It neither stalls nor falls back.
    match.settle(1)
    assert ann.own(Spot) == spot(bob.scene, 0) == Spot(500)


class Conveyor(ServerSystem):
    writes = (Spot,)

    def process(self, tick):
        if tick.number % 7 == 0 and 200 < tick.number <= 340:
            spot(self.world, 0).x += 10
            self.changed(self.world.owned(0, Spot), Spot)


@pytest.mark.parametrize("seed", range(4))
def test_no_write_of_the_servers_is_lost_however_thickly_they_come_on_a_bad_link(host, seed):
    match = host(replace(OWNED, server=[*OWNED.server[:-1], Conveyor, OWNED.server[-1]]), seed=seed)
    ann = match.join(link=far())
    match.until(lambda: match.room.tick > 150)
    walk(ann, *[1] * 250)
    match.settle(1)
    assert ann.own(Spot) == spot(match.world, 0) == Spot(250 + 20 * 10)


def test_an_owner_whose_write_is_refused_is_put_back(host):
    match = host(OWNED)
    ann = match.join(link=far())
    walk(ann, *[100] * 20)
    match.settle(3)
    assert ann.own(Spot) == spot(match.world, 0) == Spot(1000)


class Sink(System):
    """It reads no input, and needs none of the server's help until it is overruled."""

    subject = Owner
    writes = (Spot,)

    def process(self, tick):
        for seat in self.world.players:
            if self.world.controls(walker := self.world.owned(seat, Spot)):
                place = self.world.components[walker][Spot]
                place.x = max(-50, place.x - 1)  # It does not even mark its writes.

    def allow(self, entity, before, wanted, ticks):
        return wanted if wanted.x >= before.x - ticks else before


def test_an_owners_system_without_input_is_overruled_alike(host):
    match = host(toy(server_lacks=[Walk], client_gains=[Sink]))
    ann, bob = match.join("Ann", link=far()), match.join("Bob")
    match.run(2)
    match.world.add(match.world.owned(0, Spot), Spot(200))
    match.run(2)
    assert 60 < ann.own(Spot).x < 110
    assert bob.own(Spot) == Spot(-50)
    match.run(4)
    assert spot(bob.scene, 0) == Spot(-50)


def test_assert_in_sync_fails_on_what_runs_in_step_and_has_drifted(host):
    match = host(TOY)
    ann = match.join(link=far())
    match.world.spawn(Cloud(0), Velocity(60, 0))
    match.settle(2)
    match.assert_in_sync(ann)
    ann.sees(Cloud)[0].x += 1
    with pytest.raises(AssertionError, match="the server has Cloud"):
        match.assert_in_sync(ann)
