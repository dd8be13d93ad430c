"""What a racer sees, and the controls."""

import arcade
import pytest

from components.race import Aim, Car, Gap, Motion, Pose, Standing
from components.round import Phase
from game import catalog
from game.folders import data_folder
from game.replay.session import ReplaySession
from game.replay.session_recorder import SessionRecorder
from net.conditioner import Conditions
from net.limits import TICK_HZ
from systems.race.best_lap import load_lap
from systems.race.tracks import SHIPPED
from systems.race.view.cockpit import Cockpit
from systems.race.view.director import Director
from systems.race.view.ghost import Ghost
from systems.race.view.grid_briefing import GridBriefing
from systems.race.view.hazards import Hazards
from systems.race.view.pack import Pack
from systems.race.view.terrain import Terrain
from systems.race.view.trial import MedalTimes, Splits
from systems.view import theme
from systems.view.hud import Countdown
from systems.view.labels import Label
from systems.view.show import Show
from systems.view.stage import Stage
from tests.systems.race.conftest import WILD_OVAL
from tests.waiting import eventually


def test_keys_and_a_controller_drive_the_car(duel):
    race, ann, _, screen = duel
    screen.move(arcade.key.UP, 1)
    screen.move(arcade.key.LEFT, 1)
    screen.run(0.4)
    assert race.speed(ann) > 4 and race.car(ann)[Motion].wheel == 1
    screen.stage.keys.release_all()
    screen.move("righttrigger", 0.5)
    screen.move("leftx+", 0.6)
    screen.run(0.5)
    assert race.car(ann)[Motion].pedal == 0.5 and -0.6 < race.car(ann)[Motion].wheel < -0.2


def test_driving_the_wrong_way_is_called_out_and_a_tap_puts_it_right(duel):
    race, ann, _, screen = duel
    race.put(ann, 8, speed=15, turned=3.14)
    screen.run(1.1)
    assert {"WRONG WAY", "Backspace / R: back on the track"} <= set(screen.texts())
    screen.tap(arcade.key.R)
    assert "WRONG WAY" not in screen.texts()


