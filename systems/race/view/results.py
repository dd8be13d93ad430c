"""The shared HUD, in a racer's terms."""

from collections.abc import Iterator

from components.players import Score
from components.race import Car, Gap, Standing
from systems.race.crews import crew_name, gunners
from systems.race.garage import spec_of
from systems.race.medals import medal_for, medals
from systems.race.view.dashboard import gap_time, lap_time
from systems.race.view.director import Director
from systems.race.view.trial import MEDAL_COLOURS
from systems.view import hud, theme
from systems.view.hud.podium import MEDALS, ordinal
from systems.view.labels import Group

LEFT, WIDTH, TOP = 150, 980, 540
MOST_ROW_PITCH, TABLE_HEIGHT = 56, 420
COLUMNS = {"Car": 500, "Time": 640, "Gap": 745, "Best lap": 865, "Points": 958}
"""Where each one ends."""


class Leaders(hud.Roster):
    """The running order."""

    def order(self) -> list[int]:
        self.most_rows = 8 if self.stage.panes == 1 else 4
        return super().order() if self.stage.find(Director).racing else []

    def figure(self, seat: int) -> str:
        place = self.scene.of(seat, Standing).place
        return ordinal(place) if place else ""


class Results(hud.Podium):
    """A table in the order of the finish. It waits for the winner's flyby."""

    delay_seconds = 3.0

    def rank(self, entity: int) -> int:
        return int(self.scene.components[entity][Standing].place)

    def headline(self, entity: int) -> str:
        standing = self.scene.components[entity][Standing]
        return lap_time(standing.time_ms, 2) if standing.time_ms else f"Lap {standing.laps + 1}"

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        standing = self.scene.components[entity][Standing]
        return [
            ("Best lap", lap_time(standing.best_lap_ms) if standing.best_lap_ms else "–"),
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

    def steps(self, standing: dict[int, int], teams: dict[int, list[int]]) -> Iterator[Group]:
        ranked, heading = sorted(standing, key=standing.__getitem__), self.labels.group()
        for caption, right in COLUMNS.items() if ranked else ():
            heading.add(caption.upper(), LEFT + right, TOP + 12, 14, theme.PAPER, align="right", outline=True)
        yield heading
        pitch = min(MOST_ROW_PITCH, TABLE_HEIGHT / max(len(ranked), 1))
        for index, seat in enumerate(ranked):
            yield self._row(seat, ranked, TOP - (index + 0.5) * pitch, pitch - 5)

    def lap_colour(self, lap_ms: int, fastest_ms: int) -> theme.Colour:
        return theme.GOOD if lap_ms == fastest_ms else theme.PAPER

    def _row(self, seat: int, ranked: list[int], y: float, height: float) -> Group:
        scene, marks, colour = self.scene, self.labels.group(), theme.player_colour(self.scene, seat)
        standing, car = scene.of(seat, Standing), scene.owned(seat, Car)
        own = scene.seat is not None and scene.seat in (seat, gunners().get(seat))
        shade = (colour[0] // 4 + 26, colour[1] // 4 + 18, colour[2] // 4 + 22) if own else (34, 24, 28)
        marks.plate(LEFT, y - height / 2, WIDTH, height, (*shade, 240), 10, 2.5 * own, colour, 0.3)
        disc, size = min(36, height - 4), min(23, height * 0.7)
        medal = MEDALS[standing.place - 1] if standing.place <= len(MEDALS) else theme.MUTED
        marks.plate(LEFT + 32 - disc / 2, y - disc / 2, disc, disc, medal, disc / 2, 2, theme.INK, 0.35)
        marks.add(str(standing.place), LEFT + 31, y, size, theme.INK, theme.DISPLAY, "center")
        marks.add(self.name(seat), LEFT + 66, y, size, colour, max_width=COLUMNS["Car"] - 150)
        laps_ms = [scene.of(each, Standing).best_lap_ms for each in ranked]
        lap_colour = self.lap_colour(standing.best_lap_ms, min(filter(None, laps_ms), default=-1))
        cells = (
            ("Left" if car is None else spec_of(scene.components[car][Car].model).name, theme.MUTED),
            (self.headline(scene.entrants[seat]), theme.PAPER if standing.time_ms else theme.MUTED),
            (self._gap(seat, ranked[0]), theme.PAPER),
            (lap_time(standing.best_lap_ms, 2) if standing.best_lap_ms else "–", lap_colour),
            (str(scene.of(seat, Score).points), theme.GOLD),
        )
        for (text, ink), right in zip(cells, COLUMNS.values(), strict=True):
            marks.add(text, LEFT + right, y, size - 2, ink, align="right")
        return marks

    def _gap(self, seat: int, winner: int) -> str:
        scene = self.scene
        if seat == winner:
            return ""
        if time_ms := scene.of(seat, Standing).time_ms:
            return gap_time(time_ms - scene.of(winner, Standing).time_ms)
        gap = scene.components[scene.entrants[seat]].get(Gap)
        return gap_time(gap.ms, 1) if gap and gap.ms else "–"


class TrialResults(Results):
    """With the medal for each best lap."""

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        track, lap_ms = self.scene.map, self.scene.components[entity][Standing].best_lap_ms
        won = medal_for(track, lap_ms)
        missed = [medal for medal in medals(track) if won is None or medal.time_ms < won.time_ms]
        wanted = [(f"{medal.name} takes", lap_time(medal.time_ms)) for medal in missed[-1:]]
        return [*super().statistics(entity), ("Medal", won.name if won else "–"), *wanted]

    def footnote(self) -> str:
        return "     ".join(f"{name} {lap_time(time_ms, 1)}" for name, time_ms in medals(self.scene.map))

    def lap_colour(self, lap_ms: int, fastest_ms: int) -> theme.Colour:
        won = medal_for(self.scene.map, lap_ms)
        return MEDAL_COLOURS[won.name] if won else theme.MUTED
