"""The lobby's list of who is there, with what can be done to the one who is selected."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from components.players import Presence
from game.screens.games import caption, captions
from game.screens.options import SKILLS
from game.screens.page import ROW_GAP, Panel
from game.screens.room_page import colour_of
from game.screens.visit import Visit
from game.screens.widgets.button import Button
from game.screens.widgets.choices import Stepper
from game.screens.widgets.people import People
from game.screens.widgets.table import Row
from game.screens.widgets.text_field import TextField
from game.screens.widgets.widget import DISABLED_ALPHA, WELL, Box, blend
from net.evening import NOTHING, Sitter
from net.limits import NAME_CHARACTERS
from net.messages import Verb
from net.text import clean_name
from systems.engine.scene import Scene
from systems.view import theme

BUTTON_HEIGHT, SIDE_WIDTH = 42, 112
NAMELESS = clean_name("")


def level_of(sitter: Sitter) -> str:
    return min(SKILLS, key=lambda name: abs(100 * SKILLS[name] - sitter.level))


class PeopleList:
    """A row stands for a name, or for the number of a free seat."""

    def __init__(self, panel: Panel, visit: Visit, box: Box, edit_own: Callable[[], object]) -> None:
        self._visit, self._news = visit, visit.news
        left, bottom, width, height = box
        self._list = panel.put(People[int | str](Box(left, bottom + 50, width, height - 50)))
        side, middle = SIDE_WIDTH + ROW_GAP, width - 2 * (SIDE_WIDTH + ROW_GAP)
        spans = (0, SIDE_WIDTH), (side, middle), (width - SIDE_WIDTH, SIDE_WIDTH)
        slots = [Box(left + start, bottom, across, BUTTON_HEIGHT) for start, across in spans]
        self._add_bot = panel.put(Button(slots[0], "Add bot", self._ask_for_bot))
        self._level = panel.put(Stepper(slots[1], captions(SKILLS), "normal", self._set_level))
        self._mute = panel.put(Button(slots[1], "Mute", self._toggle_mute))
        self._remove = panel.put(Button(slots[2], "Remove", self._remove_selected))
        self._edit = panel.put(Button(slots[1]._replace(width=middle + side), "Name and colour", edit_own))

    def update(self, scene: Scene) -> None:
        visit, news, gathering = self._visit, self._news, self._news.gathering
        rows = [self._row(scene, sitter) for sitter in gathering.sitters]
        free = range(len(rows), gathering.size)
        watching = [name for name in visit.spectators if not news.sitter(name)]
        rows += [
            Row(name, name, (name, "No seat", "Watching"), theme.MUTED, visit.is_speaking(name))
            for name in watching
        ]
        rows += [Row(seat, seat, ("Free seat", "", ""), (*theme.MUTED, 110)) for seat in free]
        self._list.show(rows, fallback=news.name)  # A second click on Remove then hits nobody.
        self._list.own = news.name
        self._list.heading = (
            f"Players {len(gathering.sitters)} / {gathering.size}"
            + f"  ·  {len(watching)} watching" * bool(watching)
        )
        other = self._other()
        sitter = news.sitter(other)
        self._add_bot.visible, self._add_bot.disabled = news.hosting, not free
        self._edit.visible, self._remove.visible = not other, bool(other) and news.hosting
        self._mute.visible = bool(other) and not (sitter and sitter.bot)
        self._mute.text = "Unmute" if other and visit.conversation.is_muted(other) else "Mute"
        self._level.visible = bool(news.hosting and sitter and sitter.level != NOTHING)
        if sitter and self._level.visible:
            self._level.offer(self._level.choices, level_of(sitter))

    def _row(self, scene: Scene, sitter: Sitter) -> Row[int | str]:
        seated, colour = sitter.seat in scene.players, colour_of(sitter.colour)
        details = ["Bot" if sitter.level == NOTHING else f"{caption(level_of(sitter))} bot"] * sitter.bot
        if seated and (team := scene.team(sitter.seat)) is not None:
            details, colour = [scene.game.teams[team], *details], colour_of(team)
        details += [caption(sitter.choice)] * bool(sitter.choice and not sitter.bot)
        details += [f"{sitter.wins} win{'s' * (sitter.wins != 1)}"]
        if seated and sitter.present and not sitter.bot:
            details += [f"{scene.of(sitter.seat, Presence).ping_ms} ms"]
        state = "★ Host" if sitter.host else "✓ Ready" if sitter.ready else "Not ready"
        cells = sitter.name, "  ·  ".join(details), state if sitter.present else "Away"
        return Row(sitter.name, sitter.name, cells, colour, self._visit.is_speaking(sitter.name))

    def _other(self) -> str:
        """The name that is selected, unless it is one's own."""
        chosen = self._list.selected
        return chosen if isinstance(chosen, str) and chosen != self._news.name else ""

    def _ask_for_bot(self) -> None:
        """It is as good as the last that was looked at."""
        self._visit.request(Verb.ADD_BOT, round(100 * SKILLS[self._level.value]))

    def _set_level(self, level: str) -> None:
        self._visit.request(Verb.SET_LEVEL, round(100 * SKILLS[level]), self._other())

    def _remove_selected(self) -> None:
        if sitter := self._news.sitter(self._other()):
            self._visit.request(Verb.REMOVE, sitter.seat)
        else:
            self._visit.request(Verb.REMOVE_SPECTATOR, text=self._other())

    def _toggle_mute(self) -> None:
        conversation = self._visit.conversation
        conversation.mute(self._other(), not conversation.is_muted(self._other()))


