"""Words over the field: names, points, and what just happened."""

from collections import deque
from dataclasses import dataclass
from string import ascii_letters, digits

import esper

from components.astro import Field, Rock, Wreck
from net.limits import TICK_HZ
from systems.astro.field_spawner import WARNING_TICKS
from systems.astro.scoring import points_for
from systems.astro.view.blasts import Blasts
from systems.astro.view.lens import Lens
from systems.astro.view.ships import HULL_RADIUS, Marker
from systems.astro.view.tracker import Tracker
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.hud import Hud
from systems.view.labels import Label
from systems.view.stage import Stage

_STATUS_SIZE, _POINTS_SIZE, _MESSAGE_SIZE, _BANNER_SIZE = 16, 24, 28, 64
_POINTS_SECONDS = 1.0
_MOST_POINTS = 24
_MESSAGE_SECONDS = 2.2


@dataclass(slots=True)
class _Popup:
    label: Label
    place: complex
    age_seconds: float = 0.0


class Tags(Hud):
    """A name under each ship, and points that rise from each hit."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker, self._lens = stage.find(Tracker), stage.find(Lens)
        self._blasts, self._marker = stage.find(Blasts), stage.find(Marker)
        self._names = [
            self.labels.add("", 0, 0, 15, align="center", outline=True) for _ in range(scene.game.seats)
        ]
        self._you = self.labels.add("YOU", 0, 0, 22, face=theme.DISPLAY, align="center", outline=True)
        self._popups = deque(
            _Popup(
                self.labels.add("", 0, 0, _POINTS_SIZE, face=theme.DISPLAY, align="center", outline=True),
                0,
                9,
            )
            for _ in range(_MOST_POINTS)
        )
        self.labels.warm("+0125", _POINTS_SIZE, theme.DISPLAY)

    def update(self, seconds: float) -> None:
        crafts, own = {craft.player.seat: craft for craft in self._tracker.flying()}, self._tracker.own
        if own and self._lens.mount.follows:
            crafts.pop(own.player.seat, None)
        for seat, label in enumerate(self._names):
            craft = crafts.get(seat)
            if self._pin(label, craft.place if craft else None, -HULL_RADIUS, -9) and craft:
                label.text, label.colour = craft.player.name, craft.colour
        self._pin(self._you, own.place if own and self._marker.seconds_left else None, HULL_RADIUS, 24)

        for hit, place in self._blasts.news:
            if points := points_for(hit):
                self._popups.rotate(-1)
                popup = self._popups[-1]
                popup.place, popup.age_seconds = place, 0.0
                popup.label.text, popup.label.colour = f"+{points}", self._tracker.colour_of(hit.by)
                popup.label.scale = 1.1 if own and hit.by == own.ship.badge else 0.7
        for popup in self._popups:
            if popup.age_seconds >= _POINTS_SECONDS:
                continue
            popup.age_seconds += seconds
            spent = popup.age_seconds / _POINTS_SECONDS
            if self._pin(popup.label, popup.place if spent < 1 else None, 0, 20 + 36 * theme.ease_out(spent)):
                popup.label.alpha = 1 - spent**3

    def _pin(self, label: Label, place: complex | None, units_up: float, pixels_up: float) -> bool:
        seen = None if place is None else self._lens.on_field(place)
        label.visible = seen is not None
        if seen:
            label.x, label.y = seen[0], seen[1] + units_up * min(seen[2], 1.6) + pixels_up
        return seen is not None


class Bulletin(Hud):
    """The field's number, a warning of the next one, and what became of one's own ship and shots."""

    reads = (Field, Rock)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker, self._lens, self._blasts = stage.find(Tracker), stage.find(Lens), stage.find(Blasts)
        middle, add = stage.width / 2, self.labels.add
        self._status = add("", stage.width - 14, 20, _STATUS_SIZE, theme.MUTED, align="right", outline=True)
        self._banner = add("", middle, 560, _BANNER_SIZE, theme.GOLD, theme.DISPLAY, "center", True)
        self._message = add("", middle, 130, _MESSAGE_SIZE, face=theme.DISPLAY, align="center", outline=True)
        self.labels.warm(f"FIELD{digits}", _BANNER_SIZE, theme.DISPLAY)
        self.labels.warm(ascii_letters + digits, _MESSAGE_SIZE, theme.DISPLAY)
        self.labels.warm(ascii_letters + digits, _STATUS_SIZE)
        self._message_seconds = 0.0
        self._warned_level = 0

    def update(self, seconds: float) -> None:
        for _, field in esper.get_component(Field):
            rocks = len(esper.get_component(Rock))
            self._status.text = (
                f"Field {field.level}  ·  {rocks} rock{'s' * (rocks != 1)}  ·  {self._lens.mount.name}"
            )
            self._announce(field)
        for hit, _ in self._blasts.news:
            if isinstance(hit, Wreck):
                self._report(hit)
        self._message_seconds = max(0.0, self._message_seconds - seconds)
        self._message.alpha = min(1.0, 3 * self._message_seconds)

    def _announce(self, field: Field) -> None:
        left = (field.start - self.scene.now) / TICK_HZ
        self._banner.visible = left > 0
        if left > 0:
            self._banner.text, self._banner.alpha = f"FIELD {field.level}", min(1.0, 2 * left)
            self._banner.scale = self.pop(theme.ease_back(3 * (WARNING_TICKS / TICK_HZ - left)) - 1)
        if 0 < left < 1.2 and self._warned_level != field.level:
            self._warned_level = field.level
            sound.play("astro/field")

    def _report(self, wreck: Wreck) -> None:
        crafts, own = self._tracker.crafts, self._tracker.own
        victim, culprit = crafts.get(wreck.badge), crafts.get(wreck.by)
        if own and victim is own:
            cause = "You were shot down by" if wreck.shot else "You collided with"
            text = f"{cause} {culprit.player.name}" if culprit and culprit is not own else "You hit a rock"
            self._say(text, theme.DANGER)
        elif own and culprit is own and victim and wreck.shot:
            self._say(f"You shot down {victim.player.name}", theme.GOLD)

    def _say(self, text: str, colour: theme.Colour) -> None:
        self._message.text, self._message.colour, self._message_seconds = text, colour, _MESSAGE_SECONDS
