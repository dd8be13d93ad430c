"""The panel, the words and the results of `rush`."""

from collections.abc import Iterator

from components.minicraft import Material
from components.minicraft.rush import Haul, Pouch
from components.players import Score
from components.round import Phase
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.minicraft.rush import rules
from systems.minicraft.rush.strikes import FIRST_LODE_TICKS, LODE_TICKS
from systems.minicraft.view.blocks import icon
from systems.minicraft.view.board import PANEL_LEFT_PX, TOP_PX
from systems.minicraft.view.captions import MinerNames, Notes
from systems.minicraft.view.panel import LEFT_PX, RIGHT_PX, WELL, WIDTH_PX, Neighbours, Sidebar, portrait
from systems.minicraft.view.rush.controls import KEYS
from systems.view import theme
from systems.view.hud import Banner, Clock, Earning, PersonalBest, Podium, Tag
from systems.view.hud.podium import ordinal
from systems.view.stage import Stage

SLOT_BOTTOMS_PX, SLOT_HEIGHT_PX = (470, 396), 68
BAR_PX = WIDTH_PX - 82
LODE_WARNING_SECONDS = 3


class RushPanel(Sidebar):
    """The player's place, their TNT and walls, and the time to the next lode."""

    chat_box = (24, TOP_PX + 10, PANEL_LEFT_PX - 48, 48)  # Above the map, on all of which play goes on.

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        labels, self._notes, self._bars = self.labels, [], []
        self._title = labels.add("", LEFT_PX + 2, SLOT_BOTTOMS_PX[0] + SLOT_HEIGHT_PX + 13, 12, theme.MUTED)
        self._keys = labels.group()
        for material, title, bottom in zip(rules.SUPPLY, ("TNT", "Walls"), SLOT_BOTTOMS_PX, strict=True):
            self._slots.append(labels.plate(LEFT_PX, bottom, WIDTH_PX, SLOT_HEIGHT_PX, WELL, 8, 2.5, WELL))
            labels.add(title, LEFT_PX + 70, bottom + 50, 19)
            key = stage.keys.caption(KEYS[material])
            self._keys.add(key, RIGHT_PX - 12, bottom + 50, 17, theme.MUTED, align="right", max_width=110)
            self._notes.append(labels.add("", LEFT_PX + 70, bottom + 28, 14, theme.MUTED, theme.PLAIN))
            labels.plate(LEFT_PX + 70, bottom + 9, BAR_PX, 6, theme.EDGE, 3)
            self._bars.append(labels.plate(LEFT_PX + 70, bottom + 9, BAR_PX, 6, theme.GOLD, 3))
        self._lode = self._heading("NEXT LODE", 372)
        self._heading("GOLD", 338)
        self._alarm = Banner(self, 650, 34, x=PANEL_LEFT_PX / 2)
        labels.warm("0123456789 s", 15)
        labels.warm("0123456789stndrh", 14, theme.PLAIN)
        self._supply = b"".join(
            icon(item, LEFT_PX + 11, bottom + 11, 2)
            for item, bottom in zip((Material.TNT + 3, Material.ROCK), SLOT_BOTTOMS_PX, strict=True)
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        scene, seat, miner = self.scene, self._survey.seat, self._survey.miner()
        self._herald_the_lode(seconds)
        plays = scene.seat is not None
        self._title.text = "RIGHT CLICK PLACES" if plays else "CARRIES"
        self._keys.fade(plays)
        if seat is None or miner is None:
            return
        gold, pouch = scene.of(seat, Score).points, scene.of(seat, Pouch)
        ahead = sum(scene.of(other, Score).points > gold for other in scene.players)
        self._id.text = f"{ordinal(ahead + 1)} of {len(scene.players)}"
        self._icons = portrait(seat, miner.facing) + self._supply
        loaded = rules.reloaded(pouch, scene.now)
        price = f"Costs {rules.tnt_price(gold)} gold" if gold else "Free with no gold"
        self._notes[0].text = price if loaded == 1 else "Getting the next ready"
        self._notes[1].text = f"{pouch.walls} left" if pouch.walls else "Smash rock for more"
        for bar, share in zip(self._bars, (loaded, pouch.walls / rules.MOST_WALLS), strict=True):
            bar.width, bar.visible = max(round(share * BAR_PX), 6), share > 0
        self._bars[0].colour = theme.GOOD if loaded == 1 else theme.MUTED

    def _herald_the_lode(self, seconds: float) -> None:
        round, now = self.scene.round, self.scene.now
        ticks = (FIRST_LODE_TICKS + round.starts_at - now) % LODE_TICKS
        comes = round.running(now) and round.running(now + ticks)
        left = int(ticks // TICK_HZ) + 1
        self._lode.text = f"{left} s" if comes else "–"
        self._alarm.say(f"Lode in the middle: {left}" if comes and left <= LODE_WARNING_SECONDS else "")
        self._alarm.update(seconds)


class RushClock(Clock):
    def place(self) -> tuple[float, float]:
        return LEFT_PX + WIDTH_PX / 2, 604


class RushBest(PersonalBest):
    def place(self) -> tuple[float, float]:
        return LEFT_PX + 46, 20


class Standings(Neighbours):
    most_rows, first_bottom_px = 8, 296


class Purses(MinerNames):
    """Each miner wears their gold, which tells who is worth a charge. In play names would hide the TNT."""

    def tags(self) -> Iterator[Tag]:
        phase = self.scene.round.phase
        for tag in super().tags() if phase is not Phase.OVER else ():
            yield tag._replace(text="") if phase is Phase.PLAYING and tag.key != self.scene.seat else tag

    def badge(self, seat: int) -> str:
        return str(self.scene.of(seat, Score).points)


class RushNotes(Notes):
    def worth_showing(self, seat: int, gain: int) -> bool:
        """Of a rival, only what a blast has cost them: their badge shows the rest."""
        return seat == self.scene.seat or gain < -1


class RushPodium(Podium):
    def earnings(self, entity: int) -> list[Earning]:
        haul = self.scene.get(entity, Haul)
        return [
            Earning("Gold found", None, haul.found),
            Earning("Knocked out", None, -haul.dropped),
            Earning("Spent on TNT", None, -haul.spent),
        ]

    def statistics(self, entity: int) -> list[tuple[str, str]]:
        return [("Rivals caught", str(self.scene.get(entity, Haul).hits))]
