"""What playing and watching a replay share: notices, chat lines, the controls card and the net graph."""

from enum import Enum, auto

from arcade import key

from game.screens.chat import ChatLog
from game.screens.netgraph import NetGraph, Outlines
from game.screens.screen import Screen
from game.screens.visit import Visit
from game.screens.widgets.widget import Box
from systems.view import theme
from systems.view.hud.briefing import fill_controls_card
from systems.view.labels import Labels
from systems.view.stage import Stage

CHAT_BOX = Box(24, 96, 470, 216)


class Overlay(Enum):
    """What F3 shows."""

    OFF = auto()
    GRAPH = auto()
    OUTLINES = auto()


NEXT_OVERLAY = {Overlay.OFF: Overlay.GRAPH, Overlay.GRAPH: Overlay.OUTLINES, Overlay.OUTLINES: Overlay.OFF}


class StatusLine:
    """One line on a plate, shown while it has text."""

    def __init__(self, labels: Labels, y: float, size: float, colour: theme.Colour) -> None:
        self._plate = labels.plate(0, y - size, 0, 2 * size, (*theme.INK, 220), size, 2, (*colour[:3], 150))
        self._label = labels.add("", theme.FIELD_WIDTH / 2, y, size, colour, align="center", max_width=1100)
        self._plate.visible = False

    def say(self, text: str) -> None:
        if text != self._label.text:
            self._label.text, self._plate.visible = text, bool(text)
            self._plate.width = self._label.width + 48
            self._plate.left = self._label.x - self._plate.width / 2


class Watching(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.window)
        self.visit = visit
        self.labels = Labels(self.stage)
        self.chat_log = ChatLog(self.stage, visit.conversation, CHAT_BOX)
        self._divider = self.labels.plate(0, self.stage.height / 2 - 2, self.stage.width, 4, theme.INK, 0)
        self._notice = StatusLine(self.labels, 614, 21, theme.WARNING)
        self._card = Labels(self.stage)
        self._overlay = Overlay.OFF
        self._graph: NetGraph | None = None
        self._outlines: dict[Stage, Outlines] = {}

    def on_show_view(self) -> None:
        super().on_show_view()
        self.visit.hud = True
        self.visit.pause(False)

    def on_update(self, delta_time: float) -> None:
        session = self.visit.session
        self._notice.say(session.notice or ("" if self.visit.scene else "Loading…"))
        self._divider.visible = any(pane.draws for pane in self.visit.panes[1:])
        session.traffic.watched = self._graph is not None
        if self._graph:
            self._graph.update(delta_time, session.traffic, self.window.frame_seconds)

    def on_draw(self) -> None:
        if self._overlay is Overlay.OUTLINES:
            self._draw_outlines()
        self.stage.use()
        self.labels.draw()
        self.chat_log.box = self._chat_box()
        self.chat_log.draw()
        self._card.draw()
        if self._graph:
            self._graph.draw()
        super().on_draw()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        card_was_shown = any(self._card)
        self._card.clear()
        if symbol == key.F1 and self.visit.scene and not card_was_shown:
            fill_controls_card(self._card, self.visit.scene, self.visit.panes[0].stage)
        elif symbol == key.F3:
            self._overlay = NEXT_OVERLAY[self._overlay]
            self._graph = None if self._overlay is Overlay.OFF else self._graph or NetGraph(self.stage)
        return super().on_key_press(symbol, modifiers)

    def _chat_box(self) -> Box:
        """An open chat is always beside the line that is being typed."""
        asked = next((view.chat_box for view in self.visit.panes[0].views() if view.chat_box), None)
        return Box(*asked) if asked and not self.chat_log.open else CHAT_BOX

    def _draw_outlines(self) -> None:
        for pane in self.visit.panes:
            if pane.stage not in self._outlines:
                self._outlines[pane.stage] = Outlines(pane.stage)
            self._outlines[pane.stage].draw([each for view in pane.views() for each in view.outlines()])
