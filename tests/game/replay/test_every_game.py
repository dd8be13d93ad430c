import pytest

from components.round import Phase
from game import catalog
from game.replay.budget import WorkBudget
from game.replay.layouts import decoder
from game.services.room_recorder import RoomRecorder
from game.testing import Match
from systems.engine.results import result_of

SERVED = [game for name in catalog.names() for game in catalog.modes(name) if not game.peers]


@pytest.mark.parametrize("game", SERVED, ids=lambda game: game.key)
def test_its_replay_ends_with_its_result_and_reads_the_same_by_description(game, tmp_path, watch):
    with Match(game, services=[RoomRecorder(tmp_path)], seconds=2, bots=min(1, game.seats - 1)) as match:
        match.bot("Ann")
        match.reach(Phase.PLAYING if game.lasting else Phase.OVER)
        match.run(1.5)
    [path] = tmp_path.iterdir()
    session = watch(path)
    session.seek(session.length)
    assert session.results()["players"]
    if not game.lasting:
        assert result_of(session.scene, "main", session.map.name) == session.results() == match.results[0]

    schema = session.scene.schema
    differing = [[name, layout | {"since": "changed"}] for name, layout in session.reader.header.components]
    interpret = decoder(differing, schema, WorkBudget())
    for frame, _ in session.reader.keys:
        assert interpret(frame.data) == schema.decode(frame.data)
