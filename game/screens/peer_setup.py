"""The page from which a player enters a game between peers: outfit, bots, and whom to call."""

from game.errors import Failure
from game.folders import config_folder
from game.peer.lan import LanSession, PeerOptions, outfit_for
from game.screens.games import caption, captions, name_row
from game.screens.notice import returning_to
from game.screens.options import SKILLS
from game.screens.page import Page
from game.screens.play import attend
from game.screens.widgets.choices import Stepper
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.address import Address
from net.limits import NAME_CHARACTERS
from net.mesh.wire import PORT
from net.text import plain
from systems.engine.game import Game
from systems.view import sound, theme

_SHOWCASE_HEIGHT = 250
_MOST_FILES = 200


class PeerSetup(Page):
    def __init__(self, window: Window, back: Destination, game: Game) -> None:
        super().__init__(window, back, game.title, 800, 690)
        assert game.peers
        outfits, panel = game.peers.outfits, self.panel
        self._game, self._showcase = game, outfits.showcase()
        self._folder = config_folder() / outfits.folder
        self._area = panel.take(_SHOWCASE_HEIGHT)
        files = sorted(path for path in self._folder.glob("*") if path.suffix.lower() == outfits.suffix)
        choices = captions(game.choices) | {
            str(path): caption(plain(path.stem, NAME_CHARACTERS)) for path in files[:_MOST_FILES]
        }
        self._outfit = panel.row(caption(outfits.noun), lambda box: Stepper(box, choices, None, self._show))
        name_row(panel, window)
        company = {(0, 0.0): "None"} | {
            (count, skill): f"{count} {word}" for count in (1, 3, 5) for word, skill in SKILLS.items()
        }
        self._bots = panel.row("Bots", lambda box: Stepper(box, company))
        hint = "Only if your network blocks multicast"
        self._join = panel.row(
            "Join address", lambda box: TextField(box, "", hint, 260, entered=self._launch)
        )
        panel.note(f"Your own {outfits.noun} files go in {self._folder}", theme.MUTED)
        panel.focus(panel.button("Launch", self._launch, primary=True))
        panel.back_button(self.escape)
        self._show(self._outfit.value)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self._showcase.update(0 if self.window.settings.reduced_motion else delta_time)

    def on_draw(self) -> None:
        super().on_draw()
        self._showcase.draw(self._area)

    def _show(self, choice: str) -> None:
        try:
            self._showcase.show(outfit_for(self._game, choice))
        except Failure as failure:
            self._showcase.show(None)
            self._complain(failure)

    def _launch(self) -> None:
        window, (bots, skill), typed = self.window, self._bots.value, self._join.text.strip()
        try:
            join = Address.parse(typed, PORT) if typed else None
            options = PeerOptions(name=window.settings.name, bots=bots, skill=skill, join=join)
            session = LanSession(self._game, outfit_for(self._game, self._outfit.value), options)
        except (Failure, ValueError) as failure:
            self._complain(failure)
        else:
            attend(window, session, returning_to(window, lambda: self))

    def _complain(self, failure: Exception) -> None:
        sound.play("ui/refuse")
        self.window.toast.complain(str(failure).replace(str(self._folder), "").lstrip("/\\"))
