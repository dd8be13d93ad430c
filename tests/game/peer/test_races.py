import pytest

from components.astro import Field, Helm, Rock, Ship, Shot, Split, Wreck
from net.conditioner import Conditions
from systems.astro.impacts import Crashes
from tests.peers import Lan, without
from tests.storm import DEADLINE_SECONDS, weather


@pytest.fixture
def lan():
    with Lan(conditions=Conditions(lag_ms=160), game=without(Crashes), frame_seconds=1 / 30) as lan:
        yield lan


def family(machine):
    return sorted(rock.number for rock in machine.sees(Rock) if rock.number < 8)


@pytest.mark.parametrize("gap_seconds", [0, 1 / 30])
def test_two_shots_at_one_rock_give_one_set_of_pieces_and_one_score(lan, gap_seconds):
    ann, bob, cy = lan.join("Ann", "Bob", "Cy")
    bob.hit(1)
    lan.run(gap_seconds)
    ann.hit(1)
    lan.step()
    assert ann.scores()["Ann"] == bob.scores()["Bob"] == 20
    lan.run(0.5)
    assert lan.agrees() and family(cy) == [2, 3]
    assert sorted(cy.scores().values()) == [0, 0, 20]
    assert not gap_seconds or cy.scores()["Bob"] == 20


def test_a_hit_on_a_piece_stands_when_its_parent_turns_out_to_be_anothers(lan):
    ann, bob = lan.join("Ann", "Bob")
    bob.hit(1)
    lan.step()
    ann.hit(1)
    ann.hit(2)
    lan.run(0.5)
    assert lan.agrees() and family(bob) == [3, 4, 5]
    assert bob.scores() == {"Ann": 50, "Bob": 20}


def test_two_shots_at_one_ship_take_one_life_and_pay_once(lan):
    ann, bob, cy = lan.join("Ann", "Bob", "Cy")
    for shooter in (ann, bob):
        tick = shooter.world.tick.number
        shooter.world.spawn(Wreck(cy.own(Ship).badge, 0, tick, shooter.own(Ship).badge, tick, 0, 0))
    lan.run(0.6)
    assert lan.agrees() and cy.own(Ship).life == 1
    assert sorted(cy.scores().values()) == [0, 0, 500]


def test_a_shot_is_announced_once_and_flown_by_everyone(lan):
    lan.sealed = False
    ann, bob = lan.join("Ann", "Bob")
    ann.hold(Helm(fire=True), seconds=0.1)
    lan.run(0.4)
    (shot,) = ann.sees(Shot)
    assert bob.sees(Shot) == [shot]
    assert sum(ann.world.peer_schema.encode(0, Shot, shot) in pulse for pulse in ann.socket.sent) == 1
    lan.run(0.5)
    assert bob.sees(Shot) == []


def test_peers_that_start_at_once_end_with_one_field(lan):
    ann, bob = lan.start("Ann"), lan.start("Bob")
    lan.split(ann)
    lan.run(1)
    assert ann.sees(Field) != bob.sees(Field) and ann.peer.seat == bob.peer.seat
    lan.split()
    assert lan.until(lan.agrees) < 1


def test_after_a_split_heals_the_field_that_got_further_stays_and_so_do_all_scores(lan):
    ann, bob, cy = lan.join("Ann", "Bob", "Cy")
    lan.split(cy)
    lan.run(2)
    for machine in (cy, ann, cy):
        machine.clear_field()
        lan.run(3)
    field, points = cy.sees(Field), ann.scores()["Ann"]
    lan.split()
    assert lan.until(lan.agrees) < 1
    assert bob.sees(Field) == field and field[0].level == 3
    assert not bob.chart.is_exposed(bob.own(Ship), bob.scene.now) and cy.chart.is_exposed(
        cy.own(Ship), cy.scene.now
    )
    assert bob.scores()["Cy"] > bob.scores()["Ann"] == points > 0


def test_a_young_game_that_merges_into_an_old_one_takes_its_clock(lan):
    ann = lan.join("Ann")
    lan.run(30)
    lan.split(ann)
    bob = lan.start("Bob")
    lan.run(1)
    lan.split()
    lan.until(lan.agrees)
    assert bob.scene.ready and bob.scene.now == pytest.approx(ann.scene.now, abs=8)


def test_whoever_destroys_the_last_rock_makes_the_next_field(lan):
    ann, bob = lan.join("Ann", "Bob")
    bob.clear_field()
    lan.step()
    (made,) = bob.sees(Field)
    lan.run(1)
    assert made.level == 2 and ann.sees(Field) == [made]


def test_if_they_vanish_first_another_peer_does(lan):
    ann, bob, cy = lan.join("Ann", "Bob", "Cy")
    bob.clear_field()
    bob.peer.mesh.send(*bob.world.outgoing())
    bob.frozen = True
    lan.run(0.3)
    assert ann.sees(Rock) == []
    lan.run(0.6)
    assert ann.sees(Field) == cy.sees(Field) and ann.sees(Field)[0].level == 2


def test_a_split_that_reached_only_one_peer_before_its_author_died_reaches_all(lan):
    ann, bob, cy = lan.join("Ann", "Bob", "Cy")
    lan.cuts.append({ann.socket, cy.socket})
    ann.hit(1)
    lan.until(lambda: bob.sees(Split))
    lan.kill(ann)
    assert cy.sees(Split) == []
    assert lan.until(lambda: family(cy) == [2, 3]) < 1.5


def test_an_update_stuck_behind_tcps_backoff_is_sent_again_on_a_new_link(lan):
    ann, bob = lan.join("Ann", "Bob")
    lan.run(1)
    for pipe in bob.socket.incoming:
        pipe.retry_at = lan.now + 60
    ann.hit(1)
    lan.step()
    assert lan.until(lan.agrees) < 1.5
    assert bob.scores()["Ann"] == 20


@pytest.mark.parametrize("seed", range(6))
def test_eight_peers_agree_within_two_seconds_of_any_storm(seed):
    outcome = weather(seed)
    assert outcome.seconds_to_agree <= DEADLINE_SECONDS
    assert outcome.clock_spread_ticks < 6
