import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.round import Phase, Timer
from components.space import Velocity
from game.testing import Match
from net.conditioner import Conditions
from net.limits import DATAGRAM_BYTES, HISTORY_TICKS
from net.messages import Verb
from net.sealing import SEAL_BYTES
from systems.engine.world import Mistake
from tests.toy import TOY, Cloud, Note, Secret, Spot, Step, toy, walk


def wiretap(client):
    """Every datagram that reaches the client from now on."""
    link, heard = client.link.link, []
    poll = link.poll

    def tapped(now):
        stream, datagrams = poll(now)
        heard.extend(datagrams)
        return stream, datagrams

    link.poll = tapped
    return heard


def rewrite(world, entity, number):
    world.components[entity][Note].number = number
    world.changed(entity, Note)


def test_an_entity_that_lay_still_for_70000_ticks_is_seen_to_change(host, unwatched):
    match = host(toy(seconds=None, client_lacks=[TOY.client[2]]), audit=False)
    ann = match.join()
    note = match.world.spawn(Note(1))
    match.step(70_000)
    rewrite(match.world, note, 2)
    walk(ann, 5)
    match.settle()
    assert ann.sees(Note) == [Note(2)]
    assert ann.sees(Spot) == [Spot(5)]


@pytest.mark.parametrize("ticks", [0, 1, 2])
def test_an_entity_that_comes_and_goes_between_snapshots_leaves_nothing(host, ticks):
    match = host(TOY)
    ann = match.join(link=Conditions(jitter_ms=100))
    for _ in range(30):
        note = match.world.spawn(Note(1))
        match.step(ticks)
        match.world.despawn(note)
    match.settle()
    assert ann.sees(Note) == []


def test_datagrams_from_the_last_round_are_ignored(host):
    match = host(TOY, players=1, seconds=1)
    ann = match.join()
    old, first = wiretap(ann), ann.scene
    match.world.spawn(Note(1))
    match.reach(Phase.OVER)
    stale = list(old)
    ann.request(Verb.READY, 1)
    for _ in range(200):
        ann.link.link._datagrams.extend((data, ann.link.link.address) for data in stale)
        match.step()
        assert ann.scene is first or ann.sees(Note) == []
    assert stale and ann.scene is not first and ann.scene.ready


def test_a_latecomer_sees_what_the_others_see(host):
    match = host(TOY, players=1)
    ann = match.join("Ann")
    match.start().world.spawn(Cloud(0), Velocity(60, 0))
    walk(ann, 1, 2, 3)
    match.run(5)
    bob = match.join("Bob")
    match.settle()
    assert bob.scene.simulated == ann.scene.simulated
    for kind in (Spot, Timer):
        assert sorted(map(repr, bob.sees(kind))) == sorted(map(repr, ann.sees(kind)))
    assert bob.sees(Cloud)[0].x == pytest.approx(ann.sees(Cloud)[0].x)


def test_3000_entities_all_arrive_and_no_datagram_is_too_large(host):
    match = host(TOY, audit=False)
    ann = match.join("Ann", link=Conditions(lag_ms=60, loss_percent=10))
    match.settle(1)
    heard = wiretap(ann)
    notes = [match.world.spawn(Note(n)) for n in range(3000)]
    bob = match.join("Bob")
    for n in range(0, 400, 20):
        for note in notes[:n]:
            rewrite(match.world, note, n)
        match.step()
    match.settle(1)
    for person in (ann, bob):
        assert len(person.sees(Note)) == 3000
        match.assert_in_sync(person)
    assert 100 < max(map(len, heard)) <= DATAGRAM_BYTES


def test_each_room_sees_only_its_own(host):
    match = host(TOY)
    people = [match.join(room=name) for name in ("one", "two")]
    for n in range(6):
        world = match.server.rooms[people[n % 2].room].world
        world.enter()
        world.spawn(Note(n))
        match.step()
    match.settle()
    assert [[note.number for note in person.sees(Note)] for person in people] == [[0, 2, 4], [1, 3, 5]]


