"""The s-expression port over real sockets."""

import shutil
import socket
import time
from argparse import ArgumentTypeError
from contextlib import closing, contextmanager, suppress

import pytest

from game.catalog.minicraft import MINICRAFT
from game.errors import Failure
from game.services.minicraft.arguments import tile
from game.services.minicraft.sexp_listener import SexpListener
from game.services.minicraft.world_database import WorldDatabase
from game.testing import Match
from tests.minicraft import GOLD, SMASH, Copy, parsed
from tests.processes import PATIENCE_SECONDS
from tests.waiting import eventually


@contextmanager
def registered(port, name="student"):
    with (
        socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as stream,
        stream.makefile("rw", encoding="utf-8", newline="\n") as lines,
    ):
        say(lines, f"(REGISTER ((name {name})))")
        assert lines.readline() == "(OKAY)\n"
        yield lines


def say(lines, line):
    lines.write(line + "\n")
    lines.flush()


def serve(processes, folder):
    words = "--game", "minicraft", "--no-announce", "--data", folder, "--sexp-port", 0, "--spawn-tile", "2,7"
    server = processes.serve(*words)
    line = next(line for line in server.stderr if "s-expression port: open on" in line)
    return server, int(line.rpartition(":")[2])


def wait_until_saved(folder, spare):
    """The server holds its file, so this looks at copies, which may be torn."""
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while time.perf_counter() < deadline:
        with suppress(shutil.Error):  # A file of a save that is under way may be gone before it is copied.
            shutil.copytree(folder, spare, dirs_exist_ok=True)
        with suppress(Failure), closing(WorldDatabase(spare)) as database:
            if database.saved and any(GOLD in b"".join(stacks) for stacks in database.saved.strips):
                return
        time.sleep(0.1)
    raise AssertionError("the gold was never saved")


def listener_of(match):
    return next(service for service in match.server.services if isinstance(service, SexpListener))


def opened(host, port=0, own=(), **options):
    return host(
        MINICRAFT,
        bind="127.0.0.1",
        own={"sexp": True, "sexp_port": port, **dict(own)},
        audit=False,
        **options,
    )


def test_students_play_together_and_a_kill_keeps_what_they_did(processes, tmp_path):
    server, port = serve(processes, tmp_path / "data")
    with registered(port, "|Ann Lee|") as ann:
        copy = Copy()
        copy.hear(parsed(ann.readline()))
        assert (copy.seat, copy.tile) == (0, [2, 7])
        with registered(port, '"Bob"') as bob:
            bobs = Copy()
            bobs.hear(parsed(bob.readline()))
            assert set(bobs.players) == {0, 1}
            # He appears anywhere, and a step off the tile would show as his leaving.
            inwards = "up" if bobs.players[1][1] else "down"
            say(bob, f"(burygold 3 4)\n(move {inwards})\n(dance)")
            bob.read()
        heard = [parsed(ann.readline()) for _ in range(4)]
        assert heard[0][:2] == ["join", [1, "down"]]
        assert heard[1:] == [["burygold", 3, 4], ["move", 1, inwards], ["left", 1]]
    assert any("not (dance)" in line for line in server.stderr)

    wait_until_saved(tmp_path / "data", tmp_path / "copy")
    server.kill()
    server.wait()
    with registered(serve(processes, tmp_path / "data")[1]) as again:
        assert [[3, 4], [*copy.cells[3, 4], "gold"]] in [cell[:2] for cell in parsed(again.readline())[3]]


def test_the_port_stays_shut_on_a_server_with_a_password(host, caplog):
    assert listener_of(opened(host, password="sesame")).address is None
    assert "stays shut" in caplog.text


def test_a_game_played_alone_opens_no_port(host):
    assert listener_of(host(MINICRAFT, audit=False)).address is None


