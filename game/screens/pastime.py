"""The game that one plays alone behind a lobby, while waiting for the others."""

from components.players import Choice, Score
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
        self._server: LocalServer | None = None
        self._loaded, self._loading = False, self._load(window)

    @property
    def pane(self) -> Pane | None:
        """Once there is something to show."""
        return self._pane if self._loaded and self._pane and self._pane.scene else None

    @property
    def caption(self) -> str:
        scene = self.pane.scene if self.pane else None
        if not (scene and scene.seat in scene.players):
            return ""
        points = scene.of(scene.seat, Score).points
        return self.game.blurb + f"  ·  {points} points" * bool(points)

    def wear(self, colour: int) -> None:
        """Gives its player the colour that they have in the lobby."""
        for room in self._server.server.rooms.values() if self._server else ():
            for seat in room.seats:
                if seat.choice.colour != colour:
                    seat.choice.colour = colour
                    room.show(seat, Choice)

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
        self._server = LocalServer(Options(game=self.game, players=1))
        client = self._server.join(Join(window.settings.name or "You"))
        self._pane = Pane(window, client)
        yield from self._pane.load()
        client.pilot = self._pane.show.pilot if self._pane.show else None
