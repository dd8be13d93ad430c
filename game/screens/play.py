"""The screen on which any session is played."""

from collections.abc import Callable

from components.players import Player, Presence
from components.round import Phase
from game.client.session import Session
from game.screens.champion import ChampionPage
from game.screens.chat import HINT
from game.screens.input_router import InputRouter
from game.screens.lobby import Lobby
from game.screens.occasion import is_alone
from game.screens.pause import Pause
from game.screens.room_page import RoomPage, countdown, listed
from game.screens.standings import StandingsPage
from game.screens.visit import Done, Interlude, Visit
from game.screens.watching import CHAT_BOX, StatusLine, Watching
from game.screens.widgets.button import Button
from game.screens.widgets.menu import Menu
from game.screens.widgets.text_field import TextField
from game.screens.widgets.widget import ENTER_KEYS, Box
from game.screens.window import Destination, Window
from net.limits import CHAT_CHARACTERS
from net.messages import WAITING_TEXT, Verb
from systems.view import theme

# Keys that are still being hammered at the end of a round must not answer the offer.
OFFER_DELAY_SECONDS = 1.5
PAGES: dict[Interlude, Callable[[Visit, Destination], RoomPage]] = {
    Interlude.LOBBY: Lobby,
    Interlude.STANDINGS: StandingsPage,
    Interlude.CHAMPION: ChampionPage,
}


def attend(
    window: Window, session: Session, done: Done, companion: Callable[[], Session] | None = None
) -> Visit:
    """Takes the window to a session. `done` is told how it ended."""
    visit = Visit(window, session, done, companion)
    window.set_scenery(visit)
    window.go(lambda: Play(visit))
    return visit


class Play(Watching):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._router = InputRouter(visit)
        self._status = StatusLine(self.labels, 52, 19, theme.PAPER)
        left, bottom, width, height = CHAT_BOX
        self._chat_plate = self.labels.plate(left - 12, bottom - 60, width + 24, height + 70)
        self._chat_plate.visible = False
        self._chat = Menu(self.stage)
        box = Box(left - 4, bottom - 52, width + 8, 42)
        self._line = self._chat.put(TextField(box, "", HINT, CHAT_CHARACTERS, entered=self._send_line))
        self._offer = Menu(self.stage)
        self._again = Button(Box(520, 20, 240, 56), "Play again", self._go_again, primary=True)
        if not is_alone(visit.session):
            self._offer.put(Button(Box(360, 20, 150, 56), "Chat", lambda: self._open_chat(True)))
        self._offer.focus(self._offer.put(self._again))
        self._offer.put(Button(Box(770, 20, 150, 56), "Leave", visit.leave))
        self._over_seconds = 0.0

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._router.let_go()

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        visit, scene = self.visit, self.visit.scene
        if self.window.leaving:
            return
        if visit.interlude:
            self.window.go(self._screen_for_now)
        self._again.text = f"Continue{countdown(visit)}" if visit.news.has_lobby else "Play again"
        over = scene is not None and scene.round.phase is Phase.OVER
        self._over_seconds = self._over_seconds + delta_time if over else 0.0
        if not self.chat_log.open:
            self._router.update()
            if (offer := self._offer if self._is_offered() else None) is not self.menu:
                self.use_menu(offer)
        self._status.say("" if self.menu else self._status_line())

    def escape(self) -> None:
        if self.chat_log.open:
            self._open_chat(False)
        else:
            self.window.go(lambda: Pause(self.visit, lambda: self))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol in ENTER_KEYS and not is_alone(self.visit.session):
            self._open_chat(True)
        elif not self.chat_log.open:
            self._router.key(symbol, True)
        return super().on_key_press(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._router.key(symbol, False)

    def on_text_motion(self, motion: int) -> None:
        self.chat_log.page(motion)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.chat_log.scroll(round(scroll_y))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._router.point(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._router.click(x, y, button, True)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._router.click(x, y, button, False)

    def on_mouse_enter(self, x: int, y: int) -> None:
        self._router.lose_pointer()

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._router.lose_pointer()

    def on_resize(self, width: int, height: int) -> None:
        self._router.lose_pointer()

    def on_deactivate(self) -> None:
        self._router.let_go()

    def _screen_for_now(self) -> "RoomPage | Play":
        interlude = self.visit.interlude
        return PAGES[interlude](self.visit, self._screen_for_now) if interlude else self

    def _open_chat(self, open: bool) -> None:
        self._router.let_go()
        self.chat_log.open = self._chat_plate.visible = open
        self.use_menu(self._chat if open else None)

    def _send_line(self) -> None:
        self.visit.conversation.say(self._line.text)
        self._line.text = ""
        self._open_chat(False)

    def _go_again(self) -> None:
        self.visit.request(Verb.READY, 1, pane=None)

    def _shows_results(self) -> bool:
        scene = self.visit.scene
        return bool(scene and scene.round.again and self._over_seconds >= OFFER_DELAY_SECONDS)

    def _is_offered(self) -> bool:
        scene, me = self.visit.scene, self.visit.news.me
        if not (scene and self._shows_results()):
            return False
        return (
            not me.ready if me else scene.seat in scene.players and not scene.of(scene.seat, Presence).ready
        )

    def _status_line(self) -> str:
        visit, scene, news = self.visit, self.visit.scene, self.visit.news
        if news.me and self._shows_results():
            slow = [each.name for each in news.gathering.sitters if each.present and not each.ready]
            return f"Waiting for {listed(visit, slow)} to continue{countdown(visit)}" * bool(slow)
        if visit.session.waiting:
            if news.cup.heats and news.name not in news.cup.heats[-1].names:
                return "Watching this heat." + " Yours is still to come." * (news.name in news.cup.queue)
            return "" if scene and scene.round.phase is Phase.OVER else WAITING_TEXT
        if scene and scene.seat is None:
            return "Watching. A seat is free: press Esc to take it" if visit.seat_is_free else "Watching"
        if not (scene and self._shows_results()):
            return ""
        slow = [scene.of(seat, Player).name for seat in scene.players if not scene.of(seat, Presence).ready]
        return f"Waiting for {', '.join(slow)} to go again" if slow else "The next round is about to start"
