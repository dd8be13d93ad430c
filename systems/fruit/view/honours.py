"""What outlasts a round: the best score, and the feats."""

from collections import deque
from datetime import date

import esper

from components.fruit import Challenge, Feats
from components.players import Score
from components.round import Phase
from systems.engine.results import winners
from systems.engine.scene import Scene
from systems.fruit.unlocks import UNLOCKS, Outing, Unlock, count_towards_feats
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.hud import Hud, PersonalBest
from systems.view.stage import Stage

LEFT, WIDTH, HEIGHT = 14, 286, 84
FIRST_AFTER_SECONDS, EACH_SECONDS, SLIDE_SECONDS = 1.6, 3.0, 0.35


def period_of(day: int) -> str:
    return date.fromordinal(day).isoformat() if day else ""


def _day() -> int:
    return next((challenge.day for _, challenge in esper.get_component(Challenge)), 0)


class Best(PersonalBest):
    """Under the cards, and under any hearts there. A challenge's is that day's."""

    def place(self) -> tuple[float, float]:
        return 8, self.stage.height - (106 if self.scene.game.won_by == "score" else 140)

    def period(self) -> str:
        return period_of(_day())


class Honours(Hud):
    """Counts each finished round towards the feats, and announces those that it completes, in turn."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self._played = False
        self._fresh: deque[Unlock] = deque()
        self._age_seconds = -FIRST_AFTER_SECONDS
        self._rise = 0.0

    def update(self, seconds: float) -> None:
        phase = self.scene.round.phase
        if self._played and phase is Phase.OVER:
            self._count()
        self._played = phase is Phase.PLAYING
        if self._fresh:
            self._announce(seconds)

    def draw(self) -> None:
        if any(self.labels):
            super().draw()
            x, y = LEFT + 42, self.stage.height - LEFT - HEIGHT / 2 + self._rise
            self._stamps.add(
                "rays", x, y, 58, self._age_seconds * (self.pop(1) - 1), theme.GOLD, 0.7, glow=0.7
            )
            self._stamps.add("star", x, y, 32)
            self._stamps.draw()

    def _count(self) -> None:
        scene, store, game = self.scene, self.stage.occasion.progress, self.scene.game
        if not store or scene.seat is None or scene.seat not in scene.players:
            return
        parts = scene.components[scene.players[scene.seat]]
        won = len(scene.entrants) > 1 and winners(scene) == [scene.seat]
        outing = Outing(game.mode, parts[Score].points, parts.get(Feats, Feats()), won, _day())
        undone = [unlock for unlock in UNLOCKS if not unlock.is_done(store.now.counts.get(game.name, {}))]
        store.change(lambda progress: count_towards_feats(progress.counts.setdefault(game.name, {}), outing))
        self._fresh.extend(unlock for unlock in undone if unlock.is_done(store.now.counts[game.name]))

    def _announce(self, seconds: float) -> None:
        """The last one stays."""
        self._age_seconds += seconds
        if self._age_seconds > EACH_SECONDS and len(self._fresh) > 1:
            self._fresh.popleft()
            self._age_seconds = 0.0
            self.labels.clear()
        if self._age_seconds >= 0 and not any(self.labels):
            unlock, bottom, x = self._fresh[0], self.stage.height - LEFT - HEIGHT, LEFT + 82
            self.labels.plate(LEFT, bottom, WIDTH, HEIGHT, (52, 34, 24, 245), 16, 2.5, theme.GOLD, 0.4)
            self.labels.add("FEAT", x, bottom + 67, 13, theme.MUTED)
            self.labels.add(unlock.feat, x, bottom + 44, 26, theme.GOLD, theme.DISPLAY, max_width=WIDTH - 90)
            self.labels.add(
                f"{unlock.look.title()} {unlock.kind} unlocked", x, bottom + 18, 16, face=theme.PLAIN
            )
            sound.play("fruit/kudos", 0.8, 1.5)
        self._rise = 110 * (self.pop(1 - theme.ease_back(self._age_seconds / SLIDE_SECONDS)) - 1)
        self.labels.lift(self._rise)
