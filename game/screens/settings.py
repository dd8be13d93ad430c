"""The Settings screen. Each change counts at once."""

from game.screens.account import AccountPage
from game.screens.games import name_row
from game.screens.keys import KeysPage
from game.screens.settings_rows import SettingRows
from game.screens.voice_settings import VoiceSettingsPage
from game.screens.widgets.choices import ON_OFF, Stepper
from game.screens.window import Destination, Window
from game.settings import settings_path

PREDICTION = {None: "On a slow link", True: "Always", False: "Never"}


class SettingsPage(SettingRows):
    def __init__(self, window: Window, back: Destination, game: str = "") -> None:
        super().__init__(window, back, "Settings", 840, 630)
        panel = self.panel
        name_row(panel, window)
        for caption, setting in (("Volume", "volume"), ("Effects", "effects"), ("Music", "music")):
            self.add_slider(caption, setting)
        self._fullscreen = panel.row(
            "Full screen", lambda box: Stepper(box, ON_OFF, None, window.fill_screen)
        )
        self.add_stepper("Prediction", PREDICTION, "predict")
        panel.note("Your moves show at once, from the next game that you join.")
        self.add_stepper("Reduced motion", ON_OFF, "reduced_motion")
        panel.note(f"Kept in {settings_path()}")
        panel.button("Keys…", lambda: window.go(lambda: KeysPage(window, lambda: self, game)))
        panel.button("Account…", lambda: window.go(lambda: AccountPage(window, lambda: self)))
        panel.button("Voice…", lambda: window.go(lambda: VoiceSettingsPage(window, lambda: self)))
        panel.back_button(self.escape)

    def on_update(self, delta_time: float) -> None:
        self._fullscreen.offer(ON_OFF, self.window.fullscreen)
