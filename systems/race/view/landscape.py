"""A track on the graphics card, in pieces, so that a camera draws only what it can see."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.race.track import Track
from systems.race.view import scenery
from systems.race.view.lanes import lane_meshes
from systems.race.view.palettes import PALETTES, Palette
from systems.race.view.patches import hazard_meshes
from systems.race.view.roadway import KERB_WIDTH_M, WALL_HEIGHT_M, Roadway
from systems.race.view.terrain import Terrain
from systems.view.space.camera import Camera
from systems.view.space.mesh import Mesh, Point
from systems.view.space.model import Model
from systems.view.space.renderer import Fog, Renderer
from systems.view.space.sky import Gradient

PIECE_NODES = 24
DETAIL_M = 120
"""A piece whose middle is further off than this is drawn plainer."""
ROADSIDE_M = 45
"""Land this near the road is drawn with its piece, and the rest with the backdrop."""


class _Piece(NamedTuple):
    centre: Point
    radius: float
    near: Model
    far: Model


class Landscape:
    def __init__(self, track: Track) -> None:
        self.palette = palette = PALETTES[track.course.theme]
        sky = Gradient(palette.zenith, palette.horizon, palette.light.sun, palette.sun)
        self.renderer = Renderer(sky, palette.light, Fog(palette.horizon, 60, 1500))
        hills, ground = scenery.backdrop(track, palette)
        terrain = Terrain(track)
        land = terrain.mesh(palette)
        nearest = _nearest_pieces(land, terrain.road_places[: track.count])
        self._backdrop = _standing(land.faces(nearest < 0) + hills + ground)
        self._ground = _standing(ground)
        props, hazards = _by_piece(scenery.props(track, palette, terrain)), _by_piece(hazard_meshes(track))
        lanes, far_lanes = (_by_piece(_lanes(track, palette, far=far)) for far in (False, True))
        roadway = Roadway(track, palette, terrain)
        self._pieces = []
        for index, first in enumerate(range(0, track.count, PIECE_NODES)):
            nodes = range(first, min(first + PIECE_NODES, track.count))
            beside, always = (
                Mesh.join(props[index]),
                Mesh.join([*hazards[index], land.faces(nearest == index)]),
            )
            near = Mesh.join([roadway.stretch(nodes, far=False), *lanes[index], beside, always])
            far = Mesh.join(
                [roadway.stretch(nodes, far=True), *far_lanes[index], _tall_faces(beside), always]
            )
            centre = track.spot((nodes.start + nodes.stop) / 2)[:3]
            radius = math.sqrt(((near.corners - centre) ** 2).sum(axis=2).max())
            self._pieces.append(_Piece(centre, radius, _standing(near), _standing(far)))

    def seen_by(self, camera: Camera) -> list[Model]:
        """Nearest first, so that what is hidden is never shaded."""
        pieces = self._in_view(camera, math.inf)
        return [
            *(piece.near if far_m < DETAIL_M else piece.far for far_m, piece in pieces),
            self._backdrop,
        ]

    def glimpsed_by(self, camera: Camera, range_m: float) -> list[Model]:
        """Enough for a mirror."""
        return [*(piece.far for _, piece in self._in_view(camera, range_m)), self._ground]

    def _in_view(self, camera: Camera, range_m: float) -> list[tuple[float, _Piece]]:
        near = ((math.dist(camera.eye, piece.centre), piece) for piece in self._pieces)
        seen = [
            (far_m, piece)
            for far_m, piece in near
            if far_m < range_m and camera.sees(piece.centre, piece.radius)
        ]
        return sorted(seen, key=lambda pair: pair[0])


@lru_cache(maxsize=2)
def landscape(track: Track) -> Landscape:
    """Shared by the two halves of a split screen, and kept over a replay's seeks."""
    return Landscape(track)


def _by_piece(meshes: Iterable[tuple[int, Mesh]]) -> dict[int, list[Mesh]]:
    pieces = defaultdict(list)
    for node, mesh in meshes:
        pieces[node // PIECE_NODES].append(mesh)
    return pieces


def _lanes(track: Track, palette: Palette, *, far: bool) -> Iterator[tuple[int, Mesh]]:
    for lane in track.shortcuts:
        yield from lane_meshes(lane, track.road_m + KERB_WIDTH_M, palette, far=far)


def _tall_faces(mesh: Mesh) -> Mesh:
    """From far off, the wall hides whatever is lower than it."""
    return mesh.faces(mesh.corners[:, :, 2].max(axis=1, initial=0) > WALL_HEIGHT_M)


def _nearest_pieces(land: Mesh, road: NDArray[np.complex128]) -> NDArray[np.int_]:
    """For each face, the piece that it lies beside, or -1."""
    middles = land.corners.mean(axis=1)
    gaps = np.abs((middles[:, 0] + 1j * middles[:, 1])[:, None] - road[::4])
    return np.where(gaps.min(axis=1) < ROADSIDE_M, 4 * gaps.argmin(axis=1) // PIECE_NODES, -1)


def _standing(mesh: Mesh) -> Model:
    model = Model(mesh)
    model.place()
    return model
