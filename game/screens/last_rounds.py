"""Your Rounds: the last ten that were played alone, in one mode at a time."""

from game.progress import own_progress
from game.screens.games import describe
from game.screens.page import Page
from game.screens.widgets.choices import Stepper
from game.screens.window import Destination, Window
from systems.view import theme
from systems.view.hud.personal_best import chart_rounds


class LastRounds(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Your Rounds", 860, 620)
        panel, self._histories = self.panel, own_progress().now.histories[::-1]
        captions = {
            index: ", ".join(filter(None, (describe(each.game, each.mode), each.terms)))
            for index, each in enumerate(self._histories)
        }
        choice, self._box, self._chart = panel.take(), panel.take(364), panel.labels.group()
        if captions:
            panel.put(Stepper(choice, captions, None, self._show))
            self._show(0)
        else:
            words = "Finish a round of Single Player, and it shows here."
            self._chart.add(words, theme.FIELD_WIDTH / 2, 380, 21, theme.MUTED, theme.PLAIN, "center")
        panel.back_button(self.escape)

    def _show(self, index: int) -> None:
        self._chart.clear()
        left, bottom, width, height = self._box
        chart_rounds(self._chart, self._histories[index], left, bottom, width, height - 10)
