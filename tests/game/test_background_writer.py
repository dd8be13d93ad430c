import threading

import pytest

from game import background_writer
from game.background_writer import BackgroundWriter
from game.errors import Failure
from tests.waiting import eventually


class Disk:
    def __init__(self):
        self.items, self.attempts, self.error = [], 0, None

    def write(self, item):
        self.attempts += 1
        if self.error:
            raise self.error
        self.items.append(item)


@pytest.mark.parametrize("error", [Failure("the disk is full"), KeyError("the disk is full")])
def test_a_failed_write_is_logged_once_and_made_good_in_order(error, monkeypatch, caplog):
    monkeypatch.setattr(background_writer, "RETRY_SECONDS", 0.001)
    disk = Disk()
    disk.error, writer = error, BackgroundWriter("numbers", disk.write)
    for number in range(3):
        writer.put(number)
    eventually(lambda: disk.attempts > 5)
    assert writer.waiting == 3 and "the disk is full" in writer.trouble
    disk.error = None
    eventually(lambda: not writer.trouble)
    assert (disk.items, writer.close()) == ([0, 1, 2], [])
    assert sum("tried again" in message for message in caplog.messages) == 1


def test_closing_tries_once_more_and_gives_what_is_left(monkeypatch):
    monkeypatch.setattr(background_writer, "RETRY_SECONDS", 600)
    for error_at_the_end, left in ((None, []), (Failure("still full"), [1])):
        disk = Disk()
        disk.error, writer = Failure("full"), BackgroundWriter("numbers", disk.write)
        writer.put(1)
        eventually(lambda writer=writer: writer.trouble)
        disk.error = error_at_the_end
        assert writer.close() == left


def test_a_disk_that_hangs_is_trouble_and_does_not_hold_up_the_end(monkeypatch):
    monkeypatch.setattr(background_writer, "STUCK_SECONDS", 0.01)
    free = threading.Event()
    writer = BackgroundWriter("numbers", lambda _: free.wait())
    writer.put(1)
    assert (writer.close(), writer.trouble) == ([1], "the disk does not answer")
    free.set()
