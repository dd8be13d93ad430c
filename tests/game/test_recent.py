import os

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
def test_a_damaged_list_is_set_aside_and_starts_again(recent_file, content):
    recent_file.write_bytes(content)
    remember_server("attic")
    assert recent_servers() == ["attic"]
    assert recent_file.with_suffix(".damaged").read_bytes() == content


def test_a_newer_list_is_left_alone(recent_file, caplog):
    recent_file.write_text('{"version": 2}')
    remember_server("attic")
    assert recent_file.read_text() == '{"version": 2}' and "it has version 2" in caplog.text


def test_a_huge_file_is_not_read(recent_file, caplog):
    recent_file.write_text('{"version": 1, "servers": ["attic"]}' + " " * 100_000)
    assert recent_servers() == [] and caplog.messages == [f"cannot read {recent_file}: it is damaged"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes among its files")
def test_a_link_to_a_pipe_is_neither_read_nor_replaced(recent_file, tmp_path, caplog):
    os.mkfifo(tmp_path / "pipe")
    recent_file.symlink_to(tmp_path / "pipe")
    assert recent_servers() == []
    remember_server("attic")
    assert recent_file.is_fifo()
    assert ["not a file" in line for line in caplog.messages] == [True, True]
