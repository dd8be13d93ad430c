"""Real windows on a virtual screen of their own, worked through xdotool.

Points are in field coordinates. Run as a module, this file is the program itself with one addition:
after a frame it writes down the labels that the frame drew, so that tests can read the screen.
"""

import io
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

ROOT = Path(__file__).parent.parent
PATIENCE_SECONDS = 90
FIELD = (1280, 720)


def until(condition, describe=lambda: ""):
    """Waits for a condition, and returns its value."""
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.perf_counter() < deadline, f"gave up waiting: {describe()}"
        time.sleep(0.03)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Desktop(ExitStack):
    """An X server, and the processes started on it. Discovery stays on loopback, and files in `folder`."""

    def __init__(self, folder, size=(1920, 1080), dpi=None):
        super().__init__()
        self.folder, self.size, self.dpi = Path(folder), size, dpi
        self.next_left = 0
        self.launched = 0

    def __enter__(self):
        self.environment = os.environ | {
            "PYTHONPATH": str(ROOT),
            "LP_NUM_THREADS": "1",
            "FRUIT_NINJAS_HOME": str(self.folder / "home"),
            "FRUIT_NINJAS_INTERFACE": "127.0.0.1",
            "FRUIT_NINJAS_DISCOVERY_PORT": str(free_port()),
        }
        screen = "{}x{}x24".format(*self.size)
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"]
        server = self.start(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        return self

    def start(self, command, environment=(), **options):
        """Starts a process that ends with the desktop."""
        env = self.environment | dict(environment)
        process = self.enter_context(subprocess.Popen(command, env=env, text=True, **options))
        self.callback(_stop, process)
        return process

    def serve(self, *arguments):
        """Starts a server on loopback, and returns it with its address."""
        command = [sys.executable, "-m", "game", "server", "--bind", "127.0.0.1", "--port", "0", *arguments]
        server = self.start(command, stdout=subprocess.PIPE)
        return server, server.stdout.readline().split()[-1]

    def launch(self, *arguments, home=None):
        """Runs `python -m game ARGUMENTS`. `home` names a folder of settings apart from the others."""
        self.launched += 1
        report = self.folder / f"screen-{self.launched}.json"
        environment = {"FRUIT_NINJAS_HOME": str(self.folder / home)} if home else {}
        command = [sys.executable, "-m", "tests.windows", str(report), *arguments]
        with report.with_suffix(".log").open("w") as log:
            return GameWindow(self, self.start(command, environment, stderr=log), report)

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
        return self._report.with_suffix(".log").read_text()

    def frame(self):
        """The window's id and size, its count of frames, and the labels of its last frame."""

        def written():
            assert self.process.poll() is None, f"the program ended: {self.errors}"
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
        until(lambda: self.frame()["count"] >= frames + 3)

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
        self._xdotool("type", "--", text)
        self.settle()

    def focus(self):
        self._xdotool()

    def resize(self, width, height):
        self._xdotool("windowsize", self.frame()["id"], width, height)
        until(lambda: self.frame()["size"] == [width, height])

    def screenshot(self):
        from PIL import Image

        self._place()
        self.settle()
        return Image.open(io.BytesIO(self.desktop.run("import", "-window", self.frame()["id"], "ppm:-")))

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


def _run_watched(report):
    import runpy

    from game.client.window import Window
    from systems.view.labels import Label, Labels
    from systems.view.marks import ALIGN_SHARE

    drawn, draw, flip = [], Labels.draw, Window.flip
    count = 0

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

    Labels.draw, Window.flip = draw_and_note, flip_and_report
    sys.orig_argv[1:4] = ["-m", "game"]  # Host Game starts its server the way that it was started.
    runpy.run_module("game", run_name="__main__")


if __name__ == "__main__":
    _run_watched(Path(sys.argv.pop(1)))
