"""Host Game: starts a server and joins its lobby, or opens a room on a server that the player names."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from game.client.hosted import HostedServer
from game.client.session import Ending
from game.screens.connecting import Connecting, JoinRequest
from game.screens.games import name_row
from game.screens.notice import HEIGHT, WIDTH, Notice, returning_to
from game.screens.own_server import QuitGuard
from game.screens.page import Page, Panel
from game.screens.peer_setup import LanSetup
from game.screens.picker import PAGE_SIZE, GamePicker
from game.screens.server_row import ServerRow
from game.screens.widgets.choices import Stepper
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.messages import Join
from systems.engine.game import Game
from systems.view import theme

MOST_SEATS_OFFERED, BRACKET_SEATS, LARGEST_HEAT = 16, 8, 4
LISTED = "Friends on your network will see the game under Join Game."
ON_A_SERVER = "The room opens on that server. Its invite works wherever the server can be reached."
SERVER_HINT = "This computer"
PRIVACY = {False: "Anyone: it is listed", True: "By invite or password"}
OPEN_TO_PEERS = "It needs no host: those on your network who give the same password are in one game."


def seat_choices(game: Game) -> dict[int, str]:
    """All of them comes first. A room of that size grows when the host changes to a larger game.

    A game for a few can also be hosted for more, who then play it as a bracket.
    """
    fewer = range(min(game.seats - 1, MOST_SEATS_OFFERED), max(game.fewest_players, 2) - 1, -1)
    more = range(game.seats + 1, BRACKET_SEATS + 1) if 1 < game.seats <= LARGEST_HEAT else ()
    brackets = {seats: f"{seats}, as a bracket" for seats in more if not game.lasting}
    return {0: f"All {game.seats}"} | brackets | {seats: str(seats) for seats in fewer}


def own_room_name(player: str) -> str:
    return f"{player or 'Player'}'s game"


class PrivacyRows:
    """A password, and whether a room is listed. One with a password never is."""

    def __init__(self, panel: Panel, entered: Callable[[], object]) -> None:
        self.password = panel.row(
            "Password",
            lambda box: TextField(box, "", "None", secret=True, entered=entered, changed=self._typed),
        )
        self.private = panel.row("Who may join", lambda box: Stepper(box, PRIVACY))

    def opening(self, request: JoinRequest, room: str, game: Game, seats: int) -> JoinRequest:
        """A private room without a password gets one that nobody knows."""
        private = self.private.value
        join = replace(request.join, room=room, game=game.key, seats=seats, lobby=True, spectate=False)
        word = (self.password.text or secrets.token_hex()) if private else ""
        return replace(request, join=replace(join, private=private, fresh=True), room_password=word)

    def _typed(self, text: str) -> None:
        self.private.read_only = bool(text)
        self.private.offer(PRIVACY, bool(text) or self.private.value)


class HostGame(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Host Game", *PAGE_SIZE)
        panel = self.panel
        self._picker = GamePicker(panel, self._follow_game)
        with panel.column(0):
            name_row(panel, window)
            self._seats = panel.row("Seats", lambda box: Stepper(box, {0: ""}))
        with panel.column(1):
            self._server = ServerRow(panel, window, SERVER_HINT, self._host)
            self._privacy = PrivacyRows(panel, self._host)
        self._note = panel.labels.add(
            "", panel.left + 170, panel.foot + 26, 18, theme.MUTED, theme.PLAIN, max_width=790
        )
        panel.focus(panel.button("Host", self._host, primary=True))
        panel.back_button(self.escape)
        self._follow_game()

    def on_update(self, delta_time: float) -> None:
        elsewhere = self._privacy.private.visible = self._server.filled
        self._note.text = ON_A_SERVER if elsewhere else OPEN_TO_PEERS if self._picker.game.peers else LISTED

    def _follow_game(self) -> None:
        game = self._picker.game
        self._seats.offer(seat_choices(game))
        self._seats.visible = self._privacy.password.visible = not game.peers
        self._server.show(not game.peers, disabled=game.lasting)
        self.on_update(0)

    def _host(self) -> None:
        window, game, seats = self.window, self._picker.game, self._seats.value
        if game.peers:
            window.go(lambda: LanSetup(window, lambda: self, game))
        elif not self._server.filled:
            window.go(lambda: Starting(window, self.back, game, seats, self._privacy.password.text))
        elif server := self._server.server():
            room = own_room_name(window.settings.name)
            request = self._privacy.opening(JoinRequest(Join()).to(server), room, game, seats)
            window.go(lambda: Connecting(window, lambda: self, request, returning_to(window, self.back)))


class Starting(Page):
    def __init__(
        self, window: Window, back: Destination, game: Game, seats: int, password: str, quick: bool = False
    ) -> None:
        super().__init__(window, self._cancel, "Host Game", WIDTH, HEIGHT)
        self._home, self._game, self._seats, self._password = back, game, seats, password
        self._quick = quick
        self._server = HostedServer(game, seats or game.seats, password)
        self._guard = QuitGuard(window, self._server)
        self.panel.paragraph("Starting the server…")
        self.panel.back_button(self.escape, "Cancel")

    def on_update(self, delta_time: float) -> None:
        window, started = self.window, self._server.listening
        if not started.done() or window.leaving:
            return
        if failure := started.exception():
            window.go(lambda: Notice(window, self._home, "Could not host", str(failure)))
            return
        join, (address, invite) = Join(lobby=True, seats=self._seats), started.result()
        request = JoinRequest(
            join, address, self._password, server_key=invite.key, hosting=self._server, quick=self._quick
        )
        window.go(lambda: Connecting(window, self._cancel, request, self._done))

    def _cancel(self) -> None:
        self._server.stop()
        self.window.go(self._home)

    def _done(self, ending: Ending) -> None:
        """The others play on without their host, but a lasting world is saved and closed."""
        self._guard.count_guests()
        if self._game.lasting:
            self._server.stop()
        returning_to(self.window, self._home)(ending)
