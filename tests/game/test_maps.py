import pytest

from game.errors import Failure
from game.maps import load_map
from systems.pong.layouts import Layouts


def test_an_edit_counts_from_the_next_load_and_a_spoilt_file_stays_as_it_was(tmp_path, caplog):
    layouts, path = Layouts(), tmp_path / "mine.txt"

    def cells_after_saving(text):
        path.write_text(text)
        return set(load_map(layouts, str(path)).data)

    with pytest.raises(Failure, match="line 1 has 3 cells"):
        cells_after_saving("111")
    assert cells_after_saving("1" * 15) == {1}
    assert cells_after_saving("2" * 15) == {2}
    assert cells_after_saving("333") == {2}
    assert "line 1 has 3 cells" in caplog.text
