"""How a match stands: the wall's points and clock, the walls won, and the result."""

import math

from components.players import Player, Score
from components.pong import Bout, MatchRecord, Share, Spell
from components.round import Phase
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.pong.court import SIDE_PX
from systems.pong.match import rules
from systems.pong.view.interruption import Resumption
from systems.pong.view.sidelines import (
    CARD_GAP,
    CARD_HEIGHT,
    CLOCK_X,
    SCORES_X,
    SideClock,
    SideNotes,
    SideScores,
)
from systems.pong.view.vantage import MIDDLE_Y, Vantage
from systems.view import sound, theme
from systems.view.hud import Banner, Hud, Podium
from systems.view.stage import Stage

LAMP_WIDTH, LAMP_HEIGHT, LAMP_GAP = 62, 24, 10
LAMPS_FROM_MIDDLE = CARD_GAP / 2 + CARD_HEIGHT + 26


class WallScores(SideScores):
    """The points of this wall alone."""

    def figure(self, seat: int) -> str:
        return str(self.scene.of(seat, Share).points)


class WallClock(SideClock):
    """The round's own clock, which `--seconds` sets, takes over when it has less left."""

    _left_ticks = 0

    def seconds_left(self) -> int | None:
        bout, overall = self.scene.one(Bout), super().seconds_left()
        if bout.spell is not Spell.DECIDED:
            self._left_ticks = bout.left_ticks if bout.scores else rules.WALL_TICKS
        left = math.ceil(self._left_ticks / TICK_HZ)
        return left if overall is None else min(left, overall)


class WallNotes(SideNotes):
    """Says why bricks break that no ball has touched."""

    def loss(self, seat: int) -> str:
        if self.is_out(seat):
            return f"Out! That gives them {rules.BOUNTY_BRICKS} bricks"
        return f"Their ball is off: {rules.BOUNTY_BRICKS} bricks for you!" if self.is_out(1 - seat) else ""


class WallCountdown(Resumption):
    """Counts down to each wall too."""

    _opens_at = 0

    def target(self) -> int:
        bout, resumes_at = self.scene.one(Bout), super().target()
        if bout.spell is Spell.BUILDING:
            self._opens_at = max(self.scene.simulated, self.scene.round.held_until) + bout.left_ticks
        return max(resumes_at, self._opens_at)


class Announcer(Hud):
    """Lights a lamp by a player's card for each wall won, and calls each turn of the match."""

    reads = (Bout, Share, MatchRecord, Player)
    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._vantage = stage.find(Vantage)
        self._side = side = self.labels.group()
        self._title = side.add("", CLOCK_X, MIDDLE_Y + 142, 30, theme.GOLD, theme.DISPLAY, "center")
        self._goal = side.add("", CLOCK_X, MIDDLE_Y + 108, 20, align="center", outline=True)
        self._warning = Banner(self, 560, 44)
        self._lamps = {}
        for seat in (0, 1):
            y = MIDDLE_Y + LAMPS_FROM_MIDDLE * (-1 if seat == self._vantage.near_seat else 1)
            for wall in range(rules.WALLS_TO_WIN):
                left = SCORES_X + (wall - rules.WALLS_TO_WIN / 2) * (LAMP_WIDTH + LAMP_GAP) + LAMP_GAP / 2
                box, colour = (left, y - LAMP_HEIGHT / 2, LAMP_WIDTH, LAMP_HEIGHT), theme.seat_colour(seat)
                side.plate(*box, (*theme.INK, 190), 5, 2, colour)
                self._lamps[seat, wall] = side.plate(*box, colour, 5, sheen=0.4)
        self._banner = Banner(self, 232, 44)
        self._banner.title.max_width = 2 * SIDE_PX
        self._called: tuple[int, Spell] | None = None

    def update(self, seconds: float) -> None:
        scene, bout = self.scene, self.scene.latest(self.scene.every(Bout)[0][0], Bout)
        self._side.fade(scene.round.phase in (Phase.COUNTDOWN, Phase.PLAYING))
        self._title.text = f"Wall {bout.number + 1}"
        self._goal.text = f"First to {rules.points_to_win(scene.map[bout.number % rules.WALLS])}"
        for (seat, wall), lamp in self._lamps.items():
            lamp.visible = seat in scene.players and scene.of(seat, MatchRecord).walls > wall
        if scene.round.phase is not Phase.PLAYING or len(scene.players) < 2:
            self._banner.say("")
        elif (bout.number, bout.spell) != self._called:
            self._called = bout.number, bout.spell
            self._call(bout)
        self._banner.update(seconds)
        self._warning.update(seconds)

    def _call(self, bout: Bout) -> None:
        scene, seconds = self.scene, bout.left_ticks / TICK_HZ
        if bout.spell is Spell.LAST_BRICKS:
            sound.play("pong/pause", pitch=1.5)
            self._warning.say("Last bricks!", f"{math.ceil(seconds)} seconds", seconds=1.5)
        elif bout.spell is Spell.DECIDED:
            seat = int(scene.of(1, Share).won)
            won, lost = (scene.of(each, Share).points for each in (seat, 1 - seat))
            line = f"{won} to {lost}" if won != lost else f"{won} all: the last to score takes it"
            sound.play("pong/wall", pitch=1 if self._vantage.is_own(seat) else 0.75)
            self._banner.say(f"{scene.of(seat, Player).name} takes the wall", line, theme.seat_colour(seat))
        elif bout.spell is Spell.BUILDING:
            ahead = max(scene.players, key=lambda seat: scene.of(seat, MatchRecord).walls)
            last = bout.number == rules.WALLS - 1
            line = "The winner takes the match" if last else f"{scene.of(ahead, Player).name} can win it here"
            self._banner.say("Final wall" if last else f"Wall {bout.number + 1}", line, seconds=seconds)


class MatchPodium(Podium):
    """Walls first, and the points below."""

    def headline(self, entity: int) -> str:
        walls = self.scene.get(entity, MatchRecord).walls
        return f"{walls} wall{'s' * (walls != 1)}"

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        record = self.scene.get(entity, MatchRecord)
        counts = {
            "Points": self.scene.components[entity][Score].points,
            "Bricks": record.bricks,
            "Returns": record.returns,
            "Balls lost": record.balls_lost,
            "Power-ups": record.power_ups,
        }
        return [(caption, str(count)) for caption, count in counts.items()]

    def footnote(self) -> str:
        ms = max(record.won_in_ms for _, record in self.scene.every(MatchRecord))
        return f"Won in {ms / 1000:.1f} seconds of play" if ms else ""
