"""The Settings screen. Each change counts at once."""

from dataclasses import replace
from typing import Any

from game.screens.account import AccountPage
from game.screens.games import name_row
from game.screens.keys import KeysPage
from game.screens.page import Page
from game.screens.widgets.choices import ON_OFF, Slider, Stepper
from game.screens.window import Destination, Window
from game.settings import settings_path
from systems.view import sound


class SettingsPage(Page):
    def __init__(self, window: Window, back: Destination, game: str = "") -> None:
        super().__init__(window, back, "Settings", 760, 630)
        panel, settings = self.panel, window.settings
        name_row(panel, window)
        for caption, setting in (("Volume", "volume"), ("Effects", "effects"), ("Music", "music")):
            self._add_slider(caption, setting)
        self._fullscreen = panel.row(
            "Full screen", lambda box: Stepper(box, ON_OFF, None, window.fill_screen)
        )
        panel.row(
            "Prediction",
            lambda box: Stepper(box, ON_OFF, settings.predict, lambda on: self._change(predict=on)),
        )
        panel.note("Your moves show at once, from the next game that you join.")
        panel.row(
            "Reduced motion",
            lambda box: Stepper(
                box, ON_OFF, settings.reduced_motion, lambda on: self._change(reduced_motion=on)
            ),
        )
        panel.note(f"Kept in {settings_path()}")
        panel.button("Keys…", lambda: window.go(lambda: KeysPage(window, lambda: self, game)))
        panel.button("Account…", lambda: window.go(lambda: AccountPage(window, lambda: self)))
        panel.back_button(self.escape)

    def on_update(self, delta_time: float) -> None:
        self._fullscreen.offer(ON_OFF, self.window.fullscreen)

    def _add_slider(self, caption: str, setting: str) -> None:
        def percent() -> int:
            return int(getattr(self.window.settings, setting))

        def slide(share: float) -> None:
            if round(share * 100) != percent():
                self._change(**{setting: round(share * 100)})
                sound.play("ui/move")

        self.panel.row(caption, lambda box: Slider(box, percent() / 100, slide, lambda: f"{percent()}%"))

    def _change(self, **values: Any) -> None:
        self.window.change_settings(replace(self.window.settings, **values))
