"""The one window: its screens, its settings, and the keys that work everywhere."""

import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import arcade
from arcade import key

from game.errors import Failure
from game.folders import screenshot_folder
from game.screens.desktops import DesktopWindow
from game.screens.desktops.base import fitted
from game.screens.icon import icons
from game.screens.key_names import STORED_NAMES
from game.screens.options import SMALLEST_SIZE
from game.screens.toast import Toast
from game.screens.voice import VoiceChat
from game.screens.voice_bar import VoiceBar
from game.settings import Settings, load_settings, save_changes
from systems.view import own_files, sound, theme
from systems.view.labels import Labels
from systems.view.stage import Preferences, Stage

CAPTION = "Fruit Ninjas"
USUAL_REFRESH_HZ = 60
# Frames are asked for a little early, so that the display's own beat sets the pace.
FRAME_LEAD = 1.05
FADE_SECONDS = 0.22
SAVE_DELAY_SECONDS = 0.5

Destination = Callable[[], arcade.View | None]
"""Builds a screen when the player goes there, so that it shows the present state of things."""


class Scenery(Protocol):
    """A game that runs behind whichever screen is shown."""

    def update(self, seconds: float) -> None: ...

    def draw(self) -> None: ...

    def close(self) -> None: ...


class Window(DesktopWindow):
    def __init__(self, size: tuple[int, int] | None = None, mute: bool = False) -> None:
        width, height = size or fitted((theme.FIELD_WIDTH, theme.FIELD_HEIGHT), self.screen_size())
        # arcade skips a frame that comes sooner than `draw_rate`; here every update is drawn.
        super().__init__(
            width,
            height,
            CAPTION,
            resizable=True,
            antialiasing=False,
            vsync=True,
            enable_polling=False,
            update_rate=0.001,
            draw_rate=0.001,
        )
        self.set_minimum_size(*SMALLEST_SIZE)
        mode = self.screen.get_mode()
        self.set_update_rate(1 / (FRAME_LEAD * max((mode and mode.rate) or 0, USUAL_REFRESH_HZ)))
        self.mute = mute
        self.muted_speakers: dict[bytes, set[str]] = {}
        """Kept here, so that a mute outlasts the visit."""
        self.preferences = Preferences()
        self.stage = Stage(self, self.preferences)
        self.toast = Toast(self.stage)
        self.voice = VoiceChat(self.toast)
        self.voice_bar = VoiceBar(self.stage, self.voice)
        self.scenery: Scenery | None = None
        self.quit_guards: list[Callable[[], bool]] = []
        """Each may put a question on the screen instead, and returns whether it has."""
        self.frame_seconds = 0.0
        self._curtain = Labels(self.stage)
        self._veil = self._curtain.plate(-1, -1, self.stage.width + 2, self.stage.height + 2, (0, 0, 0), 0)
        self._next: Destination | None = None
        self.failure: Failure | None = None
        """What `present` raises at the end."""
        self._minimised = self._screenshot_wanted = self._has_drawn = False
        self._frame_began = 0.0
        self.settings = self._saved_settings = self._load_settings()
        self._obey_settings()
        if self.settings.fullscreen and not size:
            self.set_fullscreen(True)
        self.set_icon(*icons())

    def present(self) -> None:
        """Shows screens until the player quits. Raises the failure that ended them, if one did."""
        with self.closing_on_signals():
            try:
                self.run()
            finally:
                self.hide_view()
                self.set_scenery(None)
                self._save_last_settings()
                self.close()
        if self.failure:
            raise self.failure

    @property
    def leaving(self) -> bool:
        """Whether the next screen has been chosen."""
        return self._next is not None

    def go(self, screen: Destination) -> None:
        """Shows another screen from the next frame on, so that no event reaches both."""
        self._next = screen

    def set_scenery(self, scenery: Scenery | None) -> None:
        old, self.scenery = self.scenery, scenery
        if old:
            old.close()

    def quit(self) -> None:
        if not any(objects() for objects in self.quit_guards):
            arcade.exit()

    def change_settings(self, settings: Settings) -> None:
        """Obeys the settings at once, and saves them when they have stopped changing."""
        if settings != self.settings:
            self.settings = settings
            self._obey_settings()
            arcade.unschedule(self._save_settings)
            arcade.schedule_once(self._save_settings, SAVE_DELAY_SECONDS)

    def fill_screen(self, fill: bool) -> None:
        self.set_fullscreen(fill)
        self.set_icon(*icons())  # X has made a new window.
        self.change_settings(replace(self.settings, fullscreen=fill))

    def _dispatch_updates(self, delta_time: float) -> None:
        self._frame_began = time.perf_counter()
        self.stage.fit()
        while self._next:
            destination, self._next = self._next, None
            if screen := destination():
                self.show_view(screen)
                self._veil.alpha = 0.0 if self.settings.reduced_motion else 0.6
        if self.scenery:
            self.scenery.update(delta_time)
        self._veil.alpha = max(self._veil.alpha - delta_time / FADE_SECONDS, 0.0)
        self.voice.update(delta_time)
        self.voice_bar.update(delta_time)
        self.toast.update(delta_time, getattr(self.current_view, "toast_drop", 0))
        if own_files.unshown and not self.toast.showing:
            self.toast.complain(own_files.unshown.popleft())
        super()._dispatch_updates(delta_time)

    def draw(self, dt: float) -> None:
        if self._minimised:
            return
        self.switch_to()
        self.viewport = (0, 0, *self.get_size())
        self.clear()
        if self.scenery:
            self.scenery.draw()
        self.stage.use()
        self.dispatch_event("on_draw")
        if self._screenshot_wanted:
            self._save_screenshot()
        self.stage.use()
        self._curtain.draw()
        self.voice_bar.draw()
        self.toast.draw()
        self.frame_seconds = time.perf_counter() - self._frame_began
        self.flip()
        if not self._has_drawn:
            self._has_drawn = True
            threading.Thread(target=self._make_account, name="account").start()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F12:
            self._screenshot_wanted = True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.voice.release(symbol)
        if symbol == key.F11:  # Not on the press: X makes a new window, to which a held key would repeat.
            self.fill_screen(not self.fullscreen)

    def on_activate(self) -> None:
        # On X, pyglet ignores the next press of a key whose release went to another window.
        vars(self).get("pressed_keys", set()).clear()

    def on_deactivate(self) -> None:
        self.voice.release()

    def on_close(self) -> None:
        self.quit()

    def on_hide(self) -> None:
        self._minimised = True

    def on_show(self) -> None:
        self._minimised = False

    def _make_account(self) -> None:
        """On a thread, since no frame should wait for `ssl` and `cryptography` to load, or for the disk."""
        from game.key_files import own_account

        try:
            own_account()
        except Failure as failure:
            own_files.unshown.append(str(failure))

    def _load_settings(self) -> Settings:
        try:
            settings = load_settings()
            settings.check_keys({}, STORED_NAMES)
        except Failure as mistake:
            self.toast.complain(f"{mistake}. The defaults hold until that is put right.")
            return Settings()
        return settings

    def _save_settings(self, _: float = 0.0) -> None:
        """Changes that cannot be saved now go with the next one, or at the end."""
        try:
            self._write_settings()
        except Failure as failure:
            self.toast.complain(f"{failure}. Your changes can be saved once that is put right.")

    def _save_last_settings(self) -> None:
        """With the window gone, only the terminal can say that they are lost."""
        try:
            self._write_settings()
        except Failure as failure:
            print(f"Your changes to the settings were not saved: {failure}", file=sys.stderr)

    def _write_settings(self) -> None:
        if self.settings != self._saved_settings:
            save_changes(self._saved_settings, self.settings)
            self._saved_settings = self.settings

    def _obey_settings(self) -> None:
        settings = self.settings
        self.preferences.reduced_motion = settings.reduced_motion
        sound.set_volumes(effects=settings.effects_gain, music=settings.music_gain, muted=self.mute)
        self.voice.obey(settings, self.mute)

    def _save_screenshot(self) -> None:
        self._screenshot_wanted = False
        folder, stamp = screenshot_folder(), time.strftime("%Y-%m-%d-%H%M%S")
        path = folder / f"{stamp}-{len(list(folder.glob(f'{stamp}-*'))) + 1}.png"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            arcade.get_image(*self.stage.viewport).convert("RGB").save(path, compress_level=1)
        except OSError as error:
            self.toast.complain(f"Cannot save {path}: {error.strerror}")
        else:
            self.toast.tell(f"Saved {path}")
