"""The replay viewer: the game's own views, above a transport bar."""

from arcade import key
from arcade.gui import UIEvent, UIKeyPressEvent, UIOnUpdateEvent, UITextInputEvent, UITextMotionEvent

from game.replay.session import SPEEDS, ReplaySession
from game.screens.input_router import InputRouter
from game.screens.visit import Done, Visit
from game.screens.watching import Watching
from game.screens.widgets.button import Button
from game.screens.widgets.choices import Slider, Stepper
from game.screens.widgets.menu import Menu
from game.screens.widgets.widget import SIDEWAYS, Box
from game.screens.window import Window
from systems.view import theme

SKIP_SECONDS = 5
HIDE_AFTER_SECONDS = 2.5
BAR_TOP = 100
STEP_KEYS = {",": -1, ".": 1}
SPEED_MOTIONS = {key.MOTION_UP: 1, key.MOTION_DOWN: -1}
USAGE = "Space: pause     ← →: five seconds     ↑ ↓: speed     , .: one step     Esc: close"


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def show_replay(window: Window, session: ReplaySession, done: Done) -> None:
    visit = Visit(window, session, done)
    window.set_scenery(visit)
    window.go(lambda: Viewer(visit, session))


class Transport(Menu):
    """Its keys work whichever widget has the focus. It hides while the replay plays untouched."""

    def __init__(self, visit: Visit, session: ReplaySession) -> None:
        super().__init__(visit.window.stage)
        self._session = session
        self._idle_seconds = 0.0
        self._wanted_seconds: float | None = None
        self.labels.plate(8, 8, 1264, 84, border=2)
        self.labels.add(USAGE, 640, 23, 14, theme.MUTED, theme.PLAIN, "center")
        self._pause = self.put(Button(Box(18, 40, 110, 42), "Pause", self._toggle, primary=True))
        self.put(Button(Box(136, 40, 60, 42), "−1", lambda: session.step(-1)))
        self.put(Button(Box(202, 40, 60, 42), "+1", lambda: session.step(1)))
        self._slider = self.put(Slider(Box(270, 40, 704, 42), 0, self._seek, self._caption))
        speeds = {speed: f"{speed:g}×" for speed in SPEEDS}
        self._speed = self.put(Stepper(Box(982, 40, 164, 42), speeds, session.speed, self._set_speed))
        self.put(Button(Box(1154, 40, 108, 42), "Close", visit.leave))

    def follow(self) -> None:
        """Seeks at most once a frame, however fast the slider is dragged."""
        session = self._session
        if self._wanted_seconds is not None:
            session.seek(self._wanted_seconds)
            self._wanted_seconds = None
        self._slider.share = session.position / session.length if session.length else 0.0
        self._pause.text = "Play" if session.paused else "Pause"

    def on_event(self, event: UIEvent) -> bool | None:
        session = self._session
        if isinstance(event, UIOnUpdateEvent) and not session.paused:
            self._idle_seconds += event.dt
        else:
            self._idle_seconds = 0.0
        self.hidden = self._idle_seconds > HIDE_AFTER_SECONDS
        match event:
            case UIKeyPressEvent(symbol=key.SPACE):
                self._toggle()
            case UITextInputEvent(text=text) if text in STEP_KEYS:
                session.step(STEP_KEYS[text])
            case UITextMotionEvent(motion=motion) if motion in SIDEWAYS:
                wanted = session.position + SKIP_SECONDS * SIDEWAYS[motion]
                self._wanted_seconds = min(max(wanted, 0.0), session.length)
            case UITextMotionEvent(motion=motion) if motion in SPEED_MOTIONS:
                if 0 <= SPEEDS.index(self._speed.value) + SPEED_MOTIONS[motion] < len(SPEEDS):
                    self._speed.step(SPEED_MOTIONS[motion])
            case _:
                return super().on_event(event)
        return True

    def _toggle(self) -> None:
        session = self._session
        if session.paused and session.position >= session.length:
            session.seek(0)
        session.paused = not session.paused

    def _seek(self, share: float) -> None:
        self._wanted_seconds = share * self._session.length

    def _set_speed(self, speed: float) -> None:
        self._session.speed = speed

    def _caption(self) -> str:
        return f"{clock(self._session.position)} / {clock(self._session.length)}"


class Viewer(Watching):
    def __init__(self, visit: Visit, session: ReplaySession) -> None:
        super().__init__(visit)
        self._router = InputRouter(visit)
        self._transport = Transport(visit, session)
        self.use_menu(self._transport)

    def on_update(self, delta_time: float) -> None:
        if not self.window.leaving:
            self._transport.follow()
            for pane in self.visit.panes:
                pane.stage.floor = 0 if self._transport.hidden else BAR_TOP
                pane.stage.fit()
            if self.visit.scene is None:  # A seek has replaced it, and this frame is yet to be drawn.
                self.visit.update(0)
        super().on_update(delta_time)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        """A spectator's keys, such as those that pick whom to follow. The arrows are the transport's."""
        if symbol not in (key.LEFT, key.RIGHT, key.UP, key.DOWN):
            self._router.key(symbol, True)
        return super().on_key_press(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._router.key(symbol, False)

    def escape(self) -> None:
        self.visit.leave()
