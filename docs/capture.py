"""Takes the manual's pictures. It needs a screen, and for the menus Xvfb and xdotool.

`python -m docs.capture` takes all. With names, such as `fruit`, `race` or `menus`, it takes those.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import arcade
from PIL import Image

from benchmarks.frame_rig import Projector, Shot, quiet_window, watching
from components.fruit import Kudos, Power, Sliced
from docs.menu_tour import tour
from game import catalog
from game.catalog.fruit import ARCADE
from game.screens.window import Window
from game.testing import Match
from net.limits import TICK_HZ
from systems.fruit.view.looks import powers

IMAGES = Path(__file__).parent / "images"
NAMES = ("Ann", "Bob", "Chloé", "Dev", "Emi", "Femi")
STILL_SIZE, STILL_QUALITY = (960, 540), 76
SEED, FILM_SEED, SKILL = 7, 4, 0.6
ROUND_TICKS, FILM_TICKS, LEAD_TICKS = 55 * TICK_HZ, 3 * TICK_HZ, 3 * TICK_HZ
TICKS_A_FRAME = 3
FILM_SIZE, FILM_QUALITY = (640, 360), 30
INTEREST = {Sliced: 1, Kudos: 6, Power: 14}
STILL_AFTER_KUDOS_TICKS = 12
SEARCH_TICKS, TICKS_A_TRY = 4 * TICK_HZ, 20


class Still(NamedTuple):
    """A moment of a seeded round between bots, as the first of them sees it."""

    game: str
    mode: str
    players: int
    after_seconds: float
    map: str = ""
    presses: tuple[str, ...] = ()


STILLS = {
    "pong": Still("pong", "match", 2, 14, "rampart"),
    "astro": Still("astro", "asteroids", 3, 4, presses=("camera", "camera")),
    "minicraft": Still("minicraft", "classic", 4, 10),
    "minicraft-rush": Still("minicraft", "rush", 4, 17),
    "race": Still("race", "race", 6, 4, "forest"),
}


def save(picture: Image.Image, name: str) -> None:
    path = IMAGES / f"{name}.jpg"
    picture.resize(STILL_SIZE, Image.Resampling.LANCZOS).save(path, quality=STILL_QUALITY, optimize=True)
    print(path, flush=True)


def detail(picture: Image.Image) -> int:
    """A picture that compresses worse has more going on."""
    picture.reduce(4).save(packed := io.BytesIO(), "JPEG")
    return packed.tell()


def liveliest(window: Window, still: Still) -> Image.Image:
    game, frames = catalog.find(still.game, still.mode), []
    own = {"spawn_tile": (4, 4)} if game.lasting else {}
    with Match(game, audit=False, players=still.players, seed=SEED, map=still.map, own=own) as match:
        *_, watched = (match.bot(name, skill=SKILL) for name in reversed(NAMES[: still.players]))
        shot = watching(match.start(), watched)
        projector, first = Projector(window, shot, None, graph=False), round(still.after_seconds * TICK_HZ)
        for action in still.presses:
            for view in projector.shows[0].each():
                view.on_action(action, True)
        for tick in range(first + SEARCH_TICKS):
            projector.update(shot.backstage())
            if tick >= first and tick % TICKS_A_TRY == TICKS_A_TRY - 1:
                projector.draw()  # Views may have piled up what undrawn frames would have shown.
            elif tick > first and tick % TICKS_A_TRY == 0:
                projector.draw()
                frames.append(arcade.get_image(components=3))
        projector.close()
    return max(frames, key=detail)


@contextmanager
def a_round() -> Iterator[Shot]:
    with Match(ARCADE, audit=False, players=3, seed=FILM_SEED) as match:
        watched, *_ = (match.bot(name, skill=SKILL) for name in NAMES[:3])
        yield watching(match.start(), watched)


def scout() -> tuple[int, int]:
    """The tick at which the film starts, and that of the still. Both are by plain lamplight."""
    interest, plain, kudos = [], set(), []
    with a_round() as shot:
        for tick in range(ROUND_TICKS):
            shot.session.update(shot.backstage())
            scene = shot.session.scene
            interest.append(sum(worth * len(scene.arrivals(kind)) for kind, worth in INTEREST.items()))
            if tick >= LEAD_TICKS and not powers(scene):
                plain.add(tick)
                kudos += [tick] * len(scene.arrivals(Kudos))
    starts = [at for at in range(ROUND_TICKS - FILM_TICKS) if {at - TICK_HZ // 2, at} <= plain]
    start = max(starts, key=lambda at: sum(interest[at : at + FILM_TICKS]))
    # A combo with nothing just after it, so that its words have settled.
    still = max(
        kudos, key=lambda at: sum(interest[at - 3 * TICK_HZ : at]) - 9 * sum(interest[at + 3 : at + 14])
    )
    return start, still + STILL_AFTER_KUDOS_TICKS


def film_fruit(window: Window) -> None:
    """The round is played twice: once unseen, to find its liveliest stretch, and once before the camera."""
    (start, still), frames = scout(), []
    with a_round() as shot:
        projector = Projector(window, shot, None, graph=False)
        for tick in range(max(start + FILM_TICKS, still + 1)):
            projector.update(shot.backstage())
            filmed = tick in range(start, start + FILM_TICKS, TICKS_A_FRAME)
            if filmed or tick == still:
                projector.draw()
                picture = arcade.get_image(components=3)
                if filmed:
                    frames.append(picture.resize(FILM_SIZE, Image.Resampling.LANCZOS))
                if tick == still:
                    save(picture, "fruit")
        projector.close()
    film, milliseconds = IMAGES / "fruit.webp", 1000 * TICKS_A_FRAME // TICK_HZ
    frames[0].save(
        film, save_all=True, append_images=frames[1:], duration=milliseconds, quality=FILM_QUALITY, method=6
    )
    print(f"{film}: {len(frames)} frames, {film.stat().st_size / 1e6:.1f} MB")


def main(names: list[str]) -> None:
    known = ["fruit", *STILLS, "menus"]
    if unknown := set(names) - set(known):
        sys.exit(f"there is no picture {unknown.pop()!r}; there are {', '.join(known)}")
    for name in names or known:
        if name == "menus":
            for menu, picture in tour():
                save(picture, menu)
            continue
        with quiet_window() as window:
            if name == "fruit":
                film_fruit(window)
            else:
                save(liveliest(window, STILLS[name]), name)


if __name__ == "__main__":
    main(sys.argv[1:])
