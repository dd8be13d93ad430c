"""One session on one stage."""

import functools
import gc
import time
from typing import cast

from game import catalog
from game.client.session import Session
from game.errors import Failure
from game.screens.key_names import STORED_NAMES, placed
from game.screens.occasion import occasion_of
from game.screens.window import Window
from game.settings import Settings
from net.limits import TICK_HZ
from systems.engine.game import Game
from systems.engine.scene import Scene
from systems.view.actions import Action, Bindings, default_bindings
from systems.view.hud import Hud, PersonalBest
from systems.view.loading import Resume, Steps
from systems.view.show import Show, actions_of
from systems.view.stage import Stage
from systems.view.view import View

LONGEST_FRAME_SECONDS = 0.1


@functools.cache
def views_of(game: Game) -> list[type[View]]:
    views = cast(list[type[View]], list(game.view()))
    gc.freeze()  # What has been imported lasts, and a collection that went through it would cost frames.
    return views


def all_actions(game: Game) -> list[Action]:
    """Those of all the game's modes, which share their keys."""
    views = (view for mode in (*catalog.modes(game.name), game) for view in views_of(mode))
    return list({action.name: action for action in actions_of(views)}.values())


def bindings_of(game: Game, settings: Settings) -> Bindings:
    return placed(
        settings.bindings(game.name, default_bindings(all_actions(game))), settings.keys.get(game.name, {})
    )


def splits(game: Game) -> bool:
    """Whether two can play it at one keyboard."""
    return any(action.second for action in actions_of(views_of(game)))


class Pane:
    """Builds the game's views for each of the session's scenes."""

    def __init__(self, window: Window, session: Session, index: int = 0, count: int = 1) -> None:
        self.window, self.session = window, session
        self.stage = Stage(window, window.preferences, index, count)
        self.show: Show | None = None
        self._bound_to = window.settings
        self._shown_at: float | None = None

    @property
    def scene(self) -> Scene | None:
        """The session's scene, once there is something in it to show."""
        scene = self.session.scene
        return scene if scene and scene.ready and self.show and self.show.scene is scene else None

    @property
    def draws(self) -> bool:
        """A second pane does not, in a game whose two players share one picture."""
        return any(type(view).draw is not View.draw for view in self.views())

    def views(self) -> list[View]:
        return self.show.each() if self.show and self.scene else []

    def load(self) -> Steps[None]:
        """Builds a spectator's first views in short steps, where `update` would build them at once."""
        while not (scene := self.session.scene):
            self.session.update(time.perf_counter())
            yield Resume.NEXT_FRAME
        for view in views_of(scene.game):
            for file in view.textures(self.stage):
                yield from file.load(self.stage.ctx)
        self.show = self._build(scene, gradually=True)
        yield from self.show.building

    def update(self) -> None:
        self._follow_scene()  # The session reports a scene as loaded at its next update.
        self.session.update(time.perf_counter())
        self._follow_scene()
        if self.show is None:
            return
        scene = self.show.scene
        if self._bound_to is not self.window.settings:
            self._bound_to = self.window.settings
            self.show.rebind(bindings_of(scene.game, self._bound_to))
        if scene.ready:
            # Views keep the scene's time, so they pause and speed up with it.
            seconds = (scene.now - (self._shown_at or scene.now)) / TICK_HZ
            self._shown_at = scene.now
            self.show.update(min(max(seconds, 0.0), LONGEST_FRAME_SECONDS))

    def draw(self, hud: bool = True) -> None:
        if self.show and self.scene:
            self.show.draw(leave_out=() if hud else (Hud,))

    def close(self) -> None:
        """Drops the views. The session goes on."""
        if self.show:
            self.show.close()
        self.show = self.session.pilot = self._shown_at = None

    def _follow_scene(self) -> None:
        scene = self.session.scene
        if self.show and self.show.scene is not scene:
            self.close()
        if scene and not self.show:
            self.show = self._build(scene)

    def _build(self, scene: Scene, gradually: bool = False) -> Show:
        game, settings = scene.game, self.window.settings
        bindings = bindings_of(game, settings)
        try:
            settings.check_keys({game.name: bindings}, STORED_NAMES)
        except Failure as mistake:
            self.window.toast.complain(str(mistake))
        views, self.stage.occasion = views_of(game), occasion_of(self.session, self.stage.pane)
        if self.stage.occasion.alone and not any(issubclass(view, PersonalBest) for view in views):
            views = [*views, PersonalBest]
        show = Show(views, scene, self.stage, bindings, gradually)
        self.session.pilot = show.pilot if scene.seat is not None else None
        return show
