"""The real views and controls under edited lists, on a slow link and in virtual time."""

from dataclasses import replace

import arcade
import pytest

from components.pong import Ball, Paddle
from game.catalog.pong import MATCH, PONG
from net.conditioner import Conditions
from net.limits import TICK_HZ
from systems.engine.edits import PLACES, moved
from systems.pong.court import BALL_RADIUS_PX, BRICK_HEIGHT_PX
from systems.pong.flight import Flight
from systems.pong.paddle_movement import PaddleMovement
from systems.pong.view.paddles import Paddles
from systems.pong.view.vantage import Vantage
from systems.view import sound
from systems.view.show import Show
from systems.view.stage import Stage
from tests.screen import Screen


class PongScreen(Screen):
    """Ann's, in a round with Bob."""

    def __init__(self, window, match):
        self.ann = match.join("Ann", link=Conditions(lag_ms=100))
        match.join("Bob")
        match.start().run(0.5)
        super().__init__(window, match, self.ann)
        self.step(30)

    def shown(self, kind):
        scene = self.ann.scene
        return scene.shown(scene.owned(scene.seat, kind), kind)


@pytest.fixture
def watch(window, host, tmp_path):
    """The wall is one row across the middle."""
    screens, layout = [], tmp_path / "layout.txt"
    layout.write_text("1" * 15)

    def watch(system, place):
        game = replace(moved(PONG, system, place), countdown_seconds=0.5)
        screens.append(PongScreen(window, host(game, map=str(layout))))
        return screens[-1]

    with sound.hushed():
        yield watch
    for screen in screens:
        screen.show.close()


@pytest.mark.parametrize("place", PLACES)
def test_a_key_takes_the_paddle_as_far_wherever_it_is_moved(watch, place):
    screen = watch(PaddleMovement, place)
    screen.show.stage.keys.move(arcade.key.RIGHT, 1)
    screen.step(20)
    screen.show.stage.keys.move(arcade.key.RIGHT, 0)
    screen.step(40)
    assert screen.shown(Paddle).x == pytest.approx(261.5, abs=1)


@pytest.mark.parametrize("place", ["both", "server"])
def test_a_brick_shatters_as_the_ball_is_seen_to_touch_it(watch, place, monkeypatch):
    screen, heard = watch(Flight, place), []
    monkeypatch.setattr(Vantage, "play", lambda _, name, *how: heard.append((name, screen.shown(Ball))))
    screen.show.stage.keys.move(arcade.key.SPACE, 1)
    screen.step(90)
    assert [name for name, _ in heard if name != "rail"][:2] == ["serve", "shatter"]
    ball = next(ball for name, ball in heard if name == "shatter")
    assert abs(ball.y) < BRICK_HEIGHT_PX / 2 + BALL_RADIUS_PX + 8


def test_two_at_one_keyboard_share_a_court_on_which_both_are_answered_at_once(window, host):
    match = host(replace(MATCH, countdown_seconds=0.2))
    players = [match.join(name, link=Conditions(lag_ms=200)) for name in ("Ann", "Bob")]
    match.start().run(0.5)
    with sound.hushed():
        shows = [Show(MATCH.view(), p.scene, Stage(window, None, pane, 2)) for pane, p in enumerate(players)]
        for player, show in zip(players, shows, strict=True):
            player.pilot = show.pilot
            for key in (arcade.key.LEFT, arcade.key.D):
                show.stage.keys.move(key, 1)
        for _ in range(8):
            match.step()
            for show in shows:
                show.update(1 / TICK_HZ)
        drawn = shows[0].stage.find(Paddles).shown_x
        assert drawn[0] < -40 and drawn[1] > 40
        assert [ball.x for ball in players[0].sees(Ball)] == pytest.approx([drawn[0], drawn[1]], abs=30)
        for show in shows:
            show.close()
