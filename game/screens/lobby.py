"""The lobby: who is here, what will be played, and the chat."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from components.players import Choice, Player, Presence, Tally
from game.screens.chat import HINT, ChatLog
from game.screens.games import caption, captions, modes_of, room_games, titles
from game.screens.lobby_invites import BotOffer, InviteBar
from game.screens.options import SKILLS
from game.screens.page import Page
from game.screens.pause import Pause
from game.screens.visit import Visit
from game.screens.widgets.button import Button
from game.screens.widgets.choices import Stepper
from game.screens.widgets.table import Column, Row, Table
from game.screens.widgets.text_field import TextField
from game.screens.widgets.widget import WELL, Box
from game.screens.window import Destination
from net.limits import CHAT_CHARACTERS
from net.messages import Verb
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.hud.scores import link_caption

PLAYERS_WIDTH = 660
GAP = 10
COLUMNS = (
    Column("Player", 2.6),
    Column("", 1.7),
    Column("Wins", 0.8, "right"),
    Column("Points", 1.1, "right"),
    Column("Ping", 1.1, "right"),
    Column("", 1.5, "right"),
)
TEAM_COLUMNS = (Column("Player", 2.5), Column("Team", 1.5), Column("", 1.3), *COLUMNS[2:])
TEAM_ROW_HEIGHT = 78


class _Other(NamedTuple):
    name: str
    bot: bool


class RoomSetting:
    """A stepper that asks the room for a change, and shows what the room says."""

    def __init__(self, page: Page, box: Box, title: str, ask: Callable[[str], object]) -> None:
        self.stepper = page.panel.put(Stepper(box, {"": ""}, None, ask))
        self.stepper.labels.add(title.upper(), box.left + 4, box.bottom + box.height + 12, 13, theme.MUTED)
        self._told: tuple[Mapping[str, str], str] | None = None

    def follow(self, choices: Mapping[str, str], value: str, allowed: bool) -> None:
        self.stepper.visible, self.stepper.read_only = bool(choices), not allowed
        if choices and (choices, value) != self._told:
            self._told = (choices, value)
            self.stepper.offer({**choices, value: choices.get(value, caption(value))}, value)


class Lobby(Page):
    """`play` is where it leads when the round starts."""

    def __init__(self, visit: Visit, play: Destination) -> None:
        super().__init__(visit.window, lambda: Pause(visit, lambda: self), "Lobby", 1200, 680)
        self._visit, self._play, self._games = visit, play, room_games()
        self._vouched: tuple[Scene, bool] | None = None
        panel, ask = self.panel, visit.request
        top, width = panel.top - 12, (panel.width - 4 * GAP) / 5
        boxes = [Box(panel.left + index * (width + GAP), top - 44, width, 44) for index in range(5)]
        self._game = RoomSetting(self, boxes[0], "Game", lambda name: ask(Verb.SET_GAME, text=name))
        self._mode = RoomSetting(self, boxes[1], "Mode", self._set_mode)
        self._map = RoomSetting(self, boxes[2], "Map", lambda name: ask(Verb.SET_MAP, text=name))
        self._choices = [
            RoomSetting(self, boxes[3], "Your choice", lambda name: ask(Verb.CHOOSE, text=name)),
            RoomSetting(
                self, boxes[4], "Player 2's choice", lambda name: ask(Verb.CHOOSE, text=name, pane=1)
            ),
        ]
        row, top = panel.foot + 116, top - 58
        self._build_players(Box(panel.left, row, PLAYERS_WIDTH, top - row))
        left = panel.left + PLAYERS_WIDTH + 2 * GAP
        self._chat_box = Box(left, row, panel.right - left, top - row)
        self._build_teams(Box(left, top - TEAM_ROW_HEIGHT + GAP, self._chat_box.width, 44))
        self._build_chat(self._chat_box)
        self._has_teams = False
        self._lay_out()
        self._status = panel.labels.add(
            "", panel.left + 170, panel.foot + 26, 18, face=theme.PLAIN, max_width=450
        )
        panel.back_button(visit.leave, "Leave")
        self._start = panel.button("Start", lambda: ask(Verb.START), primary=True)
        corner = self._start.box
        self._ready = panel.put(Button(corner, "Ready", self._toggle_ready, primary=True))
        self._sit = panel.put(Button(corner, "Take a seat", lambda: ask(Verb.SIT), primary=True))
        self._split = panel.button("Add player 2", visit.toggle_split, width=240)
        offer = corner._replace(left=panel.left + 160, width=240)
        self._invites, self._bot_offer = InviteBar(self, visit), BotOffer(self, visit, offer)
        panel.focus(self._start)
        self.on_update(0)

    def _build_players(self, box: Box) -> None:
        """A row stands for a seat's number, or for a spectator's name."""
        panel, ask = self.panel, self._visit.request
        self._tables = {
            has_teams: panel.put(Table[int | str](box, columns, row_height=40))
            for has_teams, columns in ((False, COLUMNS), (True, TEAM_COLUMNS))
        }
        width = (box.width - 3 * GAP) / 4
        slots = [Box(box.left + index * (width + GAP), box.bottom - 50, width, 42) for index in range(4)]
        self._add_bot = panel.put(
            Button(slots[0], "Add bot", lambda: ask(Verb.ADD_BOT, round(100 * SKILLS[self._skill.value])))
        )
        self._skill = panel.put(Stepper(slots[1], captions(SKILLS), "normal"))
        self._remove = panel.put(Button(slots[2], "Remove", self._remove_selected))
        self._mute = panel.put(Button(slots[3], "Mute", self._toggle_mute))

    def _build_teams(self, box: Box) -> None:
        def asker(pane: int) -> Callable[[str], None]:
            return lambda number: self._visit.request(Verb.TEAM, int(number), pane=pane)

        width = (box.width - GAP) / 2
        self._teams = [
            RoomSetting(
                self, box._replace(left=box.left + pane * (width + GAP), width=width), title, asker(pane)
            )
            for pane, title in enumerate(("Your team", "Player 2's team"))
        ]

    def _build_chat(self, box: Box) -> None:
        self._chat_plate = self.panel.labels.plate(*box, WELL, 10, 1.5)
        below = box._replace(bottom=box.bottom - 50, height=42)
        self._line = self.panel.put(TextField(below, "", HINT, CHAT_CHARACTERS, entered=self._send_line))

    def _lay_out(self) -> None:
        """A team game's table has one more column, and its chat makes room for the choice of team."""
        for has_teams, table in self._tables.items():
            table.visible = has_teams == self._has_teams
        self._players = self._tables[self._has_teams]
        left, bottom, width, height = self._chat_box
        self._chat_plate.height = height = height - TEAM_ROW_HEIGHT * self._has_teams
        inside = Box(left + 12, bottom + 8, width - 24, height - 16)
        self._log = ChatLog(self.stage, self._visit.conversation, inside)
        self._log.open = True

    def on_show_view(self) -> None:
        super().on_show_view()
        self._visit.hud = False
        self._visit.pause(False)

    def on_update(self, delta_time: float) -> None:
        visit, scene = self._visit, self._visit.scene
        if scene and not visit.in_lobby and not self.window.leaving:
            self.window.go(self._play)
        elif scene:
            own = scene.of(scene.seat, Presence) if scene.seat in scene.players else Presence()
            if bool(scene.game.teams) != self._has_teams:
                self._has_teams = bool(scene.game.teams)
                self._lay_out()
            self._follow_settings(scene, own.host)
            self._follow_players(scene, own)
            self._invites.update()
            self._bot_offer.update(delta_time)
            self._vouch_for_player_two(own.ready or own.host)
            self._status.visible = not self._bot_offer.button.visible
            self._status.text = visit.session.notice or _waiting_line(scene, own.host)

    def on_draw(self) -> None:
        super().on_draw()
        self._log.draw()

    def on_text_motion(self, motion: int) -> None:
        self._log.page(motion)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._log.scroll(round(scroll_y))

    def _follow_settings(self, scene: Scene, host: bool) -> None:
        game, session, panes = scene.game, self._visit.session, self._visit.panes
        roomy = titles(each for each in self._games if each.seats >= len(scene.players))
        self._game.follow(roomy, game.name, host)
        self._mode.follow(modes_of(game.name), game.mode, host)
        self._map.follow(captions(game.maps.names() if game.maps else ()), session.map.name, host)
        teams = {str(number): name for number, name in enumerate(game.teams)}
        for index, (choice, team) in enumerate(zip(self._choices, self._teams, strict=True)):
            own = panes[index].scene if index < len(panes) else None
            if own and own.seat in own.players:
                choice.follow(captions(game.choices), own.of(own.seat, Choice).name, True)
                team.follow(teams, str(own.team(own.seat) or 0), True)
            else:
                choice.follow({}, "", False)
                team.follow({}, "", False)

    def _follow_players(self, scene: Scene, own: Presence) -> None:
        visit, seats = self._visit, range(scene.round.seats)
        rows = [_row(visit, scene, seat) for seat in seats] + [
            _spectator_row(visit, scene, n) for n in visit.spectators
        ]
        self._players.show(rows, fallback=scene.seat)  # A second click on Remove then hits nobody.
        other = self._other()
        self._add_bot.visible = self._skill.visible = self._remove.visible = self._start.visible = own.host
        self._add_bot.disabled = len(scene.players) >= scene.round.seats
        self._remove.disabled, self._mute.disabled = other is None, other is None or other.bot
        self._mute.text = "Unmute" if other and visit.conversation.is_muted(other.name) else "Mute"
        self._ready.visible = scene.seat is not None and not own.host
        self._ready.text = "Not ready" if own.ready else "Ready"
        self._sit.visible = visit.can_ask_for_seat
        self._split.visible = visit.can_split
        self._split.text = "Add player 2" if len(visit.panes) == 1 else "Remove player 2"

    def _vouch_for_player_two(self, ready: bool) -> None:
        """Player two has no button of their own, and is ready when player one is."""
        scene = self._visit.panes[-1].scene
        if scene and scene is not self._visit.scene and self._vouched != (scene, ready):
            self._vouched = (scene, ready)
            self._visit.request(Verb.READY, ready, pane=1)

    def _other(self) -> _Other | None:
        """The selected player or spectator, unless that is one's own seat."""
        scene, chosen = self._visit.scene, self._players.selected
        if isinstance(chosen, str):
            return _Other(chosen, bot=False)
        if not scene or chosen not in scene.players or chosen == scene.seat:
            return None
        player = scene.of(chosen, Player)
        return _Other(player.name, player.bot)

    def _remove_selected(self) -> None:
        match self._players.selected:
            case int(seat):
                self._visit.request(Verb.REMOVE, seat)
            case str(name):
                self._visit.request(Verb.REMOVE_SPECTATOR, text=name)

    def _set_mode(self, mode: str) -> None:
        self._visit.request(Verb.SET_GAME, text=f"{self._game.stepper.value}/{mode}")

    def _toggle_ready(self) -> None:
        scene = self._visit.scene
        if scene and scene.seat in scene.players:
            self._visit.request(Verb.READY, not scene.of(scene.seat, Presence).ready)

    def _toggle_mute(self) -> None:
        if other := self._other():
            self._visit.conversation.mute(other.name, not self._visit.conversation.is_muted(other.name))

    def _send_line(self) -> None:
        self._visit.conversation.say(self._line.text)
        self._line.text = ""


