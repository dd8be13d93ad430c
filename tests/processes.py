"""Real processes on loopback."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PATIENCE_SECONDS = 90


def require(program):
    """`make test` installs it on Linux, so there a missing one is a failure."""
    if sys.platform != "linux" and not shutil.which(program):
        pytest.skip(f"needs {program}")


class Processes:
    def __init__(self, folder):
        self.folder, self._started = folder, []

    def start(self, *words, program=("-m", "game"), **environment):
        process = subprocess.Popen(
            [sys.executable, *program, *map(str, words)],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._started.append(process)
        return process

    def serve(self, *words, **keywords):
        """A server on a free port, once it listens. It gains `port`, `host` and `invite`."""
        server = self.start("server", "--bind", "127.0.0.1", "--port", 0, *words, **keywords)
        ready = re.fullmatch(r"listening on .*:(\d+)\n", server.stdout.readline())
        assert ready, self.finish(server).stderr
        server.port = int(ready[1])
        server.host = f"127.0.0.1:{server.port}"
        server.invite = server.stdout.readline().removeprefix("invite: ").strip()
        return server

    def finish(self, process):
        out, errors = process.communicate(timeout=PATIENCE_SECONDS)
        return subprocess.CompletedProcess(process.args, process.returncode, out, errors)

    def run(self, *words, **keywords):
        return self.finish(self.start(*words, **keywords))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            with process:
                process.kill()
