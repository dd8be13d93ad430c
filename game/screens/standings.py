"""Between the rounds of a cup: the standings, and the next game, heat or vote."""

from dataclasses import replace
from functools import partial

from game.screens.cards import fixture_card, fixture_of
from game.screens.cup_table import SETTLED_SECONDS, CupTable
from game.screens.games import caption
from game.screens.lobby_people import OwnCard
from game.screens.occasion import is_alone
from game.screens.room_choices import ChooseOwn
from game.screens.room_page import RoomPage, colour_of, countdown, listed
from game.screens.visit import Interlude, Visit
from game.screens.widgets.button import Button
from game.screens.widgets.shelf import Shelf
from game.screens.widgets.widget import WELL, Box
from game.screens.window import Destination
from net.evening import CupNews, CupPhase, Heat
from net.messages import Verb
from resources.cards import noun
from systems.engine.scene import Scene
from systems.view import theme

SIZE = (1240, 660)
TABLE = Box(56, 232, 540, 366)
CHAT = Box(56, 120, 540, 108)
RIGHT = Box(620, 120, 604, 484)
OWN_CARD = Box(106, 330, 440, 184)
HEAT_HEIGHT, MOST_HEATS = 40, 5


class StandingsPage(RoomPage):
    interlude = Interlude.STANDINGS

    def __init__(self, visit: Visit, onward: Destination) -> None:
        super().__init__(visit, onward, visit.news.cup.title, SIZE)
        panel, self._alone = self.panel, is_alone(visit.session)
        self._progress, self._bracket = panel.labels.group(), panel.labels.group()
        whole = TABLE._replace(bottom=CHAT.bottom, height=TABLE.height + TABLE.bottom - CHAT.bottom)
        self._table = CupTable(panel.labels.group(), whole if self._alone else TABLE)
        self._shelf = panel.put(Shelf(self.stage, RIGHT, 1, chosen=self._vote))
        self._shelf.keeps_selection = False
        self._status = panel.labels.add(
            "", RIGHT.left + 4, RIGHT.bottom + 14, 18, face=theme.PLAIN, max_width=RIGHT.width
        )
        self._ready = panel.button("Ready", self.toggle_ready, primary=True)
        self._go = panel.button("Start now", partial(visit.request, Verb.START))
        box = Box(RIGHT.left, panel.foot, 204, 52)
        self._choice = panel.put(Button(box, "", self._choose))
        self._sit = panel.put(Button(self._ready.box, "Take a seat", partial(visit.request, Verb.SIT), True))
        panel.back_button(self.escape, "Menu")
        if not self._alone:
            panel.labels.plate(*CHAT, WELL, 10, 1.5)
            lines = Box(CHAT.left + 12, CHAT.bottom + 6, CHAT.width - 24, CHAT.height - 12)
            self.add_chat(lines, Box(CHAT.left + 160, panel.foot, CHAT.width - 160, 52))
        self._own_card = None if self._alone else OwnCard(panel, visit, OWN_CARD)
        self._laid_out: object = None

    def follow(self, scene: Scene, seconds: float) -> None:
        news, cup, me = self.news, self.news.cup, self.news.me
        voting, votes = cup.phase is CupPhase.VOTING, [sitter.vote for sitter in news.gathering.sitters]
        self._ready.visible, self._sit.visible = bool(me) and not voting, self.visit.can_ask_for_seat
        if self._laid_out != (scene, cup, votes):
            self._laid_out = scene, cup, votes
            self._lay_out(scene, cup, votes)
        ready = [each.name for each in news.gathering.sitters if each.ready and not each.bot]
        self._table.show(() if self._own_card and self._own_card.showing else cup.standings, news.name)
        self._table.update(
            SETTLED_SECONDS if self.window.settings.reduced_motion or cup.heats[1:] else seconds, ready
        )
        self._ready.text = "Go" if self._alone else "Not ready" if me and me.ready else "Ready"
        self._go.visible, self._go.text = (
            news.hosting and not self._alone,
            "End the vote" if voting else "Start now",
        )
        self._choice.visible = bool(me and me.choice) and not voting
        self._choice.text = f"{caption(noun(scene.game.name))}: {caption(me.choice if me else '')}"
        self._status.text = self.visit.session.notice or self._waiting_line(voting)
        if self._own_card:  # It asks the name of one who came during the cup.
            self._own_card.update()

    def _lay_out(self, scene: Scene, cup: CupNews, votes: list[int]) -> None:
        shelf, top, was_vote = self._shelf, RIGHT.bottom + RIGHT.height, not self._shelf.read_only
        shelf.read_only = cup.phase is not CupPhase.VOTING
        self._lay_out_progress(cup)
        self._bracket.clear()
        if not shelf.read_only:
            own = self.news.me.vote if self.news.me else None
            badges = [
                f"{'✓ ' * (n == own)}{votes.count(n)} vote{'s' * (votes.count(n) > 1)}" * (n in votes)
                for n in range(len(cup.ballot))
            ]
            shelf.heading = "Vote for the next game"
            shelf.offer(
                [replace(fixture_card(each, str(n)), badge=badges[n]) for n, each in enumerate(cup.ballot)]
            )
            shelf.move_to(RIGHT._replace(bottom=top - 330, height=330), 3)
            self.panel.focus(self.panel.focused if was_vote else shelf)
            return
        card = fixture_card(fixture_of(scene.game, self.visit.session.map.name))
        shelf.heading = "Up next"
        if cup.heats:
            shelf.offer([replace(card, line="")])
            shelf.move_to(Box(RIGHT.left, top - 206, 260, 206), 1)
            self._lay_out_bracket(cup, top)
        else:
            shelf.offer([card])
            shelf.move_to(RIGHT._replace(bottom=top - 448, height=448), 1)
        if was_vote:
            self.panel.focus(self._ready)

    def _lay_out_progress(self, cup: CupNews) -> None:
        marks, right, y = self._progress, self.panel.right, self.panel.heading.y
        marks.clear()
        for leg in range(cup.length):
            colour = theme.GOLD if leg < cup.played else WELL
            edge = theme.PAPER if leg == cup.played else theme.EDGE
            marks.plate(right - 26 * (cup.length - leg) + 6, y - 10, 20, 20, colour, 10, 2.5, edge)
        text = "Knock-out" if cup.heats and cup.length == 1 else f"Game {cup.played + 1} of {cup.length}"
        marks.add(text, right - 26 * cup.length - 10, y, 22, align="right")

    def _lay_out_bracket(self, cup: CupNews, top: float) -> None:
        marks, left, room = self._bracket, RIGHT.left + 280, RIGHT.width - 280
        *settled, heat = cup.heats
        middle, remaining = left + room / 2, len(heat.names) + len(cup.queue)
        stage = (
            "The final"
            if not cup.queue
            else "Semi-final"
            if remaining <= 4 and len(heat.names) == 2
            else f"Heat {len(cup.heats)}"
        )
        marks.add(stage, middle, top - 44, 30, theme.GOLD, theme.DISPLAY, "center")
        pitch = min(64, 128 / len(heat.names))
        for index, name in enumerate(heat.names):
            marks.add(
                name,
                middle,
                top - 72 - pitch * (index + 0.5),
                min(30, round(pitch * 0.85)),
                self._colour(name),
                theme.BOLD,
                "center",
                False,
                room,
            )
        marks.add(
            "against" * (len(heat.names) == 2), middle, top - 136, 16, theme.MUTED, theme.PLAIN, "center"
        )
        y = top - 230
        rule = "A draw goes to the better seed."
        marks.add(
            f"Still in: {', '.join(cup.queue)}. {rule}" if cup.queue else "",
            RIGHT.left + 4,
            y,
            17,
            theme.MUTED,
            theme.PLAIN,
            max_width=RIGHT.width,
        )
        for index, earlier in enumerate(reversed(settled[-MOST_HEATS:])):
            self._lay_out_heat(earlier, y - 40 - HEAT_HEIGHT * index)

    def _lay_out_heat(self, heat: Heat, y: float) -> None:
        marks, through, out = self._bracket, heat.names[: heat.through], heat.names[heat.through :]
        marks.plate(RIGHT.left, y - 17, RIGHT.width, 34, WELL, 8, 1.5)
        colour = self._colour(through[0]) if len(through) == 1 else theme.PAPER
        winners = marks.add(", ".join(through), RIGHT.left + 14, y, 18, colour, max_width=RIGHT.width / 2)
        how = ", by lot" * heat.by_lot + ", by seed after a draw" * heat.by_seed
        text = f"beat {', '.join(out)}{how}" if out else "played as a team"
        marks.add(
            text,
            winners.x + winners.width + 8,
            y,
            18,
            theme.MUTED,
            theme.PLAIN,
            max_width=RIGHT.width - winners.width - 36,
        )

    def _colour(self, name: str) -> theme.Colour:
        return next(
            (colour_of(line.colour) for line in self.news.cup.standings if line.name == name), theme.PAPER
        )

    def _waiting_line(self, voting: bool) -> str:
        slow = [each.name for each in self.news.gathering.sitters if each.present and not each.ready]
        if self._alone or not slow:
            return ""
        names = listed(self.visit, slow)
        return f"Waiting for {names} to {'vote' if voting else 'be ready'}{countdown(self.visit)}"

    def _vote(self, key: str) -> None:
        self.visit.request(Verb.VOTE, int(key), pane=None)

    def _choose(self) -> None:
        if scene := self.visit.scene:
            self.window.go(lambda: ChooseOwn(self, scene.game, 0))
