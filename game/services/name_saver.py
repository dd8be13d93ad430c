"""Makes a server's names last: each request is decided in the file, off the tick."""

import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from pathlib import Path

from components.players import Score
from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.folders import data_folder
from game.server.names import Claim, NameGrant, NameRequest, Names, decide
from game.server.room import Room
from game.server.seats import Seat
from game.server.service import Host
from game.services.name_database import NameDatabase, StoredClaims
from game.services.saving import SavingService
from net.limits import NAME_WAIT_SECONDS
from net.text import skeleton

REVIEW_SECONDS = 1
EXPIRY_SECONDS = 3600

log = logging.getLogger(__name__)


class _SavedNames(Names):
    """`known` is a copy of the file. It decides only when the file does not, and then claims nothing."""

    def __init__(self, ask: Callable[[NameRequest], "Future[NameGrant]"]) -> None:
        super().__init__()
        self._ask = ask

    def request(self, request: NameRequest) -> "Future[NameGrant]":
        return self._ask(request)

    def names_of(self, account: bytes) -> Sequence[str]:
        return ()  # A search of all names would make the tick late.

    def keep(self, claim: Claim, origin: str) -> bool:
        return False


class NameSaver(SavingService):
    """A player is let in once their claim is on the disk, or without one if the disk takes too long."""

    what = "names"

    def __init__(self, data: Path | None, clock: Callable[[], float] = time.time) -> None:
        super().__init__()
        self._database, self._clock = NameDatabase(data or data_folder()), clock
        self._names = _SavedNames(self._ask)
        self._asked: deque[tuple[float, NameRequest, Future[NameGrant]]] = deque()
        self._earners: set[Seat] = set()
        self._last_id = 0

    @property
    def trouble(self) -> str:
        return self._writer.trouble

    def start(self, server: Host) -> None:
        super().start(server)
        self._database.prepare()
        self._expire()
        self._catch_up()
        self._writer = BackgroundWriter[Callable[[], None]](self.what, lambda write: write())
        self._look_at, self._expire_at = server.now + REVIEW_SECONDS, server.now + EXPIRY_SECONDS
        server.names = self._names

    def tick(self, now: float) -> None:
        super().tick(now)
        while self._asked and (self._asked[0][2].done() or now >= self._asked[0][0]):
            _, request, answer = self._asked.popleft()
            if not answer.done():
                _settle(answer, decide(request, self._names))
        if now >= self._look_at:
            self._look_at = now + REVIEW_SECONDS
            self._review(now)

    def left(self, room: Room, seat: Seat) -> None:
        self._note_earnings(room, seat)
        self._earners.discard(seat)

    def ended(self, room: Room) -> None:
        for seat in room.seats:
            self.left(room, seat)

    def close(self) -> None:
        self._writer.close()  # Nobody was told that a claim which still waits is theirs, so none is lost.

    def _review(self, now: float) -> None:
        for room in self.server.rooms.values():
            for seat in room.seats.present() if room.game.lasting else ():
                self._note_earnings(room, seat)
        if self._writer.waiting:
            return
        if now >= self._expire_at:
            self._expire_at = now + EXPIRY_SECONDS
            self._writer.put(self._expire)
        elif self.server.rooms:
            self._writer.put(self._catch_up)

    def _note_earnings(self, room: Room, seat: Seat) -> None:
        """Points in a world without rounds enter no board, which is where `_expire` looks for the others."""
        if not (room.game.lasting and seat.claimant) or seat.waiting or seat in self._earners:
            return
        if room.world.of(seat.number, Score).points:
            self._earners.add(seat)
            self._writer.put(partial(self._mark_earned, seat.player.name))

    def _ask(self, request: NameRequest) -> "Future[NameGrant]":
        answer: Future[NameGrant] = Future()
        if self.trouble:
            answer.set_result(decide(request, self._names))
        else:
            self._asked.append((self.server.now + NAME_WAIT_SECONDS, request, answer))
            self._writer.put(partial(self._decide, request, answer))
        return answer

    # The rest runs on the writer's thread.

    def _decide(self, request: NameRequest, answer: "Future[NameGrant]") -> None:
        if answer.done():
            self._catch_up()  # If this request failed before, the trouble ends only when the file is back.
            return
        with self._database.claims(self._clock()) as claims:
            self._learn(claims)
            grant = decide(request, claims)
            claim = claims.find(grant.name)
        if claim:
            self._names.known[skeleton(grant.name)] = claim
        else:
            self._names.free(grant.name)
        if grant.freed:
            self._names.free(grant.freed)
        _settle(answer, grant)

    def _mark_earned(self, name: str) -> None:
        with self._database.claims(self._clock()) as claims:
            claims.mark_earned(name)

    def _catch_up(self) -> None:
        with self._database.claims(self._clock()) as claims:
            self._learn(claims)

    def _learn(self, claims: StoredClaims) -> None:
        for number, key, claim in claims.after(self._last_id):
            self._last_id, self._names.known[key] = number, claim

    def _expire(self) -> None:
        """It can wait for the next time, so a failure holds up no join."""
        try:
            with self._database.claims(self._clock()) as claims:
                expired = claims.expire()
        except Failure as failure:
            log.warning("no names expire for now: %s", failure)
            return
        for name in expired:
            self._names.free(name)


def _settle(answer: "Future[NameGrant]", grant: NameGrant) -> None:
    with suppress(InvalidStateError):  # The other thread was first, or the client has gone.
        answer.set_result(grant)
