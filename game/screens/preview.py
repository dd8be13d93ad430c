"""The part of a menu in which a game shows the player's choice and the map."""

from game.screens.widgets.widget import WELL, Box
from systems.engine.game import Game
from systems.engine.preview import Preview, Selection
from systems.view.labels import Labels
from systems.view.stage import Stage


class PreviewBox:
    """Its screen calls `follow` and `draw` once a frame. For a game with no `preview` it draws nothing."""

    def __init__(self, stage: Stage, box: Box) -> None:
        self._stage, self._box, self._well = stage, box, Labels(stage)
        self._well.plate(*box, WELL, 10, 1.5)
        self._game: Game | None = None
        self._preview: Preview | None = None
        self._selection: Selection | None = None

    def follow(self, game: Game, selection: Selection, seconds: float) -> None:
        if game is not self._game:
            self._game, self._selection = game, None
            self._preview = game.preview(self._stage, self._box) if game.preview else None
        if self._preview:
            if selection != self._selection:
                self._selection = selection
                self._preview.show(selection)
            self._preview.update(0 if self._stage.preferences.reduced_motion else seconds)

    def draw(self) -> None:
        if self._preview:
            self._stage.use()
            self._well.draw()
            self._preview.draw()
            self._stage.use()
