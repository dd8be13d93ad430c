"""What a client has last been told of a room with a lobby."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from net.evening import Called, CupNews, CupPhase, Gathering, Outcome, Sitter
from net.limits import CHAT_CHARACTERS
from net.text import plain

NEWS = (Gathering, Called, Outcome, CupNews)


class RoomNews:
    """In any other room it stays empty."""

    def __init__(self) -> None:
        self.gathering, self.name, self.outcome, self.cup = Gathering(), "", Outcome(), CupNews()

    @property
    def has_lobby(self) -> bool:
        return self.gathering.size > 0

    @property
    def in_cup(self) -> bool:
        return self.cup.phase in (CupPhase.VOTING, CupPhase.RUNNING)

    @property
    def me(self) -> Sitter | None:
        """None for a spectator."""
        return self.sitter(self.name)

    @property
    def hosting(self) -> bool:
        return bool(self.me and self.me.host)

    def sitter(self, name: str) -> Sitter | None:
        return next((sitter for sitter in self.gathering.sitters if sitter.name == name), None)

    def hear(self, message: object) -> None:
        match _cleaned(message):
            case Gathering() as gathering:
                self.gathering = gathering
            case Called(name):
                self.name = name
            case Outcome() as outcome:
                self.outcome = outcome
            case CupNews() as cup:
                self.cup = cup


def _cleaned(value: Any) -> Any:
    """With all its text safe to show."""
    if isinstance(value, str):
        return plain(value, CHAT_CHARACTERS)
    if isinstance(value, tuple):
        return tuple(map(_cleaned, value))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{each.name: _cleaned(getattr(value, each.name)) for each in fields(value)})
    return value
