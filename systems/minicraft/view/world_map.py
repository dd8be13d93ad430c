"""The panel's map of the whole world."""

from components.minicraft import TILE_CELLS, WORLD_CELLS, WORLD_TILES, Census, Explored, Material
from systems.engine.scene import Scene
from systems.minicraft.grid import cell_of, tile_coordinates
from systems.minicraft.sketches import EARTH
from systems.minicraft.view.blitter import QUAD, WHITE, Blitter, patch
from systems.minicraft.view.board import COLOURS
from systems.minicraft.view.figures import Figures
from systems.minicraft.view.panel import LEFT_PX, RIGHT_PX, WIDTH_PX
from systems.minicraft.view.survey import Survey
from systems.view import theme
from systems.view.hud import Hud
from systems.view.labels import Label, Plate
from systems.view.stage import Stage

TILE_PX = 26
SIZE_PX = TILE_PX * WORLD_TILES
MAP_LEFT_PX, MAP_BOTTOM_PX = LEFT_PX + (WIDTH_PX - SIZE_PX) // 2, 156
PIN_PX, DOT_PX = 17, 4
UNVISITED, GRID = (16, 14, 34, 120), (12, 10, 20, 40)
_TEXELS = {EARTH if material is None else material: bytes([*rgb, 255]) for material, rgb in COLOURS.items()}
_ORDER = (EARTH, *Material)
_CHANNELS = [bytes.maketrans(bytes(_ORDER), bytes(_TEXELS[item][n] for item in _ORDER)) for n in range(4)]


def _corner(tile: int) -> tuple[int, int]:
    across, down = tile_coordinates(tile)
    return MAP_LEFT_PX + across * TILE_PX, MAP_BOTTOM_PX + SIZE_PX - (down + 1) * TILE_PX


def _coloured(items: bytes) -> bytes:
    texels = bytearray(4 * len(items))
    for number, channel in enumerate(_CHANNELS):
        texels[number::4] = items.translate(channel)
    return bytes(texels)


class WorldMap(Hud):
    """Tiles that have been visited are bright, and show what was last seen there.

    A player elsewhere is a pin with their id and colour. Several on one tile are a dark pin with their count.
    """

    reads = (Census,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._survey, self._figures = stage.find(Survey), stage.find(Figures)
        self._texture = stage.ctx.texture((WORLD_CELLS, WORLD_CELLS))
        self._land, self._marks = Blitter(stage, self._texture), Blitter(stage)
        self._unvisited = set(range(WORLD_TILES**2))
        self._veil = b""
        self._counted: dict[int, tuple[int, int]] = {}
        self._pins: dict[int, tuple[Plate, Label]] = {}
        self._census: object = None
        y = MAP_BOTTOM_PX + SIZE_PX + 14
        self.labels.add("WORLD", LEFT_PX + 2, y, 12, theme.MUTED)
        self._total = self.labels.add("", RIGHT_PX - 2, y, 15, align="right")
        self.labels.warm("×0123456789", 11)

    def update(self, seconds: float) -> None:
        survey, census = self._survey, self.scene.one(Census)
        if not self._veil:
            self._texture.write(_coloured(b"".join(survey.chart)))
        if survey.tile is not None and (survey.entered or survey.changes):
            left, top = cell_of(survey.tile, 0, 0)
            items = b"".join(row[left : left + TILE_CELLS] for row in survey.chart[top : top + TILE_CELLS])
            self._texture.write(_coloured(items), viewport=(left, top, TILE_CELLS, TILE_CELLS))
        if survey.entered or not self._veil:
            self._veil = self._frame(survey.tile)
        if (counted := (census.heads, census.seats, survey.tile)) != self._census:
            self._census = counted
            self._pin(census)

    def draw(self) -> None:
        self._land.draw(
            QUAD.pack(MAP_LEFT_PX, MAP_BOTTOM_PX, SIZE_PX, SIZE_PX, 0, 0, WORLD_CELLS, WORLD_CELLS, 0, *WHITE)
        )
        quads = [self._veil]
        if self._survey.tile is not None:
            (left, bottom), scale = _corner(self._survey.tile), TILE_PX / TILE_CELLS
            for seat, figure in sorted(
                self._figures.figures.items(), key=lambda pair: pair[0] == self._survey.seat
            ):
                x, y = round(left + figure.x * scale) - 1, round(bottom + TILE_PX - figure.y * scale) - 3
                quads.append(patch(x - 1, y - 1, DOT_PX + 2, DOT_PX + 2, (*theme.INK, 255)))
                quads.append(patch(x, y, DOT_PX, DOT_PX, (*theme.seat_colour(seat), 255)))
        self._marks.draw(b"".join(quads))
        super().draw()

    def _frame(self, own: int | None) -> bytes:
        self._unvisited.discard(own)
        for _, explored in self.scene.every(Explored):
            self._unvisited = {tile for tile in self._unvisited if not explored.has(tile)}
        quads = [patch(*_corner(tile), TILE_PX, TILE_PX, UNVISITED) for tile in self._unvisited]
        for offset in range(TILE_PX, SIZE_PX, TILE_PX):
            quads.append(patch(MAP_LEFT_PX + offset - 1, MAP_BOTTOM_PX, 2, SIZE_PX, GRID))
            quads.append(patch(MAP_LEFT_PX, MAP_BOTTOM_PX + offset - 1, SIZE_PX, 2, GRID))
        if own is not None:
            left, bottom = _corner(own)
            for far in (-2, TILE_PX):
                quads.append(patch(left + far, bottom - 2, 2, TILE_PX + 4, WHITE))
                quads.append(patch(left - 2, bottom + far, TILE_PX + 4, 2, WHITE))
        return b"".join(quads)

    def _pin(self, census: Census) -> None:
        total = max(sum(census.heads), len(self.scene.players))
        self._total.text = f"{total} player{'s' * (total != 1)}"
        for tile, (heads, seat) in enumerate(zip(census.heads, census.seats, strict=True)):
            # The census is up to a second old, and may still count the player on the tile they have left.
            if tile == self._survey.tile or (heads == 1 and seat in self.scene.players):
                heads = 0
            if (heads, seat) != self._counted.get(tile, (0, seat)):
                self._counted[tile] = heads, seat
                plate, label = self._pins[tile] = self._pins.get(tile) or self._make_pin(tile)
                plate.visible = label.visible = heads > 0
                plate.colour = theme.seat_colour(seat) if heads == 1 else theme.INK
                label.text, label.colour = (
                    (str(seat), theme.INK) if heads == 1 else (f"×{heads}", theme.PAPER)
                )

    def _make_pin(self, tile: int) -> tuple[Plate, Label]:
        left, bottom = _corner(tile)
        x, y = left + TILE_PX / 2, bottom + TILE_PX / 2
        plate = self.labels.plate(
            x - 11, y - PIN_PX / 2, 22, PIN_PX, radius=6, border=1, border_colour=theme.INK
        )
        return plate, self.labels.add("", x, y, 11, align="center")
