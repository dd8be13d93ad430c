"""The side panel."""

import string

from components.minicraft import Direction, Material, Miner, Stack
from components.players import Player, Score
from systems.engine.scene import Scene
from systems.minicraft.grid import tile_coordinates
from systems.minicraft.stacks import SUPPLY, fresh, fuse_of, material_of
from systems.minicraft.view.blitter import Blitter, picture
from systems.minicraft.view.blocks import icon
from systems.minicraft.view.board import PANEL_LEFT_PX
from systems.minicraft.view.controls import Controls, caption
from systems.minicraft.view.survey import Survey
from systems.view import theme
from systems.view.hud import Hud, Roster
from systems.view.labels import Label, Plate
from systems.view.stage import Stage

LEFT_PX, WIDTH_PX = PANEL_LEFT_PX + 9, 270
RIGHT_PX = LEFT_PX + WIDTH_PX
BACK, WELL = (34, 28, 36), (20, 16, 23)
SLOT_BOTTOM_PX, SLOT_PX, SLOT_GAP_PX = 516, 50, 5
STACK_BOTTOM_PX, STACK_ICONS = 450, 9
POP_SECONDS = 0.3


def _slot_left(index: int) -> int:
    return LEFT_PX + index * (SLOT_PX + SLOT_GAP_PX)


def described(stack: Stack) -> str:
    words = (caption(material_of(item)) + (f" {fuse_of(item)}" if fuse_of(item) else "") for item in stack)
    return ", ".join(words) or "bare earth"


class Sidebar(Hud):
    """The panel's back, the player's gold, and the `_slots` that choose a material.

    A spectator sees the gold of whom they follow.
    """

    reads = (Miner, Player, Score)
    side_panel_px = theme.FIELD_WIDTH - PANEL_LEFT_PX

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._survey, self._controls = stage.find(Survey), stage.find(Controls)
        self._blitter, self._icons = Blitter(stage), b""
        self._slots: list[Plate] = []
        self._pop = 0.0
        labels = self.labels
        labels.plate(
            PANEL_LEFT_PX, -4, stage.width - PANEL_LEFT_PX + 4, stage.height + 8, BACK, 0, 2, theme.INK
        )
        labels.plate(LEFT_PX, 648, WIDTH_PX, 62, WELL, 10)
        self._name = labels.add("", LEFT_PX + 54, 690, 17, max_width=120)
        self._id = labels.add("", LEFT_PX + 54, 667, 14, theme.MUTED, theme.PLAIN)
        self._score = labels.add("", RIGHT_PX - 46, 679, 36, theme.GOLD, theme.DISPLAY, "right")
        labels.warm("0123456789", 36, theme.DISPLAY)

    def on_click(self, x: float, y: float, pressed: bool) -> None:
        for slot, material in zip(self._slots, self._controls.supply, strict=True):
            if pressed and 0 <= x - slot.left < slot.width and 0 <= y - slot.bottom < slot.height:
                self._controls.choose(material)

    def update(self, seconds: float) -> None:
        self._pop = max(self._pop - seconds / POP_SECONDS, 0)
        self._score.scale = self.pop(0.3 * self._pop)
        for slot, material in zip(self._slots, self._controls.supply, strict=True):
            chosen = self.scene.seat is not None and material is self._controls.material
            slot.border_colour = theme.GOLD if chosen else WELL
        if (seat := self._survey.seat) is not None:
            points = str(self.scene.of(seat, Score).points)
            if points != self._score.text:
                self._pop, self._score.text = 1.0, points
                self._name.max_width = WIDTH_PX - 108 - self._score.width
            self._name.text, self._name.colour = self.scene.of(seat, Player).name, theme.seat_colour(seat)

    def draw(self) -> None:
        super().draw()
        self._blitter.draw(self._icons)

    def _heading(self, title: str, y: int) -> Label:
        self.labels.add(title, LEFT_PX + 2, y, 12, theme.MUTED)
        return self.labels.add("", RIGHT_PX - 2, y, 15, align="right", max_width=175)


