"""PyInstaller's recipe, which `python -m building.bundle` runs."""

import sys
from pathlib import Path

sys.path.append(str(Path(SPECPATH).parent))  # Last, so that the game comes from the installed wheel.

from building import contents
from building.notices import notices
from game import VERSION

NAME = "fruit-ninjas"
ICON = str(contents.folder_of("resources") / "ui" / "images" / "icon.png")

start = Path(workpath, "start.py")  # A script in the checkout would bring the checkout's sources with it.
start.write_text("from game.bundled import main\n\nmain()\n")
found = Analysis(
    [str(start)],
    hiddenimports=contents.modules(),
    datas=contents.files(),
    excludes=contents.LEFT_OUT,
    hookspath=[str(Path(SPECPATH, "hooks"))],
)
binaries = [entry for entry in found.binaries if not contents.belongs_to_system(entry[0])]
taken = [source for _, source, _ in (*found.pure, *found.scripts, *binaries, *found.datas) if source]
Path(DISTPATH, "NOTICES.txt").write_text(notices(taken), encoding="utf-8")

code = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(code, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False)


programs = [program(NAME, console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("console", console=True))
folder = COLLECT(*programs, binaries, found.datas, name=NAME, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Fruit Ninjas.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="game.fruit-ninjas",
        info_plist={
            "LSApplicationCategoryType": "public.app-category.arcade-games",
            "NSHighResolutionCapable": True,
            "NSMicrophoneUsageDescription": "Voice chat lets the other players hear you when you talk.",
            "NSLocalNetworkUsageDescription": "Fruit Ninjas finds, joins and hosts games on your network.",
        },
    )
