"""Daily Challenge: what today throws, and the score to beat."""

import math
from dataclasses import replace
from datetime import date

from components.fruit import RADIUS_PX
from game import catalog
from game.catalog.fruit import DAILY
from game.errors import Failure
from game.progress import own_progress
from game.screens.notice import returning_to
from game.screens.page import Page
from game.screens.single import play_alone
from game.screens.widgets.widget import WELL
from game.screens.window import Destination, Window
from game.server.options import Options
from systems.fruit.daily import special_of, today
from systems.fruit.view.honours import period_of
from systems.fruit.view.looks import PICTURES
from systems.fruit.view.stamps import Stamps
from systems.view import theme
from systems.view.hud.personal_best import chart_rounds

FRUIT_PLACES = ((-215, -16, 0.4), (-140, 18, -0.3), (-62, -10, 0.15))
"""From the right of the day's plate and from its middle, with an angle."""


class DailyPage(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Daily Challenge", 860, 650)
        panel, marks, day = self.panel, self.panel.labels, today()
        self._special, self._stamps, self._seconds = special_of(day), Stamps(self.stage), 0.0
        when = date.fromordinal(day)
        marks.add(
            f"{when:%A} {when.day} {when:%B}", panel.right, panel.top + 38, 21, theme.MUTED, align="right"
        )
        self._box = box = panel.take(140)
        marks.plate(*box, WELL, 16, 2)
        marks.add(self._special.title, box.left + 26, box.bottom + 88, 48, face=theme.DISPLAY)
        marks.add(self._special.line, box.left + 28, box.bottom + 38, 21, theme.MUTED, theme.PLAIN)
        panel.note(DAILY.blurb)
        history = own_progress().now.history(DAILY.name, DAILY.mode)
        chart = panel.take(276)
        chart_rounds(marks, replace(history, best=history.best_in(period_of(day))), *chart)
        panel.focus(panel.button("Play", self._play, primary=True))
        panel.back_button(self.escape)

    def on_update(self, delta_time: float) -> None:
        self._seconds += delta_time * (not self.window.settings.reduced_motion)

    def on_draw(self) -> None:
        super().on_draw()
        kinds, (left, bottom, width, height) = self._special.kinds, self._box
        for index, (x, y, angle) in enumerate(FRUIT_PLACES):
            kind, sway = kinds[-index % len(kinds)], math.sin(1.6 * self._seconds + 2 * index)
            place = left + width + x, bottom + height / 2 + y + 4 * sway
            self._stamps.add(PICTURES[kind], *place, min(RADIUS_PX[kind], 46), angle + 0.08 * sway)
        self._stamps.draw(shadows=True)

    def _play(self) -> None:
        window, options = self.window, Options(game=catalog.find(DAILY.name, DAILY.mode), players=1)
        try:
            play_alone(
                window,
                options,
                window.settings.name,
                returning_to(window, lambda: DailyPage(window, self.back)),
            )
        except Failure as failure:
            window.toast.complain(str(failure))