def portrait(seat: int, facing: Direction) -> bytes:
    """What stands either side of the player's name and gold."""
    way = facing.name.lower()
    skin = picture(f"miner-{way}-0", LEFT_PX + 12, 659)
    clothes = picture(f"clothes-{way}", LEFT_PX + 12, 659, (*theme.seat_colour(seat), 255))
    return skin + clothes + icon(Material.GOLD, RIGHT_PX - 34, 667, 1)


class Panel(Sidebar):
    """Facing, tile, material and the stack underfoot."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._shown: object = None
        labels = self.labels
        self._facing, self._tile = self._gauge("FACING", LEFT_PX), self._gauge("TILE", LEFT_PX + 138)

        self._material = self._heading("MATERIAL", SLOT_BOTTOM_PX + SLOT_PX + 19)
        for index, material in enumerate(SUPPLY):
            left = _slot_left(index)
            self._slots.append(labels.plate(left, SLOT_BOTTOM_PX, SLOT_PX, SLOT_PX + 6, WELL, 8, 2.5, WELL))
            key = stage.keys.caption(material.name.lower())
            labels.add(
                key, left + SLOT_PX / 2, SLOT_BOTTOM_PX + 9, 12, theme.MUTED, align="center", max_width=42
            )

        self._stack = self._heading("UNDERFOOT", STACK_BOTTOM_PX + 48)
        labels.plate(LEFT_PX, STACK_BOTTOM_PX, WIDTH_PX, 35, WELL, 8)
        self._crowd = self._heading("ON THIS TILE", 140)
        for size in (15, 19):
            labels.warm(string.digits + string.ascii_lowercase + ",TN", size)
        self._more = labels.add("", RIGHT_PX - 6, STACK_BOTTOM_PX + 17, 14, align="right")

    def _gauge(self, title: str, left: int) -> Label:
        self.labels.plate(left, 604, 132, 38, WELL, 8)
        self.labels.add(title, left + 10, 623, 12, theme.MUTED)
        return self.labels.add("", left + 122, 623, 19, align="right")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        survey, seat, miner = self._survey, self._survey.seat, self._survey.miner()
        if seat is None or miner is None or survey.tile is None:
            return
        self._tile.text = "{}, {}".format(*tile_coordinates(survey.tile))
        self._crowd.text = str(len(self.scene.players))
        shown = seat, miner.facing, survey.underfoot(miner), self._controls.material
        if shown != self._shown:
            self._shown = shown
            self._fill(seat, miner, survey.underfoot(miner), self._controls.material)

    def _fill(self, seat: int, miner: Miner, stack: Stack, chosen: Material) -> None:
        self._id.text, self._facing.text = f"player {seat}", miner.facing.name.lower()
        self._material.text, self._stack.text = caption(chosen), described(stack)
        self._more.text = f"+{len(stack) - STACK_ICONS}" if len(stack) > STACK_ICONS else ""
        icons = [portrait(seat, miner.facing)]
        for slot, material in zip(self._slots, SUPPLY, strict=True):
            icons.append(icon(fresh(material), slot.left + 7, slot.bottom + 16, 1.5))
        for index, item in enumerate(stack[:STACK_ICONS] or [None]):
            icons.append(icon(item, LEFT_PX + 6 + 26 * index, STACK_BOTTOM_PX + 6, 1))
        self._icons = b"".join(icons)


class Neighbours(Roster):
    """The richest players on this tile."""

    most_rows, first_bottom_px = 4, 98

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.labels.warm(string.digits, 19, theme.DISPLAY)
        self.labels.warm(string.digits + "ms", 12, theme.PLAIN)

    def place(self, seat: int) -> tuple[float, float]:
        return LEFT_PX, self.first_bottom_px - 30 * self._order.index(seat)
