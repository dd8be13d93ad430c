"""The bases of every system that draws, sounds or reads the player's hands."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from systems.engine.scene import Scene
from systems.engine.system import Side, System
from systems.engine.tick import Pilot
from systems.view.actions import Action
from systems.view.labels import Labels
from systems.view.stage import Stage
from systems.view.textures import TextureFile


class Outline(NamedTuple):
    """The middle and size of something on the field, as the server last placed it."""

    x: float
    y: float
    width: float
    height: float
    round: bool = True


class View(System):
    """Runs once a frame. It is built afresh for each scene, so it never outlives a round."""

    side = Side.VIEW

    actions: ClassVar[tuple[Action, ...]] = ()
    """What the player can do by key or controller. Settings rebind them."""
    hints: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Further lines for the controls card: what to use, and what it does."""
    shakes: ClassVar[bool] = True
    spans_panes: ClassVar[bool] = False
    """In split screen it is shown once, across the whole field."""
    side_panel_px: ClassVar[float] = 0
    """So much of the field's right is this view's. The controls card and the countdown stand beside it."""
    chat_box: ClassVar[tuple[float, float, float, float] | None] = None
    """Left, bottom, width and height for the chat's passing lines, if their usual corner would hide play."""

    pilot: Pilot | None = None
    """The view of the controls sets this, and the session then asks it for the player's input."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene)
        self.scene = scene
        self.stage = stage

    @staticmethod
    def textures(stage: Stage) -> Iterable[TextureFile]:
        """Large pictures that the title screen should load in the background before it builds the views."""
        return ()

    def update(self, seconds: float) -> None:
        """Follows the scene, whose world is the current one."""

    def draw(self) -> None:
        """Draws in field coordinates, over the views before it."""

    def outlines(self) -> Iterable[Outline]:
        return ()

    def on_action(self, name: str, pressed: bool) -> None:
        pass

    def on_pointer(self, x: float, y: float) -> None:
        """Gets every sample of the pointer, in order."""

    def on_pointer_lost(self) -> None:
        """The next sample does not continue the last."""

    def on_click(self, x: float, y: float, pressed: bool) -> None:
        pass

    def on_right_click(self, x: float, y: float, pressed: bool) -> None:
        pass


def play_width(stage: Stage) -> float:
    """What a side panel leaves of the field."""
    return stage.width - max((view.side_panel_px for view in stage.cast if isinstance(view, View)), default=0)


class Hud(View):
    """A view that is all labels. It holds still, and is not drawn behind menus."""

    shakes = False

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.labels = Labels(stage)

    def draw(self) -> None:
        self.labels.draw()

    def pop(self, size: float) -> float:
        """The scale of something that swells by `size` for a moment, unless motion is reduced."""
        return 1.0 if self.stage.preferences.reduced_motion else 1.0 + size
