"""Whose chat a player has chosen not to see."""

from net.messages import Attendee, Said
from net.text import likeness


class Mutes:
    """A mute follows the speaker to any name. Where none is known, as between peers, the name must do."""

    def __init__(self, speakers: set[bytes]) -> None:
        """`speakers` are those muted so far. It is changed in place, so it may outlive one visit."""
        self._speakers = speakers
        self._names: set[str] = set()
        self._speaker_named: dict[str, bytes] = {}

    def note(self, person: Said | Attendee) -> None:
        """Learns who speaks under a name."""
        if person.speaker:
            name = likeness(person.name)
            self._speaker_named[name] = person.speaker
            if name in self._names:
                self._names.remove(name)
                self._speakers.add(person.speaker)

    def hides(self, said: Said) -> bool:
        return said.speaker in self._speakers if said.speaker else likeness(said.name) in self._names

    def has(self, name: str) -> bool:
        return likeness(name) in self._names or self._speaker_named.get(likeness(name)) in self._speakers

    def change(self, name: str, muted: bool) -> None:
        if speaker := self._speaker_named.get(likeness(name)):
            (self._speakers.add if muted else self._speakers.discard)(speaker)
        else:
            (self._names.add if muted else self._names.discard)(likeness(name))
