from dataclasses import dataclass, replace
from random import Random

import pytest
from construct import Int8ul, Struct

from components.fruit import Kudos, Points, SwordOwner
from components.round import Phase
from components.wire import WIRES, Smooth, replicated
from game.catalog.fruit import NINJAS
from game.errors import Failure
from game.replay.file import Kind, ReplayWriter
from game.replay.reader import ReplayReader
from game.screens.chat import Conversation
from net.limits import TICK_HZ
from systems.engine.results import result_of
from systems.engine.system import Placement, System
from systems.view import sound


@pytest.fixture(params=["by_server", "by_client"])
def session(request, recorded, watch):
    return watch(getattr(recorded, request.param))


def play(session, seconds, start=0.0):
    for frame in range(round(seconds * TICK_HZ) + 1):
        session.update(start + frame / TICK_HZ)
        yield session.scene


def assert_shows_the_servers_world(scene, recorded):
    shown = {
        (scene.net_ids[entity], kind): WIRES[kind].pack(
            (scene.components if scene.placements.get((entity, kind)) is Placement.IN_STEP else scene.known)[
                entity
            ][kind]
        )
        for entity, known in scene.known.items()
        for kind in known
        if not WIRES[kind].private and Kudos not in known
    }
    records = scene.schema.decode(recorded.worlds[scene.heard])
    assert shown == {(net_id, kind): WIRES[kind].pack(value) for net_id, kind, value in records}


def test_it_shows_what_the_server_had_from_the_countdown_to_the_end(session, recorded):
    phases, compared = [], 0
    for _ in range(round(session.length * TICK_HZ)):
        session.step()
        session.update(0)
        phases.append(session.scene.round.phase)
        if session.scene.heard == session.scene.simulated and session.scene.heard in recorded.worlds:
            assert_shows_the_servers_world(session.scene, recorded)
            compared += 1
    assert list(dict.fromkeys(phases)) == [Phase.COUNTDOWN, Phase.PLAYING, Phase.OVER]
    assert compared > 300
    assert session.results() == recorded.result
    assert max(player["score"] for player in recorded.result["players"]) > 0


def test_a_seek_in_either_direction_lands_on_the_same_world_with_no_stale_news(session, recorded):
    for frame in Random(1).sample(session.reader.snapshots[:-1], 25):
        session.seek((frame.tick - session.reader.first) / TICK_HZ)
        assert session.scene.simulated == session.scene.heard == frame.tick
        assert_shows_the_servers_world(session.scene, recorded)
        assert session.scene.arrived == session.scene.departed == []


def test_each_event_is_news_once_at_any_speed(recorded, watch):
    counts = []
    for speed in (1, 8):
        session = watch(recorded.by_server)
        session.speed = speed
        counts.append(
            sum(len(scene.arrivals(Points)) for scene in play(session, session.length / speed + 0.1))
        )
        assert (session.position, session.paused, session.ending) == (session.length, True, None)
    assert counts[0] == counts[1] > 0


def test_pause_speed_and_steps(recorded, watch):
    session = watch(recorded.by_server)
    session.speed = 0.5
    list(play(session, 2))
    assert session.position == pytest.approx(1)
    session.seek(5)
    session.step()
    list(play(session, 1, start=2))
    assert session.scene.now == session.reader.first + 301
    session.step(-2)
    assert session.scene.now == session.reader.first + 299
    session.seek(-9)
    assert session.position == 0


def test_chat_shows_from_when_it_was_said(session):
    session.seek(session.length)
    assert [(line.name, line.text) for line in session.chat] == [("Ann", "well cut")]
    session.seek(4)
    assert not session.chat


def test_the_screen_forgets_chat_that_a_seek_has_gone_back_before(session):
    conversation, shown = Conversation(session), []
    for seconds in (session.length, 4, session.length):
        session.seek(seconds)
        with sound.hushed():
            conversation.listen()
        shown.append([entry.said.text for entry in conversation.entries()])
    assert shown == [["well cut"], [], ["well cut"]]


@replicated(Struct("shine" / Int8ul), smooth=Smooth())  # It is numbered first, so all the others move up.
@dataclass(slots=True)
class Gleam:
    shine: int = 7


class Polish(System):
    subject = SwordOwner
    creates = (SwordOwner, Gleam)
    writes = (Gleam,)


def test_it_still_plays_after_the_game_has_gained_a_component(recorded, watch):
    polished = replace(NINJAS, server=[NINJAS.server[0], Polish, *NINJAS.server[1:]])
    session = watch(recorded.by_server, lambda *_: polished)
    session.seek(session.length)
    swords = [parts for parts in session.scene.components.values() if SwordOwner in parts]
    assert [sword[Gleam] for sword in swords] == [Gleam(7)] * 2
    assert result_of(session.scene, session.room) == recorded.result


def rewritten(reader, path, records=None, **changes):
    writer = ReplayWriter(replace(reader.header, **changes), 0)
    writer.add(Kind.WHOLE, 0, reader.snapshots[0].data)
    if records:
        writer.add(Kind.DELTA, 30, records)
    path.write_bytes(writer.take())
    return path


def test_a_replay_of_a_game_that_is_not_here_says_so(recorded, watch, tmp_path):
    with pytest.raises(Failure, match="cannot be played here: there is no game named 'os'"):
        watch(rewritten(ReplayReader(recorded.by_server), tmp_path / "a.replay", game="os"))


def test_senseless_records_end_the_showing_with_a_message(recorded, watch, tmp_path):
    session = watch(rewritten(ReplayReader(recorded.by_server), tmp_path / "a.replay", records=b"\xbe\x01"))
    list(play(session, 1))
    assert "a.replay is damaged" in session.ending.text
