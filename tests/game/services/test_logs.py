import logging
import re
import threading

from game.services.logs import WAITING_CHARACTERS, BackgroundStream, PlainLines
from tests.processes import PATIENCE_SECONDS


def test_what_a_player_typed_cannot_forge_a_line_or_steer_the_terminal():
    record = logging.makeLogRecord({"levelname": "INFO", "msg": "%s joined", "args": ("Zoë\n\x1b[2J",)})
    assert re.fullmatch(r"[\d-]{10} [\d:]{8} INFO +Zoë\\n\\x1b\[2J joined", PlainLines().format(record))


def test_a_log_that_nobody_reads_holds_nobody_up_and_counts_what_it_drops():
    reading, written = threading.Event(), bytearray()

    def output(data):
        reading.wait()
        written.extend(data[:1000])
        return len(data[:1000])

    stream, count = BackgroundStream(output, "utf-8"), 4 * WAITING_CHARACTERS // 100
    for number in range(count):
        stream.write(f"{number:99}\n")
    reading.set()
    stream.drain()
    stream.write("Zoë\n")
    stream.drain()
    *lines, last = written.decode().splitlines()
    kept = [int(line) for line in lines if "dropped" not in line]
    dropped = sum(map(int, re.findall(r"WARNING (\d+) lines of this log were dropped", written.decode())))
    assert (len(kept) + dropped, last) == (count, "Zoë")
    assert kept == sorted(kept) and len(kept) <= count // 2


def chatter(processes, end):
    """A program that logs more than a pipe holds, says so on standard output, and ends."""
    lines = "[logging.info('%099d', n) for n in range(5000)]"
    imports = "import logging, sys; from game.services import logs"
    program = f"{imports}; logs.configure(); {lines}; print('on'); {end}"
    process = processes.start(program=("-u", "-c", program))
    assert process.stdout.readline() == "on\n"
    return process


def test_nothing_is_lost_at_an_exit_and_a_failures_cause_comes_last(processes):
    done = processes.finish(chatter(processes, "sys.exit('the cause')"))
    *lines, last = done.stderr.splitlines()
    assert ([int(line[-99:]) for line in lines], last) == (list(range(5000)), "the cause")


def test_a_log_that_nobody_reads_does_not_keep_the_program_from_ending(processes):
    assert chatter(processes, "logs.PATIENCE_SECONDS = 0.1").wait(PATIENCE_SECONDS) == 0
