"""Timed matches between peers."""

from dataclasses import replace

from components.astro import Bout, Field, Logbook, Ship
from components.players import Score
from components.round import Phase
from game.catalog.astro import SKIRMISH
from game.folders import data_folder
from game.peer.local import LocalPeerSession
from game.peer.player import PlayerOptions, outfit_for
from game.services.scores import Board, HighScores
from net.conditioner import Conditions
from systems.engine.results import result_of
from tests.peers import Lan

SHORT = replace(SKIRMISH, seconds=2, countdown_seconds=1, game_over_seconds=1)


def test_a_match_waits_for_two_ends_alike_for_all_without_its_founder_and_the_next_starts_afresh():
    with Lan(conditions=Conditions(lag_ms=80, loss_percent=5), game=SHORT, frame_seconds=1 / 30) as lan:
        ann = lan.start("Ann")
        lan.run(1)
        assert (ann.scene.round.phase, ann.sees(Ship)) == (Phase.WAITING, [])
        bob, cy = lan.start("Bob"), lan.start("Cy")
        lan.until(lambda: lan.agrees() and bob.world.round.phase is Phase.PLAYING)
        bob.clear_field()
        lan.quit(ann)
        lan.until(lambda: all(each.scene.round.phase is Phase.OVER for each in (bob, cy)))
        result, first_scene = result_of(bob.scene, ""), cy.scene
        assert result == result_of(cy.scene, "")
        assert [(line["name"], line["score"] > 0) for line in result["players"]] == [
            ("Bob", True),
            ("Cy", False),
        ]
        lan.until(lambda: cy.scene is not first_scene)
        lan.run(1.5)
        lan.until(lan.agrees, 1)
        assert cy.scores() == {"Bob": 0, "Cy": 0} and bob.own(Logbook) == Logbook()
        assert cy.sees(Field)[0].level == 1 and cy.scene.round.phase is Phase.PLAYING


def test_one_who_arrives_during_the_podium_is_not_on_it_but_plays_the_next_match():
    def names(player):
        return sorted(line["name"] for line in result_of(player.scene, "")["players"])

    with Lan(game=replace(SHORT, seconds=0.5, game_over_seconds=3), frame_seconds=1 / 30) as lan:
        ann, _ = lan.start("Ann"), lan.start("Bob")
        lan.until(lambda: ann.world.round.phase is Phase.OVER)
        cy = lan.start("Cy")
        lan.until(lambda: cy.scene and cy.scene.ready and cy.scene.round.phase is Phase.OVER)
        assert names(cy) == ["Ann", "Bob"], "the podium is built from the first frame"
        lan.until(lambda: len(ann.scene.players) == 3)
        lan.run(0.2)
        assert names(ann) == ["Ann", "Bob"]
        lan.until(lambda: cy.scene.round.phase is Phase.PLAYING)
        assert names(ann) == names(cy) == ["Ann", "Bob", "Cy"]


def test_a_match_called_for_the_far_future_does_no_harm():
    with Lan(game=SHORT, frame_seconds=1 / 30) as lan:
        ann, bob = lan.start("Ann"), lan.start("Bob")
        lan.until(lan.agrees)
        ann.world.spawn(Bout(2**32 - 2))
        lan.run(0.5)
        assert bob.scene.round.phase is Phase.COUNTDOWN and not bob.ending


def test_a_finished_match_enters_the_board_of_its_length_and_an_abandoned_one_does_not():
    session = LocalPeerSession(SHORT, outfit_for(SHORT, "dart"), PlayerOptions(name="Ann", bots=1, seed=1))
    for frame in range(210):
        session.update(frame / 30)
        if session.scene and session.scene.round.phase is Phase.PLAYING:
            session.peer.world.of(0, Score).points = 170 if frame < 150 else 9000
    session.leave()
    (entry,) = HighScores(data_folder()).top(Board("astro", "skirmish", seconds=2))
    assert (entry.name, entry.value) == ("Ann", 170)
