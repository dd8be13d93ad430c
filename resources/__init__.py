"""Art, sound and other shipped files, one folder a game, each beside the `make.py` that makes them."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent


def path(*parts: str) -> Path:
    """A shipped file or folder, whatever the working directory: `path("fruit", "images", "wall.jpg")`."""
    return ROOT.joinpath(*parts)
