"""The server's log: one line an event, safe to show on a terminal whatever players have typed."""

import atexit
import io
import logging
import os
import sys
import threading
import time
from collections.abc import Callable

WAITING_CHARACTERS = 2**20
PATIENCE_SECONDS = 3.0
_CHUNK_BYTES = 4096
_RETRY_SECONDS = 0.05


class PlainLines(logging.Formatter):
    """Escapes control characters in a message. Only a traceback takes more than one line."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")

    def formatMessage(self, record: logging.LogRecord) -> str:
        line = super().formatMessage(record)
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


class BackgroundStream(io.TextIOBase):
    """Text that a thread passes on, so that a writer never waits for a slow reader or for none."""

    def __init__(self, output: Callable[[bytes], int | None], encoding: str) -> None:
        """`output` may block, and returns how many bytes it took."""
        self._output, self._encoding = output, encoding
        self._changed = threading.Condition()
        self._waiting: list[str] = []
        self._characters = self._dropped_lines = self._chunks_written = 0
        self._busy = False
        threading.Thread(target=self._run, name="Log", daemon=True).start()

    def write(self, text: str) -> int:
        with self._changed:
            if self._dropped_lines or self._characters + len(text) > WAITING_CHARACTERS:
                self._dropped_lines += text.count("\n")
            else:
                self._waiting.append(text)
                self._characters += len(text)
            self._busy = True
            self._changed.notify_all()
        return len(text)

    def drain(self) -> None:
        """Waits until all is written, or until the reader has taken nothing for a while."""
        with self._changed:
            written = -1
            while written != self._chunks_written:
                written = self._chunks_written
                if self._changed.wait_for(lambda: not self._busy, PATIENCE_SECONDS):
                    return

    def _run(self) -> None:
        while True:
            with self._changed:
                if not (self._waiting or self._dropped_lines):
                    self._busy = False
                    self._changed.notify_all()
                    self._changed.wait()
                text, dropped = "".join(self._waiting), self._dropped_lines
                self._waiting, self._characters, self._dropped_lines = [], 0, 0
            if dropped:
                notice = f"{dropped} lines of this log were dropped, because it was not read fast enough"
                record = logging.makeLogRecord({"levelname": "WARNING", "msg": notice})
                text += PlainLines().format(record) + "\n"
            self._pass_on(text.replace("\n", os.linesep).encode(self._encoding, "backslashreplace"))

    def _pass_on(self, data: bytes) -> None:
        at = 0
        while at < len(data):
            try:
                taken = self._output(data[at : at + _CHUNK_BYTES])
            except OSError:  # The reader has gone, or the disk is full: there is nowhere to say so.
                return
            if taken:
                at += taken
                self._chunks_written += 1
            else:  # A full pipe that whoever made it has set not to block.
                time.sleep(_RETRY_SECONDS)


def configure(level: str = "info") -> None:
    """Logs to standard error, which leaves standard output to what scripts read.

    All else that is written there takes the same way, so a failure's cause stays the last line.
    """
    # Unbuffered, since a buffer's lock in the hands of a blocked thread would abort Python's exit.
    output = open(sys.stderr.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
    stream = sys.stderr = BackgroundStream(output.write, sys.stderr.encoding)
    atexit.register(stream.drain)
    handler = logging.StreamHandler(stream)
    handler.setFormatter(PlainLines())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
