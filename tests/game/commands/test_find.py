import json

from tests.waiting import eventually


def test_it_lists_each_server_that_announces_with_its_rooms(processes):
    empty, busy = processes.serve("--seats", 3), processes.serve("--players", 3)
    processes.serve("--no-announce")
    processes.start("bot", "--host", busy.host, "--room", "dojo", "--count", 2, "--style", "idle")

    def found():
        games = json.loads(processes.run("find", "--seconds", 0.3, "--json").stdout)
        return {(game["host"], game["port"], game["game"], game["room"], game["players"]) for game in games}

    expected = {("127.0.0.1", empty.port, "fruit", "main", 0), ("127.0.0.1", busy.port, "fruit", "dojo", 2)}
    eventually(lambda: found() == expected)
    table = eventually(lambda: "0/3" in (text := processes.run("find", "--seconds", 0.3).stdout) and text)
    assert table.startswith("ADDRESS")


def test_finding_nothing_is_no_error_but_a_foreign_interface_is(processes):
    nothing = processes.run("find", "--seconds", 0, "--json")
    assert (nothing.returncode, nothing.stdout) == (0, "[]\n")
    wrong = processes.run("find", "--interface", "192.0.2.99")
    assert (wrong.returncode, wrong.stderr.count("\n")) == (1, 1)
    assert "not an address of this machine" in wrong.stderr
