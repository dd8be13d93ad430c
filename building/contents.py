"""What a bundle needs that PyInstaller cannot find by following imports, and what it must leave out."""

import ast
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from building import PACKAGES

LEFT_OUT = [
    *("game.testing", "pytest", "setuptools", "mypy", "mypyc"),
    *("psycopg", "redis"),  # The extras for several servers.
    *("tkinter", "readline", "curses", "PIL._avif", "PIL.AvifImagePlugin"),
]
# A player's Linux has its own, which fit its C library, graphics drivers and settings as ours would not.
_SYSTEM_LIBRARIES = (
    "libmvec.",
    "libstdc++.",
    "libgcc_s.",
    "libasound.",
    "libpulse",
    "libX11",
    "libfontconfig.",
)


def folder_of(package: str) -> Path:
    spec = find_spec(package)
    if not spec or not spec.origin:
        raise SystemExit(f"{package} is not installed: run `pip install '.[bundle]'` first")
    return Path(spec.origin).parent


def modules() -> list[str]:
    """Commands, games, screens and much of pyglet are imported by name. Compiled code hides its imports."""
    named = {name for package in (*PACKAGES, "pyglet") for name in _modules_in(folder_of(package))}
    hidden = {name for package in PACKAGES for name in imports_of_compiled(folder_of(package))}
    return sorted({*named, *hidden, "mypy_extensions"} - {*LEFT_OUT})


def files() -> list[tuple[str, str]]:
    """Our art, sounds and maps, each with the folder that it goes to."""
    site = folder_of("game").parent
    found = (path for package in PACKAGES for path in (site / package).rglob("*") if path.is_file())
    kept = (path for path in found if not path.name.endswith((".py", ".pyc", *EXTENSION_SUFFIXES)))
    return [(str(path), str(path.parent.relative_to(site))) for path in kept]


def imports_of_compiled(folder: Path) -> Iterator[str]:
    """As the sources tell them, which a wheel has beside its compiled modules."""
    for source in folder.rglob("*.py"):
        if source.with_suffix(EXTENSION_SUFFIXES[0]).exists():
            for node in ast.walk(ast.parse(source.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module:
                    yield node.module


def belongs_to_system(library: str) -> bool:
    return library.startswith(_SYSTEM_LIBRARIES)


def _modules_in(folder: Path) -> Iterator[str]:
    for path in folder.rglob("*"):
        if path.name.endswith((".py", *EXTENSION_SUFFIXES)) and not path.name.startswith("__main__"):
            parts = (*path.parent.relative_to(folder.parent).parts, path.name.partition(".")[0])
            yield ".".join(parts).removesuffix(".__init__")
