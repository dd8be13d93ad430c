"""Bots that play behind the menus."""

import importlib
from dataclasses import replace

from game import catalog
from game.screens.pane import Pane, views_of
from game.screens.window import Window
from net.messages import Join
from systems.view import sound
from systems.view.labels import Labels
from systems.view.loading import Resume, Steps, advance, busy, in_background

BOTS = 3
SKILL = 0.35
SHADE = (20, 10, 12)
SHADE_ALPHA = 0.12
FADE_SECONDS = 0.6
LONGEST_STEP_SECONDS = 0.05


class Backdrop:
    """Loads a little each frame from its second on, so that the menu neither waits for it nor stalls."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._pane: Pane | None = None
        self._drawn = self._loaded = False
        self._loading = self._load()
        self._labels = Labels(window.stage)
        self._shade = self._labels.plate(-1, -1, window.stage.width + 2, window.stage.height + 2, SHADE, 0)

    @property
    def playing(self) -> bool:
        return bool(self._loaded and self._pane and self._pane.scene)

    def update(self, seconds: float) -> None:
        if not self._drawn or busy():  # A server's audit reads the components that an import adds to.
            return
        if not self._loaded:
            sound.music("ui/music")
            with sound.hushed():
                self._loaded = advance(self._loading)
        elif self._pane:
            with sound.hushed():
                self._pane.update()
            if self.playing:
                step = min(seconds, LONGEST_STEP_SECONDS) / FADE_SECONDS
                self._shade.alpha = max(self._shade.alpha - step, SHADE_ALPHA)

    def draw(self) -> None:
        self._drawn = True
        if self._pane and self._loaded:
            self._pane.draw(hud=False)
        self._window.stage.use()
        self._labels.draw()

    def close(self) -> None:
        sound.music(None)
        self._loading.close()
        if self._pane:
            with sound.hushed():
                self._pane.close()
            self._pane.session.leave()

    def _load(self) -> Steps[None]:
        yield Resume.NEXT_FRAME  # The music has had this one.
        yield from in_background(_import_game)
        from game.server.local import LocalServer
        from game.server.options import Options

        game = replace(catalog.find(), countdown_seconds=0.1, game_over_seconds=0.5)
        bots = min(BOTS, game.seats)
        server = LocalServer(Options(game=game, players=bots, bots=bots, skill=SKILL))
        self._pane = Pane(self._window, server.join(Join(spectate=True)))
        yield from self._pane.load()


def _import_game() -> None:
    importlib.import_module("game.server.local")
    views_of(catalog.find())
