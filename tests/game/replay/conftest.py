from dataclasses import dataclass, field
from pathlib import Path

import pytest

from components.round import Phase
from game import catalog
from game.catalog.fruit import NINJAS
from game.replay.session import ReplaySession
from game.replay.session_recorder import SessionRecorder
from game.services.room_recorder import RoomRecorder
from game.testing import Match
from net.conditioner import Conditions


@dataclass
class Recorded:
    """One round, in the server's file and in that of a distant player."""

    by_server: Path
    by_client: Path
    result: dict
    worlds: dict = field(repr=False)
    """By tick: the records of all that a spectator could see."""


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    folder, worlds = tmp_path_factory.mktemp("recorded"), {}
    recorder = SessionRecorder(folder / "client")
    with Match(NINJAS, services=[RoomRecorder(folder / "server")], seconds=9, rounds=1, bots=1) as match:
        ann = match.bot("Ann", room="../Döjo", link=Conditions(150, 20, 3))
        room = match.room
        while not ann.ending:
            match.step()
            recorder.follow(ann)
            if room.has_world:
                worlds[room.tick] = room.world.snapshot(None, None)
                if room.world.round.phase is Phase.PLAYING and room.tick == room.world.round.starts_at + 120:
                    ann.say("well cut")
    recorder.close()
    [by_server], [by_client] = (folder / "server").iterdir(), (folder / "client").iterdir()
    return Recorded(by_server, by_client, match.results[0], worlds)


@pytest.fixture
def watch():
    sessions = []

    def watch(path, games=catalog.find):
        sessions.append(ReplaySession(path, games))
        return sessions[-1]

    yield watch
    for session in sessions:
        session.leave()
