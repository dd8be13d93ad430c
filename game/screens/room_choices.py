"""The pages on which people in a lobby choose by sight: the game, a cup's playlist, and their own car."""

import random
from dataclasses import replace

from game import catalog
from game.screens.cards import choice_cards, fixture_card, fixture_of, map_title
from game.screens.picker import PAGE_SIZE, SLOTS, GamePicker, fits_a_room, take_row
from game.screens.preview import PreviewBox
from game.screens.room_page import RoomPage, colour_of
from game.screens.widgets.choices import Stepper
from game.screens.widgets.shelf import Shelf
from game.screens.widgets.widget import Box
from net.evening import MOST_FIXTURES, CupPhase, Fixture, PlanCup
from net.messages import Verb
from resources.cards import noun
from systems.engine.cup import MOST_LEGS, Cup
from systems.engine.game import Game
from systems.engine.preview import Selection
from systems.engine.scene import Scene

OWN_CUP = "Game Night"
FORMATS = {0: "Playlist"} | {legs: f"The room votes: {legs} games" for legs in (3, 5, 8)}


def plan_of(cup: Cup) -> PlanCup:
    return PlanCup(cup.title, tuple(fixture_of(*leg) for leg in cup.legs))


class ChooseGame(RoomPage):
    def __init__(self, lobby: RoomPage) -> None:
        visit = lobby.visit
        super().__init__(visit, lobby.onward, "What shall we play?", PAGE_SIZE, lambda: lobby)
        self._picker = GamePicker(self.panel, fits=fits_a_room, maps=True, cups=True)
        if visit.scene:
            self._picker.select(visit.scene.game)
        self.panel.button("Choose", self._choose, primary=True)
        self.panel.back_button(self.escape)

    def _choose(self) -> None:
        picker = self._picker
        if picker.cup:
            self.visit.plan_cup(plan_of(picker.cup))
        else:
            self.visit.request(Verb.SET_GAME, text=picker.game.key)
            if picker.game.maps:
                self.visit.request(Verb.SET_MAP, text=picker.maps.value)
        self.window.go(self.back)


class PlanACup(RoomPage):
    def __init__(self, lobby: RoomPage) -> None:
        super().__init__(lobby.visit, lobby.onward, "Plan a cup", PAGE_SIZE, lambda: lobby)
        panel, planned = self.panel, self.news.cup
        self._legs = list(planned.legs) if planned.phase is CupPhase.PLANNED else []
        self._title = planned.title if self._legs else OWN_CUP
        self._picker = GamePicker(panel, fits=fits_a_room, cups=True)
        self._picker.modes.heading, self._picker.modes.chosen = "Press a mode to add it", self._add
        self._playlist = panel.put(
            Shelf(self.stage, take_row(panel, SLOTS), SLOTS, "Playlist", chosen=self._remove)
        )
        self._playlist.keeps_selection = False
        panel.back_button(self.escape)
        box = Box(panel.left + 170, panel.foot, 340, 52)
        self._format = panel.put(Stepper(box, FORMATS, None, lambda _: self._list()))
        self._done = panel.button("Done", self._plan, primary=True)
        self._surprise = panel.button("Surprise us", self._draw)
        self._list()

    def _add(self, mode: str) -> None:
        cup = self._picker.cup
        legs = plan_of(cup).legs if cup else [fixture_of(self._picker.game)]
        if len(self._legs) + len(legs) > MOST_LEGS:
            self.window.toast.complain(f"A cup has at most {MOST_LEGS} games.")
        else:
            self._change([*self._legs, *legs], cup.title if cup and not self._legs else OWN_CUP)
            self._playlist.offer(self._playlist.cards, str(len(self._legs) - 1))

    def _remove(self, key: str) -> None:
        self._change([leg for index, leg in enumerate(self._legs) if str(index) != key])

    def _draw(self) -> None:
        """One mode of each game."""
        drawn = {game.name: game for game in random.sample(_room_modes(), len(_room_modes()))}
        self._change([fixture_of(game) for game in drawn.values()][:MOST_LEGS])

    def _change(self, legs: list[Fixture], title: str = OWN_CUP) -> None:
        self._legs, self._title = legs, title
        self._list()

    def _list(self) -> None:
        votes, cards = (
            bool(self._format.value),
            [fixture_card(leg, str(n)) for n, leg in enumerate(self._legs)],
        )
        numbered = [
            replace(card, badge=f"{number}  {card.badge}".strip(), line="Press it to take it out.")
            for number, card in enumerate(cards, 1)
        ]
        self._playlist.offer([] if votes else numbered)
        self._playlist.empty = (
            "Before each game, everyone votes on three that are drawn from all there are."
            if votes
            else "Add the games in the order in which you want to play them."
        )
        self._picker.games.disabled = self._picker.modes.disabled = self._surprise.disabled = votes
        self._done.disabled = not (votes or cards)

    def _plan(self) -> None:
        pool = tuple(map(fixture_of, _room_modes()))[:MOST_FIXTURES]
        votes = self._format.value
        self.visit.plan_cup(
            PlanCup(OWN_CUP, pool, votes) if votes else PlanCup(self._title, tuple(self._legs))
        )
        self.window.go(self.back)


class ChooseOwn(RoomPage):
    """A game's preview shows whichever card is looked at."""

    def __init__(self, before: RoomPage, game: Game, pane: int) -> None:
        title = ("Player 2's " if pane else "Your ") + noun(game.name)
        super().__init__(
            before.visit, before.onward, title, (1240, 670 if game.preview else 430), lambda: before
        )
        self.interlude, self._pane, self._game = before.interlude, pane, game
        self._shelf = self.panel.put(Shelf(self.stage, self.panel.take(214), 5, chosen=self._choose))
        self._preview = PreviewBox(self.stage, self.panel.take(256))
        self._me = self.visit.panes[pane].session.news.me
        self._shelf.offer(choice_cards(game), self._me.choice if self._me else "")
        self.panel.back_button(self.escape)

    def follow(self, scene: Scene, seconds: float) -> None:
        card, map = self._shelf.regarded, self.visit.session.map
        colour = colour_of(self._me.colour if self._me else 0)[:3]
        if scene.game is self._game:
            selection = Selection(
                card.key if card else self._shelf.value, colour, map_title(map.name), map.content
            )
            self._preview.follow(scene.game, selection, seconds)
        else:
            self.window.go(self.back)

    def on_draw(self) -> None:
        super().on_draw()
        self._preview.draw()

    def _choose(self, name: str) -> None:
        self.visit.request(Verb.CHOOSE, text=name, pane=self._pane)
        self.window.go(self.back)


def _room_modes() -> list[Game]:
    return [game for name in catalog.names() for game in catalog.modes(name) if fits_a_room(game)]
