"""Films a real round between bots for the README: `python -m docs.capture`. It needs a screen.

The seeded round is played twice: once unseen, to find its liveliest stretch, and once before the camera.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import arcade
from PIL import Image

from benchmarks.frame_rig import Projector, Shot, quiet_window, watching
from components.fruit import Kudos, Power, Sliced
from game.catalog.fruit import ARCADE
from game.testing import Match
from net.limits import TICK_HZ
from systems.fruit.view.looks import powers

IMAGES = Path(__file__).parent / "images"
NAMES = ("Ann", "Bob", "Chloé")
SEED, SKILL = 7, 0.6
ROUND_TICKS, FILM_TICKS, LEAD_TICKS = 55 * TICK_HZ, 5 * TICK_HZ, 3 * TICK_HZ
TICKS_A_FRAME = 2
FILM_SIZE, FILM_QUALITY = (704, 396), 34
INTEREST = {Sliced: 1, Kudos: 6, Power: 14}
STILL_AFTER_KUDOS_TICKS = 12


@contextmanager
def a_round() -> Iterator[Shot]:
    with Match(ARCADE, audit=False, players=len(NAMES), seed=SEED) as match:
        watched, *_ = (match.bot(name, skill=SKILL) for name in NAMES)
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


def main() -> None:
    (start, still), frames = scout(), []
    with quiet_window() as window, a_round() as shot:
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
                    picture.save(IMAGES / "fruit.jpg", quality=85)
    film, milliseconds = IMAGES / "fruit.webp", 1000 * TICKS_A_FRAME // TICK_HZ
    frames[0].save(
        film, save_all=True, append_images=frames[1:], duration=milliseconds, quality=FILM_QUALITY, method=6
    )
    print(f"{film}: {len(frames)} frames, {film.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
