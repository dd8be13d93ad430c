"""The row in which a player names a server: a field, and Paste."""

from collections.abc import Callable

from game.key_files import holds_account
from game.screens.page import ROW_GAP, Panel
from game.screens.widgets.button import Button
from game.screens.widgets.clipboard import clipboard_text
from game.screens.widgets.server_field import ServerField
from game.screens.window import Window
from net.address import Address
from net.invite import Invite, host_or_invite, resembles_invite

PASTE_WIDTH = 130
NOTHING_TO_PASTE = "Copy a friend's invite or a server's address first, then press Paste."


class ServerRow:
    """`pasted` is called once Paste has filled the field."""

    def __init__(
        self,
        panel: Panel,
        window: Window,
        hint: str,
        entered: Callable[[], object],
        pasted: Callable[[], object] = lambda: None,
    ) -> None:
        self._window, self._pasted = window, pasted
        self.field = panel.row(
            "Server",
            lambda box: ServerField(box._replace(width=box.width - PASTE_WIDTH - ROW_GAP), hint, entered),
        )
        beside = self.field.box._replace(left=panel.right - PASTE_WIDTH, width=PASTE_WIDTH)
        self._button = panel.put(Button(beside, "Paste", self._paste))

    @property
    def filled(self) -> bool:
        return bool(self.field.usable and self.field.text.strip())

    @property
    def invite(self) -> Invite | None:
        """The one in the field, if it is whole."""
        try:
            return Invite.parse(self.field.text)
        except ValueError:
            return None

    def show(self, visible: bool, disabled: bool) -> None:
        for widget in (self.field, self._button):
            widget.visible, widget.disabled = visible, disabled

    def server(self) -> Address | Invite | None:
        """None after a mistake, of which the player has been told."""
        try:
            return host_or_invite(self.field.text)
        except ValueError as mistake:
            self._window.toast.complain(str(mistake))
            return None

    def _paste(self) -> None:
        """Only an invite or an address reaches the screen: the clipboard may hold anything."""
        text = clipboard_text(self._window)
        try:
            server = host_or_invite("" if holds_account(text) else text)
        except ValueError as mistake:
            is_invite = resembles_invite(text) and not holds_account(text)
            self._window.toast.complain(f"{mistake}." if is_invite else NOTHING_TO_PASTE)
            return
        self.field.text = server.line() if isinstance(server, Invite) else str(server)
        self.field.show_start()
        self._pasted()
