"""The mark of the leader."""

from components.players import Score
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.labels import Group

# The middle, the sides and the angle of each piece, for a crown that is 1 wide.
PIECES = (
    (0, -0.2, 0.86, 0.3, 0),
    (0, 0.02, 0.4, 0.4, 45),
    (-0.33, 0.0, 0.2, 0.52, 20),
    (0.33, 0.0, 0.2, 0.52, -20),
    (0, 0.3, 0.17, 0.17, 45),
)


def leader(scene: Scene) -> int | None:
    """The one seat that has more points than any other. A team game has none."""
    ranked = sorted((scene.of(seat, Score).points, seat) for seat in scene.players)
    ahead = len(ranked) > 1 and ranked[-1][0] > ranked[-2][0] and not scene.game.teams
    return ranked[-1][1] if ahead else None


class Crown:
    def __init__(
        self, marks: Group, x: float, y: float, width: float, colour: theme.Colour = theme.GOLD
    ) -> None:
        self._width = width
        self._plates = [
            marks.plate(0, 0, across * width, up * width, colour, 1.5) for _, _, across, up, _ in PIECES
        ]
        for plate, piece in zip(self._plates, PIECES, strict=True):
            plate.angle = piece[-1]
        self.move(x, y)

    def move(self, x: float, y: float) -> None:
        for plate, (dx, dy, *_) in zip(self._plates, PIECES, strict=True):
            plate.left = x + dx * self._width - plate.width / 2
            plate.bottom = y + dy * self._width - plate.height / 2

    def show(self, visible: bool) -> None:
        if self._plates[0].visible != visible:
            for plate in self._plates:
                plate.visible = visible
