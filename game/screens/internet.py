"""Invite over the internet: asks the router for a port, and says what came of it."""

from game.client.hosted import HostedServer
from game.screens.invites import Invites
from game.screens.page import Page
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.internet import Internet, Order, Reach
from net.invite import advertised
from systems.view import theme

HEADLINES = {
    Reach.OFF: "Not open to the internet",
    Reach.ASKING: "One moment…",
    Reach.OPEN: "Open. Copy the invite, and send it to your friends.",
    Reach.CLOSED: "The port could not be opened",
    Reach.UNREACHABLE: "This network cannot be reached from outside",
}
COLOURS = {Reach.OPEN: theme.GOOD, Reach.CLOSED: theme.DANGER, Reach.UNREACHABLE: theme.DANGER}
FORWARDED_HINT = "If you forward the port yourself: for the invite"


class InternetPage(Page):
    """Opening it is what asks the router."""

    def __init__(self, window: Window, back: Destination, invites: Invites, server: HostedServer) -> None:
        super().__init__(window, back, "Invite over the internet", 900, 450)
        self._invites, self._server, panel = invites, server, self.panel
        line = panel.take(30)
        self._headline = panel.labels.add("", line.left, line.bottom + 15, 24, max_width=line.width)
        self._write = panel.lines(5, theme.PAPER)
        typed = str(invites.forwarded or "")
        self._public = panel.row(
            "Public address", lambda box: TextField(box, typed, FORWARDED_HINT, 260, entered=self._copy)
        )
        self._copying = panel.button("Copy invite", self._copy, primary=True)
        self._switch = panel.button("", self._toggle, width=220)
        panel.back_button(self.escape)
        self._shown_state: Internet | None = None
        if server.internet.reach is Reach.OFF:
            server.order(Order.OPEN_PORT)
        self.on_update(0)

    def on_update(self, delta_time: float) -> None:
        if (internet := self._server.internet) == self._shown_state:
            return
        self._shown_state, reach = internet, internet.reach
        self._headline.text, self._headline.colour = HEADLINES[reach], COLOURS.get(reach, theme.PAPER)
        self._write(internet.text)
        self._public.visible = reach is Reach.CLOSED
        self._switch.text = {Reach.OPEN: "Close the port", Reach.OFF: "Open the port"}.get(reach, "Try again")
        self._copying.disabled = self._switch.disabled = reach is Reach.ASKING
        if not self._copying.disabled:
            self.panel.focus(self._copying)

    def _toggle(self) -> None:
        self._server.order(Order.CLOSE_PORT if self._server.internet.reach is Reach.OPEN else Order.OPEN_PORT)

    def _copy(self) -> None:
        typed, port = self._public.text.strip(), self._server.listening.result().address.port
        try:
            self._invites.forwarded = advertised(typed, port) if typed and self._public.visible else None
        except ValueError:
            self.window.toast.complain("Give the address that your router shows for the internet, or none.")
        else:
            self._invites.copy()
