"""What a maker writes against a checkout does the same on a compiled install, where these tests run too."""

import copy
import pickle
from dataclasses import dataclass, replace

import pytest

from game.kit import Owner, Position, ServerSystem
from tests.toy import TOY, Note, Secret, Spot, Step, Walk, walk


def toy_with(system):
    return replace(TOY, server=[*TOY.server[:-1], system, TOY.server[-1]])


@pytest.mark.parametrize("kinds", [(Spot,), (Owner, Spot), (Owner, Spot, Secret)], ids=len)
def test_seen_takes_any_number_of_kinds(host, kinds):
    found = []

    class Lookout(ServerSystem):
        reads_input, rewinds = True, (Walk,)

        def process(self, tick):
            found.extend(row for command in tick.commands for row in self.world.seen(command, *kinds))

    match = host(toy_with(Lookout), players=1)
    ann = match.join("Ann")
    match.start()
    walk(ann, 1)
    match.run(0.5)
    assert {tuple(map(type, parts)) for _, parts in found} == {kinds}


def test_a_system_may_declare_with_lists(host):
    class Scribe(ServerSystem):
        reads_input = True
        reads, writes, creates = [Spot], [Note], [Note]
        needs, follows, rewinds = [Walk], [Walk], [Walk]

        def open(self):
            self.page = self.world.spawn(Note(0))

        def process(self, tick):
            self.world.get(self.page, Note).number += sum(command.input.dx for command in tick.commands)
            self.changed(self.page, Note)

    match = host(toy_with(Scribe), players=1)
    ann = match.join("Ann")
    match.start()
    ann.press(Step(7))
    match.run(0.5)
    assert ann.sees(Note) == [Note(7)]


@pytest.mark.parametrize(("here", "there"), [(250.0 // 100, 3), ((0, 1), (1, 0)), ("cave", "roof")])
def test_a_zone_is_anything_that_could_be_a_key(host, here, there):
    class Usher(ServerSystem):
        def open(self):
            self.world.spawn(Note(1), zone=here)
            self.world.spawn(Note(2), zone=there)
            self.world.move(self.world.spawn(Note(3), zone=there), here)

        def joined(self, seat):
            self.world.watch(seat, here)

    match = host(toy_with(Usher), players=1)
    ann = match.join("Ann")
    match.start()
    assert sorted(note.number for note in ann.sees(Note)) == [1, 3]


@dataclass
class Altitude(Position):
    z: float = 0.0


@dataclass(slots=True)
class Depth(Position):
    z: float = 0.0


@pytest.mark.parametrize("kind", [Altitude, Depth])
@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_of_a_subclass_has_its_fields_too(kind, clone):
    original = kind(1.0, 2.0, 3.0)
    twin = clone(original)
    assert twin == original
    twin.z = 4.0
    assert original.z == 3.0
