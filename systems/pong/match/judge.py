"""Who takes each wall, and so the match."""

from components.players import Forfeit, Score
from components.pong import Ball, Bout, Leg, MatchRecord, Play, Powers, Share, Spell, State, Wall
from net.limits import TICK_HZ
from systems.engine.results import winners
from systems.engine.tick import Tick
from systems.pong.court import CONTACT_PX, SERVE_TICKS, end_of
from systems.pong.match import rules
from systems.pong.match.officials import MatchEquipment
from systems.pong.scoring import Scoring


class Judge(Scoring):
    """Scores the bricks, and ends a wall once the rest of it could not make up the lead, or its time is up.

    A level wall goes to whoever scored last, so a match is never drawn.
    """

    reads = (Wall, Bout, Play)
    writes = (Score, MatchRecord, Share, Bout, Wall, Ball, Powers)
    needs = (MatchEquipment,)
    follows = (MatchEquipment,)

    def open(self) -> None:
        super().open()
        self._entity, self._bout = self.world.every(Bout)[0]
        self._last_scorer = self._last_winner = self.world.rng.randrange(2)
        self._played_ticks = 0
        """Each decided wall adds what is gone from its clock, less what was cut from that."""

    def process(self, tick: Tick) -> None:
        if self._wall.hits != self._scored.hits:
            super().process(tick)
        if not self._bout.left_ticks and self.world.round.running(tick.number):
            if self._bout.scores:
                self._decide()
            elif self._is_won():
                self.world.end_round()
            else:
                self._build()
        elif self._bout.spell is Spell.DECIDED and self._is_won() and self._is_paused():
            self.world.end_round()  # Or its loser could wait for the winner to go, and claim it.

    def finish(self) -> None:
        """When a match is stopped early, the wall in play counts as it stands, and the last breaks a tie."""
        world = self.world
        if len(world.players) < 2 or world.every(Forfeit):
            return
        if self._bout.scores:
            self._award()
        if len(winners(world)) > 1:
            world.of(self._last_winner, Score).points += 1
            self.changed(world.players[self._last_winner], Score)

    def _settle(self, broken: list[int]) -> None:
        world, bout, layout = self.world, self._bout, rules.layout_of(self.world)
        if not (bout.scores and broken):
            return
        for cell in broken:
            seat = self._last_scorer = self._wall.striker(cell)
            self._pay(seat, layout.points(cell), MatchRecord)
            world.of(seat, Share).points += layout.points(cell)
            self.changed(world.players[seat], Share)
        standing = layout.standing(self._wall)
        if not standing or max(self._shares()) >= rules.points_to_win(layout):
            self._decide()
        elif len(standing) <= rules.LAST_BRICKS and bout.left_ticks > rules.LAST_BRICKS_TICKS:
            self._played_ticks -= bout.left_ticks - rules.LAST_BRICKS_TICKS
            self._begin(Spell.LAST_BRICKS, rules.LAST_BRICKS_TICKS)

    def _shares(self) -> tuple[int, int]:
        return self.world.of(0, Share).points, self.world.of(1, Share).points

    def _is_won(self) -> bool:
        return self.world.of(self._last_winner, MatchRecord).walls >= rules.WALLS_TO_WIN

    def _is_paused(self) -> bool:
        return self.world.one(Play).state is State.PAUSED

    def _decide(self) -> None:
        self._played_ticks += rules.WALL_TICKS - self._bout.left_ticks
        self._award()
        if self._is_won():
            self.world.of(self._last_winner, MatchRecord).won_in_ms = 1000 * self._played_ticks // TICK_HZ
        self._begin(Spell.DECIDED, rules.DECIDED_TICKS)

    def _award(self) -> None:
        world, (first, second) = self.world, self._shares()
        seat = self._last_winner = self._last_scorer if first == second else int(second > first)
        world.of(seat, Share).won = True
        world.of(seat, MatchRecord).walls += 1
        self.changed(world.players[seat], Share)
        self.changed(world.players[seat], MatchRecord)

    def _build(self) -> None:
        world, bout = self.world, self._bout
        bout.number, bout.seed = bout.number + 1, world.rng.getrandbits(16)
        self._begin(Spell.BUILDING, rules.BUILDING_TICKS)
        self._wall.hits, self._wall.strikers = rules.layout_of(world).wall().hits, 0
        self.changed(self._entity, Wall)
        for entity, ball in world.every(Ball):
            ball.leg, ball.y, ball.wait_ticks = Leg.READY, end_of(ball.seat) * CONTACT_PX, SERVE_TICKS
            self.changed(entity, Ball)
        for entity, powers in world.every(Powers):
            powers.wide_ticks = powers.fast_ticks = powers.sticky_ticks = 0
            self.changed(entity, Powers)
        for entity, share in world.every(Share):
            share.points, share.won = 0, False
            self.changed(entity, Share)

    def _begin(self, spell: Spell, ticks: int) -> None:
        self._bout.spell, self._bout.left_ticks = spell, ticks
        self.changed(self._entity, Bout)
