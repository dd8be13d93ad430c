"""The best score of someone who plays alone, and their last rounds."""

import time

from components.players import Player
from components.round import Phase
from systems.engine.results import figure_of
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.labels import Group
from systems.view.marks import fitting_size
from systems.view.progress import ROUNDS_KEPT, History
from systems.view.stage import Stage
from systems.view.view import Hud

WIDTH, HEIGHT = 178, 28
POP_SECONDS, STAMP_DELAY_SECONDS = 0.35, 1.1
STAMP_DEGREES = -9
BAR = (150, 116, 96)


class PersonalBest(Hud):
    """Shows the figure to beat, which is that of the game's first board, and notes the round at its end.

    The window adds it to any view list that has no subclass of it.
    """

    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.history: History | None = None
        """None where no best is kept."""
        self.beaten = False
        self._best: int | None = None
        self._noted = False
        self._age_seconds = 0.0
        (left, bottom), self._pill = self.place(), self.labels.group()
        self._pill.plate(left, bottom, WIDTH, HEIGHT, (*theme.INK, 190), 9)
        self._caption = self._pill.add("", left + 11, bottom + HEIGHT / 2, 14, theme.MUTED)
        self._figure = self._pill.add(
            "", left + WIDTH - 11, bottom + HEIGHT / 2, 19, face=theme.DISPLAY, align="right"
        )
        self._stamp = self.labels.group()
        x, y = stage.width - 150, stage.height - 76
        plate = self._stamp.plate(x - 122, y - 33, 244, 66, theme.GOLD, 16, 4, theme.PAPER, 0.3)
        self._words = self._stamp.add("New best!", x, y, 42, theme.INK, theme.DISPLAY, "center")
        plate.angle = self._words.angle = STAMP_DEGREES
        self.labels.fade(0)

    def place(self) -> tuple[float, float]:
        """The left and bottom of its plate."""
        return 8, 8

    def period(self) -> str:
        """What a best holds for, if not for ever."""
        return ""

    def update(self, seconds: float) -> None:
        phase = self.scene.round.phase
        if self.history is None and Phase.LOADING < phase < Phase.OVER:
            self._look_up()
        if self.history is None:
            return
        self._age_seconds += seconds
        if phase is Phase.OVER:
            self._conclude(self.history)
        elif self._best is not None:
            self._follow(self.history, self._best)

    def _look_up(self) -> None:
        scene, occasion = self.scene, self.stage.occasion
        solo = occasion.alone and self.stage.keys.panes == 1 and scene.seat in scene.players
        if solo and occasion.progress and scene.game.boards and not scene.game.lasting:
            timed, terms = scene.game.boards[0].timed, list(occasion.terms)
            if not timed and (bots := sum(scene.of(seat, Player).bot for seat in scene.players)):
                terms.append(" ".join(f"{bots} {occasion.difficulty} bot{'s' * (bots > 1)}".split()))
            self.history = occasion.progress.now.history(
                scene.game.name, scene.game.mode, ", ".join(terms), timed
            )
            self._best = self.history.best_in(self.period())

    def _own_figure(self) -> int:
        scene = self.scene
        entity = scene.players.get(-1 if scene.seat is None else scene.seat)
        return 0 if entity is None else figure_of(scene, entity, scene.game.boards[0].field)

    def _follow(self, history: History, best: int) -> None:
        figure = self._own_figure()
        ahead = not history.timed and figure > best
        if ahead and not self.beaten:
            self.beaten, self._age_seconds = True, 0.0
            sound.play("ui/go", 0.6, 1.5)
        self._pill.fade(1)
        self._caption.text, self._figure.text = (
            "NEW BEST!" if ahead else "BEST",
            history.written(figure if ahead else best),
        )
        self._caption.colour = theme.GOLD if ahead else theme.MUTED
        self._figure.colour = theme.GOLD if ahead else theme.PAPER
        self._caption.scale = self.pop(0.6 * ahead * (1 - theme.ease_out(self._age_seconds / POP_SECONDS)))

    def _conclude(self, history: History) -> None:
        if not self._noted and (store := self.stage.occasion.progress):
            self._noted, self._age_seconds = True, -STAMP_DELAY_SECONDS
            figure, when, period = self._own_figure(), int(time.time()), self.period()
            counts = figure > 0 or not history.timed
            self.beaten = figure > 0 and (self._best is None or history.beats(figure, self._best))
            if counts:
                store.change(lambda progress: progress.add_round(history, when, figure, period))
            self.history = store.now.history(history.game, history.mode, history.terms, history.timed)
            self._pill.fade(0)
        if self.beaten and self._age_seconds >= 0:
            if not self._words.alpha:
                sound.play("ui/go", 0.8, 1.5)
            self._stamp.fade(1)
            self._words.scale = self.pop(0.8 * (1 - theme.ease_back(self._age_seconds / POP_SECONDS)))


def chart_rounds(
    marks: Group, history: History, left: float, bottom: float, width: float, height: float
) -> None:
    """A bar for each of the last rounds, the latest in gold, under a heading with the best."""
    count, top = len(history.rounds), bottom + height
    heading = f"YOUR LAST {count} ROUNDS" if count > 1 else "YOUR FIRST ROUND" if count else "NO ROUNDS YET"
    marks.add(heading, left, top - 14, 15, theme.MUTED)
    if history.best is not None:
        best = marks.add(
            history.written(history.best), left + width, top - 14, 26, theme.GOLD, theme.DISPLAY, "right"
        )
        caption = f"BEST OF {history.period}" if history.period else "BEST"
        marks.add(caption, left + width - best.width - 10, top - 14, 15, theme.MUTED, align="right")
    pitch, floor, room = width / ROUNDS_KEPT, bottom + 22, height - 86
    most = max([1, *(figure for _, figure in history.rounds)])
    texts = [history.written(figure) for _, figure in history.rounds]
    size = min((fitting_size(text, 17, theme.BOLD, pitch - 3) for text in texts), default=0)
    for index in range(ROUNDS_KEPT):
        marks.plate(left + index * pitch + 4, floor, pitch - 8, room, (*theme.PAPER, 10), 7)
    day_before = ""
    for index, ((when, figure), text) in enumerate(zip(history.rounds, texts, strict=True)):
        x, rise, latest = left + (index + 0.5) * pitch, max(6, room * figure / most), index == count - 1
        marks.plate(x - pitch / 2 + 4, floor, pitch - 8, rise, theme.GOLD if latest else BAR, 7, sheen=0.4)
        marks.add(text, x, floor + rise + 13, size, theme.GOLD if latest else theme.PAPER, align="center")
        if (day := time.strftime("%d %b", time.localtime(max(when, 0))).lstrip("0")) != day_before:
            marks.add(day_before := day, x, bottom + 8, 13, theme.MUTED, theme.PLAIN, "center")
