"""The base of the services that save: none of them fails in silence."""

from game.server.connection import Connection
from game.server.room import Room
from game.server.service import Service
from net.messages import NO_SEAT, Said

REVIEW_SECONDS = 0.25
REMINDER_SECONDS = 60


class SavingService(Service):
    """While it has `trouble`, every room is told so, and /health and a metric say so.

    Its `close` raises `Failure` if anything is still unsaved, which sets the exit status.
    """

    what: str
    """What it saves, in the players' words."""

    def __init__(self) -> None:
        self._warned: dict[Room, set[Connection]] = {}
        self._review_at = self._remind_at = 0.0

    @property
    def trouble(self) -> str:
        """Why it cannot save now; empty while it can. Any thread may ask."""
        raise NotImplementedError

    def tick(self, now: float) -> None:
        if now < self._review_at:
            return
        self._review_at = now + REVIEW_SECONDS
        if self.trouble:
            self._warn(now)
        elif self._warned:
            for room in self._warned.keys() & self.server.rooms.values():
                room.tell(Said(NO_SEAT, "", f"Saving {self.what} works again."))
            self._warned = {}

    def _warn(self, now: float) -> None:
        # The cause names the server's folders, so it goes to the log alone.
        line = Said(
            NO_SEAT, "", f"Cannot save {self.what}! Still trying: a stop now would lose the latest play."
        )
        if now >= self._remind_at:
            self._remind_at, self._warned = now + REMINDER_SECONDS, {}
        rooms = self.server.rooms.values()
        for room in rooms:
            if room in self._warned:
                for newcomer in room.members.keys() - self._warned[room]:
                    newcomer.send(line)
            else:
                room.tell(line)
        self._warned = {room: set(room.members) for room in rooms}
