import sys
import threading

import pytest

from systems.view import loading
from systems.view.loading import Resume, advance, busy, in_background
from tests.waiting import eventually


def test_a_frame_takes_steps_until_one_must_wait_or_its_time_is_up(monkeypatch):
    def steps():
        for resume in (Resume.AT_ONCE, Resume.NEXT_FRAME, Resume.AT_ONCE, Resume.AT_ONCE):
            taken.append(resume)
            yield resume

    taken, load = [], steps()
    monkeypatch.setattr(loading, "SECONDS_A_FRAME", 1000)
    assert (advance(load), len(taken)) == (False, 2)
    monkeypatch.setattr(loading, "SECONDS_A_FRAME", 0)
    assert (advance(load), len(taken)) == (False, 3)
    assert [advance(load) for _ in range(3)] == [False, True, True]


def test_frames_go_on_while_the_thread_works_and_the_load_gets_its_result():
    def steps():
        results.append((yield from in_background(lambda: finished.wait(60))))

    results, finished, interval, load = [], threading.Event(), sys.getswitchinterval(), steps()
    assert not any(advance(load) for _ in range(3))
    assert busy()
    finished.set()
    eventually(lambda: advance(load))
    assert results == [True]
    eventually(lambda: not busy())
    assert sys.getswitchinterval() == pytest.approx(interval, rel=0.01)


def test_what_fails_on_the_thread_is_raised_in_the_frame():
    load = in_background(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        while not advance(load):
            pass
