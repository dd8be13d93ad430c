"""Appends blocks to the replay files that are being recorded, in the background."""

import logging
import os
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from game.background_writer import BackgroundWriter
from game.errors import Failure

BACKLOG_BYTES = 16 * 2**20

log = logging.getLogger(__name__)


class Block(NamedTuple):
    path: Path
    data: bytes
    last: bool = False


@dataclass(slots=True)
class _OpenFile:
    """It stays open, so a recording follows its file through a rename, and outlives its deletion."""

    file: FileIO
    size: int = 0
    """Of the blocks that are whole. What a failed write left beyond them is written over."""
    spoilt: bool = False


class ReplayAppender:
    """Blocks wait while the disk fails. Past the backlog's limit a file is ended early, never with a hole."""

    def __init__(self, before_new_file: Callable[[], None] = lambda: None) -> None:
        self._before_new_file = before_new_file
        self._files: dict[Path, _OpenFile] = {}
        self._given_up: set[Path] = set()
        self._cut_short: set[Path] = set()
        self._queued_bytes = self._written_bytes = 0  # Each has one thread that writes it.
        self._writer = BackgroundWriter("replays", self._write)

    @property
    def trouble(self) -> str:
        return self._writer.trouble or ("the disk is too slow" if self._given_up else "")

    def append(self, blocks: Sequence[Block]) -> None:
        """Takes the blocks of many files at once, because waking the thread is most of the cost."""
        batch: deque[Block] = deque()
        for block in blocks:
            if block.path not in self._given_up:
                if self._queued_bytes - self._written_bytes > BACKLOG_BYTES:
                    log.error("stopped recording %s: too much waits for the disk", block.path)
                    self._given_up.add(block.path)
                    self._cut_short.add(block.path)
                    block = Block(block.path, b"", last=True)
                self._queued_bytes += len(block.data)
                batch.append(block)
        self._given_up.difference_update(block.path for block in blocks if block.last)
        if batch:
            self._writer.put(batch)

    def close(self) -> None:
        """Raises Failure if any replay is not whole."""
        unwritten = {block.path for batch in self._writer.close() for block in batch.copy()}
        for each in list(self._files.values()):
            each.file.close()
        if count := len(unwritten | self._cut_short):
            cause = self._writer.trouble or "the log has the cause"
            raise Failure(f"{count} replay{' is' if count == 1 else 's are'} cut short or lost: {cause}")

    def _write(self, batch: deque[Block]) -> None:
        while batch:
            path, data, last = batch[0]
            try:
                if data:
                    self._extend(path, data)
                if last and path in self._files:
                    os.fsync(self._files[path].file.fileno())
                    self._files.pop(path).file.close()
            except OSError as error:
                raise Failure(f"cannot record into {path.parent}: {error.strerror}") from None
            self._written_bytes += len(batch.popleft().data)

    def _extend(self, path: Path, data: bytes) -> None:
        if path not in self._files:
            self._before_new_file()
            self._files[path] = _OpenFile(_create(path))
        target = self._files[path]
        status = os.fstat(target.file.fileno())
        if target.spoilt or not target.size <= status.st_size <= target.size + len(data):
            if not target.spoilt:
                log.error("stopped recording %s: another program has written into it", path)
                target.spoilt = True
                self._cut_short.add(path)
            return
        if not status.st_nlink:
            _restore(target, path)
        target.file.seek(target.size)
        _write_all(target.file, data)
        target.size += len(data)


def _create(path: Path) -> FileIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileIO(path, "x+")


def _restore(deleted: _OpenFile, path: Path) -> None:
    """Copies a file that has lost its name. If another has taken that name, the copy gets a new one."""
    if os.path.lexists(path):
        path = path.with_stem(path.stem[:-8] + secrets.token_hex(4))
    copy = _create(path)
    try:
        deleted.file.seek(0)
        _write_all(copy, deleted.file.readall()[: deleted.size])
    except OSError:
        copy.close()
        path.unlink()
        raise
    log.warning("a replay was deleted or replaced while it was recorded; it is now in %s", path)
    deleted.file.close()
    deleted.file = copy


def _write_all(file: FileIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]
