"""Feats & Blades: a card for each blade and dojo, with the feat that unlocks it."""

import math
import random
import struct
from collections.abc import Callable

from game.catalog.fruit import NINJAS
from game.progress import own_progress
from game.screens.page import Page
from game.screens.widgets.button import Button
from game.screens.widgets.widget import WELL, Box, Widget
from game.screens.window import Destination, Window
from systems.fruit.unlocks import BLADE, DOJO, LOOKS, UNLOCKS, Unlock
from systems.fruit.view.blade_styles import STYLES
from systems.fruit.view.dojo import wall_file
from systems.fruit.view.ribbon import Ribbons, Streak
from systems.view import sound, theme
from systems.view.batch import Batch, Shader
from systems.view.labels import Labels
from systems.view.loading import Steps, advance
from systems.view.particles import Particles

COLUMNS, CARD_HEIGHT, GAP = 5, 158, 10
PICTURE_HEIGHT, INSET = 80, 8
LOCKED_ALPHA = 0.45
SHED_SECONDS = 0.09
THUMBNAIL = Shader(
    """
    in vec4 box;
    in float alpha;
    out vec2 uv;
    flat out float light;
    void main() {
        vec2 corner = quad_corner();
        uv = vec2(corner.x, 0.8 - 0.68 * corner.y);
        light = alpha;
        gl_Position = on_field(box.xy + corner * box.zw);
    }""",
    """
    uniform sampler2D wall;
    in vec2 uv;
    flat in float light;
    out vec4 pixel;
    void main() { pixel = vec4(1.25 * texture(wall, uv).rgb, 1) * light; }""",
    {"box": "4f", "alpha": "1f"},
)


class LookCard(Button):
    """Its picture is drawn by the page, over the well that it leaves."""

    def __init__(self, box: Box, kind: str, look: str, wear: Callable[["LookCard"], None]) -> None:
        super().__init__(box, look.title(), lambda: wear(self))
        self.kind, self.look = kind, look
        self.unlock: Unlock | None = next((each for each in UNLOCKS if each.look == look), None)
        self._counts = own_progress().now.counts.get(NINJAS.name, {})
        self.locked = self.unlock is not None and not self.unlock.is_done(self._counts)
        top = box.bottom + box.height - INSET
        self.picture = Box(box.left + INSET, top - PICTURE_HEIGHT, box.width - 2 * INSET, PICTURE_HEIGHT)

    @property
    def worn(self) -> bool:
        chosen = own_progress().now.looks.get(NINJAS.name, {}).get(self.kind)
        return self.look == (chosen if chosen in LOOKS[self.kind] else LOOKS[self.kind][0])

    def build(self, labels: Labels) -> None:
        Widget.build(self, labels)
        marks, unlock, (left, _, width, _), bottom = self.labels, self.unlock, self.picture, self.box.bottom
        marks.plate(*self.picture, WELL, 6)
        colour = theme.MUTED if self.locked else theme.PAPER
        marks.add(f"{self.text} {self.kind}", left + 2, bottom + 54, 19, colour, theme.DISPLAY)
        self._state = marks.add("", left + width - 2, bottom + 53, 13, align="right")
        task = unlock.task if unlock else "Yours from the start"
        marks.add(task, left + 2, bottom + 31, 14, theme.MUTED, theme.PLAIN, max_width=width)
        share = unlock.count_in(self._counts) / unlock.goal if unlock else 1
        marks.plate(left, bottom + 11, width, 6, WELL)
        marks.plate(left, bottom + 11, width * share, 6, theme.GOLD if self.locked else theme.GOOD)

    def paint(self) -> None:
        state, unlock = self._state, self.unlock
        if unlock and self.locked:
            state.text, state.colour = f"{unlock.count_in(self._counts)}/{unlock.goal}", theme.GOLD
        else:
            state.text, state.colour = "IN USE" * self.worn, theme.GOOD
        self.surface = (44, 74, 52) if self.worn else (46, 32, 36) if self.locked else Button.surface

    def submit(self) -> bool:
        if self.locked:
            sound.play("ui/refuse")
            return True
        return super().submit()


