"""The server's log: one line an event, safe to show on a terminal whatever players have typed."""

import logging
import sys


class PlainLines(logging.Formatter):
    """Escapes control characters in a message. Only a traceback takes more than one line."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")

    def formatMessage(self, record: logging.LogRecord) -> str:
        line = super().formatMessage(record)
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def configure(level: str = "info") -> None:
    """Logs to standard error, which leaves standard output to what scripts read."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(PlainLines())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
