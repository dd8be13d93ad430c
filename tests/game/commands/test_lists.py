import json


def test_it_says_where_each_system_stands_what_travels_and_where_else_it_may_stand(processes):
    rows = {
        row.pop("system"): row
        for row in json.loads(processes.run("lists", "--game", "pong", "--json").stdout)
    }
    assert rows["PaddleMovement"] == {
        "placement": "client",
        "sends": {"down": ["Paddle"], "up": ["Steer", "Paddle"]},
        "may": ["server", "both", "client"],
    }
    assert rows["Flight"] == {"placement": "both", "sends": {"down": [], "up": []}, "may": ["server", "both"]}
    assert rows["Umpire"]["may"] == ["server"]


def test_it_says_why_not(processes):
    printed = processes.run("lists", "--mode", "coop").stdout
    assert "Teamwork" in printed
    assert (
        "- Flight: not in the client's list alone: it writes Position on entities that no player owns"
        in printed
    )


def test_an_unknown_game_is_wrong_usage(processes):
    refused = processes.run("lists", "--game", "chess")
    assert refused.returncode == 2 and "no game named 'chess'" in refused.stderr
