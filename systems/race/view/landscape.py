"""A track on the graphics card, in pieces, so that a camera draws only what it can see."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from systems.race.track import Track
from systems.race.view import scenery
from systems.race.view.palettes import PALETTES
from systems.race.view.roadway import WALL_HEIGHT_M, Roadway
from systems.view.space.camera import Camera
from systems.view.space.mesh import Mesh, Point
from systems.view.space.model import Model
from systems.view.space.renderer import Fog, Renderer
from systems.view.space.sky import Gradient

PIECE_NODES = 24
DETAIL_M = 120
"""A piece whose middle is further off than this is drawn plainer."""


class _Piece(NamedTuple):
    centre: Point
    radius: float
    near: Model
    far: Model


class Landscape:
    def __init__(self, track: Track) -> None:
        self.palette = palette = PALETTES[track.course.theme]
        sky = Gradient(palette.zenith, palette.horizon, palette.light.sun, (255, 240, 200))
        self.renderer = Renderer(sky, palette.light, Fog(palette.horizon, 60, 1500))
        hills, ground = scenery.backdrop(track, palette)
        self._backdrop, self._ground = _standing(hills + ground), _standing(ground)
        props = defaultdict(list)
        for node, mesh in scenery.props(track, palette):
            props[node // PIECE_NODES].append(mesh)
        roadway = Roadway(track, palette)
        self._pieces = []
        for index, first in enumerate(range(0, track.count, PIECE_NODES)):
            nodes = range(first, min(first + PIECE_NODES, track.count))
            beside = Mesh.join(props[index])
            near = roadway.stretch(nodes, far=False) + beside
            far = roadway.stretch(nodes, far=True) + _tall_faces(beside)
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


def _tall_faces(mesh: Mesh) -> Mesh:
    """From far off, the wall hides whatever is lower than it."""
    kept = mesh.corners[:, :, 2].max(axis=1, initial=0) > WALL_HEIGHT_M
    return Mesh(mesh.corners[kept], mesh.looks[kept])


def _standing(mesh: Mesh) -> Model:
    model = Model(mesh)
    model.place()
    return model
