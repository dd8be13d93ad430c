import os
from random import Random

import pytest

from game.errors import Failure
from game.replay import file
from game.replay.file import Header, Kind, ReplayWriter
from game.replay.library import saved_replays
from game.replay.reader import ReplayReader

HEADER = Header("fruit", "ninjas", "main", "", 5, [])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "round.replay"


def test_a_file_cut_anywhere_plays_up_to_the_cut(recorded, watch, path):
    whole, lengths = recorded.by_server.read_bytes(), []
    for size in sorted(Random(1).sample(range(len(whole) // 3, len(whole)), 12)):
        path.write_bytes(whole[:size])
        session = watch(path)
        session.seek(99)
        assert session.scene.heard == session.reader.last
        lengths.append(session.length)
    assert lengths == sorted(lengths)
    assert 0 < lengths[0] < lengths[-1] <= ReplayReader(recorded.by_server).seconds


def test_an_unfinished_round_gives_the_scores_so_far(recorded, watch, path):
    whole = recorded.by_server.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    results = watch(path).results()
    assert results["finished"] is False
    assert {player["name"] for player in results["players"]} == {
        p["name"] for p in recorded.result["players"]
    }


def test_zeros_after_a_power_cut_count_as_the_end(recorded, path):
    path.write_bytes(recorded.by_server.read_bytes() + bytes(4096))
    assert ReplayReader(path).results == recorded.result


def test_a_flipped_bit_anywhere_is_noticed(recorded, path):
    whole, rng = recorded.by_server.read_bytes(), Random(2)
    for at in [*range(30), *rng.sample(range(len(whole)), 150)]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :])
        with pytest.raises(Failure, match=r"round\.replay is (damaged|not a replay|a replay of version)"):
            ReplayReader(path)


def taped(*frames):
    writer = ReplayWriter(HEADER, 0)
    for frame in frames:
        writer.add(*frame)
    return writer.take()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n and so on", "not a replay file"),
        (b"FNREPLAY\x02\x00", "version 2, and this program reads version 1"),
        (taped((Kind.WHOLE, 0, b""))[:40], "cut short before its first picture"),
        (taped((Kind.DELTA, 0, b"")), "does not begin with a whole world"),
        (taped((Kind.WHOLE, 5, b""), (Kind.DELTA, 4, b"")), "time runs backwards"),
        (taped((Kind.WHOLE, 0, b""), (Kind.CHAT, 0, b"[" * 100_000)), "chat frame is unreadable"),
        (taped((Kind.WHOLE, 0, b""), (Kind.RESULTS, 0, b'{"players": [1]}')), "results are unreadable"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_played_is_named(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(Failure, match=cause):
        ReplayReader(path)


def test_a_missing_or_huge_file_is_refused(path):
    with pytest.raises(Failure, match="cannot read"):
        ReplayReader(path)
    path.write_bytes(taped((Kind.WHOLE, 0, b"")))
    os.truncate(path, file.LARGEST_FILE_BYTES + 1)
    with pytest.raises(Failure, match="larger than any replay"):
        ReplayReader(path)


def test_stored_text_is_made_plain_and_unknown_frames_are_passed_over(path):
    chat = rb'{"seat": 0, "name": "A\u001b[2Jnn", "text": "two\nlines"}'
    path.write_bytes(taped((Kind.WHOLE, 0, b""), (99, 0, b"from the future"), (Kind.CHAT, 0, chat)))
    [(_, line)] = ReplayReader(path).chat
    assert (line.name, line.text) == ("Ann", "two lines")


def test_the_library_lists_the_newest_first_and_the_broken_last(recorded, tmp_path):
    (tmp_path / "a.replay").write_text("notes")
    (tmp_path / "b.replay").write_bytes(taped((Kind.WHOLE, 0, b""), (Kind.DELTA, 90, b"")))
    (tmp_path / "c.replay").write_bytes(recorded.by_server.read_bytes())
    newest, old, broken = saved_replays(tmp_path)
    assert (newest.room, newest.results) == ("../Döjo", recorded.result)
    assert newest.seconds == ReplayReader(recorded.by_server).seconds
    assert (old.seconds, old.results, old.problem) == (1.5, None, None)
    assert "not a replay" in broken.problem
    assert saved_replays(tmp_path / "nowhere") == []
