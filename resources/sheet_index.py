"""The index of a sprite sheet: a JSON file with one row of numbers for each picture."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

Row = TypeVar("Row")


def read(path: Path, row: Callable[..., Row]) -> dict[str, Row]:
    return {name: row(*numbers) for name, numbers in json.loads(path.read_text(encoding="utf-8")).items()}


def write(path: Path, rows: Mapping[str, Sequence[float]]) -> None:
    lines = ",\n".join(f'"{name}": {list(rows[name])}' for name in sorted(rows))
    path.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