def test_the_mirror_shows_a_car_behind_on_its_own_side(duel):
    race, ann, bob, screen = duel
    race.put(ann, 3)
    race.put(bob, 0, across=3)
    screen.run(0.5)
    left, bottom, width, height = screen.find(Director).mirror.area
    mirror = screen.picture().crop([n / 2 for n in (left, 720 - bottom - height, left + width, 720 - bottom)])

    def hue(colour):
        return [channel / max(*colour, 1) for channel in colour]

    bobs = hue(theme.seat_colour(bob.seat))
    road = [(x, y) for x in range(mirror.width) for y in range(mirror.height * 6 // 10, mirror.height)]
    xs = [x for x, y in road if hue(mirror.getpixel((x, y))) == pytest.approx(bobs, abs=0.13)]
    assert len(xs) > 10 and sorted(xs)[len(xs) // 2] < mirror.width * 0.45


def test_on_a_slow_link_a_car_alongside_is_drawn_alongside(meeting, watch):
    race = meeting("trial", players=2)
    ann, bob = race.bot("Ann", link=Conditions(lag_ms=150)), race.bot("Bob")
    screen = watch(race, ann)
    screen.run(4)

    def gap(poses):
        anns, bobs = (sum(race.world.map.locate(pose.x, pose.y, 20)[:2]) for pose in poses)
        return (anns - bobs) * race.world.map.step_m

    drawn = gap([screen.find(Pack).runners[bot.seat].pose for bot in (ann, bob)])
    plain = gap([ann.scene.shown(ann.scene.owned(bot.seat, Car), Pose) for bot in (ann, bob)])
    true = gap([race.car(bot)[Pose] for bot in (ann, bob)])
    assert abs(drawn - true) < 1.5 and abs(plain - true) > 4


def test_the_winner_is_driven_round_and_then_heads_the_table(duel):
    race, ann, _, screen = duel
    for node in race.world.map.gates:
        race.put(ann, node - 0.5, speed=30)
        screen.run(0.3)
    assert "WINNER!" in screen.texts()
    screen.run(3)
    assert race.speed(ann) > 15 and race.car(ann)[Motion].node > 15
    race.world.end_round()
    screen.run(4.5)
    texts = screen.texts()
    assert {"Ann wins!", "You won"} <= set(texts)
    winner, second = (texts[texts.index(name, texts.index("POINTS")) :] for name in ("Ann", "Bob"))
    gap = f"+{race.world.of(1, Gap).ms / 1000:.1f}"
    assert (
        second[:6] == ["Bob", "Comet", "Lap 1", gap, "–", "8"]
        and len(winner) > len(second)
        and winner[4] == "10"
    )


def test_a_gunner_looks_along_the_turret_and_shares_the_win(meeting, watch):
    race = meeting("crews", players=3, seconds=2.5)
    _, gus, _ = (race.driver(name) for name in ("Ann", "Gus", "Bob"))
    screen = watch(race, gus)
    screen.run(0.8)
    ahead = screen.find(Director).camera.axes[2]
    screen.move(arcade.key.LEFT, 1)
    screen.run(1.2)
    screen.move(arcade.key.LEFT, 0)
    screen.run(0.6)
    assert gus.own(Aim).angle == pytest.approx(3.1, abs=0.1)
    assert screen.find(Director).camera.axes[2].dot(ahead) < -0.8
    screen.run(5)
    assert "Ann & Gus win!" in screen.texts()


def test_a_spectator_tours_the_track_and_then_steers_from_car_to_car(meeting, watch):
    race = meeting(players=2)
    race.driver("Ann")
    screen = watch(race, race.join("Sam", spectate=True))
    screen.run(0.1)
    assert len(screen.picture().getcolors(100_000)) > 50 and screen.find(Pack).followed is None
    race.driver("Bob")
    screen.run(1)
    first = screen.find(Pack).followed.seat
    screen.tap(arcade.key.RIGHT)
    assert screen.find(Pack).followed.seat == 1 - first


def test_a_best_lap_is_a_ghost_in_the_next_trial_and_a_slower_one_does_not_replace_it(meeting, watch):
    said = []

    def trial(skill):
        race = meeting("trial", players=1)
        bot = race.bot(skill=skill)
        screen = watch(race, bot)
        while bot.scene.round.phase is not Phase.OVER and not bot.scene.of(bot.seat, Standing).time_ms:
            screen.run(0.5)
            said.extend(screen.captions(Splits) + screen.captions(MedalTimes))
        eventually(lambda: not bot.scene.game.settings.ghosts.unsaved)
        return bot.scene.of(bot.seat, Standing).time_ms, screen.find(Ghost).lap.time_ms

    quick, ghost = trial(skill=1)
    assert ghost == quick
    assert "GOLD MEDAL!" in said and not any(text.endswith("the ghost") for text in said)
    said.clear()
    slow, ghost = trial(skill=0.3)
    assert ghost == quick < slow
    gaps = [float(text) for text in dict.fromkeys(said) if text.startswith("+")]
    assert (
        len(gaps) == 3 and gaps == sorted(gaps) and gaps[-1] == pytest.approx((slow - quick) / 1000, abs=0.01)
    )
    assert "behind the ghost" in said and "GOLD MEDAL!" not in said


def test_player_twos_ghost_is_kept_too_and_they_are_told_while_it_cannot_be(meeting, watch):
    race = meeting("trial", players=1)
    bot = race.bot(skill=1)
    screen, blocked = watch(race, bot, pane=1, panes=2), data_folder() / "ghosts"
    blocked.parent.mkdir(parents=True, exist_ok=True)
    blocked.touch()
    ghost = screen.find(Ghost)

    def caption():
        ghost.update(0)
        return next(iter(ghost.labels)).text

    while not ghost.lap:
        screen.run(0.5)
    eventually(lambda: caption().startswith("The ghost is not saved: cannot write"))
    blocked.unlink()
    eventually(lambda: caption().startswith("Ghost  "))
    assert load_lap(bot.scene) == ghost.lap


@pytest.mark.parametrize("name", SHIPPED[3:])
def test_the_flyby_of_a_hilly_track_has_the_controls_under_it_and_no_land_through_the_road(host, watch, name):
    match = host(catalog.find("race"), players=1, map=name)
    screen = watch(match, match.join("Ann"))
    screen.run(0.6)
    assert "Accelerate" in screen.texts() and len(screen.picture().getcolors(100_000)) > 200
    assert (
        max(mark.y for mark in screen.find(GridBriefing).labels if isinstance(mark, Label) and mark.text) < 70
    )
    track = match.world.map
    terrain = Terrain(track)
    spots = [
        road.spot(n + 0.5, s * road.road_m)
        for road in (track, *track.shortcuts)
        for n in range(0, track.count, 3)
        for s in (-1, 1)
    ]
    assert all(terrain.height(x, y) < z for x, y, z, _ in spots)


def test_a_geyser_is_drawn_spouting_when_it_throws_the_own_car(meeting, watch):
    race = meeting("trial", course=WILD_OVAL, players=1)
    bot = race.bot(skill=1, link=Conditions(lag_ms=150))
    screen = watch(race, bot)
    while not (bot.sees(Car) and bot.own(Motion).daze_ticks):
        screen.run(1 / TICK_HZ)
    pose = bot.own(Pose)
    assert any(geyser.patch.share(pose.x, pose.y, 1) < 1 for geyser in screen.find(Hazards).spouting)


def test_a_replay_follows_the_car_of_whoever_recorded_it_and_keeps_a_choice_over_a_seek(
    meeting, window, tmp_path
):
    race, recorder = meeting(players=3), SessionRecorder(tmp_path)
    race.bot("Leader"), race.driver("Ann")
    bob = race.driver("Bob")
    for _ in range(2 * TICK_HZ):
        race.step()
        recorder.follow(bob)
    recorder.close()
    replay = ReplaySession(next(tmp_path.glob("*.replay")), catalog.find)

    def followed_after_seeking(seconds, key):
        replay.seek(seconds)
        show = Show([Cockpit, Pack], replay.scene, Stage(window))
        show.update(0)
        show.stage.keys.move(key, 1)
        return show.stage.find(Pack).followed.seat

    assert followed_after_seeking(1.5, arcade.key.D) == bob.seat == 2
    assert followed_after_seeking(1, arcade.key.D) == 0
    replay.leave()


def test_a_split_screen_counts_down_between_its_halves(meeting, watch):
    race = meeting(players=1)
    screen = watch(race, race.join("Ann"), pane=0, panes=2)
    assert next(iter(screen.find(Countdown).labels)).y == screen.stage.height
