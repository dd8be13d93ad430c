import json

import pytest

from game.progress import ProgressFile
from systems.view import own_files
from systems.view.progress import History

ZEN, LAPS = History("fruit", "zen"), History("race", "trial", "Meadow", timed=True)


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "progress.json"
    own_files.unshown.clear()


def play(file, like, *figures, period=""):
    for figure in figures:
        file.change(lambda progress, figure=figure: progress.add_round(like, 1000, figure, period))


def test_the_best_outlasts_the_last_ten_and_a_time_is_best_when_lowest(path):
    play(ProgressFile(path), ZEN, 900, *range(11))
    play(ProgressFile(path), LAPS, 70_000, 61_500, 65_000)
    zen, laps = ProgressFile(path).now.histories
    assert (zen.best, [figure for _, figure in zen.rounds]) == (900, list(range(1, 11)))
    assert laps.written(laps.best) == "1:01.50"
    assert json.loads(path.read_text())["version"] == 1


def test_a_best_for_a_period_ends_with_it(path):
    file = ProgressFile(path)
    play(file, ZEN, 500, period="Monday")
    assert file.now.histories[0].best_in("Tuesday") is None
    play(file, ZEN, 20, period="Tuesday")
    assert (file.now.histories[0].best_in("Tuesday"), len(file.now.histories[0].rounds)) == (20, 2)


def test_two_windows_lose_none_of_each_others_rounds(path):
    one, other = ProgressFile(path), ProgressFile(path)
    play(one, ZEN, 1)
    play(other, ZEN, 2)
    assert [figure for _, figure in ProgressFile(path).now.histories[0].rounds] == [1, 2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"version": 2}', "reads version 1"),
        (b'{"version": 1, "histories": [3], "counts": {}, "looks": {}}', "damaged"),
        (b'{"version": 1, "histories": [], "counts": {"fruit": {"jade": "9"}}, "looks": {}}', "damaged"),
        (b"\xff\xff\xff", "UTF-8"),
        (b" " * 2_000_000, "larger"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_left_alone_and_what_was_played_is_saved_once_it_is_gone(
    path, content, cause
):
    path.write_bytes(content)
    file = ProgressFile(path)
    play(file, ZEN, 10)
    assert cause in own_files.unshown[-1] and str(path) in own_files.unshown[-1]
    assert (path.read_bytes(), file.now.histories[0].best) == (content, 10)
    path.unlink()
    play(file, ZEN, 5)
    assert [figure for _, figure in ProgressFile(path).now.histories[0].rounds] == [10, 5]


def test_a_file_that_cannot_be_saved_is_complained_of_once_and_not_over_every_result(path):
    file = ProgressFile(path)
    for complaints in (1, 2):
        path.write_text("{")
        play(file, ZEN, 1, 2, 3)
        assert len(own_files.unshown) == complaints
        path.unlink()
        play(file, ZEN, 4)
