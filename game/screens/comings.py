"""Says who came and went, from one roster to the next."""

from collections.abc import Iterator, Sequence

from net.messages import Attendee


def comings(before: Sequence[Attendee], after: Sequence[Attendee]) -> Iterator[str]:
    """One who goes as another of the same account comes has only changed their name."""
    old, new = ({person.name: person for person in people} for people in (before, after))
    came = [person for name, person in new.items() if name not in old]
    for gone in (person for name, person in old.items() if name not in new):
        if same := next((person for person in came if person.speaker == gone.speaker), None):
            came.remove(same)
            yield f"{gone.name} is now {same.name}."
        else:
            yield f"{gone.name} left."
    yield from (f"{person.name} came in." for person in came)
