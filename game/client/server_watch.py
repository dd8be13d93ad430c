"""Keeps asking a server for its rooms."""

import math
from collections.abc import Callable

from game.client.client import Client
from game.client.session import Ending


class ServerWatch:
    """`ask` makes a client that asks with `ListRooms`."""

    def __init__(self, ask: Callable[[], Client], pause_seconds: float) -> None:
        self.answered: Client | None = None
        """The last that has finished, with its `listings` and its `ending`."""
        self._ask, self._pause_seconds = ask, pause_seconds
        self._asking: Client | None = None
        self._ask_at = -math.inf

    def update(self, now: float) -> Ending | None:
        """Returns how a question ended, if one just has."""
        if self._asking is None and now >= self._ask_at:
            self._asking = self._ask()
        if not (asking := self._asking):
            return None
        asking.update(now)
        if asking.ending:
            self.answered, self._asking, self._ask_at = asking, None, now + self._pause_seconds
        return asking.ending

    def close(self) -> None:
        """The next `update` asks again at once."""
        if self._asking:
            self._asking.leave()
        self._asking, self._ask_at = None, -math.inf
