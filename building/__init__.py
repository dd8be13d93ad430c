"""Builds the wheel's compiled modules, and the bundles. Nothing here is installed."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = ("game", "components", "systems", "net", "resources")
MODULES = (ROOT / "building" / "modules.txt").read_text(encoding="utf-8").split()
