"""Takes the pictures on the menus' cards from seeded rounds between bots. It needs a screen.

`python -m docs.cards` takes those that are missing. With names, such as `race` or `race/map-meadow`, it takes
those again.
"""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import arcade
from PIL import Image, ImageDraw

from benchmarks.frame_rig import Projector, Shot, quiet_window, watching
from game import catalog
from game.peer.local import LocalPeerSession
from game.peer.player import PlayerOptions, outfit_for
from game.screens.window import Window
from game.testing import Match
from net.limits import TICK_HZ
from resources.cards import PICTURE_SIZE, picture_path
from systems.engine.game import Game
from systems.view.view import Hud

Part = tuple[int, int, int, int]

PLAYERS, SKILL = 4, 0.7
CORNER_PIXELS = 24
MODE_SECONDS, MAP_SECONDS, FILMED_SECONDS, FRAMES_A_SECOND = 9, 2, 4, 3
POSE_SECONDS = 3.3
"""After a round's end, by when a camera that circles the winner has come round to the front."""
CLOSE_UP, MIDDLE = (256, 144, 1024, 576), (192, 108, 1088, 612)
ANYWHERE = [(left, top, left + 832, top + 468) for left in range(0, 449, 112) for top in (104, 160)]
"""The parts of a frame that a picture may show. None has the top, where a game may draw a mirror."""
PRESSES = {"astro/asteroids": ("camera", "camera"), "astro/match": ("camera",)}
"""The actions that lead to a closer camera, where the first shows too little on a card."""
CLOSER_SECONDS, BEHIND = 2, [(224, 220, 1056, 688)]
"""Such a camera has its player low in the middle. It films while the first rocks are large."""


@contextmanager
def a_round(game: Game, map: str = "") -> Iterator[Shot]:
    if game.peers:
        options, ticks = PlayerOptions(bot=True, bots=PLAYERS, skill=SKILL, seed=1), count()
        session = LocalPeerSession(game, outfit_for(game, game.choices[0]), options)
        while not (session.scene and session.scene.ready):
            session.update(next(ticks) / TICK_HZ)
        yield Shot(session, lambda: next(ticks) / TICK_HZ)
        session.leave()
        return
    players, seed = min(PLAYERS, game.seats), sum(game.key.encode())
    with Match(game, audit=False, players=players, seed=seed, map=map) as match:
        *_, last = (match.bot(f"Bot {number}", skill=SKILL) for number in range(players))
        yield watching(match.start(), last)


def frame(window: Window, projector: Projector) -> Image.Image:
    window.stage.use()
    window.clear()
    projector.shows[0].draw(leave_out=(Hud,))
    return arcade.get_image(components=3)


def liveliest(window: Window, game: Game, map: str, after_seconds: float, parts: list[Part]) -> Image.Image:
    """The part of a frame that compresses worst has the most going on."""

    def detail(picture: Image.Image) -> int:
        picture.reduce(4).save(packed := io.BytesIO(), "JPEG")
        return packed.tell()

    with a_round(game, map) as shot:
        for _ in range(round(after_seconds * TICK_HZ)):
            shot.session.update(shot.backstage())
        projector, frames = Projector(window, shot, None, graph=False), []
        for action in PRESSES.get(game.key, ()):
            for view in projector.shows[0].each():
                view.on_action(action, True)
        for tick in range(1, FILMED_SECONDS * TICK_HZ + 1):
            projector.update(shot.backstage())
            if tick >= TICK_HZ and tick % (TICK_HZ // FRAMES_A_SECOND) == 0:
                frame(window, projector)  # Views may have piled up what undrawn frames would have shown.
                projector.update(shot.backstage())
                frames.append(frame(window, projector))
        projector.close()
    return max((each.crop(part) for each in frames for part in parts), key=detail)


def posed(window: Window, game: Game, map: str, choice: str) -> Image.Image:
    """A player with that choice, after winning a short round against one who stands still."""
    with Match(game, audit=False, players=2, seconds=3, map=map, choices={"Ann": choice}) as match:
        match.join("Bob")
        ann = match.join("Ann")
        ann.pilot = game.bot("", SKILL, Random(1))
        match.start().run(2.5)
        shot = watching(match, ann)
        projector = Projector(window, shot, None, graph=False)
        for _ in range(round((0.5 + POSE_SECONDS) * TICK_HZ)):
            projector.update(shot.backstage())
        picture = frame(window, projector).crop(CLOSE_UP)
        projector.close()
    return picture


def on_show(window: Window, game: Game, choice: str) -> Image.Image:
    assert game.peers
    showcase = game.peers.outfits.showcase()
    showcase.show(outfit_for(game, choice))
    for _ in range(TICK_HZ // 3):
        showcase.update(1 / TICK_HZ)
    window.stage.use()
    window.clear()
    showcase.draw((0, 0, *window.get_size()))
    return arcade.get_image(components=3)


def subjects(window: Window, name: str) -> dict[Path | None, Callable[[], Image.Image]]:
    """A map or a choice is shown in the first mode that has it, or in a showcase if there is one."""
    takes: dict[Path | None, Callable[[], Image.Image]] = {}
    for index, game in enumerate(catalog.modes(name)):
        maps = game.maps.names() if game.maps else [""]
        framing = (CLOSER_SECONDS, BEHIND) if game.key in PRESSES else (MODE_SECONDS, ANYWHERE)
        takes[picture_path(name, "mode", game.mode)] = partial(
            liveliest, window, game, maps[index % len(maps)], *framing
        )
        for map in filter(None, maps):
            takes.setdefault(
                picture_path(name, "map", map), partial(liveliest, window, game, map, MAP_SECONDS, [MIDDLE])
            )
        for number, choice in enumerate(game.choices, 1):
            path = picture_path(name, "choice", choice)
            if game.peers:
                takes[path] = partial(on_show, window, game, choice)
            takes.setdefault(path, partial(posed, window, game, maps[number % len(maps)], choice))
    return takes


def save(picture: Image.Image, path: Path) -> None:
    width, height = PICTURE_SIZE
    corners = Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 4 * CORNER_PIXELS, 255)
    card = picture.resize(PICTURE_SIZE, Image.Resampling.LANCZOS)
    card.putalpha(corners.reduce(4))
    path.parent.mkdir(exist_ok=True)
    card.save(path, quality=78)


def main(again: list[str]) -> None:
    with quiet_window() as window:
        for name in catalog.names():
            for path, take in subjects(window, name).items():
                if path and ({name, f"{name}/{path.stem}"} & set(again) if again else not path.exists()):
                    save(take(), path)
                    print(path, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
