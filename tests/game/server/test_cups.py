"""Cups, brackets and votes, with toy games whose scores the tests set."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.players import COLOURS, Choice, Player, Score
from components.round import Phase
from game.server.bracket import Bracket
from game.server.evening import BETWEEN_SECONDS, VOTE_SECONDS
from game.server.rounds import AGAIN_SECONDS
from game.server.seats import Seating
from net.account import Account
from net.evening import CupPhase, Fixture, PlanCup
from net.messages import Reason, Verb
from tests.game.server.test_lobby import Words, ask
from tests.toy import toy

CROWD = toy(name="crowd", title="Crowd", seats=5, countdown_seconds=0.05, choices=("red", "blue"))
DUEL = toy(name="duel", title="Duel", seats=2, fewest_players=2, keeps_seats=True, countdown_seconds=0.05)
HILLS = toy(name="hills", title="Hills", seats=3, maps=Words(), countdown_seconds=0.05)
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve")


class Evening:
    def __init__(self, match, people):
        match.games += [DUEL, HILLS]
        self.match, self.people = match, [match.join(name, lobby=True) for name in NAMES[:people]]
        self.ann = self.people[0]

    @property
    def cup(self):
        return self.ann.news.cup

    def table(self):
        return {line.name: line.points for line in self.cup.standings}

    def plan(self, *games, votes=0, by=None):
        by = by or self.ann
        by.chat.clear()
        legs = (game if isinstance(game, Fixture) else Fixture(game.name, game.mode) for game in games)
        by.plan_cup(PlanCup("Test cup", tuple(legs), votes))
        self.match.run(0.15)
        return "".join(line.text for line in by.chat)

    def ask(self, verb, number=0, text="", by=None):
        return ask(self.match, by or self.ann, verb, number, text)

    def all_ready(self):
        for person in self.people:
            person.request(Verb.READY, 1)

    def play(self, lost=False, **scores):
        """Plays the next round to these scores, dismisses its results, and returns who played."""
        match = self.match
        if match.world.round.phase is Phase.LOBBY:
            self.all_ready()
        world = match.start().world
        names = {world.of(seat, Player).name: seat for seat in world.players}
        for name, seat in names.items():
            world.of(seat, Score).points = scores.get(name, 0)
            world.changed(world.players[seat], Score)
        world.end_round(lost=lost)
        match.reach(Phase.OVER)
        self.all_ready()
        match.until(lambda: match.world.round.phase is Phase.LOBBY)
        match.run(0.1)
        return set(names)


@pytest.fixture
def evening(host, unwatched):
    return lambda people: Evening(host(CROWD, audit=False), people)


def test_places_give_points_and_a_playlist_ends_with_a_champion_and_awards(evening):
    night = evening(3)
    assert not night.plan(CROWD, Fixture("hills", "classic", "dale"), CROWD)
    night.ask(Verb.CHOOSE, text="blue")
    night.ask(Verb.START)
    night.play(Ann=1, Bob=9, Cat=3)
    assert night.table() == {"Bob": 10, "Cat": 8, "Ann": 6}
    assert (night.cup.played, night.ann.scene.game, night.ann.scene.map) == (1, HILLS, "DALE")
    assert [line.points for line in night.ann.news.outcome.placings] == [9, 3, 1]
    assert "End it first" in night.ask(Verb.SET_GAME, text="duel/classic")
    night.play(Ann=5, Bob=4, Cat=4)
    assert night.table() == {"Bob": 18, "Ann": 16, "Cat": 16}
    assert night.ann.own(Choice).name == "blue"
    night.play(Ann=5, Bob=1, Cat=4)
    assert night.cup.phase is CupPhase.DECIDED
    assert [(line.name, line.place) for line in night.cup.standings] == [("Ann", 1), ("Bob", 2), ("Cat", 3)]
    assert [(award.title, award.name) for award in night.cup.awards] == [
        ("Most wins", "Ann"),
        ("Comeback", "Ann"),
        ("Landslide", "Bob"),
        ("Steady hand", "Cat"),
    ]


def test_a_narrow_win_is_no_landslide(evening):
    night = evening(2)
    night.plan(CROWD)
    night.ask(Verb.START)
    night.play(Ann=10, Bob=8)
    assert [award.title for award in night.cup.awards] == ["Good sport"]


def test_a_bot_that_only_takes_over_a_seat_is_not_in_the_cup(evening):
    night = evening(2)
    night.plan(DUEL)
    night.ask(Verb.START)
    world = night.match.start().world
    night.people.pop().leave()
    night.ask(Verb.STAND_IN, 50)
    [bot] = [player.name for player in night.ann.sees(Player) if player.bot]
    assert world.round.phase is Phase.PLAYING
    night.play(**{bot: 9, "Ann": 1})
    assert night.cup.phase is CupPhase.DECIDED
    assert [(line.name, line.points) for line in night.cup.standings] == [("Ann", 8)]


def test_one_who_came_while_all_colours_were_taken_gets_one_that_comes_free():
    seating = Seating()
    seats = [seating.add(str(number), bot=False) for number in range(COLOURS + 1)]
    seating.remove(seats.pop(3))
    seating.line_up(seats, COLOURS)
    assert sorted(seat.colour for seat in seats) == list(range(COLOURS))


def test_five_play_a_game_for_two_as_a_bracket_and_the_others_watch(evening):
    night, strength = evening(5), {name: 9 - index for index, name in enumerate(NAMES)}
    assert not night.ask(Verb.SET_GAME, text="duel/classic")
    night.ask(Verb.START)
    assert night.cup.heats[-1].names == ("Eve", "Dan")
    assert night.ann.seat is None and night.ann.news.hosting and len(night.ann.sees(Player)) == 2
    heats = [night.play(**strength) for _ in range(4)]
    assert heats == [{"Dan", "Eve"}, {"Bob", "Cat"}, {"Ann", "Dan"}, {"Ann", "Bob"}]
    assert night.table() == {"Ann": 10, "Bob": 8, "Cat": 6, "Dan": 6, "Eve": 4}
    assert [sitter.colour for sitter in night.ann.news.gathering.sitters] == [0, 1, 2, 3, 4]


def test_a_drawn_heat_says_that_the_seeding_decided_it(evening):
    night = evening(4)
    night.plan(DUEL)
    night.ask(Verb.START)
    night.play(), night.play(Bob=1)
    assert [(heat.names[0], heat.by_seed) for heat in night.cup.heats[:2]] == [("Cat", True), ("Bob", False)]


def test_a_team_too_large_for_its_game_plays_in_turns_and_nobody_is_knocked_out(evening):
    night = evening(5)
    night.plan(HILLS)
    night.ask(Verb.START)
    assert [night.play(lost=True) for _ in range(2)] == [{"Cat", "Dan", "Eve"}, {"Ann", "Bob"}]
    assert night.table() == dict.fromkeys(NAMES, 10)


def test_heats_between_the_rooms_own_bots_take_no_round(evening):
    night = evening(1)
    for _ in range(4):
        night.ask(Verb.ADD_BOT, 50)
    night.plan(DUEL)
    night.ask(Verb.START)
    assert [heat.by_lot for heat in night.cup.heats] == [True, True, False]
    assert all("Ann" in night.play(Ann=1) for _ in range(2))
    assert (night.cup.phase, night.cup.standings[0].name) == (CupPhase.DECIDED, "Ann")


def test_a_bracket_goes_on_without_one_who_leaves_and_their_points_wait_for_them(evening):
    night = evening(4)
    night.plan(CROWD, DUEL, CROWD)
    night.ask(Verb.START)
    night.play(Ann=4, Bob=3, Cat=2, Dan=1)
    assert night.play(Cat=1) == {"Cat", "Dan"}
    night.people.pop(1).leave()
    night.match.run(0.7)
    assert night.play(Ann=1) == {"Ann", "Cat"}
    night.people.append(night.match.join("Bob"))
    night.play(Bob=1)
    assert night.table()["Bob"] == 8 + 6 + 10


def test_the_room_votes_and_nobody_holds_it_up(evening):
    night = evening(3)
    night.plan(CROWD, DUEL, HILLS, Fixture("unknown", "classic"), votes=2)
    night.ask(Verb.START)
    ballot = [fixture.game for fixture in night.cup.ballot]
    assert sorted(ballot) == ["crowd", "duel", "hills"]
    assert night.ask(Verb.VOTE, 3) == "There is no such vote."
    night.ask(Verb.VOTE, ballot.index("hills"), by=night.people[1])
    night.match.run(BETWEEN_SECONDS - 1)
    assert night.cup.phase is CupPhase.VOTING
    night.match.run(2.5)
    assert (night.ann.scene.game, night.ann.scene.round.phase) == (HILLS, Phase.PLAYING)
    night.play()
    assert (night.cup.phase, night.cup.played) == (CupPhase.VOTING, 1)
    assert night.ask(Verb.END_CUP) == "Ann ended the cup." and night.cup.phase is CupPhase.NONE


def test_a_vote_offers_only_what_those_in_the_room_can_play(evening):
    night = evening(2)
    night.plan(CROWD, DUEL, votes=1)
    night.ask(Verb.START)
    night.ask(Verb.VOTE, [fixture.game for fixture in night.cup.ballot].index("duel"), by=night.people[1])
    night.people[1].leave()
    night.match.run(0.7)
    assert [fixture.game for fixture in night.cup.ballot] == ["crowd"]
    night.ask(Verb.END_CUP)
    night.plan(DUEL, votes=1)
    assert night.ask(Verb.START) == "None of this cup's games can be played by 1."


def test_the_lot_decides_a_vote_in_which_nobody_votes(evening):
    night = evening(1)
    night.plan(HILLS, votes=1)
    night.ask(Verb.START)
    night.match.run(VOTE_SECONDS - 1)
    assert night.cup.phase is CupPhase.VOTING
    night.match.run(2)
    assert night.cup.phase is CupPhase.RUNNING


def test_the_standings_say_who_has_left(evening):
    night = evening(2)
    night.plan(CROWD, CROWD)
    night.ask(Verb.START)
    night.play(Bob=1)
    night.people[1].leave()
    night.match.run(0.7)
    assert [(line.name, line.left) for line in night.cup.standings] == [("Bob", True), ("Ann", False)]
    night.match.join("Bob")
    night.match.run(0.7)
    assert [line.left for line in night.cup.standings] == [False, False]


def test_a_bad_plan_is_refused_with_its_cause(evening):
    night = evening(2)
    assert night.plan(CROWD, by=night.people[1]) == "Only the host can do that."
    assert "no such map" in night.plan(Fixture("hills", "classic", "../x"))
    assert "cannot be played in a room" in night.plan(Fixture("minicraft", ""))
    assert night.plan() == night.plan(*[CROWD] * 13) == "A cup has from 1 to 12 games."
    assert night.cup.phase is CupPhase.NONE


def test_results_stay_until_dismissed_but_not_for_one_alone(evening):
    night = evening(2)
    night.ask(Verb.START)
    night.match.start().world.end_round()
    night.match.run(AGAIN_SECONDS + 2)
    night.ask(Verb.READY, 1)
    night.match.run(AGAIN_SECONDS - 1)
    assert night.ann.scene.round.phase is Phase.OVER
    night.match.run(1.2)
    assert night.ann.scene.round.phase is Phase.LOBBY


def test_a_bot_gives_its_seat_to_a_person_at_once_or_after_the_round(evening):
    night = evening(3)
    night.ask(Verb.ADD_BOT, 35), night.ask(Verb.ADD_BOT, 35)
    night.ask(Verb.SET_LEVEL, 90, "Kiwi Bot")
    night.people.append(night.match.join("Dan"))
    assert [(each.name, each.level) for each in night.ann.news.gathering.sitters if each.bot] == [
        ("Kiwi Bot", 90)
    ]
    night.ask(Verb.START)
    night.people.append(eve := night.match.join("Eve"))
    assert eve.waiting and night.match.join("Fay").ending.reason is Reason.FULL
    assert "Kiwi Bot" in night.play()
    assert sorted(player.name for player in eve.sees(Player)) == list(NAMES)


def test_one_who_gave_no_name_is_not_told_that_it_is_taken(evening):
    match = evening(1).match
    _, second = (match.join("", lobby=True, account=Account(bytes([n]) * 32)) for n in (1, 2))
    match.settle()
    assert (second.news.name, list(second.chat)) == ("Player 2", [])


def test_people_rename_and_pick_colours_that_nobody_else_has(evening):
    night = evening(2)
    ann, bob = night.people
    night.ask(Verb.ADD_BOT, 50)
    assert not night.ask(Verb.RENAME, text=" Annie\n")
    assert "so you are Annie 2" in night.ask(Verb.RENAME, text="Annie", by=bob)
    assert (ann.news.name, bob.news.me.name, bob.scene.of(0, Player).name) == ("Annie", "Annie 2", "Annie")
    assert night.ask(Verb.COLOUR, 1) == "Annie 2 has that colour."
    assert night.ask(Verb.COLOUR, 8) == "There is no such colour."
    night.ask(Verb.COLOUR, 2)
    assert [bob.scene.of(seat, Choice).colour for seat in (0, 2)] == [2, 0]
    night.ask(Verb.START)
    assert "only in a lobby" in night.ask(Verb.RENAME, text="Zed")


@given(st.integers(3, 16), st.integers(2, 8), st.integers())
def test_any_bracket_places_everyone_and_the_strongest_wins(count, seats, seed):
    bracket = Bracket(Random(seed).sample(range(count), count), seats)
    for _ in range(count - 1):
        if heat := bracket.heat:
            assert 2 <= len(heat) <= seats
            bracket.settle({each: sorted(heat).index(each) + 1 for each in heat})
    assert not bracket.heat and sorted(bracket.places) == list(range(count))
    assert [each for each, place in bracket.places.items() if place == 1] == [0]
