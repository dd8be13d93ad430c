"""Rebinds each game's actions."""

from arcade import key

from game import catalog
from game.screens.games import all_games, titles
from game.screens.key_names import stored_key, stored_name
from game.screens.page import Page
from game.screens.pane import all_actions, bindings_of
from game.screens.widgets.choices import Stepper
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination, Window
from game.settings import Settings
from systems.engine.game import Game
from systems.view import sound, theme
from systems.view.actions import KEY_NAMES, SECOND_SUFFIX, keys_caption

RESERVED = (key.ENTER, key.NUM_ENTER, key.F1, key.F3, key.F11, key.F12)
USAGE = "Choose an action, then press its new key."


def rebound(settings: Settings, game: Game, action: str, names: list[str]) -> Settings:
    """Gives an action these keys, and takes them from the same player's other actions."""
    for other, keys in bindings_of(game, settings).items():
        same_player = other.endswith(SECOND_SUFFIX) == action.endswith(SECOND_SUFFIX)
        if same_player and set(keys) & set(names):
            settings = settings.with_keys(
                game.name, other, [stored_name(each) for each in keys if each not in names]
            )
    return settings.with_keys(game.name, action, [stored_name(each) for each in names])


def labels_of(game: Game) -> dict[str, str]:
    actions = all_actions(game)
    labels = {action.name: action.label for action in actions}
    return labels | {each.name + SECOND_SUFFIX: f"Player 2: {each.label}" for each in actions if each.second}


def clash(before: Settings, after: Settings, game: Game, action: str, name: str) -> str:
    """Says what else had the key that this action has just been given, and what has become of that."""
    had, has, labels, cap = (
        bindings_of(game, before),
        bindings_of(game, after),
        labels_of(game),
        keys_caption([name]),
    )
    users = [other for other in labels if other != action and name in had[other]]
    if lost := next((other for other in users if name not in has[other]), None):
        left = keys_caption(has[lost]) if has[lost] else "no key"
        return f"{cap} was in use for “{labels[lost]}”, which now has {left}."
    if users:
        return f"{cap} is also in use for “{labels[users[0]]}”. In split screen it is player 2's."
    return talk_clash(after, [game]) if name == stored_key(after.talk_key) else ""


def talk_clash(settings: Settings, games: list[Game]) -> str:
    """Says in which of these games the key for talking does something else."""
    name = stored_key(settings.talk_key)
    users = [
        game.title for game in games if any(name in keys for keys in bindings_of(game, settings).values())
    ]
    return (
        f"{keys_caption([name])} is the key for talking, but will not talk in {', '.join(users)}."
        if users
        else ""
    )


class KeysPage(Page):
    def __init__(self, window: Window, back: Destination, game: str = "") -> None:
        super().__init__(window, back, "Keys", 860, 660)
        panel = self.panel
        self._game = panel.row(
            "Game", lambda box: Stepper(box, titles(all_games()), game, lambda _: self._list())
        )
        columns = (Column("Action", 3), Column("Keys", 2))
        self._table = panel.put(
            Table[str](panel.take(366), columns, self._ask, "This game needs only the mouse.")
        )
        self._prompt = panel.note(USAGE)
        self._add = panel.button("Add a key", lambda: self._ask(self._table.selected, keep=True))
        panel.button("Defaults", self._reset)
        panel.back_button(self.escape)
        self._asked: tuple[str, list[str]] | None = None
        self._list()

    @property
    def game(self) -> Game:
        return catalog.find(self._game.value)

    def on_update(self, delta_time: float) -> None:
        if self._asked:
            return
        if self.menu is None:  # Only now, so that the key just chosen does not also work the menu.
            self.use_menu(self.panel)

    def on_draw(self) -> None:
        self.panel.draw()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._list()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if not self._asked:
            return super().on_key_press(symbol, modifiers)
        action, kept = self._asked
        if symbol in RESERVED or symbol not in KEY_NAMES:
            self._prompt.text = "That key cannot be used. Press another, or Esc."
            return True
        before, said = self.window.settings, ""
        if symbol != key.ESCAPE:
            names = list(dict.fromkeys([*kept, KEY_NAMES[symbol]]))
            self.window.change_settings(rebound(before, self.game, action, names))
            said = clash(before, self.window.settings, self.game, action, KEY_NAMES[symbol])
        self._list()
        if said:
            sound.play("ui/refuse")
            self._prompt.text, self._prompt.colour = said, theme.WARNING
        return True

    def _ask(self, action: str | None, keep: bool = False) -> None:
        if action:
            self._asked = action, list(bindings_of(self.game, self.window.settings)[action]) * keep
            self._prompt.text, self._prompt.colour = "Press the new key, or Esc.", theme.GOLD
            self.use_menu(None)

    def _reset(self) -> None:
        self.window.change_settings(self.window.settings.without_keys(self.game.name))
        self._list()

    def _list(self) -> None:
        self._asked, self._prompt.text, self._prompt.colour = None, USAGE, theme.MUTED
        labels, bindings = labels_of(self.game), bindings_of(self.game, self.window.settings)
        self._table.show(
            [Row(name, name, (text, keys_caption(bindings[name]))) for name, text in labels.items()]
        )
        self._add.disabled = not labels
