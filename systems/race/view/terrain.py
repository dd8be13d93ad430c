"""The hills that a track's author drew, as a coarse grid that is cut level where a road crosses it."""

import numpy as np
from numpy.typing import NDArray

from systems.race.course import Theme
from systems.race.track import Track
from systems.race.view.palettes import LAVA, Palette
from systems.view.space.mesh import Mesh

GROUND_Z_M = -0.25
"""The plain, from which the hills rise."""
CELL_M = 20.0
MOST_CELLS_A_SIDE = 48
BELOW_ROAD_M = 0.5
LEVEL_M, BANK_M = 8.0, 26.0
"""Beyond a wall the ground is level for so far, and then takes so far to regain the hill."""
BARE_FROM_M, BARE_AT_M = 14.0, 40.0
CRATER_FROM_M = 42.0

Floats = NDArray[np.float64]


class Terrain:
    def __init__(self, track: Track) -> None:
        self._track = track
        roads = [(node.x, node.y, z) for node, z in zip(track.nodes, track.ground, strict=True)]
        roads += [node[:3] for cut in track.shortcuts for node in cut.nodes[cut.leaves : cut.joins]]
        self.road_places = np.array([complex(x, y) for x, y, _ in roads])
        """The nodes of the main road, and then those of the shortcuts."""
        feet = [(foot.middle, max(foot[1:3]) + 2 * BANK_M) for foot, _ in track.course.hills]
        ends = np.array(
            [np.add(middle, side * reach) for middle, reach in feet for side in (-1, 1)] or [(0, 0)]
        )
        self._origin, extent = ends.min(axis=0), np.ptp(ends, axis=0)
        self._cell_m = max(CELL_M, extent.max() / MOST_CELLS_A_SIDE)
        across, up = (np.arange(length / self._cell_m + 2) * self._cell_m for length in extent)
        self._places = complex(*self._origin) + across[:, None] + 1j * up
        self._heights = np.full(self._places.shape, -BELOW_ROAD_M)
        if feet:
            self._raise(np.array([z for _, _, z in roads]))
            self._clear_roads()

    def height(self, x: float, y: float) -> float:
        return max(GROUND_Z_M, float(self._under(np.array([complex(x, y)]))[0][0]))

    def mesh(self, palette: Palette) -> Mesh:
        """Without the faces that the plain hides."""
        grid = np.stack([self._places.real, self._places.imag, self._heights], axis=-1)
        a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
        corners = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)
        corners = corners[corners[:, :, 2].max(axis=1) > GROUND_Z_M]
        heights = corners[:, :, 2].mean(axis=1)
        bare = np.clip((heights - BARE_FROM_M) / (BARE_AT_M - BARE_FROM_M), 0, 1)[:, None]
        land = Mesh.of(corners, (1 - bare) * palette.ground + bare * palette.rock).mottled(0.07)
        molten = (heights > CRATER_FROM_M) & (self._track.course.theme is Theme.VOLCANO)
        lava = Mesh.of(corners[molten], LAVA).mottled(0.2).glowing()
        return land.faces(~molten) + lava

    def _raise(self, road_heights: Floats) -> None:
        ground, wall_m = self._track.course.ground, self._track.wall_m
        for heights, row in zip(self._heights, self._places, strict=True):
            gaps = np.abs(row[:, None] - self.road_places)
            wild = np.clip((gaps.min(axis=1) - wall_m - LEVEL_M) / BANK_M, 0, 1)
            hills = np.array([ground(place.real, place.imag) for place in row])
            heights += wild * hills + (1 - wild) * road_heights[gaps.argmin(axis=1)]

    def _clear_roads(self) -> None:
        """Lowers each cell that still shows through a road."""
        track = self._track
        spots = [
            road.spot(node, side * road.wall_m)
            for road in (track, *track.shortcuts)
            for node in range(track.count)
            for side in (-1, 0, 1)
        ]
        found, columns, rows = self._under(np.array([complex(spot.x, spot.y) for spot in spots]))
        excess, cuts = found + BELOW_ROAD_M / 2 - [spot.z for spot in spots], np.zeros_like(self._heights)
        for right, up in ((0, 0), (0, 1), (1, 0), (1, 1)):
            np.maximum.at(cuts, (columns + right, rows + up), excess)
        self._heights -= cuts

    def _under(self, places: NDArray[np.complex128]) -> tuple[Floats, NDArray[np.int_], NDArray[np.int_]]:
        """The height of the mesh at each, and the column and row of its cell."""
        z, cells = self._heights, (places - complex(*self._origin)) / self._cell_m
        x, y = np.clip(cells.real, 0, len(z) - 1.001), np.clip(cells.imag, 0, len(z[0]) - 1.001)
        i, j = x.astype(int), y.astype(int)
        more, less = np.maximum(x - i, y - j), np.minimum(x - i, y - j)
        side = np.where(x - i > y - j, z[i + 1, j], z[i, j + 1])
        return z[i, j] * (1 - more) + side * (more - less) + z[i + 1, j + 1] * less, i, j
