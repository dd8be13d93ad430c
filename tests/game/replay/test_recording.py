import os
from dataclasses import replace

import pytest

from components.round import Phase
from game.catalog.fruit import NINJAS
from game.errors import Failure
from game.replay import recording
from game.replay.clips import Clips
from game.replay.file import Kind
from game.replay.library import saved_replays
from game.replay.reader import ReplayReader
from game.replay.session_recorder import KEPT_ROUNDS, SessionRecorder
from game.services.room_recorder import RoomRecorder
from game.testing import Match
from net.address import Address
from net.invite import Invite
from systems.engine.plan import plan_for
from tests.waiting import eventually

BRIEF = replace(NINJAS, countdown_seconds=0.2, game_over_seconds=0.2)


def test_a_rooms_name_never_becomes_a_path(recorded):
    assert "-fruit-ninjas-d-jo-" in recorded.by_server.name
    assert recording.FILE_NAME.fullmatch(recorded.by_server.name)


def test_each_round_of_each_room_gets_a_file_and_waiting_gets_none(tmp_path):
    with Match(BRIEF, services=[RoomRecorder(tmp_path)], seconds=0.5, rounds=2) as match:
        for room in ("a", "a", "b", "b", "lonely"):
            match.bot(room=room)
        match.until(lambda: len(match.server.rooms) == 1)
    found = [replay.results for replay in saved_replays(tmp_path)]
    assert sorted(found, key=str) == sorted(match.results, key=str)
    assert len(found) == 4


def test_a_long_round_goes_on_in_a_new_file(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "PART_TICKS", 90)
    with Match(BRIEF, services=[RoomRecorder(tmp_path)], seconds=2, players=1) as match:
        match.bot()
        match.reach(Phase.OVER)
    first, second = sorted(map(ReplayReader, tmp_path.iterdir()), key=lambda reader: reader.first)
    assert (first.last, first.results, second.results) == (second.first, None, match.results[0])


def test_a_world_without_rounds_is_recorded_while_anyone_plays_and_ends_with_their_scores(tmp_path):
    with Match(replace(NINJAS, lasting=True), services=[RoomRecorder(tmp_path)]) as match:
        match.run(3)
        ann = match.join("Ann")
        match.run(2)
        ann.leave()
        match.run(3)
    [replay] = saved_replays(tmp_path)
    assert replay.seconds == pytest.approx(2, abs=0.2)
    assert [player["name"] for player in replay.results["players"]] == ["Ann"]


def test_a_change_of_zone_is_recorded_as_a_new_world(tmp_path):
    with Match(BRIEF, services=[RoomRecorder(tmp_path)], players=1) as match:
        match.join()
        match.start().world.watch(0, zone=7)
        match.run(0.2)
    [reader] = map(ReplayReader, tmp_path.iterdir())
    assert [frame.kind for frame in reader.snapshots].count(Kind.WHOLE) == 2


def test_a_fault_in_recording_spares_the_round_and_the_next_recording(tmp_path, monkeypatch, caplog):
    with Match(BRIEF, services=[RoomRecorder(tmp_path)], seconds=1, players=1, rounds=2) as match:
        match.bot()
        match.start()
        with monkeypatch.context() as patch:
            patch.setattr(recording.Recording, "delta", None)
            match.run(0.5)
        match.until(lambda: match.server.done)
    assert [replay.results for replay in saved_replays(tmp_path) if replay.results] == [match.results[1]]
    assert caplog.messages == ["room 'main': a fault ends its recording"]


def test_a_folder_that_cannot_be_used_stops_the_start(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(Failure, match="cannot record into"):
        RoomRecorder(tmp_path / "taken").start(None)


def test_a_client_keeps_its_last_rounds_and_whatever_was_renamed(tmp_path, host):
    old = [tmp_path / f"20200101-0000{n:02}-fruit-ninjas-main-0123abcd.replay" for n in range(KEPT_ROUNDS)]
    for age, path in enumerate([tmp_path / "my best.replay", *old]):
        path.touch()
        os.utime(path, (age, age))
    match, recorder = host(BRIEF, seconds=0.5, players=1, rounds=2), SessionRecorder(tmp_path)
    ann = match.bot("Ann")
    while not ann.ending:
        match.step()
        recorder.follow(ann)
    recorder.close()
    assert [path.exists() for path in old] == [False] * 2 + [True] * (KEPT_ROUNDS - 2)
    assert (tmp_path / "my best.replay").exists()
    assert [replay.results for replay in saved_replays(tmp_path)[:2]] == match.results[::-1]


def test_a_player_is_told_while_their_replay_cannot_be_saved_and_then_gets_it_whole(tmp_path, host):
    def step():
        match.step()
        recorder.follow(ann)
        return " ".join(line.text for line in ann.chat)

    folder = tmp_path / "replays"
    folder.touch()
    match, recorder = host(BRIEF, seconds=2, players=1), SessionRecorder(folder)
    ann = match.join("Ann")
    eventually(lambda: "The replay is not saved yet" in step() and match.results)
    folder.unlink()
    eventually(lambda: "Saving replays works again" in step())
    recorder.close()
    [reader] = map(ReplayReader, folder.iterdir())
    assert reader.results == match.results[0] and reader.seconds > 2


def test_a_world_that_no_reader_would_take_is_not_recorded_and_play_goes_on(tmp_path, host, monkeypatch):
    monkeypatch.setattr("game.replay.file.LARGEST_FRAME_BYTES", 10)
    match, recorder = host(BRIEF, players=1), SessionRecorder(tmp_path)
    ann = match.join("Ann")
    for _ in range(60):
        match.step()
        recorder.follow(ann)
    recorder.close()
    assert sum("too large for a replay" in line.text for line in ann.chat) == 1
    assert list(tmp_path.iterdir()) == []


def test_a_clip_that_cannot_be_written_says_so_and_the_latest_is_saved_later():
    clips, plan = Clips("clips"), plan_for(NINJAS)
    clips.path("best").parent.touch()
    for tick in (1, 2):
        clips.save("best", plan, b"", [(tick, [])], lambda kept: True)
    eventually(lambda: "still trying" in clips.trouble)
    clips.path("best").parent.unlink()
    eventually(lambda: not clips.trouble)
    assert clips.load("best", plan) == [(2, [])]


def test_a_clip_that_cannot_be_read_is_left_alone_and_that_is_said():
    clips, plan = Clips("clips"), plan_for(NINJAS)
    clips.path("best").parent.mkdir()
    clips.path("best").write_bytes(b"from a later release")
    clips.save("best", plan, b"", [(1, [])], lambda kept: True)
    eventually(lambda: not clips.unsaved)
    assert str(clips.path("best")) in clips.trouble
    assert clips.path("best").read_bytes() == b"from a later release"


def test_an_invite_that_is_said_in_the_chat_stays_out_of_the_replay(tmp_path):
    invite = Invite((Address("::1", 9876),), bytes(32), secret=bytes(range(16))).line()
    with Match(BRIEF, services=[RoomRecorder(tmp_path)], players=1, seconds=1) as match:
        ann = match.join()
        match.start()
        ann.say(f"next: {invite}")
        ann.say("a" * 60)
        match.until(lambda: match.results)
    [path] = tmp_path.iterdir()
    said = [line.text for _, line in ReplayReader(path).chat if line.name]
    assert said == [recording.INVITE_WITHHELD, "a" * 60]
