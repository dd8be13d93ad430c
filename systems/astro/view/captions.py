"""Words over the field: names, points, and what just happened."""

from collections.abc import Iterator
from string import ascii_letters, digits

from components.astro import Field, Foe, Wreck
from components.round import Phase
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.astro.scoring import points_for
from systems.astro.view.blasts import Blasts
from systems.astro.view.lens import Lens
from systems.astro.view.ships import HULL_RADIUS, Marker
from systems.astro.view.tracker import Tracker
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.hud import Banner, Hud, NameTags, Popups, PopupStyle, Tag
from systems.view.stage import Stage

_STATUS_SIZE = 16
_OWN_POINTS, _OTHERS_POINTS = PopupStyle(26, 1.0, 36, tidy=False), PopupStyle(17, 1.0, 36, tidy=False)
_MESSAGE_SECONDS = 2.2
_GO_TICKS = 45  # The countdown has the same spot until then.
_ASLEEP = "Your shield holds until your first key"
_FOES: dict[int, str] = {Foe.LARGE_SAUCER: "the large saucer", Foe.SMALL_SAUCER: "the small saucer"}


class ShipNames(NameTags):
    """A name under each ship, and a word over one's own while it is marked."""

    shakes = False  # The lens does.

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker, self._lens, self._marker = stage.find(Tracker), stage.find(Lens), stage.find(Marker)
        self._you = self.labels.add("YOU", 0, 0, 22, face=theme.DISPLAY, align="center", outline=True)
        self.labels.warm(self._you.text, self._you.size, theme.DISPLAY)

    def tags(self) -> Iterator[Tag]:
        ridden = self._tracker.own if self._lens.mount.follows else None
        for craft in self._tracker.flying() if self.scene.round.phase is not Phase.OVER else ():
            if craft is not ridden and (seen := self._off_hull(craft.place, -1, 9)):
                yield Tag(craft.ship.badge, craft.player.name, *seen, craft.colour)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        own, marked = (
            self._tracker.own,
            self._marker.seconds_left and self.scene.round.phase is not Phase.OVER,
        )
        seen = self._off_hull(own.place, 1, 24) if own and marked else None
        self._you.visible = seen is not None
        if seen:
            self._you.x, self._you.y = seen

    def _off_hull(self, place: complex, up: int, pixels: float) -> tuple[float, float] | None:
        seen = self._lens.on_field(place)
        return seen and (seen[0], seen[1] + up * (HULL_RADIUS * min(seen[2], 1.6) + pixels))


class Bounties(Popups):
    """Points rise from each hit, and stay with its place as the lens moves."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker, self._lens, self._blasts = stage.find(Tracker), stage.find(Lens), stage.find(Blasts)
        for style in (_OWN_POINTS, _OTHERS_POINTS):
            self.warm("+0125", style)

    def to_field(self, x: float, y: float) -> tuple[float, float] | None:
        seen = self._lens.on_field(complex(x, y))
        return seen and (seen[0], seen[1] + 20)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        own = self._tracker.own
        for hit, place in self._blasts.news:
            if hit.by not in _FOES and (points := points_for(hit)):
                style = _OWN_POINTS if own and hit.by == own.ship.badge else _OTHERS_POINTS
                self.show(f"+{points}", place.real, place.imag, self._tracker.colour_of(hit.by), style)


class Bulletin(Hud):
    """The field's number, a warning of the next one, and what became of one's own ship and shots."""

    reads = (Field,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker, self._lens, self._blasts = stage.find(Tracker), stage.find(Lens), stage.find(Blasts)
        self._status = self.labels.add(
            "", stage.width - 14, 20, _STATUS_SIZE, theme.MUTED, align="right", outline=True
        )
        self._warning, self._message = Banner(self, 560, 64, swell=-1), Banner(self, 96, 28, swell=0)
        self._warning.warm(f"FIELD {digits}")
        self._message.warm(f"{ascii_letters} {digits}")
        self.labels.warm(ascii_letters + digits, _STATUS_SIZE)
        self._warned_level = 0

    def update(self, seconds: float) -> None:
        scene, chart, own = self.scene, self._tracker.chart, self._tracker.own
        if scene.round.phase is Phase.OVER:
            self.labels.fade(0)
            return
        if own and own.flying and own.ship.woke == NEVER:
            self._message.say(_ASLEEP, colour=theme.PAPER, seconds=0.4)
        if field := chart.field:
            rocks = len(chart.rocks(scene.now))
            self._status.text = (
                f"Field {field.level}  ·  {rocks} rock{'s' * (rocks != 1)}  ·  {self._lens.mount.name}"
            )
            self._announce(field)
        for hit, _ in self._blasts.news:
            if isinstance(hit, Wreck):
                self._report(hit)
        self._warning.update(seconds)
        self._message.update(seconds)

    def _announce(self, field: Field) -> None:
        left = (field.start - self.scene.now) / TICK_HZ
        if left > 0 and self.scene.now > self.scene.round.starts_at + _GO_TICKS:
            self._warning.say(f"FIELD {field.level}", seconds=left)
        if 0 < left < 1.2 and self._warned_level != field.level:
            self._warned_level = field.level
            sound.play("astro/field")

    def _report(self, wreck: Wreck) -> None:
        crafts, own = self._tracker.crafts, self._tracker.own
        victim, culprit = crafts.get(wreck.badge), crafts.get(wreck.by)
        if own and victim is own:
            cause = "You were shot down by" if wreck.shot else "You collided with"
            other = culprit.player.name if culprit and culprit is not own else _FOES.get(wreck.by)
            self._say(f"{cause} {other}" if other else "You hit a rock", theme.DANGER)
        elif own and culprit is own and victim and wreck.shot:
            self._say(f"You shot down {victim.player.name}", theme.GOLD)

    def _say(self, text: str, colour: theme.Colour) -> None:
        self._message.say(text, colour=colour, seconds=_MESSAGE_SECONDS)
