"""Carries out the orders of `python -m game admin` in a running server."""

import logging
import sqlite3
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from game.errors import Failure
from game.server.connection import speaker_id
from game.server.service import Host, Service
from game.services.admin_channel import ANSWER_SECONDS, AdminListener
from game.services.admin_orders import StoredOrders, Target
from game.services.inviter import Inviter
from game.services.name_saver import NameSaver
from game.services.visitors import visitors
from net.internet import Order
from net.messages import NO_SEAT, Said

NOTICE_PREFIX = "Operator: "
REMOVED_TEXT = "The server's operator removed you."

log = logging.getLogger(__name__)


class AdminService(Service):
    """What needs the database is done on the order's own thread, and what needs the rooms between ticks."""

    def __init__(self, data: Path, names: NameSaver) -> None:
        self._data, self._names = data, names
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._listener: AdminListener | None = None
        self._silenced: set[tuple[str, bytes, str]] = set()
        """The name, the account and the address that each had when they were silenced."""

    def start(self, server: Host) -> None:
        super().start(server)
        try:
            self._data.mkdir(parents=True, exist_ok=True)
            self._listener = AdminListener(self._data, server.options.port, self._obey)
        except (OSError, sqlite3.Error) as error:
            log.warning("`admin` cannot reach this server: %s", error)

    def tick(self, now: float) -> None:
        while self._waiting:
            order, answer = self._waiting.popleft()
            try:
                answer.set_result(order())
            except Exception:
                answer.set_exception(Failure("the server could not do that; its log has the cause"))
                raise

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    def _obey(self, verb: str, arguments: list[Any]) -> Any:
        stored = StoredOrders(self._names.database)
        match verb:
            case "who" | "remove" | "say" | "silence" | "unsilence":
                return self._between_ticks(partial(getattr(self, f"_{verb}"), *arguments))
            case "bans":
                return stored.bans()
            case "ban" | "unban" | "free":
                outcome = getattr(stored, verb)(*arguments)
                target = Target.parse(arguments[0])  # The outcome may show a key, which no log does.
                log.info("operator: %ss %s", verb, "an account" if target.account_id else target)
                return outcome
            case "invite":
                return self._invite(*arguments)
            case "review":
                self._names.read_bans()
                return self._between_ticks(self._names.enforce_bans)
        raise Failure(f"this server knows no order {verb!r}")

    def _invite(self, revoke: bool) -> str:
        [inviter] = (each for each in self.server.services if isinstance(each, Inviter))
        if revoke:
            inviter.obey(Order.REVOKE)
            log.info("operator: revokes the invite")
        return inviter.line()

    def _between_ticks(self, order: Callable[[], Any]) -> Any:
        answer: Future[Any] = Future()
        self._waiting.append((order, answer))
        return answer.result(ANSWER_SECONDS)

    def _who(self) -> list[dict[str, Any]]:
        return [
            {
                "name": visitor.name,
                "role": visitor.role,
                "room": visitor.room.name,
                "game": visitor.room.game.key,
                "account": visitor.account.hex(),
                "address": visitor.origin,
                "port": self.server.options.port,
            }
            for visitor in visitors(self.server)
        ]

    def _remove(self, who: str, reason: str) -> list[str]:
        target = Target.parse(who)
        chosen = [each for each in visitors(self.server) if target.fits(each.name, each.account, each.origin)]
        for visitor in chosen:
            log.info("operator: removes %r from room %r", visitor.name, visitor.room.name)
            visitor.remove(REMOVED_TEXT + f" Reason: {reason}" * bool(reason))
        return [visitor.name for visitor in chosen]

    def _silence(self, who: str) -> list[str]:
        """Gives the names of all whom it covers: they share an account or, with none, an address."""
        people, target = self._people(), Target.parse(who)
        speakers = {speaker_id(*each[1:]) for each in people if target.fits(*each)}
        chosen = {each for each in people if speaker_id(*each[1:]) in speakers}
        self._silenced |= chosen
        return self._heed_silences("silences", chosen)

    def _unsilence(self, who: str) -> list[str]:
        target = Target.parse(who)
        speakers = {speaker_id(*each[1:]) for each in self._people() | self._silenced if target.fits(*each)}
        chosen = {each for each in self._silenced if speaker_id(*each[1:]) in speakers}
        self._silenced -= chosen
        return self._heed_silences("unsilences", chosen)

    def _people(self) -> set[tuple[str, bytes, str]]:
        return {(each.name, each.account, each.origin) for each in visitors(self.server)}

    def _heed_silences(self, deed: str, chosen: set[tuple[str, bytes, str]]) -> list[str]:
        self.server.voice.silence_everywhere(frozenset(speaker_id(*each[1:]) for each in self._silenced))
        names = sorted({name for name, _, _ in chosen})
        for name in names:
            log.info("operator: %s %r", deed, name)
        return names

    def _say(self, text: str) -> int:
        rooms = list(self.server.rooms.values())
        for room in rooms:
            room.tell(Said(NO_SEAT, "", NOTICE_PREFIX + text))
        return sum(room.people for room in rooms)
