"""What the pages between a room's rounds share."""

import math
from collections.abc import Sequence

from game.screens.chat import HINT, ChatLog
from game.screens.page import Page
from game.screens.pause import Pause
from game.screens.visit import Interlude, Visit
from game.screens.widgets.text_field import TextField
from game.screens.widgets.widget import Box
from game.screens.window import Destination
from net.evening import NOTHING
from net.layout import NEVER
from net.limits import CHAT_CHARACTERS, TICK_HZ
from net.messages import Verb
from systems.engine.scene import Scene
from systems.view import theme


def colour_of(number: int) -> theme.Colour:
    return theme.MUTED if number == NOTHING else theme.SEAT_COLOURS[number % len(theme.SEAT_COLOURS)]


def countdown(visit: Visit) -> str:
    """For after a caption, while the room is about to go on without someone."""
    due_at, scene = visit.news.gathering.due_at, visit.scene
    return f" ({max(math.ceil((due_at - scene.now) / TICK_HZ), 0)})" if scene and due_at != NEVER else ""


def listed(visit: Visit, names: Sequence[str]) -> str:
    """As in "you, Bob and Cat"."""
    words = ["you"] * (visit.news.name in names) + [name for name in names if name != visit.news.name]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


class RoomPage(Page):
    """It leads `onward` when the room has moved on. Esc leads `back`, or else to the menu."""

    interlude = Interlude.LOBBY

    def __init__(
        self,
        visit: Visit,
        onward: Destination,
        title: str,
        size: tuple[float, float],
        back: Destination | None = None,
        bare: bool = False,
    ) -> None:
        super().__init__(visit.window, back or (lambda: Pause(visit, lambda: self)), title, *size, bare)
        self.visit, self.onward, self.news = visit, onward, visit.news
        self.log: ChatLog | None = None

    def follow(self, scene: Scene, seconds: float) -> None:
        """Each frame for as long as the page belongs there."""

    def add_chat(self, lines: Box, field: Box) -> None:
        def send() -> None:
            self.visit.conversation.say(line.text)
            line.text = ""

        line: TextField = self.panel.put(TextField(field, "", HINT, CHAT_CHARACTERS, entered=send))
        self.log = ChatLog(self.stage, self.visit.conversation, lines)
        self.log.open = True

    def toggle_ready(self) -> None:
        if me := self.news.me:
            self.visit.request(Verb.READY, not me.ready, pane=None)

    def on_show_view(self) -> None:
        super().on_show_view()
        self.visit.hud = False
        self.visit.pause(False)
        self.on_update(0)

    def on_update(self, delta_time: float) -> None:
        if not (scene := self.visit.scene) or self.window.leaving:
            return
        if self.visit.interlude is self.interlude:
            self.follow(scene, delta_time)
        else:
            self.window.go(self.onward)

    def on_draw(self) -> None:
        super().on_draw()
        if self.log:
            self.log.draw()

    def on_text_motion(self, motion: int) -> None:
        if self.log:
            self.log.page(motion)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if self.log:
            self.log.scroll(round(scroll_y))
