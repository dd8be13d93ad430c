"""Works the menus in a real window, as a player would, for the manual's pictures of them.

The lobby shows the address in FRUIT_NINJAS_INTERFACE. Without one, it says that it has found no network.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from net.interfaces import PIN_VARIABLE
from tests.windows import Desktop

ROUND_SECONDS = 7
AT_REST_SECONDS = 3
"""By when a page's cards and rows have come to rest."""


def tour() -> Iterator[tuple[str, Image.Image]]:
    with tempfile.TemporaryDirectory() as folder, Desktop(folder) as desktop:

        def picture() -> Image.Image:
            window.point(2, 718)
            time.sleep(AT_REST_SECONDS)
            shot: Image.Image = window.screenshot()
            return shot

        desktop.environment[PIN_VARIABLE] = os.environ.get(PIN_VARIABLE, "127.0.0.1")
        settings = Path(folder, "home", "settings.toml")
        settings.parent.mkdir()
        settings.write_text('name = "Ann"\n')
        window = desktop.launch("--window", "960x540")
        window.wait_for("Single Player")
        time.sleep(2 * AT_REST_SECONDS)  # The bots' game loads behind the title.
        yield "title", picture()
        for caption in ("Single Player", "NetRace", "Race"):
            window.press(caption)
        yield "cards", picture()
        for caption in ("Back", "Settings", "Voice…"):
            window.press(caption)
        yield "voice", picture()
        window.process.terminate()

        desktop.environment["ROUND_SECONDS"] = str(ROUND_SECONDS)
        window = desktop.launch("--window", "960x540", program="tests.short_rounds")
        for caption in ("Host Game", "Host", "Add bot", "Add bot", "Add bot"):
            window.press(caption)
        yield "lobby", picture()
        for caption in ("Play a cup", "Arcade", "Ninjas", "NetRace", "Race", "Done", "Start the cup"):
            window.press(caption)
        for caption in ("Continue", "Start now", "Continue"):
            window.press(caption)
        window.wait_for("UP NEXT")
        yield "standings", picture()
