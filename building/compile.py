"""Compiles the modules that run on every tick: `python -m building.compile FOLDER` puts them there."""

import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Distribution

from building import MODULES, PACKAGES, ROOT
from building.native import for_mypyc
from building.packers import packers_of

# A fused multiply-add rounds once where Python rounds twice, and both sides must get the same numbers.
# Functions that are hidden from other libraries call each other directly.
# Checking the indentation of half a million generated lines takes GCC longer than compiling them.
_UNIX_FLAGS = ["-ffp-contract=off", "-fvisibility=hidden", "-Wno-misleading-indentation"]
_FLAGS = [] if sys.platform == "win32" else _UNIX_FLAGS


def compile_into(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as copy, chdir(copy):
        for package in PACKAGES:
            shutil.copytree(ROOT / package, package, ignore=shutil.ignore_patterns("__pycache__"))
        for path in map(Path, MODULES):
            source = for_mypyc(path.read_text(encoding="utf-8"))
            if path.parent.name == "components":
                source += packers_of(f"components.{path.stem}")
            path.write_text(source, encoding="utf-8")
        options = ["--ignore-missing-imports", "--follow-imports=silent", *MODULES]
        extensions = mypycify(options, opt_level="1", debug_level="0", group_name="game._tick")
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *_FLAGS]
        distribution = Distribution({"ext_modules": extensions})
        distribution.get_command_obj("build_ext").build_lib = str(folder)
        distribution.run_command("build_ext")


if __name__ == "__main__":
    compile_into(Path(sys.argv[1]).resolve())
