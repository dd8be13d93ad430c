import pytest

from game.folders import HOME_VARIABLE
from game.recent import MOST_SERVERS, recent_servers, remember_server


@pytest.fixture(autouse=True)
def recent_file(tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    return tmp_path / "recent.json"


def test_the_newest_comes_first_and_each_stands_once():
    for address in ["attic", "cellar:1", " ATTIC ", "shed"]:
        remember_server(address)
    assert recent_servers() == ["shed", "ATTIC", "cellar:1"]


def test_the_oldest_drop_out():
    for port in range(MOST_SERVERS + 2):
        remember_server(f"attic:{port}")
    assert recent_servers()[-1] == "attic:2"


@pytest.mark.parametrize("content", [b"", b"\xff\x00{", b"[1]", b'{"version": 1, "servers": 3}'])
def test_a_damaged_list_starts_again(recent_file, content):
    recent_file.write_bytes(content)
    remember_server("attic")
    assert recent_servers() == ["attic"]
