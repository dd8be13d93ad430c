"""A real PulseAudio server of one's own, whose devices are null sinks that can be fed and recorded."""

import os
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from tests.processes import require
from tests.waiting import eventually

RATE_HZ = 48_000


class Pulse(ExitStack):
    """`environment` leads a program to it. Each sink NAME has a source NAME.monitor, for a microphone."""

    def __init__(self, *sinks, channels=2):
        super().__init__()
        self._sinks, self.channels = sinks, channels

    def __enter__(self):
        require("pulseaudio")
        # Not pytest's folder: a socket's path has to be short.
        self._folder = folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.environment = {"PULSE_SERVER": f"unix:{folder}/socket", "FRUIT_NINJAS_NO_AUDIO": ""}
        self._own = {"PATH": os.environ["PATH"], "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
        self._own |= self.environment
        self.start_server()
        return self

    def start_server(self):
        form = f"rate={RATE_HZ} format=float32le channels={self.channels} norewinds=1"
        modules = [
            f"null-sink sink_name={name} sink_properties=device.description={name} {form}"
            for name in self._sinks
        ]
        modules.append(f"native-protocol-unix auth-anonymous=1 socket={self._folder}/socket")
        (self._folder / "socket").unlink(missing_ok=True)
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        self._server = self._start("pulseaudio", *options, *(f"--load=module-{each}" for each in modules))
        eventually((self._folder / "socket").exists)

    def kill_server(self):
        self._server.kill()
        self._server.wait()

    def control(self, *words):
        return subprocess.run(
            ["pactl", *words], env=self._own, check=True, capture_output=True, text=True
        ).stdout

    def microphones_open(self):
        """How many streams the game has open for recording."""
        return self.control("list", "source-outputs").count('application.name = "Fruit Ninjas"')

    def play(self, sink, path):
        return self._start("paplay", f"--device={sink}", "--latency-msec=200", path)

    def record(self, sink):
        """Returns a function that gives all that the sink has played since, with a column a channel."""
        file = self.enter_context(tempfile.NamedTemporaryFile(dir=self._folder))  # noqa: SIM115
        form = ["--format=float32le", f"--rate={RATE_HZ}", f"--channels={self.channels}", "--latency-msec=50"]
        self._start("parec", f"--device={sink}.monitor", *form, stdout=file)

        def so_far():
            samples = np.fromfile(file.name, np.float32)
            return samples[: len(samples) - len(samples) % self.channels].reshape(-1, self.channels)

        return so_far

    def _start(self, *command, stdout=subprocess.DEVNULL):
        process = subprocess.Popen(command, env=self._own, stdout=stdout, stderr=subprocess.DEVNULL)
        self.enter_context(process)
        self.callback(process.kill)
        return process
