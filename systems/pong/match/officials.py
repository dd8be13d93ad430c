"""The systems that a match only has to tell of its further components."""

from components.pong import (
    Ball,
    Bout,
    Capsule,
    Footprints,
    MatchRecord,
    Paddle,
    Powers,
    Progress,
    Share,
    Spare,
    Spell,
    Wall,
)
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.pong.commentator import Commentator, news_of
from systems.pong.equipment import Equipment
from systems.pong.match.rules import WALL_TICKS
from systems.pong.statistician import Statistician


class MatchEquipment(Equipment):
    """Builds the first wall, and gives each player a paddle and a ball."""

    creates = (Wall, Progress, Bout, Paddle, Footprints, Ball, Powers, Share, MatchRecord)

    def open(self) -> None:
        world = self.world
        bout = Bout(0, world.rng.getrandbits(16), Spell.OPEN, WALL_TICKS)
        world.spawn(world.map[0].wall(), Progress(world.tick.number), bout)

    def _furnish(self, seat: int) -> None:
        self.world.spawn(Powers(seat))
        self.world.add(self.world.players[seat], Share())
        self.world.add(self.world.players[seat], MatchRecord())


class MatchStatistician(Statistician):
    """A return counts for the paddle, and a loss for the ball's owner. Spare balls count for neither."""

    writes = (MatchRecord,)


class MatchCommentator(Commentator):
    """Also sends all at once when a capsule or a spare ball comes or goes, and when the judge has spoken."""

    reads = (Ball, Wall, Progress, Bout, Powers, Capsule, Spare)
    writes = (Ball, Wall, Progress, Bout, Powers, Capsule, Spare)
    update_ticks = 2 * TICK_HZ  # A match has so much news that it seldom comes to this.

    def process(self, tick: Tick) -> None:
        if tick.number % self.world.game.snapshot_ticks == 0:  # No news could leave any sooner.
            super().process(tick)

    def _news(self) -> list[object]:
        world, news = self.world, super()._news()
        news.append(world.one(Bout).spell)
        for entity, _ in world.every(Capsule):
            news.append(entity)
        for _, spare in world.every(Spare):
            news.append(news_of(spare))
        return news
