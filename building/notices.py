"""Gathers the licences of all that went into a bundle."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from building import ROOT

SUPPLIED = ROOT / "building" / "licences"
"""The texts that a package's own wheel lacks, in a folder with its name."""
_LICENCE = re.compile(r"licen[cs]|copying|notice", re.IGNORECASE)
_RULE = "=" * 100


def notices(sources: Iterable[str]) -> str:
    """`sources` are the files that were taken. A package among them that has no licence stops the build."""
    taken = {os.path.normcase(os.path.abspath(source)) for source in sources}
    sections = {f"Python {sys.version.split()[0]}": [_python_licence()]}
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        own = {os.path.normcase(os.path.abspath(file.locate())) for file in package.files or ()}
        if own & taken and package.name != "fruit-ninjas":
            sections[f"{package.name} {package.version}"] = licences_of(package)
        taken -= own
    sections |= _system_licences(taken)
    parts = ["Fruit Ninjas comes with the software below, each under its own licence.\n"]
    for title, texts in sections.items():
        parts += [f"{_RULE}\n{title}\n{_RULE}\n", *dict.fromkeys(texts)]
    return "\n".join(parts)


def licences_of(package: metadata.Distribution) -> list[str]:
    shipped = [
        Path(file.locate())
        for file in package.files or ()
        if _LICENCE.search(str(file)) and file.suffix not in (".py", ".pyc") and "assets" not in file.parts
    ]
    stated = package.metadata.get("License", "")
    in_full = [f"{stated}\n"] if "\n" in stated and not shipped else []
    if found := [*in_full, *map(_read, [*shipped, *sorted((SUPPLIED / package.name).glob("*"))])]:
        return found
    raise SystemExit(f"{package.name} comes with no licence: put its text in {SUPPLIED / package.name}")


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return _read(path)
    raise SystemExit(f"the Python in {sys.base_prefix} has no LICENSE.txt: build with another")


def _system_licences(paths: set[str]) -> Iterator[tuple[str, list[str]]]:
    """Of the libraries that Python links to on Debian and its kin, such as OpenSSL."""
    patterns = [f"*/{os.path.basename(path)}" for path in paths if re.match(r"(/usr)?/lib.*\.so", path)]
    if patterns and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
        for name in sorted({line.partition(":")[0] for line in owners.splitlines()}):
            if (licence := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, [_read(licence)]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
