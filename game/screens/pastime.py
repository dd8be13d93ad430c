"""The game that one plays alone behind a lobby, while waiting for the others."""

from components.players import Score
from game.screens.pane import Pane, views_of
from game.screens.window import Window
from game.server.local import LocalServer
from game.server.options import Options
from net.messages import Join
from systems.engine.game import Game
from systems.view.loading import Steps, advance, busy, in_background


class Pastime:
    """It runs in this process, and is played with the pointer. It loads a little each frame."""

    def __init__(self, window: Window, game: Game) -> None:
        self.game = game
        self._pane: Pane | None = None
        self._loaded, self._loading = False, self._load(window)

    @property
    def pane(self) -> Pane | None:
        """Once there is something to show."""
        return self._pane if self._loaded and self._pane and self._pane.scene else None

    @property
    def points(self) -> int:
        scene = self.pane.scene if self.pane else None
        return scene.of(scene.seat, Score).points if scene and scene.seat in scene.players else 0

    def update(self) -> None:
        if not (self._loaded or busy()):
            self._loaded = advance(self._loading)
        elif self._loaded and self._pane:
            self._pane.update()

    def point(self, x: float, y: float) -> None:
        if pane := self.pane:
            for view in pane.views():
                view.on_pointer(*pane.stage.to_field(x, y))

    def lose_pointer(self) -> None:
        for view in self.pane.views() if self.pane else ():
            view.on_pointer_lost()

    def close(self) -> None:
        self._loading.close()
        if self._pane:
            self._pane.close()
            self._pane.session.leave()

    def _load(self, window: Window) -> Steps[None]:
        yield from in_background(lambda: views_of(self.game))
        client = LocalServer(Options(game=self.game, players=1)).join(Join(window.settings.name or "You"))
        self._pane = Pane(window, client)
        yield from self._pane.load()
        client.pilot = self._pane.show.pilot if self._pane.show else None
