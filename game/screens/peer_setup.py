"""The pages from which a player enters a game between peers: alone, or on the local network."""

import os
from abc import abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor

from game.client.session import Session
from game.errors import Failure
from game.folders import config_folder
from game.peer.lan import LanOptions, LanSession
from game.peer.local import LocalPeerSession
from game.peer.player import PlayerOptions, outfit_for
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
from net.mesh.admission import group_key
from net.mesh.wire import PORT
from net.password import VARIABLE
from net.text import plain
from systems.engine.game import Game

_MOST_FILES = 200


class OutfitPage(Page):
    """Shows the game's choices and the player's own files, one at a time."""

    def __init__(
        self, window: Window, back: Destination, game: Game, title: str, height: float, showcase_height: float
    ) -> None:
        super().__init__(window, back, title, 800, height)
        assert game.peers
        self.game, self._outfits, panel = game, game.peers.outfits, self.panel
        self._folder = config_folder() / self._outfits.folder
        self._showcase, self._area = self._outfits.showcase(), panel.take(showcase_height)
        files = sorted(path for path in self._folder.glob("*") if path.suffix.lower() == self._outfits.suffix)
        choices = captions(game.choices) | {
            str(path): caption(plain(path.stem, NAME_CHARACTERS)) for path in files[:_MOST_FILES]
        }
        noun = self._outfits.noun
        self._choice = panel.row(caption(noun), lambda box: Stepper(box, choices, None, self._show))
        panel.note(f"Your own {noun} files go in {self._folder}")
        self._show(self._choice.value)

    @abstractmethod
    def open_session(self, outfit: object) -> Session:
        """Raises Failure or ValueError with what the player should put right."""

    def launch(self) -> None:
        try:
            session = self.open_session(outfit_for(self.game, self._choice.value))
        except (Failure, ValueError) as failure:
            self._complain(failure)
        else:
            attend(self.window, session, returning_to(self.window, lambda: self))

    def on_update(self, delta_time: float) -> None:
        self._showcase.update(0 if self.window.settings.reduced_motion else delta_time)

    def on_draw(self) -> None:
        super().on_draw()
        self._showcase.draw(self._area)

    def _show(self, choice: str) -> None:
        try:
            self._showcase.show(outfit_for(self.game, choice))
        except Failure as failure:
            self._showcase.show(None)
            self._complain(failure)

    def _complain(self, failure: Exception) -> None:
        self.window.toast.complain(str(failure).replace(str(self._folder), "").lstrip("/\\"))


class SoloSetup(OutfitPage):
    def __init__(self, window: Window, back: Destination, game: Game, options: PlayerOptions) -> None:
        super().__init__(window, back, game, f"{game.title}: Single Player", 540, 250)
        self._options, panel = options, self.panel
        panel.focus(panel.button("Launch", self.launch, primary=True))
        panel.button("Play on the LAN…", lambda: window.go(lambda: LanSetup(window, back, game)), width=260)
        panel.back_button(self.escape)

    def open_session(self, outfit: object) -> Session:
        return LocalPeerSession(self.game, outfit, self._options)


class LanSetup(OutfitPage):
    def __init__(self, window: Window, back: Destination, game: Game) -> None:
        super().__init__(window, back, game, f"{game.title} on the LAN", 690, 190)
        panel = self.panel
        name_row(panel, window)
        counts = [count for count in (1, 3, 5) if count < game.seats]
        bots = {(count, skill): f"{count} {word}" for count in counts for word, skill in SKILLS.items()}
        self._bots = panel.row("Bots", lambda box: Stepper(box, {(0, 0.0): "None"} | bots))
        given, anyone = os.environ.get(VARIABLE, ""), "None: anyone on your network may join"
        self._password = panel.row(
            "Password",
            lambda box: TextField(box, given, anyone, max(260, len(given)), secret=True, entered=self.launch),
        )
        self._stretching: Future[bytes] | None = None
        self._key = group_key("")
        hint = "Only if your network blocks multicast"
        self._join = panel.row("Join address", lambda box: TextField(box, "", hint, 260, entered=self.launch))
        panel.focus(panel.button("Launch", self.launch, primary=True))
        panel.back_button(self.escape)

    def launch(self) -> None:
        """The password's key takes longer than a frame, so the game starts once a thread has made it."""
        if not self._stretching:
            pool = ThreadPoolExecutor(1)
            self._stretching = pool.submit(group_key, self._password.text)
            pool.shutdown(wait=False)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self._stretching and self._stretching.done():
            self._key, self._stretching = self._stretching.result(), None
            if not self.window.leaving:
                super().launch()

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._stretching = None

    def open_session(self, outfit: object) -> Session:
        (bots, skill), typed = self._bots.value, self._join.text.strip()
        join = Address.parse(typed, PORT) if typed else None
        options = LanOptions(name=self.window.settings.name, bots=bots, skill=skill, key=self._key, join=join)
        return LanSession(self.game, outfit, options)
