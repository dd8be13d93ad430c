"""The mark at the name of someone who is speaking."""

from systems.view import theme
from systems.view.labels import Group, Label, Plate
from systems.view.marks import ALIGN_SHARE

BAR_SHARES = (0.34, 0.62, 0.44)
GAP_PX = 4


class SpeakingMark:
    """Three bars on a green disc. It makes its plates at first need, so silence costs a frame nothing."""

    def __init__(self, group: Group, size: float) -> None:
        self._group, self._size = group, size
        self._plates: list[Plate] = []
        self._place: tuple[float, float] | None = None

    def follow(self, name: Label, speaking: bool) -> None:
        """Stands after the name, or over the end of one that fills its room."""
        if not speaking:
            self.put(None)
            return
        share = 1 - ALIGN_SHARE[name.align]
        reach = share * name.width + GAP_PX
        if name.max_width:
            reach = min(reach, share * name.max_width - self._size + 2 * GAP_PX)
        self.put((name.x + reach + self._size / 2, name.y + name.lift))

    def put(self, middle: tuple[float, float] | None) -> None:
        if middle == self._place:
            return
        self._place, size = middle, self._size
        if not self._plates:
            self._plates = [self._group.plate(0, 0, size, size, theme.GOOD, size, 1.2, theme.INK)]
            self._plates += [self._group.plate(0, 0, size / 8, size * tall, theme.INK) for tall in BAR_SHARES]
        for plate, offset in zip(self._plates, (0, -0.21, 0, 0.21), strict=True):
            plate.visible = middle is not None
            if middle:
                plate.left = middle[0] + offset * size - plate.width / 2
                plate.bottom = middle[1] - plate.height / 2 - plate.lift
