"""The lobby: who is here, what will be played, the chat, and something to do meanwhile."""

from functools import partial

from game.screens.cards import fixture_card, fixture_of
from game.screens.games import caption, describe
from game.screens.last_result import LastResult
from game.screens.lobby_invites import BotOffer, InviteBar
from game.screens.lobby_people import OwnCard, PeopleList
from game.screens.own_server import leave_with_care
from game.screens.room_choices import ChooseGame, ChooseOwn, PlanACup
from game.screens.room_page import RoomPage, listed
from game.screens.visit import Visit
from game.screens.widgets.button import Button
from game.screens.widgets.choices import Stepper
from game.screens.widgets.shelf import Card, Shelf
from game.screens.widgets.widget import WELL, Box
from game.screens.window import Destination
from net.evening import CupPhase
from net.messages import Verb
from resources.cards import noun
from systems.engine.scene import Scene
from systems.view import theme

SIZE = (1320, 758)
"""Of a page with no plate, whose margins lie beyond the field."""
PEOPLE = Box(16, 104, 400, 538)
NEXT = Box(924, 347, 340, 295)
CHAT = Box(430, 104, 480, 112)
OWN_CARD = Box(450, 400, 440, 184)
GAP, ROW_HEIGHT, FOOT = 6, 38, 42