def test_a_taken_port_stops_the_server_only_if_it_was_asked_for(host, caplog, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        monkeypatch.setattr("game.services.minicraft.sexp_listener.SEXP_PORT", port)
        match = opened(host, None)
        assert listener_of(match).address is None and "already in use" in caplog.text
        match.server.options.own["sexp_port"] = port
        with pytest.raises(Failure, match=f"port {port} for s-expressions: it is already in use"):
            SexpListener().start(match.server)


def test_the_port_faces_the_network_only_when_it_is_asked_for(host, monkeypatch):
    monkeypatch.setattr("game.services.minicraft.sexp_listener.SEXP_PORT", 0)
    for port, bind, faces in (
        (None, "", "127.0.0.1"),
        (None, "0.0.0.0", "127.0.0.1"),
        (0, "0.0.0.0", "0.0.0.0"),
    ):
        with Match(MINICRAFT, bind=bind, own={"sexp": True, "sexp_port": port}, audit=False) as match:
            assert listener_of(match).address.host == faces


def clog(match, stream):
    """Fills the system's buffers with blanks, as a long stall would."""
    stream.sendall(b"(REGISTER ((name deaf)))\n")
    match.until(lambda: match.world.players, 600)
    guest = listener_of(match)._gateway.guests[0]
    for _ in range(60):
        match.until(lambda: guest.unsent or guest.send(" " * 100_000))
        match.step()
    assert guest.unsent
    guest.send(" " * 500_000)  # A late acknowledgement may yet make room for some.
    return guest


def test_one_who_stalls_gets_one_map_in_place_of_what_they_missed(host):
    match = opened(host, own={"spawn_tile": (4, 4)})
    with closing(socket.create_connection(listener_of(match).address)) as stream:
        clog(match, stream)
        ann = match.join("Ann")
        for _ in range(20):
            ann.press(SMASH)
        match.settle()
        stream.setblocking(False)
        heard = bytearray()

        def caught_up():
            with suppress(BlockingIOError):
                heard.extend(stream.recv(2**20))
            return heard.count(b"(map") == 2 and heard.endswith(b")\n")

        eventually(lambda: match.step() or caught_up())
    messages = [parsed(line) for line in heard.decode().splitlines() if line.strip()]
    assert [message[0] for message in messages] == ["OKAY", "map", "map"]
    assert sum(len(players) for *_, players in messages[-1][3]) == 2


def test_one_who_stops_reading_is_dropped(host):
    match = opened(host)
    with closing(socket.create_connection(listener_of(match).address)) as stream:
        guest = clog(match, stream)
        guest.send(" " * 10**7)
        match.until(lambda: not match.world.players)
    assert guest.farewell == "it has stopped reading"


def test_one_who_has_closed_their_own_half_still_gets_the_answer(host):
    match = opened(host)
    with closing(socket.create_connection(listener_of(match).address, PATIENCE_SECONDS)) as stream:
        stream.sendall(b"(REGISTER ((name pipe)))\n")
        stream.shutdown(socket.SHUT_WR)
        match.until(lambda: match.server.counters.bytes_out, 600)
        match.until(lambda: not match.world.players, 600)
        with stream.makefile(encoding="utf-8") as lines:
            assert [parsed(line)[0] for line in lines] == ["OKAY", "map"]


def test_stopping_hangs_up_on_guests(host):
    match = opened(host)
    with closing(socket.create_connection(listener_of(match).address, PATIENCE_SECONDS)) as stream:
        stream.sendall(b"(REGISTER ((name last)))\n")
        match.until(lambda: match.world.players, 600)
        match.server.stop()
        with stream.makefile(encoding="utf-8") as lines:
            assert [parsed(line)[0] for line in lines] == ["OKAY", "map"]


@pytest.mark.parametrize("text", ["4", "10,0", "a,b", "1,2,3"])
def test_a_bad_spawn_tile_is_explained(text):
    with pytest.raises(ArgumentTypeError, match="write X,Y, each from 0 to 9"):
        tile(text)
