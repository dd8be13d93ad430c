import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.pong import COLUMNS
from game.catalog.pong import PONG
from systems.pong.layouts import BadLayout, Layouts, MatchLayouts

ROW = "1.2.3.1.1.3.2.1"
CELLS = bytes([1, 0, 2, 0, 3, 0, 1, 0, 1, 0, 3, 0, 2, 0, 1])
layouts = Layouts()


def test_each_shipped_layout_is_its_own_and_starts_as_a_closed_wall():
    walls = [layouts.pack(name) for name in layouts.names()]
    assert len(set(walls)) == len(walls) >= 3
    for cells in walls:
        assert any(all(cells[start : start + COLUMNS]) for start in range(0, len(cells), COLUMNS))


@pytest.mark.parametrize(
    "text",
    [
        f"{ROW}\n{ROW}",
        f"\ufeff{ROW}\r\n{ROW}\r\n\r\n",
        f"{ROW}\r{ROW}\r",
        f"# Mauer für zwei\n\n  {ROW}\t# left\n{' '.join(ROW)}\u00a0\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "mine.txt").write_bytes(text.encode())
    assert layouts.pack(str(tmp_path / "mine.txt")) == CELLS * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# nothing\n", "no bricks"),
        (b"." * 15, "no bricks"),
        (b"\n111\n", "line 2 has 3 cells, and a row needs 15"),
        (b"1111111x1111111", "line 1 has 'x'"),
        (b"\x1b[2J", r"line 1 has '\x1b'"),
        (f"{ROW}\n{ROW}\n{'1' * 15}".encode(), "rows 1 and 3 differ"),
        (f"{ROW}\n".encode() * 10, "10 rows, and there is room for 9"),
        (f"{ROW} # für zwei".encode("cp1252"), "line 1 is not UTF-8; save it as UTF-8"),
        (f"{ROW}\nnext\n".encode(), "wall 2: it has no bricks"),
        ("\nnext\n".join([ROW] * 4).encode(), "more than the 3 walls of a match"),
        (b"#" * 20_000, "larger than 16 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    (tmp_path / "mine.txt").write_bytes(content)
    with pytest.raises(BadLayout, match=r"mine\.txt: ") as refusal:
        layouts.pack(str(tmp_path / "mine.txt"))
    assert cause in str(refusal.value)


def test_a_match_plays_a_files_walls_in_turn_and_the_classic_its_first_with_plain_bricks(tmp_path):
    (path := tmp_path / "mine.txt").write_text(f"{ROW.replace('1', '*', 1)}\n Next # one\n{'2' * 15}")
    first, second, third = MatchLayouts().unpack(MatchLayouts().pack(str(path)))
    assert (first.cells, first.bombs, second.cells, third) == (CELLS, {0}, bytes([2] * 15), first)
    assert layouts.pack(str(path)) == CELLS


def test_each_shipped_layout_has_three_walls_with_bricks_that_explode():
    for name in layouts.names():
        walls = MatchLayouts().unpack(MatchLayouts().pack(name))
        assert len(set(walls)) == 3 and all(wall.bombs for wall in walls)


def test_an_unknown_name_is_answered_with_the_known_ones():
    with pytest.raises(BadLayout, match="castle: no such layout; choose diamonds, "):
        layouts.pack("castle")


@given(st.binary(max_size=200) | st.lists(st.integers(0, 5), min_size=15, max_size=15).map(bytes))
def test_whatever_a_server_sends_is_a_whole_wall_or_is_refused(data):
    try:
        wall = layouts.unpack(data).wall()
    except BadLayout:
        return
    assert wall.hits and [wall.left(cell) for cell in range(len(data))] == list(data.replace(b"\4", b"\1"))


def test_a_client_is_sent_a_layout_that_it_lacks(host, tmp_path):
    (tmp_path / "mine.txt").write_text(ROW)
    assert host(PONG, map=str(tmp_path / "mine.txt")).join().scene.map.cells == CELLS


def test_the_server_refuses_a_bad_file_in_one_line(processes, tmp_path):
    (tmp_path / "short.txt").write_text("111")
    ended = processes.run(
        "server", "--game", "pong", "--map", "short.txt", "--bind", "127.0.0.1", "--port", 0
    )
    assert ended.returncode == 1
    assert ended.stderr.count("\n") == 1 and "short.txt: line 1 has 3 cells" in ended.stderr
