"""The results of one who has nobody to be ranked against: a player alone, or a whole team."""

from collections.abc import Callable, Sequence

from systems.view import theme
from systems.view.hud.breakdown import Row, write_rows
from systems.view.labels import Group

BOTTOM, HEIGHT, MARGIN = 128, 432, 34
ROWS_WIDTH, ASIDE_WIDTH = 330, 540

Aside = Callable[[Group, float, float, float, float], None]
"""Fills a box, given as its left, bottom, width and height."""


def fill_report_card(marks: Group, headline: str, rows: Sequence[Row], aside: Aside | None) -> None:
    width = ROWS_WIDTH + 2 * MARGIN + (ASIDE_WIDTH + 2 * MARGIN if aside else 0)
    height = HEIGHT if aside else min(HEIGHT, 136 + 36 * len(rows))
    left, top = (theme.FIELD_WIDTH - width) / 2, BOTTOM + HEIGHT
    marks.plate(left, top - height, width, height, (40, 27, 30, 245), 20, 2, sheen=0.4)
    middle = left + MARGIN + ROWS_WIDTH / 2
    marks.add(headline, middle, top - 58, 68, theme.PAPER, theme.DISPLAY, "center", True, ROWS_WIDTH)
    pitch = min(36, (height - 126) / max(len(rows), 1))
    write_rows(marks, rows, left + MARGIN, top - 108, ROWS_WIDTH, pitch, min(22, round(0.72 * pitch)))
    if aside:
        divide = left + ROWS_WIDTH + 2 * MARGIN
        marks.plate(divide - 1, BOTTOM + MARGIN, 2, HEIGHT - 2 * MARGIN, theme.EDGE, 0)
        aside(marks, divide + MARGIN, BOTTOM + 24, ASIDE_WIDTH, HEIGHT - 54)
