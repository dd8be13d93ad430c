"""The settings of voice chat, with a level meter and a test."""

import math
from concurrent.futures import Future
from threading import Thread

from arcade import key

from game.screens.games import all_games
from game.screens.key_names import stored_key, stored_name
from game.screens.keys import RESERVED, talk_clash
from game.screens.page import CAPTION_WIDTH
from game.screens.settings_rows import SettingRows
from game.screens.widgets.button import Button
from game.screens.widgets.choices import ON_OFF
from game.screens.widgets.widget import WELL
from game.screens.window import Destination, Window
from net.text import plain
from systems.audio.devices import microphone_names
from systems.view import theme
from systems.view.actions import KEY_NAMES, keys_caption

MODES = {False: "While I hold the key", True: "Whenever I speak"}
LOOK_SECONDS = 2.0
FALL_A_SECOND = 1.2
USAGE = "Test records four seconds, and plays them as others would hear them."


class VoiceSettingsPage(SettingRows):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Voice", 820, 590)
        panel = self.panel
        self.add_stepper("Voice chat", ON_OFF, "voice_chat")
        self.add_slider("Others' voices", "voices")
        self._microphone = self.add_stepper("Microphone", self._microphones([]), "microphone")
        self.add_stepper("Send my voice", MODES, "voice_activation")
        self._key = panel.row("Key", lambda box: Button(box, "", self._ask))
        self._threshold = self.add_slider("Speech begins at", "voice_threshold")
        self._meter = box = panel.take(24, CAPTION_WIDTH)
        panel.labels.add("Level", panel.left, box.bottom + 12, 21)
        panel.labels.plate(*box, WELL, 8, 1.5)
        self._level = panel.labels.plate(box.left, box.bottom + 3, 0, box.height - 6, theme.GOOD, 6)
        self._notch = panel.labels.plate(0, box.bottom - 3, 3, box.height + 6, theme.GOLD, 1)
        self._prompt = panel.note(USAGE)
        self._test = panel.button(
            "Test", lambda: window.voice.test(not window.voice.test_seconds), primary=True
        )
        panel.back_button(self.escape)
        self._asked, self._shown_level = False, 0.0
        self._clash = ""
        self._names: Future[list[str]] | None = None
        self._look_seconds = 0.0
        self.on_update(0)

    def on_update(self, delta_time: float) -> None:
        settings, voice, box = self.window.settings, self.window.voice, self._meter
        self._look_for_microphones(delta_time)
        if not self._asked and self.menu is None:  # Only now, so that the key chosen does not work the menu.
            self.use_menu(self.panel)
        self._key.text = (
            "Press the new key, or Esc" if self._asked else keys_caption([stored_key(settings.talk_key)])
        )
        self._threshold.disabled, self._notch.visible = (
            not settings.voice_activation,
            settings.voice_activation,
        )
        self._notch.left = box.left + (box.width - 3) * settings.voice_threshold / 100
        self._shown_level = max(voice.level, self._shown_level - FALL_A_SECOND * delta_time)
        self._level.width, self._level.visible = box.width * self._shown_level, self._shown_level > 0.02
        self._test.text = "Stop" if voice.test_seconds else "Test"
        if not self._asked:
            self._prompt.text = (
                f"Say something… {math.ceil(voice.test_seconds)}"
                if voice.test_seconds
                else self._clash or USAGE
            )

    def on_draw(self) -> None:
        self.panel.draw()

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self.window.voice.test_seconds:
            self.window.voice.test(False)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._asked = False

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if not self._asked:
            return super().on_key_press(symbol, modifiers)
        if symbol in (*RESERVED, key.TAB, key.SPACE) or symbol not in KEY_NAMES:
            self._prompt.text = "That key cannot be used. Press another, or Esc."
            return True
        if symbol != key.ESCAPE:
            self.change(talk_key=stored_name(KEY_NAMES[symbol]))
            self._clash = talk_clash(self.window.settings, all_games())
        self._asked = False
        return True

    def _ask(self) -> None:
        self._asked = True
        self.use_menu(None)

    def _look_for_microphones(self, seconds: float) -> None:
        self._look_seconds -= seconds
        if self._names and self._names.done():
            self._microphone.offer(self._microphones(self._names.result()), self.window.settings.microphone)
            self._names, self._look_seconds = None, LOOK_SECONDS
        elif not self._names and self._look_seconds <= 0:
            names = self._names = Future()
            Thread(
                target=lambda: names.set_result(microphone_names()), name="microphones", daemon=True
            ).start()

    def _microphones(self, names: list[str]) -> dict[str, str]:
        chosen = self.window.settings.microphone
        found = {"": "The system's default"} | {name: plain(name, 80) for name in names}
        return found if chosen in found else found | {chosen: f"Not found: {plain(chosen, 80)}"}
