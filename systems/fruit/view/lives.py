"""The HUD of the modes without an end: the wave, and each player's own lives."""

import esper

from components.fruit import Lives
from components.players import Player, Score
from components.round import Phase
from net.layout import NEVER
from systems.engine.scene import Scene
from systems.fruit.grocer import wave_at
from systems.fruit.view.herald import Herald
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.hud import Hud, Scores
from systems.view.hud.crown import leader
from systems.view.stage import Stage

BREAK_SECONDS = 0.6
LOST_TINT = (50, 90, 70)
SMALL_HEART_PX, LARGE_HEART_PX = 17, 30


def team_lives(scene: Scene) -> Lives | None:
    """None in a mode where players are rivals."""
    shared = scene.game.settings.shared_score
    return next((lives for _, lives in esper.get_component(Lives)), None) if shared else None


def own_lives(scene: Scene, seat: int) -> Lives | None:
    return scene.components[scene.players[seat]].get(Lives)


def is_out(scene: Scene, seat: int) -> bool:
    lives = own_lives(scene, seat)
    return lives is not None and not lives.left


def front_runner(scene: Scene) -> int | None:
    """Who would win if the round ended now, which one who is out would not."""
    if not any(is_out(scene, seat) for seat in scene.players):
        return leader(scene)
    standing = (seat for seat in scene.players if not is_out(scene, seat))
    return max(standing, key=lambda seat: scene.of(seat, Score).points, default=None)


class Hearts:
    """A row of lives, in which the one just lost swells and fades."""

    def __init__(self, hud: Hud) -> None:
        self._hud, self._left, self._since_loss = hud, 0, BREAK_SECONDS

    def follow(self, lives: Lives, seconds: float) -> bool:
        """Returns whether one has just been lost."""
        lost, self._left = lives.left < self._left, lives.left
        self._since_loss = 0.0 if lost else self._since_loss + seconds
        return lost

    def add_to(self, stamps: Stamps, lives: Lives, left: float, y: float, size: float) -> None:
        for life in range(lives.of):
            x = left + (2 * life + 1) * size
            stamps.add("heart", x, y, size, 0, theme.PAPER if life < lives.left else LOST_TINT)
            if life == lives.left and (broken := self._since_loss / BREAK_SECONDS) < 1:
                stamps.add("heart", x, y, size * self._hud.pop(2 * broken), alpha=1 - broken)


class Rivals(Scores):
    """The players' cards, with their hearts where each has lives of their own."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self._hearts: dict[int, Hearts] = {}

    def order(self) -> list[int]:
        return [] if team_lives(self.scene) else super().order()

    def leader(self) -> int | None:
        return front_runner(self.scene)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        scene = self.scene
        for seat in scene.players:
            lives = own_lives(scene, seat)
            if lives and self._hearts.setdefault(seat, Hearts(self)).follow(lives, seconds):
                own = seat == scene.seat
                self.stage.shake(10 * own)
                sound.play("fruit/life", 1 if own else 0.3)
                if not lives.left and len(scene.players) > 2:
                    who = "YOU ARE" if own else f"{scene.of(seat, Player).name} IS"
                    self.stage.find(Herald).call(f"{who} OUT!", colour=theme.seat_colour(seat))

    def draw(self) -> None:
        super().draw()
        for seat in self.order() if self._hearts else ():
            if (lives := own_lives(self.scene, seat)) and seat in self._hearts:
                (left, y), size = self.place(seat), SMALL_HEART_PX
                if len(self.scene.players) == 1:
                    size = LARGE_HEART_PX
                    left, y = self.stage.width - 8 - 2 * size * lives.of, y + 32 + size
                self._hearts[seat].add_to(self._stamps, lives, left, y - size, size)
        self._stamps.draw()


class WaveNumber(Hud):
    """In the clock's place, or under a clock that the server has set."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        middle, y = stage.width / 2, stage.height - 40
        self.labels.plate(middle - 66, y - 32, 132, 64, (*theme.INK, 190))
        self.labels.add("WAVE", middle, y + 20, 13, theme.MUTED, align="center")
        self.labels.warm("0123456789", 36, theme.DISPLAY)
        self._number = self.labels.add("", middle, y - 8, 36, face=theme.DISPLAY, align="center")

    def update(self, seconds: float) -> None:
        scene = self.scene
        shown = not scene.game.seconds and scene.round.phase in (Phase.COUNTDOWN, Phase.PLAYING)
        self.labels.fade(shown)
        if shown:
            self.labels.lift(0 if scene.round.ends_at == NEVER else -70)
            self._number.text = str(wave_at(scene, scene.now))
