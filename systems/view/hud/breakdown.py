"""A result in rows: where its points came from, their sum, and further statistics."""

from collections.abc import Sequence
from typing import NamedTuple

from systems.view import theme
from systems.view.labels import Group


class Earning(NamedTuple):
    """So many of one thing gave or took so many points."""

    caption: str
    count_of: int | None
    points: int


class Row(NamedTuple):
    caption: str
    value: str
    colour: theme.Colour = theme.PAPER
    is_total: bool = False


def rows_of(earnings: Sequence[Earning], score: int, statistics: Sequence[tuple[str, str]]) -> list[Row]:
    """They always add up: what the earnings leave unexplained gets a row of its own."""
    rows = []
    if earnings:
        rest = score - sum(earning.points for earning in earnings)
        for caption, count, points in [*earnings, *[Earning("Other", None, rest)] * bool(rest)]:
            colour = theme.GOOD if points > 0 else theme.DANGER if points else theme.MUTED
            value = f"{points:+}".replace("-", "−") if points else "0"
            rows.append(Row(caption if count is None else f"{caption} × {count}", value, colour))
        rows.append(Row("Total", str(score), theme.GOLD, is_total=True))
    return rows + [Row(caption, value) for caption, value in statistics]


def write_rows(
    marks: Group, rows: Sequence[Row], left: float, top: float, width: float, pitch: float, size: float
) -> None:
    for index, row in enumerate(rows):
        y = top - (index + 0.5) * pitch
        if row.is_total:
            marks.plate(left - 6, y - pitch / 2, width + 12, pitch, (*theme.GOLD, 36), 6)
        number = marks.add(row.value, left + width, y, size + 1, row.colour, align="right")
        colour, face = (theme.GOLD, theme.BOLD) if row.is_total else (theme.MUTED, theme.PLAIN)
        marks.add(row.caption, left, y, size, colour, face, max_width=width - 4 - number.width)
