"""The server and bots as real processes, over loopback."""

import json
import signal
import socket
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError

import pytest

from game import catalog
from game.client.client import Client
from game.client.runner import run_clients
from game.commands import server as server_command
from game.errors import Failure
from net import password
from net.address import Address
from net.messages import Join
from tests.hasty import HASTY


def join(address):
    client, deadline = Client(Join("Ann"), catalog.find, address), time.perf_counter() + 60
    run_clients([client], until=lambda now: client.traffic.transport == "UDP" or now > deadline)
    return client


def await_ending(client):
    deadline = time.perf_counter() + 60
    run_clients([client], until=lambda now: now > deadline)
    client.leave()
    return client.ending


def test_a_whole_round_ends_with_everyone_agreeing_and_gone(processes, tmp_path):
    server = processes.serve(
        "--players", 3, "--bots", 1, "--seconds", 4, "--rounds", 1, "--results", "r.jsonl", program=HASTY
    )
    near = processes.start("bot", "--host", server.host, "--name", "Zoë", "--json")
    far = processes.start("bot", "--host", server.host, "--name", "Far", "--json", "--lag", 100, "--loss", 5)
    runs = [processes.finish(process) for process in (near, far, server)]
    assert [run.returncode for run in runs] == [0, 0, 0], [run.stderr for run in runs]
    result = json.loads((tmp_path / "r.jsonl").read_text(encoding="utf-8"))
    scores = {player["name"]: player["score"] for player in result["players"]}
    assert {"Zoë", "Far"} < scores.keys() and sum(player["sliced"] for player in result["players"]) > 0
    reports = [json.loads(run.stdout) for run in runs[:2]]
    assert [(report["connected"], report["scores"]) for report in reports] == [(1, scores)] * 2
    assert reports[1]["echo_ms"]["p50"] >= 100


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "the parent's end"])
def test_a_server_that_stops_tells_its_players(processes, ending):
    server = processes.serve("--with-parent")
    client = join(Address.parse(f" LOCALHOST:{server.port} "))
    assert client.traffic.transport == "UDP"
    if hasattr(signal, ending) and sys.platform != "win32":
        server.send_signal(getattr(signal, ending))
        server.wait(60)
    stopped = processes.finish(server)
    assert (stopped.returncode, await_ending(client).text) == (0, "The server has stopped.")


@pytest.mark.parametrize(("secret", "word"), [("", "open: "), ("sesame", "locked: ")])
def test_a_server_says_whether_it_is_locked(processes, monkeypatch, secret, word):
    monkeypatch.setenv(password.VARIABLE, secret)
    assert processes.serve().stdout.readline().startswith(word)


def test_play_that_could_not_be_saved_ends_in_one_line_and_players_are_still_told(processes):
    server = processes.serve(
        "--with-parent", "--log-level", "error", program=("-m", "tests.game.server.unsaving")
    )
    client = join(Address.parse(server.host))
    stopped = processes.finish(server)
    assert (stopped.returncode, stopped.stderr) == (1, "3 rounds could not be saved\n")
    assert await_ending(client).text == "The server has stopped."


def test_the_first_game_on_offer_is_the_servers_own():
    parser = ArgumentParser()
    server_command.configure(parser)
    options = server_command.options_from(parser.parse_args(["--games", "race/trial,pong"]))
    assert (options.game.key, options.find_game("pong", "").name) == ("race/trial", "pong")
    with pytest.raises(Failure, match="offers only race/trial, pong"):
        options.find_game("race", "crews")


def test_a_lasting_world_is_on_offer_only_where_no_other_game_is():
    def options(words):
        server_command.configure(parser := ArgumentParser())
        return server_command.options_from(parser.parse_args(words.split()))

    assert options("--games minicraft").game.lasting
    for words in ("--games pong minicraft", "--games minicraft pong", "--game pong --games minicraft"):
        assert [game.mode for game in options(words).offered if game.name == "minicraft"] == ["rush"]
    for words in ("--games pong minicraft/classic", "--game minicraft --games pong"):
        with pytest.raises(ArgumentTypeError, match="minicraft/classic cannot be played in a room"):
            options(words)


def test_a_bot_whose_server_has_died_exits_with_1(processes):
    server = processes.serve()
    bot = processes.start("bot", "--host", server.host)
    assert any("takes seat" in line for line in server.stderr)
    join(Address.parse(server.host)).leave()
    server.kill()
    server.wait()
    with socket.create_server(("127.0.0.1", server.port)) as listener:
        listener.settimeout(60)
        with listener.accept()[0]:  # The bot is dialling again.
            bot.terminate()
    run = processes.finish(bot)
    assert run.returncode == 1 and (sys.platform == "win32" or run.stderr.startswith("Lost the connection"))


def test_a_server_on_every_address_serves_both_families(processes):
    server = processes.serve("--bind", "", "--no-announce", "--players", 5)
    for host in ["127.0.0.1"] + ["::1"] * socket.has_dualstack_ipv6():
        client = join(Address(host, server.port))
        client.leave()
        assert client.traffic.transport == "UDP"


def test_a_taken_port_and_a_closed_one_each_get_one_line(processes):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        server = processes.run("server", "--bind", "127.0.0.1", "--port", port)
    bot = processes.run("bot", "--host", f"127.0.0.1:{port}")
    assert (server.returncode, server.stderr) == (
        1,
        f"port {port} is already in use; choose another with --port\n",
    )
    assert bot.returncode == 1 and bot.stderr.count("\n") == 1 and "connection refused" in bot.stderr


def test_a_name_that_does_not_resolve_is_named(monkeypatch):
    def fail(*_):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", fail)
    assert (
        "the name nowhere does not resolve"
        in await_ending(Client(Join(), catalog.find, Address("nowhere"))).text
    )


@pytest.mark.parametrize(
    "words",
    [
        "server --players 6",
        "server --mode chess",
        "server --games chess",
        "bot --skill nan",
        "bot --host a:b",
    ],
)
def test_wrong_usage_exits_with_2(processes, words):
    run = processes.run(*words.split())
    assert run.returncode == 2 and "error:" in run.stderr and "Traceback" not in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as an invalid argument")
def test_a_reader_who_stops_reading_is_no_crash(processes):
    lists = processes.start("lists")
    lists.stdout.close()
    assert lists.stderr.read() == "" and lists.wait() == 1


def test_servers_and_bots_load_nothing_that_a_window_needs(processes):
    script = (
        "import sys, game.commands.server, game.commands.bot\n"
        "from game import catalog\n"
        "print([catalog.find(name).name for name in catalog.names()][0])\n"
        "print(sorted({'arcade', 'pyglet', 'numpy', 'PIL'} & sys.modules.keys()))"
    )
    assert processes.run(program=("-c", script)).stdout == "fruit\n[]\n"
