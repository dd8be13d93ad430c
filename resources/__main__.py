"""Remakes the shipped art and sound of the named folders, or of all of them."""

import argparse
import importlib

from resources import ROOT


def main() -> None:
    known = sorted(file.parent.name for file in ROOT.glob("*/make.py"))
    parser = argparse.ArgumentParser(prog="python -m resources", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names
    if unknown := set(names) - set(known):
        parser.error(f"nothing to make for {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    for name in names or known:
        print(f"making {name}", flush=True)
        importlib.import_module(f"resources.{name}.make").make()


if __name__ == "__main__":
    main()