class FeatsPage(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Feats & Blades", 1230, 696)
        panel, self._cards = self.panel, list[LookCard]()
        pitch, top = (panel.width + GAP) / COLUMNS, panel.top + 4
        for kind, looks in LOOKS.items():
            for index, look in enumerate(looks):
                row, column = divmod(index, COLUMNS)
                box = Box(
                    panel.left + column * pitch,
                    top - row * (CARD_HEIGHT + GAP) - CARD_HEIGHT,
                    pitch - GAP,
                    CARD_HEIGHT,
                )
                self._cards.append(panel.put(LookCard(box, kind, look, self._wear)))
            top -= math.ceil(len(looks) / COLUMNS) * (CARD_HEIGHT + GAP)
        done = sum(bool(card.unlock) and not card.locked for card in self._cards)
        panel.labels.add(
            f"{done} of {len(UNLOCKS)} feats",
            panel.right,
            panel.top + 40,
            26,
            face=theme.DISPLAY,
            align="right",
        )
        panel.back_button(self.escape)
        self._advice = panel.labels.add("", panel.left + 176, panel.foot + 26, 19, theme.MUTED, theme.PLAIN)
        self._ribbons, self._particles, self._thumbnail = Ribbons(), Particles(512), Batch(THUMBNAIL)
        self._walls: list[LookCard] = []
        self._loading = self._load_walls()
        self._seconds = self._shed_at = 0.0

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._loading.close()

    def on_update(self, delta_time: float) -> None:
        advance(self._loading)
        pointed = next((card for card in self._cards if card.hovered), self.panel.focused)
        self._advice.text = _advice(pointed) if isinstance(pointed, LookCard) else ""
        if self.window.settings.reduced_motion:
            return
        self._seconds += delta_time
        self._particles.update(delta_time)
        if self._seconds > self._shed_at:
            self._shed_at = self._seconds + SHED_SECONDS
            for card in self._cards:
                style = STYLES[card.look] if card.kind == BLADE else None
                if style and style.sheds and (card is pointed or not card.locked):
                    at = random.choice(self._curve(card)[2:-1])
                    self._particles.emit(style.sheds, at.real, at.imag, random.choice(style.shed_colours))

    def on_draw(self) -> None:
        super().on_draw()
        for card in self._walls:
            self._thumbnail.texture = wall_file(card.look, 6).texture(self.stage.ctx)
            self._thumbnail.load(struct.pack("5f", *card.picture, _alpha(card)))
            self._thumbnail.draw()
        self._particles.draw()
        colour, blades = theme.seat_colour(0), (card for card in self._cards if card.kind == BLADE)
        self._ribbons.draw(
            [Streak(self._curve(card), (*colour, _alpha(card)), STYLES[card.look], 1.2) for card in blades]
        )

    def _load_walls(self) -> Steps[None]:
        for card in self._cards:
            if card.kind == DOJO:
                yield from wall_file(card.look, 6).load(self.stage.ctx)
                self._walls.append(card)

    def _curve(self, card: LookCard) -> list[complex]:
        left, bottom, width, height = card.picture
        phase = left / 150 - 2.5 * self._seconds
        return [
            complex(left + width * (1 + n) / 12, bottom + height / 2 + 15 * math.sin(phase + n / 2.4))
            for n in range(11)
        ]

    def _wear(self, card: LookCard) -> None:
        chosen = {card.kind: card.look}
        own_progress().change(lambda progress: progress.looks.setdefault(NINJAS.name, {}).update(chosen))


def _alpha(card: LookCard) -> float:
    return LOCKED_ALPHA if card.locked and not (card.hovered or card.focused) else 1.0


def _advice(card: LookCard) -> str:
    if card.unlock and card.locked:
        return f"Locked. The feat {card.unlock.feat} unlocks it, alone or with others."
    seen = "The others see your blade." if card.kind == BLADE else "Everyone's dojos take turns."
    return f"{'In use' if card.worn else 'Choose it to use it'}. {seen} It changes looks only."