class _Swatch(Button):
    """Shows the initial of whoever wears its colour."""

    def __init__(self, box: Box, number: int, action: Callable[[], object]) -> None:
        super().__init__(box, "", action, primary=True)
        self._colour = colour_of(number)

    def repaint(self) -> None:
        """One that is taken darkens instead of fading, so that its initial stays bright."""
        self.surface = blend(WELL, self._colour, DISABLED_ALPHA) if self.disabled else self._colour
        self._label.colour = theme.PAPER if self.disabled else theme.INK
        super().repaint()
        self.labels.fade(bool(self.visible))


class OwnCard:
    """Where a player changes their name and colour. It opens by itself for one who has never given a name."""

    def __init__(self, panel: Panel, visit: Visit, box: Box) -> None:
        self._panel, self._visit, self._marks = panel, visit, panel.labels.group()
        left, bottom, width, height = box
        self._marks.plate(*box, (36, 24, 28, 250), 16, 2, theme.GOLD, 0.35)
        self._title = self._marks.add("", left + 20, bottom + height - 32, 26, theme.GOLD, theme.DISPLAY)
        field = Box(left + 20, bottom + 78, width - 140, 44)
        self._name = panel.put(TextField(field, "", "Your name", NAME_CHARACTERS, entered=self._close))
        done = panel.put(Button(field._replace(left=left + width - 110, width=90), "OK", self._close, True))
        pitch = (width - 34) / len(theme.SEAT_COLOURS)
        self._swatches = [
            panel.put(
                _Swatch(
                    Box(left + 20 + n * pitch, bottom + 20, pitch - 6, 42),
                    n,
                    partial(visit.request, Verb.COLOUR, n),
                )
            )
            for n in range(len(theme.SEAT_COLOURS))
        ]
        self._widgets, self._asked = [self._name, done, *self._swatches], False
        self._show(False)

    def open(self, title: str = "Name and colour") -> None:
        name = self._visit.news.name
        self._title.text, self._name.text = title, "" if _is_nameless(name) else name
        self._show(True)
        self._panel.focus(self._name)

    def update(self) -> None:
        news = self._visit.news
        if not self._asked and _is_nameless(news.name) and not self._visit.window.settings.name:
            self._asked = True
            self.open("What's your name?")
        wearers = {sitter.colour: sitter for sitter in news.gathering.sitters}
        for number, swatch in enumerate(self._swatches):
            wearer, crowded = wearers.get(number), len(news.gathering.sitters) > len(self._swatches)
            own = bool(news.me and news.me.colour == number)
            swatch.text = "✓" if own else wearer.name[:1].upper() if wearer else ""
            swatch.disabled = not news.me or bool(wearer and not (own or wearer.bot or crowded))

    def _show(self, visible: bool) -> None:
        self.showing = visible
        self._marks.fade(visible)
        for widget in self._widgets:
            widget.visible = visible

    def _close(self) -> None:
        """No name is an answer too, and is not asked for again."""
        window, typed = self._visit.window, self._name.text.strip()
        if typed and typed != self._visit.news.name:
            self._visit.request(Verb.RENAME, text=typed)
        if typed != self._visit.news.name:
            window.change_settings(replace(window.settings, name=typed or window.settings.name or NAMELESS))
        self._show(False)


def _is_nameless(name: str) -> bool:
    return bool(re.fullmatch(rf"{NAMELESS}( \d+)?", name))
