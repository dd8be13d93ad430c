"""The shared HUD, in a racer's terms."""

from components.race import Standing
from net.limits import TICK_HZ
from systems.race.crews import crew_name, gunners
from systems.race.view.dashboard import lap_time
from systems.race.view.director import Director
from systems.view import hud
from systems.view.hud.podium import ordinal

CARD_UNTIL_SECONDS = 5
"""Before the green light. It leaves the end of the flyby and the countdown in plain view."""


class GridBriefing(hud.Waiting):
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

    def entrants(self) -> list[int]:
        """A crew stands on one step, and whoever came after the end on none."""
        drivers = sorted(self.scene.entrants.keys() - gunners().values())
        return [seat for seat in drivers if self.scene.of(seat, Standing).place]

    def name(self, seat: int) -> str:
        return crew_name(self.scene, seat)

    def verdict(self, places: dict[int, int]) -> tuple[str, str]:
        scene, winner = self.scene, min(places, key=places.__getitem__, default=None)
        if winner is None:
            return super().verdict(places)
        if len(places) == 1:
            return "Finished!" if scene.of(winner, Standing).time_ms else "Time is up", ""
        title = f"{self.name(winner)} {'win' if winner in gunners() else 'wins'}!"
        place = 0 if scene.seat is None else scene.of(scene.seat, Standing).place
        if not place or self.stage.keys.panes > 1:
            return title, ""
        return title, "You won" if place == 1 else f"You came {ordinal(place)}"
