"""Settings → Account: takes the player's account to another computer. Its secret is never drawn."""

from pathlib import Path

from game.account_copies import account_files, account_tag, export_account, import_account, pasted_account
from game.errors import Failure
from game.folders import exchange_folders
from game.key_files import account_text, own_account
from game.screens.page import Page
from game.screens.toast import sentence
from game.screens.widgets.button import Button
from game.screens.widgets.clipboard import clipboard_text
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination, Window
from net.account import Account
from systems.view import theme

ABOUT = (
    "Servers know you by your account: your names, scores and gold belong to it. To be yourself on another "
    "computer, save it to a file or copy it here, and import it there."
)
SECRET = "It is a secret, like a password. Whoever has it can play as you, so give it to nobody."
COLUMNS = (Column("Account", 1.0), Column("File", 4.2), Column("In", 1.5))


class AccountPage(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Account", 960, 430)
        panel = self.panel
        panel.lines(2, theme.PAPER)(ABOUT)
        panel.note(SECRET, theme.GOLD)
        panel.take(4)
        self._say = panel.lines(4, theme.PAPER)
        self._account: Account | None = None
        panel.button("Import…", lambda: window.go(lambda: ImportPage(window, lambda: self)))
        self._exports = [
            panel.button("Copy", self._copy),
            panel.button("Save to a file", self._save, width=220),
        ]
        self._renew = panel.put(Button(self._exports[0].box, "New account", self._start_anew))
        panel.focus(panel.back_button(self.escape))

    def on_show_view(self) -> None:
        super().on_show_view()
        self._read()

    def _read(self) -> None:
        try:
            self._account = own_account()
        except Failure as failure:
            self._account = None
            self._say(sentence(str(failure)))
        else:
            self._say("")
        self.panel.heading.text = f"Account {account_tag(self._account)}" if self._account else "Account"
        for button in self._exports:
            button.visible = self._account is not None
        self._renew.visible = self._account is None

    def _copy(self) -> None:
        if self._account:
            self.window.set_clipboard_text(account_text(self._account))
            self._say("Copied. Get it to your other computer privately, and choose Import, then Paste there.")

    def _save(self) -> None:
        try:
            if self._account:
                path = export_account(self._account)
                self._say(f"Saved. Take this file to your other computer, and choose Import there: {path}")
        except Failure as failure:
            self.window.toast.complain(str(failure))

    def _start_anew(self) -> None:
        _adopt(self.window, Account())
        self._read()


class ImportPage(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Import an Account", 960, 560)
        panel = self.panel
        folders = ", ".join(folder.name for folder in exchange_folders())
        panel.lines(2, theme.PAPER)(
            f"Put the account's file in one of your folders ({folders}), or copy the account and press "
            "Paste. The account that you have now is kept, and will be listed here."
        )
        self._table = panel.put(
            Table[Account](panel.take(300), COLUMNS, self._import, "No account's file yet")
        )
        self._button = panel.button("Import", self._table.submit, primary=True)
        panel.button("Paste", self._paste)
        panel.button("Look again", self._look)
        panel.back_button(self.escape)
        self._look()

    def _look(self) -> None:
        self._table.show([_row(path, account) for path, account in account_files().items()])
        self._button.disabled = not self._table.rows

    def _paste(self) -> None:
        try:
            self._import(pasted_account(clipboard_text(self.window)))
        except Failure as failure:
            self.window.toast.complain(str(failure))

    def _import(self, account: Account) -> None:
        if _adopt(self.window, account):
            self.window.go(self.back)


def _row(path: Path, account: Account) -> Row[Account]:
    return Row(path, account, (account_tag(account), path.name, path.parent.name))


def _adopt(window: Window, account: Account) -> bool:
    try:
        kept = import_account(account)
    except Failure as failure:
        window.toast.complain(str(failure))
        return False
    before = f" The one before is kept as {kept.name}." if kept else ""
    window.toast.tell(f"You join games as account {account_tag(account)} from now on.{before}")
    return True
