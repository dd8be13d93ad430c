"""A list of views at work on one scene."""

from collections.abc import Iterable, Sequence

from components.round import Phase
from systems.engine.scene import Scene
from systems.engine.tick import Pilot
from systems.view import theme
from systems.view.actions import Action, Bindings, default_bindings
from systems.view.loading import Resume, Steps
from systems.view.stage import Stage
from systems.view.view import Hud, View


def actions_of(views: Iterable[type[View]]) -> list[Action]:
    return [action for view in views for action in view.actions]


class Show:
    """Builds the views, and runs them in the order of their list.

    One that is built `gradually` is ready when the steps of `building` have been taken.
    """

    def __init__(
        self,
        views: Sequence[type[View]],
        scene: Scene,
        stage: Stage,
        bindings: Bindings | None = None,
        gradually: bool = False,
    ) -> None:
        self.scene, self.stage = scene, stage
        self.views: list[View] = []
        self._colours = self._built_with = theme.picked_colours(scene)
        self._updates = 0
        self._actions = actions_of(views)
        self.rebind(bindings or default_bindings(self._actions))
        stage.keys.listener = self._on_action
        stage.cast.clear()
        self._whole = stage.whole()
        self.building = self._build(views)
        if not gradually:
            for _ in self.building:
                pass

    @property
    def pilot(self) -> Pilot | None:
        return next((view.pilot for view in self.views if view.pilot is not None), None)

    @property
    def miscoloured(self) -> bool:
        """Views may keep the colours that they were built with. In mid-play that is let be."""
        return self._colours != self._built_with and (
            self._updates <= 1 or self.scene.round.phase < Phase.PLAYING
        )

    def rebind(self, bindings: Bindings) -> None:
        self.stage.keys.bind(self._actions, bindings)

    def each(self) -> list[View]:
        """The views, with their world made current."""
        self.scene.enter()
        theme.use_colours(self._colours)
        return self.views

    def update(self, seconds: float) -> None:
        self._colours, self._updates = theme.picked_colours(self.scene), self._updates + 1
        self.stage.advance(seconds)
        self._whole.fit()
        for view in self.each():
            view.update(seconds)

    def draw(self, leave_out: tuple[type[View], ...] = ()) -> None:
        ready_for = None  # Labels leave OpenGL as they found it, so the view after them need not set it.
        for view in self.each():
            draw = type(view).draw
            if draw is not View.draw and not isinstance(view, leave_out):
                if ready_for != (wanted := (view.stage, view.shakes and view.stage.offset != (0, 0))):
                    view.stage.use(view.shakes)
                view.draw()
                ready_for = wanted if draw is Hud.draw else None

    def close(self) -> None:
        self.stage.keys.listener = lambda name, pressed: None
        for view in self.views:
            view.close()
        theme.use_colours({})

    def _build(self, views: Sequence[type[View]]) -> Steps[None]:
        for kind in views:
            if not kind.spans_panes or self.stage.pane == 0:
                self.each()
                self.views.append(kind(self.scene, self._whole if kind.spans_panes else self.stage))
                self.stage.cast.append(self.views[-1])
                yield Resume.AT_ONCE

    def _on_action(self, name: str, pressed: bool) -> None:
        for view in self.each() if self.scene.ready else ():
            view.on_action(name, pressed)
