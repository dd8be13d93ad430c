"""Adds the compiled modules to a wheel. Where they cannot be built, it has the sources alone."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        folder = Path(self._folder.name)
        if version == "editable":
            return
        if subprocess.call([sys.executable, "-m", "building.compile", folder], cwd=self.root):
            self.app.display_warning("The tick could not be compiled, so it will be interpreted.")
            return
        built = [path for path in folder.rglob("*") if path.is_file()]
        build_data["force_include"] |= {str(path): path.relative_to(folder).as_posix() for path in built}
        build_data |= {"pure_python": False, "infer_tag": True}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