class Lobby(RoomPage):
    toast_drop = 58

    def __init__(self, visit: Visit, onward: Destination) -> None:
        super().__init__(visit, onward, "Lobby", SIZE, bare=True)
        panel, ask = self.panel, visit.request
        panel.foot = FOOT
        self._own_card = OwnCard(panel, visit, OWN_CARD)
        self._people = PeopleList(panel, visit, PEOPLE, self._own_card.open)
        self._next = panel.put(Shelf(self.stage, NEXT, 1, chosen=lambda _: self._open(ChooseGame)))
        self._next.keeps_selection = False
        self._for_host = [
            panel.put(Button(_slot(0, 0), "Change game", partial(self._open, ChooseGame))),
            panel.put(Button(_slot(0, 1), "Play a cup", partial(self._open, PlanACup))),
        ]
        self._choices = [panel.put(Button(_slot(1, n), "", partial(self._choose, n))) for n in range(2)]
        self._teams = [
            panel.put(Stepper(_slot(2, n), {0: ""}, None, partial(ask, Verb.TEAM, pane=n))) for n in range(2)
        ]
        self._result = LastResult(panel.labels.group(), NEXT._replace(bottom=PEOPLE.bottom, height=106))
        self._chat_plate = panel.labels.plate(*CHAT, (*WELL, 190), 10)
        lines = Box(CHAT.left + 12, CHAT.bottom + 8, CHAT.width - 24, CHAT.height - 16)
        self.add_chat(lines, CHAT._replace(bottom=FOOT, height=52))
        self._status = panel.labels.add(
            "", CHAT.left + CHAT.width / 2, 622, 19, align="center", outline=True, max_width=CHAT.width
        )
        self._pastime = panel.labels.add(
            "", CHAT.left + CHAT.width / 2, 236, 19, theme.GOLD, align="center", outline=True
        )
        panel.back_button(lambda: leave_with_care(visit), "Leave")
        beside = Box(PEOPLE.left + 160, FOOT, PEOPLE.width - 160, 52)
        self._split = panel.put(Button(beside, "Add player 2", visit.toggle_split))
        corner = NEXT._replace(bottom=FOOT, height=52)
        self._start = panel.put(Button(corner, "Start", lambda: ask(Verb.START), primary=True))
        self._ready = panel.put(Button(corner, "Ready", self.toggle_ready, primary=True))
        self._sit = panel.put(Button(corner, "Take a seat", lambda: ask(Verb.SIT), primary=True))
        offer = Box(CHAT.left + 120, 270, CHAT.width - 240, 52)
        self._invites, self._bot_offer = InviteBar(self, visit), BotOffer(self, visit, offer)
        self._vouched: tuple[Scene, bool] | None = None
        self._card_for: object = None
        panel.focus(self._start)

    def follow(self, scene: Scene, seconds: float) -> None:
        visit, news = self.visit, self.news
        self._people.update(scene)
        self._own_card.update()
        self._follow_game(scene)
        self._follow_own(scene)
        self._result.show(news)
        self._invites.update()
        self._bot_offer.update(seconds)
        self._status.text = visit.session.notice or self._waiting_line(scene)
        self._chat_plate.visible = visit.conversation.edition > 0
        self._pastime.text = visit.pastime.caption if visit.pastime else ""
        if visit.pastime and news.me:
            visit.pastime.wear(news.me.colour)
        self._vouch_for_player_two(bool(news.me and (news.me.ready or news.me.host)))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self.visit.pastime:
            self.visit.pastime.point(x, y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._lose_pointer()

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._lose_pointer()

    def _lose_pointer(self) -> None:
        if self.visit.pastime:
            self.visit.pastime.lose_pointer()

    def _open(self, page: type[ChooseGame | PlanACup]) -> None:
        self.window.go(lambda: page(self))

    def _choose(self, pane: int) -> None:
        if scene := self.visit.scene:
            self.window.go(lambda: ChooseOwn(self, scene.game, pane))

    def _follow_game(self, scene: Scene) -> None:
        cup, hosting = self.news.cup, self.news.hosting
        if self._card_for != (scene, cup):
            self._card_for, card = (
                (scene, cup),
                fixture_card(fixture_of(scene.game, self.visit.session.map.name)),
            )
            if cup.phase is CupPhase.PLANNED:
                games = dict.fromkeys(describe(leg.game, leg.mode).partition(":")[0] for leg in cup.legs)
                line = ", ".join(games) or "The room votes on each."
                card = Card("", cup.title, line, card.picture, badge=f"{cup.length} games", trophy=True)
            self._next.offer([card])
        self._next.read_only = not hosting
        for widget in (*self._for_host, self._start):
            widget.visible = hosting
        self._start.text = "Start the cup" if cup.phase is CupPhase.PLANNED else "Start"

    def _follow_own(self, scene: Scene) -> None:
        visit, me = self.visit, self.news.me
        for pane, (choice, team) in enumerate(zip(self._choices, self._teams, strict=True)):
            sitter = visit.panes[pane].session.news.me if pane < len(visit.panes) else None
            number = scene.team(sitter.seat) if sitter and sitter.seat in scene.players else None
            choice.visible, team.visible = bool(sitter and sitter.choice), number is not None
            if sitter:
                choice.text = f"{'P2' if pane else caption(noun(scene.game.name))}: {caption(sitter.choice)}"
            if number is not None:
                team.offer(dict(enumerate(scene.game.teams)), number)
        self._ready.visible, self._ready.text = (
            bool(me and not me.host),
            "Not ready" if me and me.ready else "Ready",
        )
        self._sit.visible, self._split.visible = visit.can_ask_for_seat, visit.can_split
        self._split.text = "Add player 2" if len(visit.panes) == 1 else "Remove player 2"

    def _vouch_for_player_two(self, ready: bool) -> None:
        """Player two has no button of their own, and is ready when player one is."""
        scene = self.visit.panes[-1].scene
        if scene and scene is not self.visit.scene and self._vouched != (scene, ready):
            self._vouched = (scene, ready)
            self.visit.request(Verb.READY, ready, pane=1)

    def _waiting_line(self, scene: Scene) -> str:
        gathering, host = self.news.gathering, self.news.hosting
        if len(gathering.sitters) < min(max(scene.round.needed, 2), gathering.size):
            return "Waiting for friends. Or add a bot." if host else "Waiting for more players."
        if slow := [each.name for each in gathering.sitters if not (each.ready or each.host)]:
            return f"Waiting for {listed(self.visit, slow)} to be ready."
        bracket = " It will be a bracket." * (len(gathering.sitters) > scene.round.seats)
        return ("Everyone is ready." if host else "Waiting for the host to start.") + bracket


def _slot(row: int, column: int) -> Box:
    """One of the boxes below the card of what is next."""
    width = (NEXT.width - GAP) / 2
    return Box(
        NEXT.left + column * (width + GAP), NEXT.bottom - (row + 1) * (ROW_HEIGHT + GAP), width, ROW_HEIGHT
    )
