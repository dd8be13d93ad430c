"""Whose chat and voice a player has chosen to do without."""

from net.messages import Attendee, Said
from net.text import likeness

MutedSpeakers = dict[bytes, set[str]]
"""Each with the names that they are known by."""


class Mutes:
    """A mute follows the speaker to any name. Where none is known, as between peers, the name must do."""

    def __init__(self, speakers: MutedSpeakers) -> None:
        """`speakers` are those muted so far. It is changed in place, so it may outlive one visit."""
        self._speakers = speakers
        self._names: set[str] = set()
        self._met: dict[str, Said | Attendee] = {}
        """On this visit, by the likeness of the name."""

    def note(self, person: Said | Attendee) -> None:
        """Learns who speaks under a name."""
        if person.speaker:
            name = likeness(person.name)
            self._met[name] = person
            if name in self._names or person.speaker in self._speakers:
                self._names.discard(name)
                self.mute(person.name)

    def hides(self, said: Said) -> bool:
        return said.speaker in self._speakers if said.speaker else likeness(said.name) in self._names

    def has(self, name: str) -> bool:
        if person := self._met.get(likeness(name)):
            return person.speaker in self._speakers
        return likeness(name) in self._names or bool(self._muted_as(name))

    def mute(self, name: str) -> list[str]:
        """Gives the other names that it is known to cover."""
        person = self._met.get(likeness(name))
        if person is None:
            self._names.add(likeness(name))
            return []
        names = self._speakers.setdefault(person.speaker, set())
        names.update(each.name for each in self._met.values() if each.speaker == person.speaker)
        return sorted(other for other in names if likeness(other) != likeness(name))

    def unmute(self, name: str) -> bool:
        """Whether anyone of that name was muted."""
        speakers, by_name = self._muted_as(name), likeness(name) in self._names
        for speaker in speakers:
            del self._speakers[speaker]
        self._names.discard(likeness(name))
        return by_name or bool(speakers)

    def _muted_as(self, name: str) -> list[bytes]:
        return [each for each, names in self._speakers.items() if likeness(name) in map(likeness, names)]
