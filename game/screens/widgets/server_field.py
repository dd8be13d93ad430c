"""A field for a server's address or an invite."""

from collections.abc import Callable

from game.screens.widgets.text_field import TextField
from game.screens.widgets.widget import Box
from net.invite import PREFIX, resembles_invite

LONGEST_ENTRY = 2200


class ServerField(TextField):
    """An invite holds a secret, and screens get shared. So all but its prefix shows as dots."""

    def __init__(self, box: Box, hint: str, entered: Callable[[], object]) -> None:
        super().__init__(box, "", hint, LONGEST_ENTRY, entered=entered)
        self._masked = "", ""

    def _shown(self) -> str:
        if (text := self.text) != self._masked[0]:
            clear = len(PREFIX) * text.startswith(PREFIX) if resembles_invite(text) else len(text)
            self._masked = text, text[:clear].ljust(len(text), "•")
        return self._masked[1]
