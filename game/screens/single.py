"""Single Player: a game against bots, all inside this process."""

from dataclasses import replace

from game import catalog
from game.errors import Failure
from game.peer.player import PlayerOptions
from game.screens.games import GameRows, all_games, captions, name_row
from game.screens.notice import returning_to
from game.screens.options import SKILLS, USUAL_BOTS, bot_counts
from game.screens.page import Page
from game.screens.peer_setup import SoloSetup
from game.screens.play import attend
from game.screens.visit import Done
from game.screens.widgets.choices import Stepper
from game.screens.window import Destination, Window
from game.server.local import LocalServer
from game.server.options import Options
from game.services.result_saver import ResultSaver
from net.messages import Join


def play_alone(window: Window, options: Options, name: str, done: Done) -> None:
    """A game with something to choose starts in its lobby."""
    server, predict = (
        LocalServer(replace(options, games=catalog.find), [ResultSaver(None, None)]),
        window.settings.predict,
    )
    client = server.join(Join(name, lobby=bool(options.game.choices)), predict)
    attend(window, client, done, lambda: server.join(Join("Player 2"), predict))


class SinglePlayer(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Single Player", 760, 580)
        panel = self.panel
        name_row(panel, window)
        self._rows = GameRows(panel, all_games(), self._follow_game)
        self._bots = panel.row("Opponents", lambda box: Stepper(box, {0: ""}))
        self._skill = panel.row("Difficulty", lambda box: Stepper(box, captions(SKILLS), "easy"))
        self._map = panel.row("Map", lambda box: Stepper(box, {"": ""}))
        panel.focus(panel.button("Play", self._play, primary=True))
        panel.back_button(self.escape)
        self._follow_game()

    def _follow_game(self) -> None:
        game = self._rows.game
        counts = {count: f"{count} bot{'s' * (count > 1)}" if count else "None" for count in bot_counts(game)}
        self._bots.offer(counts, min(USUAL_BOTS, max(counts)))
        self._map.offer({"": "Any"} | captions(game.maps.names() if game.maps else ()))
        self._map.visible = game.maps is not None

    def _play(self) -> None:
        window, game, bots = self.window, self._rows.game, self._bots.value
        skill = SKILLS[self._skill.value]
        if game.peers:
            player = PlayerOptions(name=window.settings.name, bots=bots, skill=skill)
            window.go(lambda: SoloSetup(window, lambda: self, game, player))
            return
        options = Options(game=game, map=self._map.value, players=bots + 1, bots=bots, skill=skill)
        try:
            play_alone(window, options, window.settings.name, returning_to(window, lambda: self))
        except Failure as failure:
            window.toast.complain(str(failure))
