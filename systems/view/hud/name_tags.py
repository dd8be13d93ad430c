"""Names that follow the players about the field."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from components.players import Player
from components.round import Phase
from components.space import Position
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.hud.crown import Crown
from systems.view.labels import Group, Label, Plate
from systems.view.speaking_mark import SpeakingMark
from systems.view.stage import Stage
from systems.view.theme import Colour
from systems.view.view import Hud

MARGIN_PX = 2
BADGE_GAP_PX = 4
PADDING_PX = 9


class Tag(NamedTuple):
    """A name with its middle at a place. With a `badge`, such as a number, the badge wears the colour."""

    key: Hashable
    """The same from frame to frame: usually the seat."""
    text: str
    x: float
    y: float
    colour: Colour
    alpha: float = 1.0
    badge: str = ""
    backing: Colour | None = None
    """The colour of a plate behind it, for a busy field."""
    crowned: bool = False


@dataclass(slots=True)
class _Shown:
    tag: Tag
    marks: Group
    name: Label
    badge: tuple[Plate, Label] | None
    width: float
    backing: Plate | None
    crown: Crown | None
    speaking: SpeakingMark | None = None


class NameTags(Hud):
    """A name over each player's oldest entity with a `subject`. Override `tags` to say what goes where."""

    reads = (Player,)
    shakes = True
    subject: ClassVar[type] = Position
    size: ClassVar[float] = 15
    above_px: ClassVar[float] = 44

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.right: float = stage.width
        """Tags are kept on the field, and to the left of this."""
        self._shown: dict[Hashable, _Shown] = {}

    def tags(self) -> Iterable[Tag]:
        """This frame's."""
        scene = self.scene
        for seat in scene.players if scene.round.phase is not Phase.OVER else ():
            entity = scene.owned(seat, self.subject)
            if entity is not None and Position in scene.components[entity]:
                place, name = scene.shown(entity, Position), scene.of(seat, Player).name
                yield Tag(seat, name, place.x, place.y + self.above_px, theme.player_colour(scene, seat))

    def update(self, seconds: float) -> None:
        before, self._shown = self._shown, {}
        for tag in self.tags():
            shown = before.pop(tag.key, None)
            if shown and _make_up(shown.tag) != _make_up(tag):
                shown.marks.clear()
                shown = None
            if shown is None or shown.tag != tag:
                shown = shown or self._make(tag)
                self._place(shown, tag)
            if shown.speaking or self.stage.speaking:
                shown.speaking = shown.speaking or SpeakingMark(shown.marks, self.size + 2)
                shown.speaking.follow(shown.name, tag.alpha == 1 and self._speaks(tag))
            self._shown[tag.key] = shown
        for gone in before.values():
            gone.marks.clear()

    def _speaks(self, tag: Tag) -> bool:
        """A tag may say more than the name, or only a badge."""
        return any(
            name == tag.text or (seat == tag.key and (name in tag.text or not tag.text))
            for name, seat in self.stage.speaking.items()
        )

    def _make(self, tag: Tag) -> _Shown:
        marks, size, badge = self.labels.group(), self.size, None
        backing = marks.plate(0, 0, 0, size + 7, tag.backing, size, 1.5, tag.colour) if tag.backing else None
        name = marks.add(tag.text, 0, 0, size, theme.PAPER if tag.badge else tag.colour, outline=not backing)
        crown = (
            Crown(marks, 0, 0, size, theme.INK if tag.colour == theme.INK else theme.GOLD)
            if tag.crowned
            else None
        )
        width = name.width + (size + BADGE_GAP_PX) * tag.crowned
        if tag.badge:
            plate = marks.plate(0, 0, 0, size + 4, tag.colour, 6, 1.5, theme.INK)
            badge = plate, marks.add(tag.badge, 0, 0, size, theme.INK, align="center")
            plate.width = round(badge[1].width) + 11
            width += plate.width + BADGE_GAP_PX * bool(tag.text)
        if backing:
            width = backing.width = round(width) + 2 * PADDING_PX
        return _Shown(tag, marks, name, badge, width, backing, crown)

    def _place(self, shown: _Shown, tag: Tag) -> None:
        left, y, reach = tag.x - shown.width / 2, tag.y, self.size / 2 + MARGIN_PX
        last_left, top = self.right - shown.width - MARGIN_PX, self.stage.height - reach
        if not (MARGIN_PX <= left <= last_left and reach <= y <= top):
            left, y = min(max(left, MARGIN_PX), last_left), min(max(y, reach), top)
        if shown.backing:
            shown.backing.left, shown.backing.bottom = left, y - shown.backing.height / 2
            left += PADDING_PX
        if shown.crown:
            shown.crown.move(left + self.size / 2, y)
            left += self.size + BADGE_GAP_PX
        if shown.badge:
            (plate, number), left = shown.badge, round(left)
            plate.left, plate.bottom = left, y - plate.height / 2
            number.x, number.y = left + plate.width / 2, y
            left += plate.width + BADGE_GAP_PX
        shown.tag, shown.name.x, shown.name.y = tag, left, y
        if shown.name.alpha != tag.alpha:
            shown.marks.fade(tag.alpha)


def _make_up(tag: Tag) -> tuple[object, ...]:
    """What its marks must be made anew for."""
    return tag.text, tag.colour, tag.badge, tag.backing, tag.crowned
