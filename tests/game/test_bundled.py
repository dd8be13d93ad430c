import os
import subprocess
import sys
import tempfile
from argparse import Namespace

import pytest

from game import bundled, cli, crash_log
from game.client.hosted import own_program
from game.commands import new
from game.crash_log import CrashLog
from game.errors import Failure
from game.folders import data_folder
from game.services.storage import open_tables
from tests.processes import ROOT


@pytest.fixture
def start(monkeypatch):
    """Runs the bundle's program with a command of our own. Returns its exit and the boxes that it showed."""

    def run(command, *words):
        boxes = []
        monkeypatch.setattr(sys, "argv", ["fruit-ninjas", *words])
        monkeypatch.setattr(bundled, "show_message", boxes.append)
        monkeypatch.setattr(CrashLog, "watch", lambda _: None)
        monkeypatch.setattr(cli, "main", command)
        with pytest.raises(SystemExit) as ending:
            bundled.main()
        return ending.value.code, boxes

    return run


def crash():
    raise ZeroDivisionError("no fruit for Zoë")


def logged():
    return (data_folder() / "crash.log").read_text(encoding="utf-8")


def test_a_crash_after_a_double_click_leaves_a_log_and_a_box_that_says_where(start):
    code, boxes = start(crash)
    assert boxes == [code] and str(data_folder() / "crash.log") in code
    assert "in crash\n" in logged() and "ZeroDivisionError: no fruit for Zoë" in logged()


def test_a_command_that_crashes_waits_for_no_box_and_keeps_its_arguments_out_of_the_log(start):
    code, boxes = start(crash, "client", "--host", "an-invite")
    assert not boxes and "crash.log" in code
    assert "ZeroDivisionError" in logged() and "an-invite" not in logged()


def test_without_a_console_it_can_print_and_a_failure_is_shown_but_is_no_crash(start, monkeypatch):
    def fail():
        sys.stdout.write(sys.stdin.read())
        sys.exit("OpenGL is missing")

    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    assert start(fail, "play") == ("OpenGL is missing", ["OpenGL is missing"])
    assert not logged()


def test_quitting_shows_nothing(start):
    assert start(lambda: sys.exit(0)) == (0, [])


def test_the_log_goes_elsewhere_when_the_data_folder_cannot_be_made(start, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FRUIT_NINJAS_HOME", str(tmp_path / "file" / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    log = tmp_path / "fruit-ninjas-crash.log"
    assert str(log) in start(crash)[0] and b"ZeroDivisionError" in log.read_bytes()

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "file"))
    assert "No log was written: ZeroDivisionError" in start(crash)[0]


def test_crashes_add_up_and_a_large_log_is_set_aside(start):
    (data_folder() / "crash.log").write_bytes(b"." * (crash_log.LARGEST_BYTES + 1))
    start(crash)
    start(crash)
    assert logged().count("Traceback") == 2 and not logged().startswith(".")
    assert (data_folder() / "crash.old.log").stat().st_size > crash_log.LARGEST_BYTES


def test_a_thread_that_dies_and_a_fault_in_c_code_are_logged(tmp_path):
    program = (
        "import faulthandler, threading; from game.crash_log import CrashLog; CrashLog().watch();"
        "thread = threading.Thread(target=lambda: 1 / 0); thread.start(); thread.join();"
        "faulthandler._sigsegv()"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    ended = subprocess.run(
        [sys.executable, "-c", program], env=environment, cwd=tmp_path, capture_output=True
    )
    assert ended.returncode and "ZeroDivisionError" in logged() and "Segmentation fault" in logged()


@pytest.mark.parametrize(
    "original", [[], ["fruit-ninjas", "play"], ["fruit-ninjas", "-I", "start.py", "play"]]
)
def test_a_bundle_starts_itself_as_the_hosted_server(monkeypatch, original):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "orig_argv", original)
    monkeypatch.setattr(sys, "argv", ["fruit-ninjas", "play"])
    assert own_program() == [sys.executable]


@pytest.mark.parametrize("frozen", [False, True])
def test_only_a_bundle_says_that_a_new_game_or_an_extra_takes_python(monkeypatch, tmp_path, capsys, frozen):
    monkeypatch.setattr(sys, "frozen", frozen, raising=False)
    monkeypatch.setitem(sys.modules, "game.services.postgres", None)
    monkeypatch.chdir(tmp_path)
    new.run(Namespace(name="space_tag"))
    assert ("Get Python" in capsys.readouterr().out) == frozen
    with pytest.raises(Failure, match=r'pip install "\.\[database\]"') as refusal:
        open_tables(None, tmp_path / "unused", "postgresql://")
    assert ("get Python" in str(refusal.value)) == frozen
