"""Bots that play behind the menus."""

from dataclasses import replace

from game import catalog
from game.screens.pane import Pane
from game.screens.window import Window
from net.messages import Join
from systems.view import sound
from systems.view.labels import Labels

BOTS = 3
SKILL = 0.35
SHADE = (20, 10, 12)
SHADE_ALPHA = 0.12
FADE_SECONDS = 0.6
LONGEST_STEP_SECONDS = 0.05


class Backdrop:
    """Starts after its first frame, so that the menu does not wait for the server and the game to load."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._pane: Pane | None = None
        self._drawn = False
        self._labels = Labels(window.stage)
        self._shade = self._labels.plate(-1, -1, window.stage.width + 2, window.stage.height + 2, SHADE, 0)

    @property
    def playing(self) -> bool:
        return bool(self._pane and self._pane.scene)

    def update(self, seconds: float) -> None:
        if self._pane is None and self._drawn:
            from game.server.local import LocalServer
            from game.server.options import Options

            sound.music("ui/music")
            game = replace(catalog.find(), countdown_seconds=0.1, game_over_seconds=0.5)
            bots = min(BOTS, game.seats)
            server = LocalServer(Options(game=game, players=bots, bots=bots, skill=SKILL))
            self._pane = Pane(self._window, server.join(Join(spectate=True)))
        if self._pane:
            with sound.hushed():
                self._pane.update()
            if self.playing:
                step = min(seconds, LONGEST_STEP_SECONDS) / FADE_SECONDS
                self._shade.alpha = max(self._shade.alpha - step, SHADE_ALPHA)

    def draw(self) -> None:
        self._drawn = True
        if self._pane:
            self._pane.draw(hud=False)
        self._window.stage.use()
        self._labels.draw()

    def close(self) -> None:
        sound.music(None)
        if self._pane:
            with sound.hushed():
                self._pane.close()
            self._pane.session.leave()
