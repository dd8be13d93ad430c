"""Saves each finished round, off the tick: to the high scores, and then to the results file.

What was earned in a round that was cut short goes to the high scores alone.
"""

import json
import logging
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import ref

from components.round import Phase
from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.folders import data_folder
from game.server.room import Room
from game.server.service import Host
from game.services.boards import Results, Terms
from game.services.bot_help import BotHelp, bots_can_help
from game.services.own_results import folder_mark, tell_earnings, tell_stakes
from game.services.results_file import ResultsFile
from game.services.saving import SavingService
from game.services.scores import HighScores
from net.messages import NO_SEAT, Said

BACKLOG_ROUNDS = 10_000
SAVED_TEXT = "The result is saved."
HELPED_TEXT = "What bots helped to earn, or came with a seat, enters no high score."
_FOLLOW_SECONDS, _STAKES_SECONDS = 0.1, 0.5

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Round:
    results: Results
    ended: float
    terms: Terms
    room: ref[Room]
    """Weak, so that a backlog keeps no closed room's world."""


class ResultSaver(SavingService):
    """A round gets its results line once the high scores have it, and is called saved once both are synced.

    One that cannot be saved is tried again until the server stops, and is then put in the log.
    """

    what = "results"

    def __init__(self, data: Path | None, results: Path | None, url: str | None = None) -> None:
        super().__init__()
        self._scores = HighScores(data or data_folder(), url)
        self._in_fleet = url is not None
        self._results = ResultsFile(results) if results else None
        self._bot_help: dict[Room, BotHelp] = {}
        self._saved: deque[_Round] = deque()
        self._follow_at = self._stakes_at = 0.0
        self._staked: dict[Room, object] = {}
        """What was so when a room's guests were last told their stakes."""
        self._dropped = 0

    @property
    def unsaved(self) -> int:
        return self._score_writer.waiting + self._line_writer.waiting

    @property
    def trouble(self) -> str:
        return self._score_writer.trouble or self._line_writer.trouble

    def gauge(self) -> tuple[str, str, float]:
        return "unsaved_rounds", "Finished rounds that wait for the disk.", self.unsaved

    def start(self, server: Host) -> None:
        super().start(server)
        self._scores.prepare()
        self._kept_in = b"" if self._in_fleet else folder_mark(self._scores.path.parent)
        if self._results:
            self._results.prepare()
        self._score_writer = BackgroundWriter("high scores", self._write_scores, self._in_fleet)
        self._line_writer = BackgroundWriter("results", self._write_line)

    def began(self, room: Room) -> None:
        if bots_can_help(room.game):
            self._bot_help[room] = BotHelp(room)

    def tick(self, now: float) -> None:
        super().tick(now)
        if now >= self._follow_at:
            self._follow_at = now + _FOLLOW_SECONDS
            for each in self._bot_help.values():
                each.follow()
        if now >= self._stakes_at:
            self._stakes_at = now + _STAKES_SECONDS
            self._tell_stakes()
        while self._saved:
            round = self._saved.popleft()
            if (room := round.room()) and room.has_world:
                room.tell(
                    Said(NO_SEAT, "", f"{SAVED_TEXT} {HELPED_TEXT}" if round.terms.helped else SAVED_TEXT)
                )

    def finished(self, room: Room, result: dict[str, Any]) -> None:
        terms = self._terms(room)
        if self.unsaved < BACKLOG_ROUNDS:
            self._score_writer.put(_Round(result, time.time(), terms, ref(room)))
        else:
            self._dropped += 1
            _log_unsaved(result)
        tell_earnings(room, result, terms, self._kept_in)

    def cut_short(self, room: Room, result: dict[str, Any]) -> None:
        if any(self._terms(room).figures(result)):
            self.finished(room, result)

    def ended(self, room: Room) -> None:
        self._bot_help.pop(room, None)
        self._staked.pop(room, None)

    def close(self) -> None:
        unscored = self._score_writer.close()
        self._scores.close()
        for round in unscored:  # The results file may be on a disk that works.
            self._line_writer.put(round)
        unsaved = {id(round): round for round in (*self._line_writer.close(), *unscored)}
        for round in unsaved.values():
            _log_unsaved(round.results)
        if count := len(unsaved) + self._dropped:
            cause = self.trouble or "too many waited for the disk"
            raise Failure(f"{count} round{' was' if count == 1 else 's were'} not saved: {cause}")

    def _tell_stakes(self) -> None:
        """Again when someone has come or sat down, or a bot has had a hand in a further figure."""
        for room in self.server.rooms.values():
            if room.world.round.phase is Phase.PLAYING and not room.game.lasting:
                bot_help = self._bot_help.get(room)
                cast = [(connection, member.serial) for connection, member in room.members.items()]
                if (state := (cast, len(bot_help.helped) if bot_help else 0)) != self._staked.get(room):
                    self._staked[room] = state
                    tell_stakes(room, self._terms(room), self._kept_in)

    def _terms(self, room: Room) -> Terms:
        helped: frozenset[tuple[str, str]] = frozenset()
        if bot_help := self._bot_help.get(room):
            bot_help.look()
            helped = frozenset(bot_help.helped)
        seconds = room.options.seconds or room.game.seconds or 0
        return Terms(room.game.boards, seconds, room.map.digest[:8].hex(), helped)

    def _write_scores(self, round: _Round) -> None:
        self._scores.record(round.results, round.ended, round.terms)
        self._line_writer.put(round)

    def _write_line(self, round: _Round) -> None:
        if self._results and round.results.get("finished", True):
            self._results.append(round.results)
        self._saved.append(round)


def _log_unsaved(result: Results) -> None:
    log.error("this round was not saved: %s", json.dumps(result))
