"""`python -m building.bundle` makes dist/fruit-ninjas and its archive from the installed wheel."""

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from building import ROOT

NAME = "fruit-ninjas"
DIST = ROOT / "dist"
LARGEST_MEGABYTES = 100
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def main() -> None:
    folder = DIST / NAME
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "made")
        options = ["--log-level=WARN", f"--distpath={made}", f"--workpath={Path(scratch, 'work')}"]
        recipe = ROOT / "building" / "bundle.spec"
        if subprocess.call([sys.executable, "-I", "-m", "PyInstaller", *options, recipe]):
            sys.exit("PyInstaller failed, so dist/ is as it was.")
        if folder.exists():
            shutil.rmtree(folder)
        program = _lay_out(made, folder)
    release = subprocess.check_output([program, "--version"], text=True).strip()
    version = release.partition(",")[0].split()[-1]
    stem = DIST / f"{NAME}-{version}-{SYSTEM}-{platform.machine().lower()}"
    # Only tar keeps links and the right to run.
    archive = Path(shutil.make_archive(str(stem), "zip" if SYSTEM == "windows" else "gztar", DIST, NAME))
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive}: {release}, {megabytes:.0f} MB")
    if megabytes > LARGEST_MEGABYTES:
        sys.exit(f"That is more than {LARGEST_MEGABYTES} MB: see what has grown in {folder}.")


def _lay_out(made: Path, folder: Path) -> Path:
    """Returns the program that a terminal runs."""
    program = folder / NAME
    if SYSTEM == "macos":
        folder.mkdir(parents=True)
        shutil.move(made / "Fruit Ninjas.app", folder)
        program.symlink_to(f"Fruit Ninjas.app/Contents/MacOS/{NAME}")
    else:
        folder.parent.mkdir(exist_ok=True)
        shutil.move(made / NAME, folder)
    if SYSTEM == "windows":
        # A program either has a console or has none. Given the bare name, a terminal prefers .com to .exe.
        program = (folder / "console.exe").rename(program.with_suffix(".com"))
    shutil.move(made / "NOTICES.txt", folder)
    return program


if __name__ == "__main__":
    main()
