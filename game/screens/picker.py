"""The shelves from which the menus choose a game and its mode, and perhaps a map and a car or ship."""

from collections.abc import Callable

from game import catalog
from game.screens.cards import choice_cards, cup_card, game_card, map_cards, mode_card
from game.screens.page import Panel
from game.screens.widgets.shelf import GAP, HEADING_HEIGHT, Shelf, card_height
from game.screens.widgets.widget import Box
from resources.cards import noun
from systems.engine.cup import Cup
from systems.engine.game import Game

PAGE_SIZE = (1240, 708)
"""That of a page with a picker."""
GAME_SLOTS, SLOTS, TALL_SLOTS = 5, 6, 4
ROW_GAP = 7
TALL_HEIGHT = 322
_CUP = "cup "


def fits_a_room(game: Game) -> bool:
    """Whether any server can open a room for it."""
    return not (game.peers or game.lasting)


class GamePicker:
    """It takes two rows of a panel, and a third if it offers `maps` or `choices`."""

    def __init__(
        self,
        panel: Panel,
        changed: Callable[[], object] = lambda: None,
        fits: Callable[[Game], bool] = lambda game: True,
        *,
        maps: bool = False,
        choices: bool = False,
        cups: bool = False,
    ) -> None:
        self._changed, self._with_maps, self._with_choices, self._with_cups = changed, maps, choices, cups
        modes = {
            name: sorted(filter(fits, catalog.modes(name)), key=lambda game: not game.featured)
            for name in catalog.names()
        }
        self._modes = {name: games for name, games in modes.items() if games}
        panel.top += 12
        top, self._row, self._last_row = (
            take_row(panel, slots) for slots in (GAME_SLOTS, SLOTS, SLOTS * (maps or choices))
        )
        self.games = panel.put(Shelf(panel.stage, top, GAME_SLOTS, "Game", lambda _: self._on_game()))
        self.modes = panel.put(Shelf(panel.stage, self._row, SLOTS, "Mode", lambda _: self._on_mode()))
        self.maps = panel.put(Shelf(panel.stage, self._last_row, SLOTS, "Map"))
        self.choices = panel.put(Shelf(panel.stage, self._last_row, SLOTS, "Yours"))
        self.games.offer([game_card(games[0]) for games in self._modes.values()])
        self._follow_game()
        self._follow_mode()

    @property
    def cup(self) -> Cup | None:
        """If a ready-made cup is selected in place of a mode."""
        key = self.modes.value
        return catalog.cups(self.games.value)[int(key.removeprefix(_CUP))] if key.startswith(_CUP) else None

    @property
    def game(self) -> Game:
        """For a cup, its first."""
        return self.cup.legs[0].game if self.cup else catalog.find(self.games.value, self.modes.value)

    def select(self, game: Game, map: str = "") -> None:
        self.games.offer(self.games.cards, game.name)
        self._follow_game(game.mode)
        self._follow_mode()
        self.maps.offer(self.maps.cards, map)

    def _on_game(self) -> None:
        self._follow_game()
        self._on_mode()

    def _on_mode(self) -> None:
        self._follow_mode()
        self._changed()

    def _follow_game(self, mode: str = "") -> None:
        name = self.games.value
        cups = catalog.cups(name) if self._with_cups else ()
        cards = [
            *map(mode_card, self._modes[name]),
            *(cup_card(f"{_CUP}{n}", cup) for n, cup in enumerate(cups)),
        ]
        self.modes.offer(cards, mode)

    def _follow_mode(self) -> None:
        """With nothing to show below them, the modes take that row too, and have room for their lines."""
        game, row = self.game, self._last_row
        self.maps.offer(map_cards(game) if self._with_maps and not self.cup else [], self.maps.value)
        self.choices.offer(choice_cards(game) if self._with_choices else [], self.choices.value)
        self.choices.heading = f"Your {noun(game.name)}"
        used = [shelf for shelf in (self.maps, self.choices) if shelf.cards]
        for shelf in (self.maps, self.choices):
            shelf.visible = shelf in used
        for index, shelf in enumerate(used):
            width = (row.width + GAP) / len(used) - GAP - 8 * (len(used) - 1)
            shelf.move_to(
                row._replace(left=row.left + index * (row.width - width), width=width), SLOTS // len(used)
            )
        if used or not (self._with_maps or self._with_choices):
            self.modes.move_to(self._row, SLOTS)
        else:
            tall = self._row._replace(
                bottom=self._row.bottom + self._row.height - TALL_HEIGHT, height=TALL_HEIGHT
            )
            self.modes.move_to(tall, min(max(len(self.modes.cards), TALL_SLOTS), SLOTS))


def take_row(panel: Panel, slots: int) -> Box:
    """The next box down the panel, for a shelf of low cards with a heading. No slots take no room."""
    height = HEADING_HEIGHT + card_height(panel.width, slots) if slots else 0
    panel.top -= height + ROW_GAP * bool(slots)
    return Box(panel.left, panel.top + ROW_GAP, panel.width, height)
