"""Real windows on a virtual screen of their own, worked through xdotool.

Points are in field coordinates. Run as a module, this file is the program itself with one addition:
after a frame it writes down the labels that the frame drew, so that tests can read the screen.
"""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.processes import PATIENCE_SECONDS, ROOT, Processes
from tests.waiting import eventually

FIELD = (1280, 720)
DOZE_VARIABLE = "FRUIT_NINJAS_DOZE"
"""With this set, a window that nobody touches rests between frames, which are costly without a GPU."""
AWAKE_SECONDS, DOZE_SECONDS = 0.15, 0.04
SET_DPI = """
import ctypes, sys
from pyglet.libs.x11 import xlib
display, text = xlib.XOpenDisplay(None), f"Xft.dpi: {sys.argv[1]}".encode()
resources, string = (xlib.XInternAtom(display, name, False) for name in (b"RESOURCE_MANAGER", b"STRING"))
data = ctypes.cast(text, ctypes.POINTER(ctypes.c_ubyte))
xlib.XChangeProperty(display, xlib.XDefaultRootWindow(display), resources, string, 8, 0, data, len(text))
xlib.XCloseDisplay(display)
"""


def until(condition, describe=lambda: ""):
    """Waits for a condition, and returns its value. If it never holds, `describe` says what did."""
    try:
        return eventually(condition)
    except AssertionError as error:
        error.add_note(describe())
        raise


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Desktop(ExitStack):
    """An X server, and the processes started on it. Discovery stays on loopback, and files in `folder`.

    Unless it is `painted`, windows make every call to draw, but the driver fills in no pixel.
    """

    def __init__(self, folder, size=(1920, 1080), painted=True):
        super().__init__()
        self.folder, self.size, self.painted = Path(folder), size, painted
        self.next_left = 0
        self.launched = 0

    def __enter__(self):
        self.environment = os.environ | {
            "PYTHONPATH": str(ROOT),
            "LP_NUM_THREADS": "1",
            "LP_NO_RAST": "0" if self.painted else "1",
            "FRUIT_NINJAS_NO_AUDIO": "1",
            "FRUIT_NINJAS_HOME": str(self.folder / "home"),
            "FRUIT_NINJAS_INTERFACE": "127.0.0.1",
            "FRUIT_NINJAS_DISCOVERY_PORT": str(free_port()),
        }
        screen = "{}x{}x24".format(*self.size)
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"]
        server = self.start(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        self._servers = self.enter_context(Processes(self.folder))
        return self

    def start(self, command, environment=(), **options):
        """Starts a process that ends with the desktop."""
        env = self.environment | dict(environment)
        process = self.enter_context(subprocess.Popen(command, env=env, text=True, **options))
        self.callback(_stop, process)
        return process

    def serve(self, *arguments, program="game", **environment):
        """Starts a server on loopback, and returns it with its address. `program` is what follows `-m`."""
        server = self._servers.serve(
            *arguments, program=("-m", *program.split()), **self.environment | environment
        )
        return server, server.host

    def launch(self, *arguments, home=None, program="game"):
        """Runs `python -m PROGRAM ARGUMENTS`. `home` names a folder of settings apart from the others."""
        self.launched += 1
        report = self.folder / f"screen-{self.launched}.json"
        environment = {"FRUIT_NINJAS_HOME": str(self.folder / home)} if home else {}
        command = [sys.executable, "-m", "tests.windows", str(report), program, *arguments]
        with report.with_suffix(".log").open("w") as log:
            return GameWindow(self, self.start(command, environment, stdout=log, stderr=log), report)

    def set_scaling(self, percent):
        """As a desktop's display settings do, for the windows that open afterwards."""
        self.run(sys.executable, "-c", SET_DPI, 96 * percent // 100)

    def run(self, *command):
        arguments = [str(part) for part in command]
        return subprocess.run(arguments, env=self.environment, check=True, capture_output=True).stdout


class GameWindow:
    """Windows stand side by side, in the order in which they are first touched."""

    def __init__(self, desktop, process, report):
        self.desktop, self.process, self._report = desktop, process, report
        self._placed = False

    @property
    def errors(self):
        """All that the program has printed."""
        return self._report.with_suffix(".log").read_text()

    def status(self):
        """Waits for the program to end, and returns its exit status."""
        return self.process.wait(PATIENCE_SECONDS)

    def frame(self):
        """The window's id and size, its count of frames, and the labels of its last frame."""

        def written():
            assert self.process.poll() in (None, 0), f"the program failed: {self.errors}"
            return self._report.exists()

        until(written)
        return json.loads(self._report.read_text())

    def texts(self):
        return [text for text, _, _ in self.frame()["labels"]]

    def wait_for(self, part):
        """Waits for a label that holds `part`, and returns its middle."""

        def found():
            labels = sorted(self.frame()["labels"], key=lambda label: label[0] != part)
            return next(((x, y) for text, x, y in labels if part in text), None)

        return until(found, lambda: f"{part!r} is not among {self.texts()}")

    def wait_without(self, part):
        until(lambda: not any(part in text for text in self.texts()), lambda: f"{part!r} is still shown")

    def settle(self):
        """Waits until the window has answered all that was done to it."""
        frames = self.frame()["count"]
        until(lambda: self.frame()["count"] >= frames + 3 or self.process.poll() is not None)

    def press(self, caption):
        self.click(*self.wait_for(caption))

    def click(self, x, y):
        self._xdotool(*self._move(x, y), "click", "1")
        self.settle()

    def point(self, x, y):
        self._xdotool(*self._move(x, y))

    def swipe(self, points, step_seconds=0.012):
        self._xdotool(*(part for point in points for part in (*self._move(*point), "sleep", step_seconds)))

    def key(self, *names):
        for name in names:
            self._xdotool("key", name)
            self.settle()

    def hold(self, name):
        self._xdotool("keydown", name)

    def release(self, name):
        self._xdotool("keyup", name)

    def type(self, text):
        self._xdotool("type", "--", text.replace("\n", "\r"))  # To xdotool, Enter is a carriage return.
        self.settle()

    def focus(self):
        self._xdotool()

    def blur(self):
        """Gives the keyboard to nobody."""
        self.desktop.run("xdotool", "windowfocus", 0)

    def resize(self, width, height):
        self._xdotool("windowsize", self.frame()["id"], width, height)
        until(lambda: self.frame()["size"] == [width, height])

    def screenshot(self):
        from PIL import ImageGrab

        assert self.desktop.painted, "a screenshot needs a painted desktop"
        self._place()
        self.settle()
        geometry = self.desktop.run("xdotool", "getwindowgeometry", "--shell", self.frame()["id"])
        _, left, top, width, height, _ = (int(line.partition(b"=")[2]) for line in geometry.split())
        box = left, top, left + width, top + height
        return ImageGrab.grab(box, xdisplay=self.desktop.environment["DISPLAY"])

    def _move(self, x, y):
        frame = self.frame()
        width, height = frame["size"]
        scale = min(width / FIELD[0], height / FIELD[1])
        across, down = width / 2 + (x - FIELD[0] / 2) * scale, height / 2 - (y - FIELD[1] / 2) * scale
        return "mousemove", "--window", frame["id"], round(across), round(down)

    def _place(self):
        if not self._placed:
            frame, desktop = self.frame(), self.desktop
            if desktop.next_left + frame["size"][0] > desktop.size[0]:
                desktop.next_left = 0
            desktop.run("xdotool", "windowmove", frame["id"], desktop.next_left, 0)
            desktop.next_left += frame["size"][0]
            self._placed = True

    def _xdotool(self, *arguments):
        self._place()
        window = self.frame()["id"]
        self.desktop.run("xdotool", "windowraise", window, "windowfocus", window, *arguments)


def _stop(process):
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(20)
    process.kill()


def _run_watched(report, program):
    import runpy

    from game.screens.window import Window
    from systems.view.labels import Label, Labels
    from systems.view.marks import ALIGN_SHARE

    drawn, draw, flip, dispatch = [], Labels.draw, Window.flip, Window.dispatch_event
    count = touched_at = 0

    def dispatch_and_wake(window, event, *arguments):
        nonlocal touched_at
        if event.startswith(("on_key", "on_mouse", "on_text")):
            touched_at = time.perf_counter()
        return dispatch(window, event, *arguments)

    def draw_and_note(labels):
        draw(labels)
        drawn.extend(mark for mark in labels if isinstance(mark, Label) and mark.packed)

    def flip_and_report(window):
        nonlocal count
        flip(window)
        count += 1
        labels = [
            (each.shown, each.x + (0.5 - ALIGN_SHARE[each.align]) * each.width, each.y) for each in drawn
        ]
        frame = {"id": window._window, "size": window.get_framebuffer_size(), "count": count}
        report.with_suffix(".new").write_text(json.dumps(frame | {"labels": labels}))
        report.with_suffix(".new").replace(report)
        drawn.clear()
        if DOZE_VARIABLE in os.environ and time.perf_counter() > touched_at + AWAKE_SECONDS:
            time.sleep(DOZE_SECONDS)

    Labels.draw, Window.flip, Window.dispatch_event = draw_and_note, flip_and_report, dispatch_and_wake
    sys.orig_argv[1:5] = ["-m", program]  # Host Game starts its server the way that it was started.
    runpy.run_module(program, run_name="__main__")


if __name__ == "__main__":
    _run_watched(Path(sys.argv.pop(1)), sys.argv.pop(1))
