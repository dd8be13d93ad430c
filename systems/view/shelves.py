"""Room on a square texture, for letters and for pictures."""


class Shelves:
    """Hands out rectangles from left to right, in rows as tall as their tallest."""

    def __init__(self, side_pixels: int) -> None:
        self._side = side_pixels
        self._column = self._row = self._tallest = 0

    def fits(self, width: int, height: int) -> bool:
        return self._next(width)[1] + height <= self._side

    def claim(self, width: int, height: int) -> tuple[int, int]:
        """The column and row of a rectangle that fits."""
        column, row = self._next(width)
        self._tallest = max(self._tallest, height) if row == self._row else height
        self._column, self._row = column + width, row
        return column, row

    def _next(self, width: int) -> tuple[int, int]:
        full = self._column + width > self._side
        return (0, self._row + self._tallest) if full else (self._column, self._row)
