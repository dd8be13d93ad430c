"""The feats, and the blade or dojo that each unlocks. Looks change no rule."""

import operator
from collections.abc import Callable, Mapping
from typing import NamedTuple

from components.fruit import Feats

BLADE, DOJO = "blade", "dojo"
_LAST_DAY = "last challenge"


class Outing(NamedTuple):
    """A player's finished round."""

    mode: str
    score: int
    feats: Feats
    won: bool = False
    """Against at least one other."""
    day: int = 0
    """Of the challenge, if it was one."""


class Unlock(NamedTuple):
    """The count of a feat is stored under the name of its look."""

    kind: str
    look: str
    feat: str
    task: str
    goal: int
    measure: Callable[[Outing], int]
    combine: Callable[[int, int], int] = max
    mode: str = ""

    def count_in(self, counts: Mapping[str, int]) -> int:
        return min(max(counts.get(self.look, 0), 0), self.goal)

    def is_done(self, counts: Mapping[str, int]) -> bool:
        return self.count_in(counts) == self.goal


def _sliced(outing: Outing) -> int:
    return outing.feats.sliced


def _score(outing: Outing) -> int:
    return outing.score


def _wave(outing: Outing) -> int:
    return outing.feats.wave


def _keen(outing: Outing) -> int:
    return 0 if outing.feats.dulled else outing.feats.sliced


def _spotless(outing: Outing) -> int:
    return 0 if outing.feats.missed else outing.feats.sliced


_SUM = operator.add
UNLOCKS = (
    Unlock(BLADE, "jade", "Apprentice", "Slice 100 fruit in all", 100, _sliced, _SUM),
    Unlock(BLADE, "ember", "Skewer", "Cut 5 fruit in one stroke", 5, lambda outing: outing.feats.best_combo),
    Unlock(BLADE, "frost", "Keen edge", "Slice 70 in a round, never dull", 70, _keen),
    Unlock(BLADE, "petal", "Still water", "Score 2,500 in Zen", 2500, _score, mode="zen"),
    Unlock(BLADE, "storm", "Arcade ace", "Score 5,000 in Arcade", 5000, _score, mode="arcade"),
    Unlock(
        BLADE,
        "shadow",
        "Pickpocket",
        "Snatch 50 fruit in all",
        50,
        lambda outing: outing.feats.snatched,
        _SUM,
    ),
    Unlock(BLADE, "gold", "Champion", "Win 10 rounds against others", 10, lambda outing: outing.won, _SUM),
    Unlock(BLADE, "prism", "Grand master", "Slice 5,000 fruit in all", 5000, _sliced, _SUM),
    Unlock(DOJO, "moon", "Regular", "Play 3 days' challenges", 3, lambda outing: bool(outing.day), _SUM),
    Unlock(DOJO, "grove", "Side by side", "Reach wave 12 in Co-op", 12, _wave, mode="coop"),
    Unlock(DOJO, "forge", "Survivor", "Reach wave 8 in Classic", 8, _wave, mode="classic"),
    Unlock(DOJO, "blossom", "Spotless", "Slice 40 in Ninjas, missing none", 40, _spotless, mode="ninjas"),
)
LOOKS = {
    kind: (first, *(unlock.look for unlock in UNLOCKS if unlock.kind == kind))
    for kind, first in ((BLADE, "steel"), (DOJO, "cedar"))
}


def count_towards_feats(counts: dict[str, int], outing: Outing) -> None:
    """A server in another time zone may still have the day before, which then does not count anew."""
    if counts.get(_LAST_DAY) in (outing.day, outing.day + 1):
        outing = outing._replace(day=0)
    elif outing.day:
        counts[_LAST_DAY] = outing.day
    for unlock in UNLOCKS:
        if unlock.mode in ("", outing.mode):
            counts[unlock.look] = unlock.combine(counts.get(unlock.look, 0), int(unlock.measure(outing)))
