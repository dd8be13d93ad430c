"""A replay file, read and checked."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from game.errors import Failure
from game.replay.budget import Overspent, WorkBudget
from game.replay.file import Damaged, Frame, Kind, read_frames, read_header, read_json
from game.replay.layouts import decoder
from net.errors import ProtocolError
from net.limits import CHAT_CHARACTERS, NAME_CHARACTERS, TICK_HZ
from net.messages import Said
from net.records import Record, Schema
from net.text import plain

MOST_FRAMES = 500_000
MOST_PLAYERS = 1000


class ReplayReader:
    """It plays from tick `first` to tick `last`. Raises Failure for a damaged or foreign file."""

    def __init__(self, path: Path, *, ends_only: bool = False) -> None:
        """With `ends_only` it is quick, and good for its header, length and results alone."""
        self.path = path
        self.map_data = b""
        self.snapshots: list[Frame] = []
        """WHOLE and DELTA frames, in the order of their ticks."""
        self.keys: list[tuple[Frame, int]] = []
        """Frames with the whole world, each with the index of the snapshot that follows it."""
        self.chat: list[tuple[int, Said]] = []
        self.results: dict[str, Any] | None = None
        """None if the round was not played to its end, or the file was cut short before that."""
        self._results_frame: Frame | None = None
        try:
            frames = list(islice(read_frames(path, ends_only=ends_only), MOST_FRAMES + 1))
            if not frames:
                raise Failure(f"{path} was cut short before its first picture")
            if len(frames) > MOST_FRAMES:
                raise Damaged(f"it has more than {MOST_FRAMES:,} frames")
            self.header = read_header(frames[0])
            for frame in frames[1:]:
                self._file(frame)
            if self._results_frame:
                self.results = _results(read_json(self._results_frame))
            if not self.keys or self.keys[0][1] != 1:
                raise Damaged("it does not begin with a whole world")
        except Damaged as damage:
            raise self.damaged(damage) from None
        self.first, self.last = self.snapshots[0].tick, max(self.snapshots[-1].tick, frames[-1].tick)

    @property
    def seconds(self) -> float:
        return (self.last - self.first) / TICK_HZ

    def records(self, schema: Schema) -> Iterator[tuple[int, list[Record]]]:
        """Each snapshot's tick and records, as today's components, for short files that need no scene."""
        try:
            decode = decoder(self.header.components, schema, WorkBudget())
            for frame in self.snapshots:
                yield frame.tick, decode(frame.data)
        except (Damaged, Overspent, ProtocolError) as damage:
            raise self.damaged(damage) from None

    def damaged(self, cause: Exception) -> Failure:
        return Failure(f"{self.path} is damaged: {cause}")

    def _file(self, frame: Frame) -> None:
        match frame.kind:
            case Kind.DELTA | Kind.WHOLE:
                if self.snapshots and frame.tick <= self.snapshots[-1].tick:
                    raise Damaged("its time runs backwards")
                self.snapshots.append(frame)
                if frame.kind == Kind.WHOLE:
                    self.keys.append((frame, len(self.snapshots)))
            case Kind.KEY if self.snapshots and frame.tick == self.snapshots[-1].tick:
                self.keys.append((frame, len(self.snapshots)))
            case Kind.MAP:
                self.map_data = frame.data
            case Kind.CHAT:
                self.chat.append((frame.tick, _said(read_json(frame))))
            case Kind.RESULTS:
                self._results_frame = frame  # Many blocks repeat them, and the last stands.


def _said(stored: Any) -> Said:
    match stored:
        case {"seat": int(seat), "name": str(name), "text": str(text)}:
            return Said(seat, plain(name, NAME_CHARACTERS), plain(text, CHAT_CHARACTERS))
    raise Damaged("a line of chat is unreadable")


def _results(stored: Any) -> dict[str, Any]:
    match stored:
        case {"players": list(players)} if len(players) <= MOST_PLAYERS:
            return {**stored, "players": [_player(player) for player in players]}
    raise Damaged("its results are unreadable")


def _player(stored: Any) -> dict[str, Any]:
    match stored:
        case {"name": str(name), "score": int()}:
            return {**stored, "name": plain(name, NAME_CHARACTERS)}
    raise Damaged("its results are unreadable")
