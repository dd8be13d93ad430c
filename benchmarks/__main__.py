"""Runs the named benchmarks, or all of them, and prints one table."""

import argparse
import importlib
from pathlib import Path

from benchmarks.figure import Figure


def row(figure: Figure) -> str:
    bounds = (("at least", figure.at_least), ("at most", figure.at_most))
    target = ", ".join(f"{word} {bound:g}" for word, bound in bounds if bound is not None)
    verdict = "" if figure.met else "  MISSED"
    return f"  {figure.name:<68}{figure.value:>10.4g} {figure.unit:<10} {target}{verdict}"


def main() -> None:
    # Read, not imported: importing a frame benchmark needs a screen.
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [file.stem for file in files if "\ndef measure(" in file.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark named {', '.join(sorted(unknown))}")
    for name in names or known:
        print(name, flush=True)
        for figure in importlib.import_module(f"benchmarks.{name}").measure():
            print(row(figure), flush=True)


if __name__ == "__main__":
    main()
