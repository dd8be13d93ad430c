"""Power-ups: their letters on the wall, their capsules, and the key to them beside the court."""

import math

from components.pong import Capsule, Power, Powers
from components.round import Phase
from systems.engine.scene import Scene
from systems.pong.court import CONTACT_PX, SIDE_PX, end_of, within
from systems.pong.match import rules
from systems.pong.view.bricks import Bricks
from systems.pong.view.neon import POWER_COLOURS, tube
from systems.pong.view.paddles import Paddles
from systems.pong.view.sidelines import CLOCK_X
from systems.pong.view.vantage import Piece, Vantage
from systems.view import theme
from systems.view.hud import Hud, Popups, PopupStyle
from systems.view.hud.popups import Popup
from systems.view.labels import Label
from systems.view.particles import Shape, Spray
from systems.view.stage import Stage

NAMES = {Power.WIDE: "Wide", Power.MULTI: "Multi-ball", Power.FAST: "Fast", Power.STICKY: "Sticky"}
BOMB_TEXT = "TNT"
LETTER_SIZE, CAPSULE_HALF_HEIGHT_PX = 17, 11
CALL = PopupStyle(28, 1.0, 24, tidy=False)
GLITTER = Spray(Shape.SPARK, 26, speed=(120, 480), radius=(1.5, 3), spread=2.8, drag=4, glow=1)
KEY_LEFT, KEY_TOP, KEY_WIDTH, KEY_PITCH = CLOCK_X - 85, 226, 170, 38


class Capsules(Piece):
    """The other player's catch is announced only on the server's word."""

    reads = (Capsule, Powers)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.places: dict[int, tuple[Power, tuple[float, float]]] = {}
        self._paddles, self._popups = stage.find(Paddles), stage.find(Popups)
        self._popups.warm("".join(NAMES.values()), CALL)
        self._caught: dict[int, int] = {}
        self._calls: dict[int, Popup] = {}

    def update(self, seconds: float) -> None:
        scene, vantage = self.scene, self.vantage
        self.places.clear()
        for entity, capsule in scene.every(Capsule):
            if not capsule.taken:
                shown, size = (
                    scene.shown(entity, Capsule),
                    (rules.CAPSULE_HALF_WIDTH_PX, CAPSULE_HALF_HEIGHT_PX),
                )
                place = vantage.place(shown.x, shown.y)
                self.places[entity] = capsule.power, place
                vantage.tubes.append(tube(place, size, POWER_COLOURS[capsule.power], glow_px=26))
        for entity, powers in scene.every(Powers):
            sure = powers if vantage.is_own(powers.seat) else scene.latest(entity, Powers)
            if sure.caught > self._caught.setdefault(sure.seat, sure.caught):
                self._caught[sure.seat] = sure.caught
                if vantage.fresh:
                    self._announce(sure.seat, sure.last)

    def _announce(self, seat: int, power: Power) -> None:
        vantage, x, end = self.vantage, self._paddles.shown_x.get(seat, 0), end_of(seat)
        self._paddles.struck[seat] = 1
        vantage.burst(GLITTER, x, end * CONTACT_PX, POWER_COLOURS[power], -end * math.pi / 2)
        vantage.play("power", x, 1 if vantage.is_own(seat) else 0.45, 1 + power / 12)
        self._popups.dismiss(self._calls.get(seat))
        place = vantage.place(within(x, SIDE_PX - 80), end * (CONTACT_PX - 44))
        self._calls[seat] = self._popups.show(NAMES[power], *place, POWER_COLOURS[power], CALL)


class Letters(Hud):
    """Power-ups and bricks that explode are known by their letters as well as by their colours."""

    shakes = spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.labels.warm(BOMB_TEXT + "".join(name[0] for name in NAMES.values()), LETTER_SIZE, theme.BOLD)
        self._vantage, self._bricks = stage.find(Vantage), stage.find(Bricks)
        self._capsules = stage.find(Capsules)
        self._letters: list[Label] = []

    def update(self, seconds: float) -> None:
        layout, wall = rules.layout_of(self.scene), self._bricks.shown
        texts = {cell: NAMES[power][0] for cell, power in rules.gifts_of(self.scene).items()}
        texts |= dict.fromkeys(layout.bombs, BOMB_TEXT)
        wanted = [(text, self._vantage.place(*layout.middle(c))) for c, text in texts.items() if wall.left(c)]
        wanted += [(NAMES[power][0], place) for power, place in self._capsules.places.values()]
        while len(self._letters) > len(wanted):
            self.labels.remove(self._letters.pop())
        while len(self._letters) < len(wanted):
            self._letters.append(self.labels.add("", 0, 0, LETTER_SIZE, theme.INK, align="center"))
        for letter, (text, (x, y)) in zip(self._letters, wanted, strict=True):
            letter.text, letter.x, letter.y = text, x, y


class PowerKey(Hud):
    """Names the letters. Behind each name a bar shows how long each player at this window still has it."""

    reads = (Powers,)
    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._bars = {}
        for power, name in NAMES.items():
            y, colour = KEY_TOP - KEY_PITCH * power, POWER_COLOURS[power]
            self.labels.plate(KEY_LEFT, y - 16, KEY_WIDTH, 32, (*theme.INK, 190), 8)
            for pane in range(stage.keys.panes):
                height = 32 / stage.keys.panes
                box = KEY_LEFT, y - 16 + pane * height, KEY_WIDTH, height
                self._bars[power, pane] = self.labels.plate(*box, (*colour, 110), 8)
            self.labels.plate(KEY_LEFT + 8, y - 11, 40, 22, colour, 11)
            self.labels.add(name[0], KEY_LEFT + 28, y, LETTER_SIZE, theme.INK, align="center")
            self.labels.add(name, KEY_LEFT + 58, y, 18)

    def update(self, seconds: float) -> None:
        self.labels.fade(self.scene.round.phase in (Phase.COUNTDOWN, Phase.PLAYING))
        for (power, pane), bar in self._bars.items():
            share = _share_left(rules.powers_of(self.scene, (self.scene.seat or 0) ^ pane), power)
            bar.visible, bar.width = share > 0, max(16, round(KEY_WIDTH * share))


def _share_left(powers: Powers, power: Power) -> float:
    shares = {
        Power.WIDE: powers.wide_ticks / rules.WIDE_TICKS,
        Power.FAST: powers.fast_ticks / rules.FAST_TICKS,
        Power.STICKY: powers.sticky_ticks / rules.STICKY_TICKS,
    }
    return shares.get(power, 0)
