"""The miners, who glide from cell to cell."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from components.minicraft import TILE_CELLS, Cell, Direction, Material, Miner, Stack, Swings
from components.players import Presence
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.minicraft.grid import STEPS, under, within_tile
from systems.minicraft.stacks import top
from systems.minicraft.view.blitter import centred, picture
from systems.minicraft.view.board import CELL_HEIGHT_PX, CELL_WIDTH_PX, TEXEL_PX, height_px, middle
from systems.minicraft.view.controls import Controls
from systems.minicraft.view.survey import Survey
from systems.view import theme
from systems.view.stage import Stage
from systems.view.view import Outline, View

STRIDE_SHARE = 0.94
"""Of the speed of a key that is held, so that a walk never halts. One who has fallen behind goes faster."""
GHOST_ALPHA = 130
CLIMB_RATE = 22
SWING_SECONDS = 0.2
BODY_TEXELS, WADING_TEXELS = (16, 20), 15
FEET_BELOW_MIDDLE_PX = 8
LUNGE_PX = 6


@dataclass(slots=True)
class Figure:
    """A miner as drawn. Its place is within the tile."""

    cell: Cell
    x: float
    y: float
    height_px: float
    swings: int
    facing: Direction = Direction.DOWN
    wading: bool = False
    present: bool = True
    faint: bool = False
    walked: float = 0.0
    swing: float = 0.0

    @property
    def feet(self) -> tuple[int, int]:
        x, y = middle(self.x, self.y, self.height_px - FEET_BELOW_MIDDLE_PX)
        return round(x), round(y)


class Figures(View):
    """`Ground` draws them. They are kept by seat, as a player's entity is made anew on each tile."""

    reads = (Miner, Swings, Presence)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._survey, self._controls = stage.find(Survey), stage.find(Controls)
        self.figures: dict[int, Figure] = {}
        self.steps: list[tuple[int, Stack]] = []
        """The seats that set out for a cell with this frame, and what lies there."""
        self.newcomers: list[int] = []

    def update(self, seconds: float) -> None:
        scene, survey = self.scene, self._survey
        known = {} if survey.entered else self.figures
        self.steps, self.newcomers = [], [seat for seat in scene.players if seat not in known]
        self.figures = {seat: known.get(seat) or self._enter(seat) for seat in scene.players}
        for seat, figure in self.figures.items():
            miner = scene.of(seat, Miner)
            cell, stack = within_tile(under(miner)), survey.underfoot(miner)
            if cell != figure.cell:
                self.steps.append((seat, stack))
            figure.cell, figure.facing, figure.present = cell, miner.facing, scene.of(seat, Presence).present
            figure.wading = top(survey.cells.get((round(figure.x), round(figure.y)), stack)) is Material.WATER
            figure.height_px += (height_px(stack) - figure.height_px) * min(1, CLIMB_RATE * seconds)
            figure.swing = max(figure.swing - seconds / SWING_SECONDS, 0)
            if (swings := self._swings(seat)) != figure.swings:
                figure.swings, figure.swing = swings, 1.0
            _walk(figure, STRIDE_SHARE * seconds * TICK_HZ / self._controls.step_ticks)

    def quads(self) -> Iterator[tuple[int, bytes]]:
        """Each miner, with the row after which it is drawn. The player's own is in front of its equals."""
        for seat, figure in sorted(
            self.figures.items(), key=lambda pair: (pair[1].y, pair[0] == self.scene.seat)
        ):
            row = min(max(math.ceil(figure.y), 0), TILE_CELLS - 1)
            yield row, b"".join(_dressed(figure, theme.seat_colour(seat), own=seat == self.scene.seat))

    def ghosts(self, hidden: set[Cell]) -> Iterator[bytes]:
        """Those who stand behind a tower show through it."""
        for seat, figure in self.figures.items():
            if figure.cell in hidden:
                yield _body(figure, *figure.feet, 0, theme.seat_colour(seat), GHOST_ALPHA)

    def outlines(self) -> Iterable[Outline]:
        for entity in self.scene.players.values():
            miner = self.scene.latest(entity, Miner)
            place = middle(*within_tile(under(miner)), height_px(self._survey.underfoot(miner)))
            yield Outline(*place, CELL_WIDTH_PX, CELL_HEIGHT_PX, round=False)

    def _swings(self, seat: int) -> int:
        """The player's own arm does not wait for the server."""
        return self._controls.swings if seat == self.scene.seat else self.scene.of(seat, Swings).count

    def _enter(self, seat: int) -> Figure:
        """One who stands at the tile's edge and faces inwards walks in from beyond it."""
        miner = self.scene.of(seat, Miner)
        (x, y), (dx, dy) = within_tile(under(miner)), STEPS[miner.facing]
        back = 0 if (x - dx, y - dy) in self._survey.cells else 0.6
        return Figure(
            (x, y), x - back * dx, y - back * dy, height_px(self._survey.underfoot(miner)), self._swings(seat)
        )


def _walk(figure: Figure, cells: float) -> None:
    dx, dy = figure.cell[0] - figure.x, figure.cell[1] - figure.y
    distance = math.hypot(dx, dy)
    stride = cells * max(1, distance**2)
    figure.walked += min(stride, distance)
    if stride >= distance:
        figure.x, figure.y = figure.cell
    else:
        figure.x, figure.y = figure.x + dx * stride / distance, figure.y + dy * stride / distance


def _dressed(figure: Figure, colour: tuple[int, int, int], own: bool) -> Iterator[bytes]:
    (x, y), (dx, dy) = figure.feet, STEPS[figure.facing]
    yield centred("ripple" if figure.wading else "shadow", x, y + TEXEL_PX)
    if own and not figure.wading:
        yield centred("ring", x, y + TEXEL_PX)
    step = 1 + int(figure.walked * 2) % 2 if (figure.x, figure.y) != figure.cell else 0
    lunge = round(LUNGE_PX * math.sin(math.pi * figure.swing))
    x, y = x + dx * lunge, y - dy * lunge + TEXEL_PX * (step == 1)
    pick = b""
    if figure.swing:
        name = f"pick-{'left' if dx < 0 else 'right'}-{'raised' if figure.swing > 0.7 else 'struck'}"
        pick = centred(name, x + (20 * dx or 6), y + (26 if figure.swing > 0.7 else 12) - 16 * dy)
    body = _body(figure, x, y, step, colour, 255 if figure.present and not figure.faint else 120)
    yield pick + body if figure.facing is Direction.UP else body + pick


def _body(figure: Figure, x: int, y: int, step: int, colour: tuple[int, int, int], alpha: int) -> bytes:
    left, rows = x - BODY_TEXELS[0] // 2 * TEXEL_PX, WADING_TEXELS if figure.wading else 0
    way = figure.facing.name.lower()
    skin = picture(f"miner-{way}-{step}", left, y, (255, 255, 255, alpha), rows)
    return skin + picture(f"clothes-{way}", left, y, (*colour, alpha), rows)
