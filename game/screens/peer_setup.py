"""The page from which a player enters a game between peers on the local network."""

import os
from concurrent.futures import Future, ThreadPoolExecutor

from game.errors import Failure
from game.peer.lan import LanOptions, LanSession
from game.peer.player import outfit_for
from game.screens.cards import choice_cards, outfit_folder
from game.screens.games import name_row
from game.screens.notice import returning_to
from game.screens.options import SKILLS
from game.screens.page import Page
from game.screens.picker import GAME_SLOTS, take_row
from game.screens.play import attend
from game.screens.widgets.choices import Stepper
from game.screens.widgets.shelf import Shelf
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.address import Address
from net.mesh.admission import group_key
from net.mesh.wire import PORT
from net.password import VARIABLE
from systems.engine.game import Game


class LanSetup(Page):
    def __init__(self, window: Window, back: Destination, game: Game) -> None:
        super().__init__(window, back, f"{game.title} on the LAN", 1240, 660)
        assert game.peers
        self.game, self._folder, panel, outfits = game, outfit_folder(game), self.panel, game.peers.outfits
        box = take_row(panel, GAME_SLOTS)
        self._choice = panel.put(Shelf(self.stage, box, GAME_SLOTS, f"Your {outfits.noun}", self._show))
        self._choice.offer(choice_cards(game))
        panel.note(f"Your own {outfits.noun} files go in {self._folder}")
        with panel.column(0):
            self._showcase, self._area = outfits.showcase(), panel.take(206)
        with panel.column(1):
            self._add_rows()
        self._stretching: Future[bytes] | None = None
        panel.focus(panel.button("Launch", self.launch, primary=True))
        panel.back_button(self.escape)
        self._show(self._choice.value)

    def _add_rows(self) -> None:
        panel, game = self.panel, self.game
        name_row(panel, self.window)
        counts = [count for count in (1, 3, 5) if count < game.seats]
        bots = {(count, skill): f"{count} {word}" for count in counts for word, skill in SKILLS.items()}
        self._bots = panel.row("Bots", lambda box: Stepper(box, {(0, 0.0): "None"} | bots))
        given, anyone = os.environ.get(VARIABLE, ""), "None: anyone on your network may join"
        self._password = panel.row(
            "Password",
            lambda box: TextField(box, given, anyone, max(260, len(given)), secret=True, entered=self.launch),
        )
        hint = "Only if your network blocks multicast"
        self._join = panel.row("Join address", lambda box: TextField(box, "", hint, 260, entered=self.launch))

    def launch(self) -> None:
        """The password's key takes longer than a frame, so the game starts once a thread has made it."""
        if not self._stretching:
            pool = ThreadPoolExecutor(1)
            self._stretching = pool.submit(group_key, self._password.text)
            pool.shutdown(wait=False)

    def on_update(self, delta_time: float) -> None:
        self._showcase.update(0 if self.window.settings.reduced_motion else delta_time)
        if self._stretching and self._stretching.done():
            key, self._stretching = self._stretching.result(), None
            if not self.window.leaving:
                self._enter(key)

    def on_draw(self) -> None:
        super().on_draw()
        self._showcase.draw(self._area)

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._stretching = None

    def _enter(self, key: bytes) -> None:
        (bots, skill), typed = self._bots.value, self._join.text.strip()
        try:
            join = Address.parse(typed, PORT) if typed else None
            options = LanOptions(name=self.window.settings.name, bots=bots, skill=skill, key=key, join=join)
            session = LanSession(self.game, outfit_for(self.game, self._choice.value), options)
        except (Failure, ValueError) as failure:
            self._complain(failure)
        else:
            attend(self.window, session, returning_to(self.window, lambda: self))

    def _show(self, choice: str) -> None:
        try:
            self._showcase.show(outfit_for(self.game, choice))
        except Failure as failure:
            self._showcase.show(None)
            self._complain(failure)

    def _complain(self, failure: Exception) -> None:
        self.window.toast.complain(str(failure).replace(str(self._folder), "").lstrip("/\\"))
