"""Keeps a sound device open, through miniaudio, as devices come and go.

Opening or closing one can take seconds, so each has a thread for that, and the game waits for neither.
"""

import atexit
import ctypes
import logging
import math
import os
import sys
import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import cache
from time import perf_counter
from typing import Any

import numpy as np

from systems.audio.mixer import RATE_HZ, Mixer, Samples

log = logging.getLogger(__name__)

APP_NAME = "Fruit Ninjas"
BACKENDS = ("WASAPI", "DSOUND", "COREAUDIO", "PULSEAUDIO", "ALSA")
BUFFER_MS, PERIODS = 40, 3
CAPTURE_MS, CAPTURE_PERIODS = 10, 20
"""A microphone is read as soon as it has anything, so a long buffer adds no delay."""
WATCH_SECONDS = 0.1
STALL_SECONDS = 2.0
RETRY_SECONDS = 2.0
GIL_TURN_SECONDS = 0.001
"""How long a device's thread waits for the GIL before it asks for it. Python's own is 5 ms."""


class NoDevice(Exception):
    pass


def library() -> Any:
    """miniaudio. It is imported on a device's thread, because it brings `ssl` with it."""
    if os.environ.get("FRUIT_NINJAS_NO_AUDIO"):
        raise NoDevice("FRUIT_NINJAS_NO_AUDIO is set")
    import miniaudio

    _hush_alsa()
    return miniaudio


def backends() -> list[Any]:
    return [library().Backend[name] for name in BACKENDS]


def open_device(kind: Any, channels: int, period_ms: int, periods: int, pulse_ms: int, **choice: Any) -> Any:
    """One of miniaudio's devices, which trades float32 samples in whatever amounts suit the system.

    PulseAudio plays from a buffer of just one period, so that has a length of its own.
    """

    class Prompt(kind):  # type: ignore[misc]
        def _make_context(self, *arguments: Any) -> Any:
            """The one place where miniaudio's wrapper lets its configuration be changed."""
            context = super()._make_context(*arguments)
            self._devconfig.noFixedSizedCallback = True
            if context.backend == library().Backend.PULSEAUDIO.value:
                self._devconfig.periodSizeInMilliseconds = pulse_ms
            return context

    return Prompt(
        library().SampleFormat.FLOAT32,
        channels,
        RATE_HZ,
        period_ms,
        callback_periods=periods,
        backends=backends(),
        app_name=APP_NAME,
        **choice,
    )


@cache
def _hush_alsa() -> object:
    """With no sound card, ALSA prints a dozen lines at each try. Returns what must be kept alive for it."""
    if sys.platform == "linux":
        with suppress(OSError):
            alsa = ctypes.CDLL("libasound.so.2")
            alsa.snd_lib_error_set_handler(ctypes.CDLL(None).getpid)  # Any C function that does no harm.
            return alsa
    return None


class Device:
    """Open from `start` to `close`, whenever the system has one to give."""

    def __init__(self) -> None:
        self.working = False
        self.failed = False
        """Whether the last try came to nothing. It goes on trying."""
        self._served_at = 0.0
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name=type(self).__name__, daemon=True)

    def start(self) -> None:
        atexit.register(self._finish)  # A device that calls into an interpreter that is ending crashes it.
        self._thread.start()

    def close(self) -> None:
        self._closing.set()

    def _open(self, miniaudio: Any) -> Any:
        raise NotImplementedError

    def _serve(self, request: Any) -> bytes:
        """Runs on the device's own thread."""
        raise NotImplementedError

    def _idle(self, seconds: float) -> None:
        """That much time has passed with no device."""

    def _keep_open(self) -> None:
        while not self._closing.is_set():
            try:
                self._use()
            except NoDevice as error:
                if not self.failed:
                    log.debug("no %s: %s", self._thread.name.lower(), error)
            self.failed = not self._closing.is_set()
            for _ in range(round(RETRY_SECONDS / WATCH_SECONDS)):
                if not self._closing.wait(WATCH_SECONDS):
                    self._idle(WATCH_SECONDS)
        atexit.unregister(self._finish)

    def _use(self) -> None:
        """Returns when the device is closed, has stopped, or has ceased to call."""
        miniaudio, exchange = library(), self._exchange()
        next(exchange)
        try:
            with self._open(miniaudio) as device:
                sys.setswitchinterval(GIL_TURN_SECONDS)
                self.working, self.failed = True, False
                device.start(exchange)
                self._served_at = perf_counter()
                while not self._closing.wait(WATCH_SECONDS):
                    if not device.running or perf_counter() - self._served_at > STALL_SECONDS:
                        break
        except (miniaudio.MiniaudioError, UnicodeError) as error:
            raise NoDevice(error) from None
        finally:
            self.working = False

    def _exchange(self) -> Generator[bytes, Any, None]:
        reply = b""
        while True:
            request = yield reply
            self._served_at = perf_counter()
            reply = self._serve(request)

    def _finish(self) -> None:
        self.close()
        self._thread.join(1)


class Speakers(Device):
    """Plays a mixer on the system's default output. With none, its sounds run their course unheard."""

    def __init__(self, mixer: Mixer) -> None:
        super().__init__()
        self._mixer = mixer

    def _open(self, miniaudio: Any) -> Any:
        return open_device(miniaudio.PlaybackDevice, 2, BUFFER_MS // PERIODS, PERIODS, BUFFER_MS)

    def _serve(self, request: int) -> bytes:
        return self._mixer.render(request)

    def _idle(self, seconds: float) -> None:
        self._mixer.skip(round(seconds * RATE_HZ))


class Microphone(Device):
    """Gives `take` mono samples. With no `name`, or one that is not there, it is the system's default."""

    def __init__(self, name: str, take: Callable[[Samples], None]) -> None:
        super().__init__()
        self.name, self._take = name, take
        self.dead_seconds = 0.0
        """Grows until it first gives more than zeros, which one that is muted or forbidden never does."""

    def _open(self, miniaudio: Any) -> Any:
        found = _microphones() if self.name or sys.platform == "linux" else {}
        chosen = found.get(self.name)
        if chosen is None and found and all(name.startswith("Monitor of ") for name in found):
            raise NoDevice("with no microphone, PulseAudio's default is what other programs play")
        return open_device(
            miniaudio.CaptureDevice, 1, CAPTURE_MS, CAPTURE_PERIODS, CAPTURE_MS, device_id=chosen
        )

    def _serve(self, request: Any) -> bytes:
        samples = np.frombuffer(request, np.float32)
        self.dead_seconds = -math.inf if samples.any() else self.dead_seconds + len(samples) / RATE_HZ
        if not self._closing.is_set():
            self._take(samples)
        return b""


def _microphones() -> dict[str, Any]:
    return {each["name"]: each["id"] for each in library().Devices(backends()).get_captures()}


def microphone_names() -> list[str]:
    """It opens none of them, but may take a while."""
    try:
        miniaudio = library()
        with suppress(miniaudio.MiniaudioError, UnicodeError):
            return list(_microphones())
    except NoDevice:
        pass
    return []
