from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

from building import contents
from building.notices import notices
from game import catalog
from game.cli import COMMANDS


@pytest.fixture
def installed(monkeypatch):
    """Narrows what is installed to the given packages, since reading them all takes seconds."""
    return lambda *packages: monkeypatch.setattr(metadata, "distributions", lambda: packages)


def test_what_is_imported_by_name_is_asked_for():
    modules = set(contents.modules())
    assert {f"game.commands.{name}" for name in (*COMMANDS, "title")} <= modules
    assert {f"game.catalog.{name}" for name in ("astro", "race", catalog.DEFAULT)} <= modules
    assert {"game.screens.fruit", "pyglet.window.win32"} <= modules
    assert not {"game.__main__", "game.testing"} & modules


def test_what_compiled_code_imports_is_read_from_its_source(tmp_path):
    (tmp_path / "plain.py").write_text("import csv")
    (tmp_path / "fast.py").write_text("import zlib\ndef f():\n    from os.path import join")
    (tmp_path / f"fast{EXTENSION_SUFFIXES[0]}").touch()
    assert set(contents.imports_of_compiled(tmp_path)) == {"zlib", "os.path"}


def test_shipped_files_keep_their_places_and_code_is_not_among_them():
    files = {Path(folder, Path(source).name).as_posix() for source, folder in contents.files()}
    assert {"resources/ui/images/icon.png", "resources/starter/game.py.in"} <= files
    assert not [file for file in files if file.endswith((".py", ".pyc", ".so"))]


def test_the_notices_have_the_licences_of_what_was_taken_and_no_others(installed):
    arcade, esper, tomlkit = map(metadata.distribution, ("arcade", "esper", "tomlkit"))
    installed(arcade, esper, tomlkit)
    text = notices([arcade.locate_file("arcade/__init__.py"), esper.locate_file("esper/__init__.py")])
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert "Paul Vincent Craven" in text and "SIL OPEN FONT LICENSE" in text
    assert f"esper {esper.version}" in text and "Benjamin Moran" in text
    assert "tomlkit" not in text


def test_a_package_without_a_licence_stops_the_build(installed, tmp_path):
    record = tmp_path / "bare-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: bare\nVersion: 1\nLicense: MIT\n")
    (record / "RECORD").write_text("bare.py,,\n")
    (tmp_path / "bare.py").touch()
    installed(metadata.Distribution.at(record))
    with pytest.raises(SystemExit, match="bare comes with no licence"):
        notices([tmp_path / "bare.py"])
