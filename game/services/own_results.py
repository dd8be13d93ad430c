"""Keeps what a guest earns on another's server among the high scores of their own computer."""

import hashlib
import os
import time
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from game.background_writer import BackgroundWriter
from game.key_files import SERVER_KEY_NAME
from game.server.connection import IN_PROCESS
from game.server.room import Room
from game.server.seats import Member
from game.services.boards import Board, Results, Terms
from game.services.scores import HighScores
from net.limits import NAME_CHARACTERS, TokenBucket
from net.scores import BOARDS_A_ROUND, BoardName, Earned, Mark, Stakes
from net.text import plain

ROUNDS_A_SECOND, ROUND_BURST = 0.5, 16
"""More than any game plays, and too few for a server to fill a guest's disk with."""


def folder_mark(folder: Path) -> bytes:
    """The same for two programs on one data folder. With the server's key in it, it gives no path away."""
    digest = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(folder))))
    with suppress(OSError):
        digest.update((folder / SERVER_KEY_NAME).read_bytes())
    return digest.digest()[:16]


def tell_earnings(room: Room, results: Results, terms: Terms, kept_in: bytes) -> None:
    """The server's half: each person hears of their own figures, and of nobody else's."""
    figures, scores = (
        list(terms.figures(results)),
        {line["name"]: line["score"] for line in results["players"]},
    )
    for member in _guests(room):
        own = [
            Mark(BoardName(*astuple(board)), int(value))
            for board, name, value in figures
            if name == member.name
        ]
        if own:
            marks = tuple(own[:BOARDS_A_ROUND])
            member.connection.send(Earned(member.name, scores[member.name], marks, kept_in))


def tell_stakes(room: Room, terms: Terms, kept_in: bytes) -> None:
    """While a round is played, so that whoever leaves it can keep their figures without a further word."""
    game = room.game
    for member in _guests(room):
        boards = tuple(
            BoardName(*astuple(terms.board(ranking, game.name, game.mode, room.map.name)))
            for ranking in terms.rankings[:BOARDS_A_ROUND]
            if (ranking.name, member.name) not in terms.helped
        )
        member.connection.send(Stakes(room.world.round.starts_at, boards, kept_in))


def _guests(room: Room) -> list[Member]:
    return [
        member
        for connection, member in room.members.items()
        if member.seat and not member.bot and connection.origin != IN_PROCESS
    ]


class OwnResults:
    """The guest's half. It passes over a round that its server has put into this very folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._scores = folder, HighScores(folder)
        self._writer: BackgroundWriter[tuple[Earned, str, float]] | None = None
        self._rounds = TokenBucket(ROUNDS_A_SECOND, ROUND_BURST)

    @property
    def trouble(self) -> str:
        return self._writer.trouble if self._writer else ""

    def keep(self, earned: Earned, room: str) -> None:
        if earned.marks and self._rounds.take(time.perf_counter()):
            self._writer = self._writer or BackgroundWriter("your high scores", self._write)
            self._writer.put((earned, room, time.time()))

    def close(self) -> bool:
        """Whether all was saved."""
        writer, self._writer = self._writer, None
        return not (writer and writer.close())

    def _write(self, item: tuple[Earned, str, float]) -> None:
        earned, room, when = item
        if earned.kept_in != folder_mark(self._folder):
            name, first = plain(earned.name, NAME_CHARACTERS), earned.marks[0].board
            place = {"room": room} | ({"map": first.map} if first.map else {})
            players = [{"name": name, "score": earned.score, "bot": False}]
            results = {"game": first.game, "mode": first.mode, **place, "players": players}
            figures = [(Board(*astuple(mark.board)), name, mark.value) for mark in earned.marks]
            self._scores.record_figures(results, when, figures)