def test_what_is_private_reaches_its_owner_alone(host):
    match = host(TOY)
    ann, bob, eve = match.join("Ann"), match.join("Bob"), match.join("Eve", spectate=True)
    match.world.spawn(Note(7), only_for=bob.seat)
    match.settle()
    assert [p.sees(Secret) for p in (ann, bob, eve)] == [[Secret(0)], [Secret(1)], []]
    assert [p.sees(Note) for p in (ann, bob, eve)] == [[], [Note(7)], []]


def test_a_seat_sees_the_zone_that_it_watches(host):
    match = host(TOY)
    ann, bob = match.join("Ann"), match.join("Bob")
    world = match.world
    rover, _ = world.spawn(Note(1), zone=1), world.spawn(Note(2), zone=2)
    world.watch(ann.seat, 1)
    world.watch(bob.seat, 2)
    match.settle()
    assert (ann.sees(Note), bob.sees(Note)) == ([Note(1)], [Note(2)])
    match.world.move(rover, 2)
    match.settle()
    assert (ann.sees(Note), bob.sees(Note)) == ([], [Note(2), Note(1)])
    match.world.watch(bob.seat, 1)
    match.settle()
    assert bob.sees(Note) == []


def test_a_world_at_rest_costs_only_heartbeats(host):
    match = host(TOY, players=1)
    ann = match.join()
    match.start().world.spawn(Cloud(0), Velocity(60, 0))
    match.settle(2)
    heard = wiretap(ann)
    match.run(2)
    assert [len(data) for data in heard] == [3 + SEAL_BYTES] * 10


def test_a_client_that_stalls_catches_up_without_old_news(host):
    match = host(TOY)
    ann = match.join()
    ann.frozen = True
    for n in range(HISTORY_TICKS + 120):
        match.world.spawn(Note(n), seconds=1)
        match.step()
    ann.frozen, news = False, []
    for _ in range(90):
        match.step()
        news += ann.scene.arrivals(Note)
    assert news == []
    match.assert_in_sync(ann)


def test_the_harness_catches_a_change_that_was_not_marked(host):
    match = host(TOY)
    match.join()
    note = match.world.spawn(Note(1))
    match.step()
    match.world.components[note][Note].number = 2
    with pytest.raises(Mistake, match=r"changed Note\.number without calling self\.changed"):
        match.settle()


DEEDS = ["spawn", "despawn", "change", "remove", "add", "move", "watch", "walk", "burst"]
deeds = st.lists(
    st.tuples(st.sampled_from(DEEDS), st.integers(0, 99), st.integers(0, 4)), min_size=15, max_size=60
)
links = st.builds(
    Conditions, st.integers(0, 300), st.integers(0, 200), st.integers(0, 70), st.integers(0, 50)
)


@settings(max_examples=40)
@given(deeds, links, st.integers(0, 9))
def test_once_the_link_heals_every_world_equals_the_servers(deeds, bad, seed):
    with Match(TOY, seed=seed) as match:
        link = Conditions()
        people = [match.join("Ann", link=link, predict=True), match.join("Bob", link=link)]
        people.append(match.join("Eve", link=link, spectate=True))
        for name in Conditions.__slots__:
            setattr(link, name, getattr(bad, name))
        things = [match.world.spawn(Velocity(0, 0))]
        for deed, n, ticks in deeds:
            world, thing = match.world, things[n % len(things)]
            if deed in ("spawn", "burst"):
                things += [world.spawn(Velocity(0, 0), Note(n)) for _ in range(1 if deed == "spawn" else 100)]
            elif deed == "watch":
                world.watch(n % 2, n % 3)
            elif deed == "walk":
                people[n % 2].press(Step(n))
            elif thing not in world.components:
                continue
            elif deed == "despawn":
                world.despawn(thing)
            elif deed == "move":
                world.move(thing, n % 3)
            elif deed == "remove":
                world.remove(thing, Note)
            elif deed == "add" or Note not in world.components[thing]:
                world.add(thing, Note(n))
            else:
                rewrite(world, thing, n)
            match.step(ticks)
        link.loss_percent = link.jitter_ms = 0
        match.settle(2.5)
        for person in people:
            match.assert_in_sync(person)
