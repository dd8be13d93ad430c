"""The Esc menu. Only a game with nobody else in it stands still behind it."""

from collections.abc import Callable

from game.screens.lobby_invites import invite_actions
from game.screens.occasion import is_alone
from game.screens.options import SKILLS
from game.screens.own_server import leave_with_care
from game.screens.page import BUTTON_HEIGHT, ROW_GAP, Page
from game.screens.settings import SettingsPage
from game.screens.visit import Visit
from game.screens.voices import VoicesPage
from game.screens.widgets.button import Button
from game.screens.window import Destination
from net.messages import Verb

BUTTONS_HEIGHT = 550


class Pause(Page):
    def __init__(self, visit: Visit, back: Destination) -> None:
        window, game = visit.window, visit.scene.game.name if visit.scene else ""
        entries: dict[str, Callable[[], object]] = {"Resume": self.escape}
        if visit.is_deserted:
            entries["Let a bot take over"] = lambda: self._resume_after(
                lambda: visit.request(Verb.STAND_IN, round(100 * SKILLS["normal"]))
            )
            entries["Claim the win"] = lambda: self._resume_after(lambda: visit.request(Verb.CLAIM))
        if visit.can_restart:
            entries["Restart"] = lambda: self._resume_after(lambda: visit.request(Verb.RESTART))
        if visit.can_ask_for_seat:
            entries["Take a seat"] = lambda: self._resume_after(lambda: visit.request(Verb.SIT))
        if visit.can_split:
            caption = "Add player 2" if len(visit.panes) == 1 else "Remove player 2"
            entries[caption] = lambda: self._resume_after(visit.toggle_split)
        if visit.invites.offered:
            entries |= invite_actions(visit, lambda: Pause(visit, back))
        if visit.session.voice:
            entries["Voices"] = lambda: window.go(lambda: VoicesPage(visit, lambda: self))
        entries["Settings"] = lambda: window.go(lambda: SettingsPage(window, lambda: self, game))
        if visit.news.hosting and visit.news.in_cup:
            if not is_alone(visit.session):
                entries["End the cup"] = lambda: self._resume_after(lambda: visit.request(Verb.END_CUP))
        elif visit.can_abandon:
            entries["Back to the lobby"] = lambda: self._resume_after(lambda: visit.request(Verb.ABANDON))
        entries["Leave game"] = lambda: leave_with_care(visit)
        entries["Quit to desktop"] = window.quit
        title = "Paused" if visit.pause(True) else "Menu"
        button_height = min(BUTTON_HEIGHT, BUTTONS_HEIGHT / len(entries) - ROW_GAP)
        height = 120 + len(entries) * (button_height + ROW_GAP) + 30 * bool(visit.invites.whereabouts)
        super().__init__(window, back, title, 560 if visit.invites.whereabouts else 420, height)
        if visit.invites.whereabouts:
            self.panel.note(visit.invites.whereabouts)
        for text, action in entries.items():
            self.panel.put(Button(self.panel.take(button_height), text, action, primary=text == "Resume"))

    def _resume_after(self, action: Callable[[], None]) -> None:
        action()
        self.escape()
