"""Every file that people write is read within bounds, whatever stands in its place."""

import os
import sys

import pytest

import resources
from game.errors import Failure
from game.settings import load_settings
from systems.astro.shipyard import load_ship
from systems.pong.layouts import Layouts
from systems.race.tracks import Tracks

MEADOW = resources.path("race", "tracks", "meadow.tmx").read_text(encoding="utf-8")
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="its devices and pipes are not files")


def read_track(path):
    return Tracks(resources.path).pack(str(path))


def read_through_track(thing):
    def read(path):
        beside = path.with_name("beside.tmx")
        beside.write_text(MEADOW.replace("</map>", f"{thing.format(path.name)}</map>"), encoding="utf-8")
        return read_track(beside)

    return read


READERS = {
    "settings.toml": load_settings,
    "ship.xml": lambda path: load_ship(str(path)),
    "layout.txt": lambda path: Layouts().pack(str(path)),
    "track.tmx": read_track,
    "template.tx": read_through_track('<objectgroup><object id="90" template="{}"/></objectgroup>'),
    "tileset.tsx": read_through_track(
        '<tileset firstgid="1" source="{}"/><objectgroup><object id="90" gid="1"/></objectgroup>'
    ),
}


def make_huge(path):
    with path.open("wb") as file:
        file.truncate(65 * 2**20)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        pytest.param(
            lambda path: path.symlink_to("/dev/zero"), "a device or a pipe", marks=POSIX, id="device"
        ),
        pytest.param(lambda path: os.mkfifo(path), "a device or a pipe", marks=POSIX, id="pipe"),
        pytest.param(lambda path: path.symlink_to(path), "cannot read it", marks=POSIX, id="loop"),
        pytest.param(lambda path: path.mkdir(), "it is a folder", id="folder"),
        pytest.param(make_huge, "it is larger than", id="huge"),
    ],
)
def test_what_is_no_file_of_a_sensible_size_is_refused_in_one_line(tmp_path, name, make, cause):
    make(tmp_path / name)
    with pytest.raises((Failure, ValueError), match=f"{name}.*{cause}") as refusal:
        READERS[name](tmp_path / name)
    assert str(refusal.value).isprintable()
