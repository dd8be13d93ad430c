"""`python -m game new`."""

import importlib.util
import keyword
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from string import Template

import resources
from game import catalog, is_bundle
from game.errors import Failure
from net.limits import ROOM_CHARACTERS
from resources import synth


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", type=_package_name, metavar="NAME", help="of the package, and of its folder")


def run(arguments: Namespace) -> None:
    name = arguments.name
    folder, words = Path(name), {"name": name, "title": name.replace("_", " ").title()}
    if folder.exists():
        raise Failure(f"{folder.resolve()} is there already: choose another name, or another folder")
    if name in catalog.names() or importlib.util.find_spec(name):
        raise Failure(f"a game or a Python module is named {name} already: choose another name")
    try:
        folder.mkdir()
        for template in resources.path("starter").glob("*.in"):
            text = Template(template.read_text(encoding="utf-8")).substitute(words)
            (folder / template.stem).write_text(text, encoding="utf-8")
        chime = [(0.07 * index, synth.bell(synth.note(note), 0.4)) for index, note in enumerate(("B5", "E6"))]
        synth.write(folder / "sounds" / "coin.wav", synth.sequence(chime), peak=0.5)
    except OSError as error:
        raise Failure(f"cannot write {folder.resolve()}: {error.strerror}") from error
    print(
        f"Wrote {folder.resolve()}. Its lists are in game.py. From the folder that you are in:\n\n"
        f"  python -m {name} play      a round against bots\n"
        f"  python -m {name}           the title screen; `server`, `client` and the rest work too\n"
        f"  pytest {name}              its tests, once you have run `pip install pytest`"
    )
    if is_bundle():
        print("\nA bundle cannot run it. Get Python, and run `pip install .` in Fruit Ninjas' source.")


def _package_name(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", text) or keyword.iskeyword(text) or len(text) > ROOM_CHARACTERS:
        raise ArgumentTypeError(
            f"{text!r} cannot name a package: use up to {ROOM_CHARACTERS} small letters, digits and "
            "underscores, a letter first and no word of Python's own, as in space_tag"
        )
    return text
