"""How a server stands with the internet: what it prints after `internet: `, and its window reads back."""

from enum import StrEnum
from typing import NamedTuple


class Reach(StrEnum):
    """OFF → ASKING → OPEN or a failure. From those, ASKING again, each other at a renewal, and OFF."""

    OFF = "off"
    ASKING = "asking"
    OPEN = "open"
    CLOSED = "closed"
    """The router does not forward the port, but could be told to by hand."""
    UNREACHABLE = "unreachable"


class Internet(NamedTuple):
    reach: Reach = Reach.OFF
    text: str = ""

    def line(self) -> str:
        return f"{self.reach}: {self.text}"

    @classmethod
    def parse(cls, line: str) -> "Internet":
        reach, _, text = line.partition(":")
        return cls(Reach(reach), text.strip())


class Order(StrEnum):
    """A line on the standard input of `server --with-parent`."""

    OPEN_PORT = "open-port"
    CLOSE_PORT = "close-port"
    REVOKE = "revoke"
