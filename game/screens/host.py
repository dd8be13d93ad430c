"""Host Game: starts a server, and joins its lobby."""

from game.client.hosted import HostedServer
from game.client.session import Ending
from game.screens.connecting import Connecting, JoinRequest
from game.screens.games import GameRows, all_games, name_row
from game.screens.notice import HEIGHT, WIDTH, Notice, returning_to
from game.screens.page import Page
from game.screens.peer_setup import LanSetup
from game.screens.widgets.choices import Stepper
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.messages import Join
from systems.engine.game import Game

MOST_SEATS_OFFERED = 16
LISTED = "Friends on your network will see the game under Join Game."
OPEN_TO_PEERS = "It needs no host: those on your network who give the same password are in one game."


def seat_choices(game: Game) -> dict[int, str]:
    """All of them comes first. A room of that size grows when the host changes to a larger game."""
    fewer = range(min(game.seats - 1, MOST_SEATS_OFFERED), max(game.fewest_players, 2) - 1, -1)
    return {0: f"All {game.seats}"} | {seats: str(seats) for seats in fewer}


class HostGame(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Host Game", 760, 560)
        panel = self.panel
        name_row(panel, window)
        self._rows = GameRows(panel, all_games(), self._follow_game)
        self._seats = panel.row("Seats", lambda box: Stepper(box, {0: ""}))
        self._password = panel.row(
            "Password", lambda box: TextField(box, "", "None", secret=True, entered=self._host)
        )
        self._note = panel.note()
        panel.focus(panel.button("Host", self._host, primary=True))
        panel.back_button(self.escape)
        self._follow_game()

    def _follow_game(self) -> None:
        self._seats.offer(seat_choices(self._rows.game))
        self._seats.visible = self._password.visible = not self._rows.game.peers
        self._note.text = OPEN_TO_PEERS if self._rows.game.peers else LISTED

    def _host(self) -> None:
        window, game = self.window, self._rows.game
        if game.peers:
            window.go(lambda: LanSetup(window, lambda: self, game))
        else:
            window.go(lambda: Starting(window, self.back, game, self._seats.value, self._password.text))


class Starting(Page):
    def __init__(self, window: Window, back: Destination, game: Game, seats: int, password: str) -> None:
        super().__init__(window, self._cancel, "Host Game", WIDTH, HEIGHT)
        self._home, self._game, self._seats, self._password = back, game, seats, password
        self._server = HostedServer(game, seats or game.seats, password)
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
        request = JoinRequest(join, address, self._password, server_key=invite.key, hosting=invite)
        window.go(lambda: Connecting(window, self._cancel, request, self._done))

    def _cancel(self) -> None:
        self._server.stop()
        self.window.go(self._home)

    def _done(self, ending: Ending) -> None:
        """The others play on without their host, but a lasting world is saved and closed."""
        if self._game.lasting:
            self._server.stop()
        returning_to(self.window, self._home)(ending)
