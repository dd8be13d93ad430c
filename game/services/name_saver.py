"""Makes a server's names and bans last: each request is decided in the database, off the tick."""

import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from components.players import Score
from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.folders import data_folder
from game.server.bans import Bans
from game.server.names import Claim, NameGrant, NameRequest, Names, decide
from game.server.room import Room
from game.server.seats import Seat
from game.server.service import Host
from game.services.name_database import NameDatabase, StoredClaims
from game.services.saving import SavingService
from game.services.visitors import remove_the_banned
from net.limits import NAME_WAIT_SECONDS
from net.text import numbered, skeleton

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

    def __init__(
        self, data: Path | None, clock: Callable[[], float] = time.time, url: str | None = None
    ) -> None:
        super().__init__()
        self.database, self._clock = NameDatabase(data or data_folder(), url), clock
        self._in_fleet = url is not None
        self._bans_edition: object = None
        self._names = _SavedNames(self._ask)
        self._asked: deque[tuple[float, NameRequest, Future[NameGrant]]] = deque()
        self._earners: set[Seat] = set()
        self._last_id = 0

    @property
    def trouble(self) -> str:
        return self._writer.trouble

    def start(self, server: Host) -> None:
        super().start(server)
        self.database.prepare()
        self._expire()
        self._catch_up()
        self._writer = BackgroundWriter[Callable[[], None]](self.what, lambda write: write(), self._in_fleet)
        self._enforced = server.bans
        self._look_at, self._expire_at = server.now + REVIEW_SECONDS, server.now + EXPIRY_SECONDS
        server.names = self._names

    def tick(self, now: float) -> None:
        super().tick(now)
        while self._asked and (self._asked[0][2].done() or now >= self._asked[0][0]):
            _, request, answer = self._asked.popleft()
            if not answer.done():
                _settle(answer, self._decide_alone(request))
        if self._enforced is not self.server.bans:
            self.enforce_bans()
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
        self.database.close()

    def enforce_bans(self) -> None:
        self._enforced = self.server.bans
        for visitor in remove_the_banned(self.server):
            log.info("room %r: %r is banned", visitor.room.name, visitor.name)

    def read_bans(self) -> None:
        """Now, and not within the second. It blocks, so it is for another thread than the tick's."""
        with self.database.claims(self._clock()) as claims:
            self._learn_bans(claims)

    def _review(self, now: float) -> None:
        for room in self.server.rooms.values():
            for seat in room.seats.present() if room.game.lasting else ():
                self._note_earnings(room, seat)
        if self._writer.waiting:
            return
        if now >= self._expire_at:
            self._expire_at = now + EXPIRY_SECONDS
            self._writer.put(self._expire)
        elif self.server.rooms or self.server.bans or self._in_fleet:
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
            answer.set_result(self._decide_alone(request))
        else:
            self._asked.append((self.server.now + NAME_WAIT_SECONDS, request, answer))
            self._writer.put(partial(self._decide, request, answer))
        return answer

    def _decide_alone(self, request: NameRequest) -> NameGrant:
        """The rest of a fleet may go on giving out names, so here one is safe only if known to be theirs."""
        grant = decide(request, self._names)
        if not self._in_fleet or self._names.find(grant.name):
            return grant
        name = self._names.unowned(
            numbered(request.wanted, 10_000 + secrets.randbelow(90_000)), request.taken
        )
        return NameGrant(name, f"The server cannot check names just now, so you are {name} for this visit.")

    # The rest runs on the writer's thread.

    def _decide(self, request: NameRequest, answer: "Future[NameGrant]") -> None:
        if answer.done():
            self._catch_up()  # If this request failed before, the trouble ends only when the file is back.
            return
        with self.database.claims(self._clock()) as claims:
            self._learn(claims)
            banned = self.server.bans.find(request.account, request.origin)  # The handshake will refuse them.
            grant = decide(replace(request, account=b"") if banned else request, claims)
            claim = claims.find(grant.name)
        if claim:
            self._names.known[skeleton(grant.name)] = claim
        else:
            self._names.free(grant.name)
        if grant.freed:
            self._names.free(grant.freed)
        _settle(answer, grant)

    def _mark_earned(self, name: str) -> None:
        with self.database.claims(self._clock()) as claims:
            claims.mark_earned(name)

    def _catch_up(self) -> None:
        with self.database.claims(self._clock()) as claims:
            self._learn(claims)

    def _learn(self, claims: StoredClaims) -> None:
        for number, key, claim in claims.after(self._last_id):
            self._last_id, self._names.known[key] = number, claim
        self._learn_bans(claims)

    def _learn_bans(self, claims: StoredClaims) -> None:
        if (edition := claims.bans.edition()) != self._bans_edition:
            self.server.bans, self._bans_edition = Bans(claims.bans.all()), edition

    def _expire(self) -> None:
        """It can wait for the next time, so a failure holds up no join."""
        try:
            with self.database.claims(self._clock()) as claims:
                expired = claims.expire()
        except Failure as failure:
            log.warning("no names expire for now: %s", failure)
            return
        for name in expired:
            self._names.free(name)


def _settle(answer: "Future[NameGrant]", grant: NameGrant) -> None:
    with suppress(InvalidStateError):  # The other thread was first, or the client has gone.
        answer.set_result(grant)