def _row(visit: Visit, scene: Scene, seat: int) -> Row[int | str]:
    if seat not in scene.players:
        return Row(seat, seat, (f"{seat + 1}  Free seat", *[""] * 6), (*theme.MUTED, 110))
    player, presence, tally = scene.of(seat, Player), scene.of(seat, Presence), scene.of(seat, Tally)
    state = "★ Host" if presence.host else "✓ Ready" if presence.ready else "Not ready"
    details = (caption(scene.of(seat, Choice).name), str(tally.wins), str(tally.points))
    team = [scene.game.teams[scene.team(seat) or 0]] if scene.game.teams else []
    cells = (f"{seat + 1}  {player.name}", *team, *details, link_caption(player, presence), state)
    return Row(seat, seat, cells, theme.player_colour(scene, seat), visit.is_speaking(player.name))


def _spectator_row(visit: Visit, scene: Scene, name: str) -> Row[int | str]:
    columns = TEAM_COLUMNS if scene.game.teams else COLUMNS
    return Row(
        name, name, (name, *[""] * (len(columns) - 2), "Watching"), theme.MUTED, visit.is_speaking(name)
    )


def _waiting_line(scene: Scene, host: bool) -> str:
    presences = {scene.of(seat, Player).name: scene.of(seat, Presence) for seat in sorted(scene.players)}
    if len(presences) < max(scene.round.needed, 2) and len(presences) < scene.round.seats:
        return "Waiting for friends. Or add a bot." if host else "Waiting for more players."
    if slow := [name for name, presence in presences.items() if not (presence.ready or presence.host)]:
        return f"Waiting for {', '.join(slow)} to be ready."
    return "Everyone is ready." if host else "Waiting for the host to start."
