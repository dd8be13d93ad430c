"""The shared HUD, in a racer's terms."""

from components.players import Player
from components.race import Standing
from net.limits import TICK_HZ
from systems.race.crews import gunners
from systems.race.view.dashboard import lap_time
from systems.race.view.director import Director
from systems.view import hud
from systems.view.hud.podium import ordinal

CARD_UNTIL_SECONDS = 5
"""Before the green light. It leaves the end of the flyby and the countdown in plain view."""


class Briefing(hud.Waiting):
    def wanted(self) -> bool:
        return self.scene.now < self.scene.round.starts_at - CARD_UNTIL_SECONDS * TICK_HZ


class Leaders(hud.Roster):
    """The running order."""

    def order(self) -> list[int]:
        self.most_rows = 8 if self.stage.panes == 1 else 4
        return super().order() if self.stage.find(Director).racing else []

    def figure(self, seat: int) -> str:
        place = self.scene.of(seat, Standing).place
        return ordinal(place) if place else ""


class Results(hud.Podium):
    """It waits for the winner's flyby."""

    delay_seconds = 3.0

    def headline(self, entity: int) -> str:
        standing = self.scene.components[entity][Standing]
        return lap_time(standing.time_ms, 2) if standing.time_ms else f"Lap {standing.laps + 1}"

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        standing = self.scene.components[entity][Standing]
        return [
            ("Best", lap_time(standing.best_lap_ms) if standing.best_lap_ms else "–"),
            ("Laps", str(standing.laps)),
        ]

    def verdict(self, places: dict[int, int]) -> tuple[str, str]:
        """A crew shares its place, which is no draw."""
        winners = [seat for seat, place in places.items() if place == 1]
        if len(places) == 1:
            return ("Finished!" if self.scene.of(winners[0], Standing).time_ms else "Time is up"), ""
        if not gunners():
            return super().verdict(places)
        names = " and ".join(self.scene.of(seat, Player).name for seat in winners)
        seat = self.scene.seat if self.stage.keys.panes == 1 else None
        own = self.scene.of(seat, Standing).place if seat is not None and seat in places else 0
        return f"{names} {'win' if len(winners) > 1 else 'wins'}!", f"You came {ordinal(own)}" if own else ""
