"""The others in the room: how loud each is, who is muted, and for the host, who is silenced."""

from components.players import Player
from game.screens.page import Page
from game.screens.visit import Visit
from game.screens.widgets.choices import Slider
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination
from net.messages import Verb

LOUDEST = 2.0
COLUMNS = (Column("Name", 3), Column("Volume", 1, "right"), Column("", 2.6, "right"))


class VoicesPage(Page):
    def __init__(self, visit: Visit, back: Destination) -> None:
        super().__init__(visit.window, back, "Voices", 820, 620)
        self._visit, self._voice, panel = visit, visit.window.voice, self.panel
        self._table = panel.put(Table[str](panel.take(330), COLUMNS, empty="Nobody else is here."))
        self._slider = panel.row("Volume", lambda box: Slider(box, 0.5, self._slide, self._slider_caption))
        panel.note("Volumes and mutes are for you alone. A mute also hides their chat.")
        self._mute = panel.button("Mute", self._toggle_mute)
        self._silence = panel.button("", self._toggle_silence, width=260)
        panel.back_button(self.escape)
        self.on_update(0)

    def on_update(self, delta_time: float) -> None:
        visit = self._visit
        self._table.show([self._row(name) for name in self._others()])
        name = self._table.selected
        self._slider.disabled = self._mute.disabled = self._silence.disabled = name is None
        self._slider.share = self._voice.volume(name or "") / LOUDEST
        self._mute.text = "Unmute" if name and visit.conversation.is_muted(name) else "Mute"
        self._silence.text = "Let them speak" if self._is_silenced(name) else "Silence for all"
        self._silence.visible = visit.news.hosting or bool(visit.invites.hosted and not visit.news.has_lobby)

    def _others(self) -> list[str]:
        """A bot is listed once it has spoken, and so is a spectator of a room that has no list of them."""
        scene, line = self._visit.scene, self._voice.line
        if not (scene and line):
            return []
        players = [scene.of(seat, Player) for seat in sorted(scene.players) if seat != scene.seat]
        names = [player.name for player in players if not player.bot] + list(self._visit.spectators)
        names += [talker.name for talker in line.talkers.values()]
        return list(dict.fromkeys([*names, *line.rules.silenced]))

    def _row(self, name: str) -> Row[str]:
        states = ["Muted"] * self._visit.conversation.is_muted(name) + ["Silenced"] * self._is_silenced(name)
        cells = name, f"{self._voice.volume(name):.0%}", ", ".join(states)
        return Row(name, name, cells, speaking=self._visit.is_speaking(name))

    def _is_silenced(self, name: str | None) -> bool:
        return bool(self._voice.line and name in self._voice.line.rules.silenced)

    def _slider_caption(self) -> str:
        return f"{self._voice.volume(self._table.selected or ''):.0%}"

    def _slide(self, share: float) -> None:
        if name := self._table.selected:
            self._voice.set_volume(name, round(share * LOUDEST, 1))

    def _toggle_mute(self) -> None:
        if name := self._table.selected:
            self._visit.conversation.mute(name, not self._visit.conversation.is_muted(name))

    def _toggle_silence(self) -> None:
        if name := self._table.selected:
            self._visit.request(Verb.SILENCE, not self._is_silenced(name), name)
