"""High scores on the wire: a server's boards, and what a player has earned in a round."""

from dataclasses import dataclass, field

from construct import Flag, Float64l, Int32ul, Int64sl, Struct

from net.layout import Many, Moment, Nested, Within
from net.messages import DOWN, JOIN_LAYOUT, UP, Join, Key, Word


@dataclass(frozen=True, slots=True)
class BoardName:
    """All that tells one board of high scores from another."""

    game: str = ""
    mode: str = ""
    ranking: str = ""
    timed: bool = False
    map: str = ""
    map_digest: str = ""
    seconds: float = 0


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    value: int
    when: int


@dataclass(frozen=True, slots=True)
class Mark:
    board: BoardName
    value: int


BOARDS, PLACES, BOARDS_A_ROUND = 512, 100, 8
_FIGURE = Within(Int64sl, -(2**53), 2**53)
_BOARD = Nested(
    BoardName,
    Struct(
        "game" / Word,
        "mode" / Word,
        "ranking" / Word,
        "timed" / Flag,
        "map" / Word,
        "map_digest" / Word,
        "seconds" / Within(Float64l, 0, 10**9),
    ),
)
_PLACE = Nested(Place, Struct("name" / Word, "value" / _FIGURE, "when" / Int32ul))
_MARK = Nested(Mark, Struct("board" / _BOARD, "value" / _FIGURE))


@UP.message(11, JOIN_LAYOUT + ("board" / _BOARD))
@dataclass(slots=True)
class AskScores(Join):
    """Asks for `Scores` instead of joining, with the same proofs. With no game, it asks for the boards."""

    board: BoardName = field(default_factory=BoardName)


@DOWN.message(12, Struct("boards" / Many(_BOARD, BOARDS), "places" / Many(_PLACE, PLACES)))
@dataclass(slots=True)
class Scores:
    """Answers `AskScores` with the boards or with one's best, and ends the connection."""

    boards: tuple[BoardName, ...]
    places: tuple[Place, ...]


@DOWN.message(
    13, Struct("name" / Word, "score" / _FIGURE, "marks" / Many(_MARK, BOARDS_A_ROUND), "kept_in" / Key)
)
@dataclass(slots=True)
class Earned:
    """A player's own figures in the round that has ended. `kept_in` stands for the server's data folder."""

    name: str
    score: int
    marks: tuple[Mark, ...]
    kept_in: bytes


@DOWN.message(15, Struct("starts_at" / Moment, "boards" / Many(_BOARD, BOARDS_A_ROUND), "kept_in" / Key))
@dataclass(slots=True)
class Stakes:
    """The boards that a player enters in the round under way, for one who is gone before `Earned` comes."""

    starts_at: int
    boards: tuple[BoardName, ...]
    kept_in: bytes
