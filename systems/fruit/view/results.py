"""The results, row by row."""

from dataclasses import astuple

from components.fruit import Feats
from systems.fruit.grocer import wave_at
from systems.fruit.view.lives import own_lives, team_lives
from systems.view import theme
from systems.view.hud import Earning, Podium
from systems.view.hud.report_card import Aside
from systems.view.labels import Group

SNATCHED = "Snatched: fruit won a moment before another blade reached it."
DULLED = "Dulled: times that a blade swung through too much air."
FLOOR = "No score goes below 0."


def _earnings(feats: Feats) -> list[Earning]:
    return [
        Earning("Slices", feats.sliced, feats.slice_points),
        Earning("Kudos", feats.kudos, feats.kudos_points),
        Earning("Criticals", feats.criticals, feats.critical_points),
        Earning("Blitzes", feats.blitzes, feats.blitz_points),
        Earning("Pomegranate", feats.hacks, feats.hack_points),
        Earning("Misses", feats.missed, feats.miss_points),
        Earning("Bombs", feats.bombs, feats.bomb_points),
    ]


class Results(Podium):
    """A team has no winner and no ranking: it gets one card, with the wave that it reached."""

    def unranked(self) -> bool:
        return bool(team_lives(self.scene) and self.entrants()) or super().unranked()

    def headline(self, entity: int) -> str:
        """Where the last one standing wins, it is what placed them."""
        if self.scene.game.won_by == "score" or self.unranked():
            return super().headline(entity)
        seat, lasted_ms = self.scene.owner(entity), self._feats(entity).lasted_ms
        lives = own_lives(self.scene, seat) if seat is not None else None
        return (
            "Standing" if lives and lives.left else f"{lasted_ms // 60_000}:{lasted_ms % 60_000 / 1000:04.1f}"
        )

    def earnings(self, entity: int) -> list[Earning]:
        """Those that anyone has. A replay of release 0.1.0 holds no points by cause."""
        everyone = [self._feats(each) for each in self.scene.entrants.values()]
        if any(feats.sliced and not feats.slice_points for feats in everyone):
            return []
        columns = zip(_earnings(self._feats(entity)), *map(_earnings, everyone), strict=True)
        return [
            own for index, (own, *all_) in enumerate(columns) if not index or any(e.count_of for e in all_)
        ]

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        feats, rows = self._feats(entity), []
        if not self.earnings(entity):
            rows += [("Sliced", feats.sliced), ("Kudos", feats.kudos)]
        if feats.wave and not self.unranked():
            rows.append(("Wave", feats.wave))
        rows.append(("Best combo", feats.best_combo))
        rows += [("Snatched", feats.snatched)] * (not self.unranked())
        return [(caption, str(count)) for caption, count in (*rows, ("Dulled", feats.dulled))]

    def footnote(self) -> str:
        settings, everyone = self.scene.game.settings, map(self._feats, self.scene.entrants.values())
        spared = any(
            feats.miss_points
            + feats.bomb_points
            + feats.missed * settings.miss_points
            + feats.bombs * settings.bomb_points
            for feats in everyone
        )
        return "   ".join([SNATCHED] * (not self.unranked()) + [DULLED] + [FLOOR] * spared)

    def aside(self) -> Aside | None:
        return self._list_team if len(self.entrants()) > 1 else super().aside()

    def verdict(self, places: dict[int, int]) -> tuple[str, str]:
        scene, wave = self.scene, wave_at(self.scene, self.scene.now)
        if lives := team_lives(scene):
            return f"Wave {wave} reached", "Time is up" if lives.left else "No lives left"
        if len(places) != 1:
            return super().verdict(places)
        (seat,) = places
        if seat in scene.players and (lives := own_lives(scene, seat)) and not lives.left:
            return f"Out in wave {wave}", "You cut a bomb" if self._feats(
                scene.players[seat]
            ).bombs else "No lives left"
        return "Time is up", ""

    def _feats(self, entity: int) -> Feats:
        """A team's are its players' together. Each of them has all its misses."""
        scene = self.scene
        if not team_lives(scene):
            return self._own_feats(entity)
        members = [self._own_feats(each) for each in scene.entrants.values()]
        team = Feats(*map(sum, zip(*map(astuple, members), strict=True)))
        team.best_combo, team.missed = max(m.best_combo for m in members), max(m.missed for m in members)
        return team

    def _own_feats(self, entity: int) -> Feats:
        feats: Feats = self.scene.components[entity].get(Feats, Feats())
        return feats

    def _list_team(self, marks: Group, left: float, bottom: float, width: float, height: float) -> None:
        """In the order of their seats."""
        scene, seats, top = self.scene, self.entrants()[:8], bottom + height
        columns = {"SLICES": "sliced", "KUDOS": "kudos", "BEST COMBO": "best_combo"}
        rights = [left + width - 16 - inset for inset in (200, 120, 0)]
        marks.add("THE TEAM", left, top - 14, 15, theme.MUTED)
        for caption, x in zip(columns, rights, strict=True):
            marks.add(caption, x, top - 14, 13, theme.MUTED, align="right")
        pitch = min(66, (height - 40) / len(seats))
        for index, seat in enumerate(seats):
            y, colour = top - 38 - (index + 0.5) * pitch, theme.seat_colour(seat)
            marks.plate(
                left, y - pitch / 2 + 4, width, pitch - 8, (*colour, 34), 12, 2 * (seat == scene.seat), colour
            )
            marks.add(self.name(seat), left + 16, y, 24, colour, max_width=width - 300)
            for name, x in zip(columns.values(), rights, strict=True):
                count = getattr(self._own_feats(scene.entrants[seat]), name)
                marks.add(str(count), x, y, 26, face=theme.DISPLAY, align="right")
