"""The end of a cup: its champion, the last standings and the awards."""

import math

from game.screens.cup_table import SETTLED_SECONDS, CupTable
from game.screens.occasion import is_alone
from game.screens.room_page import RoomPage, colour_of
from game.screens.visit import Interlude, Visit
from game.screens.widgets.pictures import TROPHY, Pictures
from game.screens.widgets.widget import WELL, Box
from game.screens.window import Destination
from net.evening import MOST_AWARDS, CupNews
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.hud.podium import BURSTS_A_SECOND, CONFETTI
from systems.view.marks import fitting_size
from systems.view.particles import Particles

SIZE = (1240, 660)
TABLE = Box(664, 236, 560, 366)
MIDDLE, TROPHY_Y, TROPHY_SIZE = 340, 468, 260
AWARDS = Box(56, 124, 1168, 96)
RISE_SECONDS, CONFETTI_SECONDS = 0.7, 1.6
GLOW_RINGS = 14
TIE_BREAK = "Those who are level on points are parted by their wins, and then by the last game."


class ChampionPage(RoomPage):
    interlude = Interlude.CHAMPION

    def __init__(self, visit: Visit, onward: Destination) -> None:
        super().__init__(visit, onward, visit.news.cup.title, SIZE)
        self._cup = cup = visit.news.cup
        champions = [line for line in cup.standings if line.place == 1 and line.points]
        self._colours = [theme.GOLD, theme.PAPER, *(colour_of(line.colour) for line in champions)]
        marks, names = self.panel.labels, " & ".join(line.name for line in champions) or "Nobody"
        for ring in range(GLOW_RINGS):
            radius = 150 - 8 * ring
            marks.plate(MIDDLE - radius, TROPHY_Y - radius, 2 * radius, 2 * radius, (*theme.GOLD, 7), radius)
        size = fitting_size(names, 58, theme.DISPLAY, 560)
        marks.add(names, MIDDLE, 300, size, self._colours[-1], theme.DISPLAY, "center", True, 570)
        own = any(line.name == visit.news.name for line in champions)
        verdict = "share the cup" if champions[1:] else "You are the champion!" if own else "is the champion!"
        marks.add(verdict, MIDDLE, 252, 26, align="center")
        if len(champions) == 1 and any(line.points == champions[0].points for line in cup.standings[1:]):
            marks.add(TIE_BREAK, AWARDS.left, self.panel.foot + 26, 18, theme.MUTED, theme.PLAIN)
        self._table = CupTable(marks.group(), TABLE)
        self._table.show(cup.standings, visit.news.name)
        self._lay_out_awards(cup)
        self.panel.button("Continue", self._dismiss, primary=True)
        self._pictures, self._confetti = Pictures(self.stage), Particles(512)
        self._seconds, self._bursts = 0.0, 0
        sound.play("ui/fanfare")

    def follow(self, scene: Scene, seconds: float) -> None:
        calm = self.window.settings.reduced_motion
        self._seconds = RISE_SECONDS if calm else self._seconds + seconds
        self._table.update(SETTLED_SECONDS if calm else seconds)
        while not calm and self._bursts < min(self._seconds, CONFETTI_SECONDS) * BURSTS_A_SECOND:
            self._bursts += 1
            colour = self._colours[self._bursts % len(self._colours)]
            for x, lean in ((0, -0.55), (self.stage.width, 0.55)):
                self._confetti.emit(CONFETTI, x, 120, colour, direction=math.pi / 2 + lean)
        self._confetti.update(seconds)

    def on_draw(self) -> None:
        super().on_draw()
        side = TROPHY_SIZE * theme.ease_back(self._seconds / RISE_SECONDS)
        sway = 0.04 * math.sin(1.6 * (self._seconds - RISE_SECONDS))
        self._pictures.add(TROPHY, Box(MIDDLE - side / 2, TROPHY_Y - side / 2, side, side), angle=sway)
        self._pictures.draw()
        self._confetti.draw()

    def _lay_out_awards(self, cup: CupNews) -> None:
        marks, pitch = self.panel.labels, (AWARDS.width + 12) / MOST_AWARDS
        colours = {line.name: colour_of(line.colour) for line in cup.standings}
        for index, award in enumerate(cup.awards):
            left = AWARDS.left + pitch * (index + (MOST_AWARDS - len(cup.awards)) / 2)
            x, room = left + pitch / 2 - 6, pitch - 32
            marks.plate(left, AWARDS.bottom, pitch - 12, AWARDS.height, WELL, 12, 2, (*theme.GOLD, 130))
            marks.add(
                f"★ {award.title.upper()}",
                x,
                AWARDS.bottom + 76,
                15,
                theme.GOLD,
                align="center",
                max_width=room,
            )
            marks.add(
                award.name,
                x,
                AWARDS.bottom + 48,
                25,
                colours.get(award.name, theme.PAPER),
                align="center",
                max_width=room,
            )
            marks.add(
                award.reason, x, AWARDS.bottom + 20, 17, theme.MUTED, theme.PLAIN, "center", max_width=room
            )

    def _dismiss(self) -> None:
        self.visit.celebrated = self._cup.serial
        if is_alone(self.visit.session):
            self.visit.leave()
