"""Warns a host before they end the game for others, whose server runs inside this program."""

from collections.abc import Callable

import arcade

from components.players import Player
from game.client.client import Client
from game.client.hosted import HostedServer
from game.screens.notice import HEIGHT, WIDTH
from game.screens.page import Page
from game.screens.visit import Visit
from game.screens.window import Window
from systems.view import sound


class HostWarning(Page):
    def __init__(self, window: Window, text: str, caption: str, go_ahead: Callable[[], object]) -> None:
        before = window.current_view
        super().__init__(window, lambda: before, "Others are playing", WIDTH, HEIGHT)
        self.panel.paragraph(text)
        self.panel.button("Stay", self.escape, primary=True)
        self.panel.button(caption, go_ahead, width=220)
        sound.play("ui/refuse")


class QuitGuard:
    """One of a window's `quit_guards`. The server outlasts its host's visit while anyone is on it."""

    def __init__(self, window: Window, server: HostedServer) -> None:
        self._window, self._server = window, server
        self._guests: list[str] = []
        window.quit_guards.append(self._objects)

    def count_guests(self) -> None:
        """Call it once more as the visit ends."""
        visit = self._window.scenery
        if isinstance(visit, Visit) and visit.invites.hosted is self._server:
            self._guests = guests_of(visit)

    def _objects(self) -> bool:
        """Closing the window a second time is an answer too."""
        window = self._window
        self.count_guests()
        if not (self._guests and self._server.running) or isinstance(window.current_view, HostWarning):
            return False
        text = f"Their game runs on this computer. If you quit, it ends for {', '.join(self._guests)}."
        window.go(lambda: HostWarning(window, text, "Quit anyway", arcade.exit))
        return True


def guests_of(visit: Visit) -> list[str]:
    """The people who are not at this window."""
    session, scene = visit.session, visit.scene
    if isinstance(session, Client) and visit.news.has_lobby:
        here = {pane.session.news.name for pane in visit.panes}
        here |= {sitter.name for sitter in visit.news.gathering.sitters if sitter.bot}
        return [person.name for person in session.roster if person.name not in here]
    players = [scene.of(seat, Player) for seat in scene.players if seat != scene.seat] if scene else []
    return [player.name for player in players if not player.bot]


def leave_with_care(visit: Visit) -> None:
    """Others play on without their host, but a lasting world closes."""
    if visit.invites.hosted and visit.scene and visit.scene.game.lasting and (guests := guests_of(visit)):
        text = (
            f"The world runs on this computer. If you leave, it is saved and closes for {', '.join(guests)}."
        )
        visit.window.go(lambda: HostWarning(visit.window, text, "Leave anyway", visit.leave))
    else:
        visit.leave()
