"""Builds the wheel's compiled modules. Nothing here is installed."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
MODULES = (ROOT / "building" / "modules.txt").read_text(encoding="utf-8").split()
