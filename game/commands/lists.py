"""`python -m game lists`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict

from game import catalog
from game.errors import Failure
from systems.engine.edits import BOTH, CLIENT, SERVER, Report, reports
from systems.engine.game import Game
from systems.engine.system import Placement, Side

_HEADINGS = ("System", "Stands in", "Means", "Sends", "May stand in")
_PLACES = {SERVER: "the server's list alone", BOTH: "both lists", CLIENT: "the client's list alone"}
_MEANINGS = {
    Placement.SERVER: "the server decides",
    Placement.IN_STEP: "both run it in step",
    Placement.PREDICTED: "the owner predicts",
    Placement.OWNER: "the owner decides",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--game", default="", help=f"one of {', '.join(catalog.names())} (default: the first)"
    )
    parser.add_argument("--mode", default="", help="one of the game's modes")
    parser.add_argument(
        "--json", action="store_true", help="print a JSON list with an object for each system"
    )


def run(arguments: Namespace) -> None:
    try:
        game = catalog.find(arguments.game, arguments.mode)
    except Failure as error:
        raise ArgumentTypeError(str(error)) from error
    found = reports(game)
    if arguments.json:
        print(json.dumps([_as_data(report) for report in found]))
        return
    rows = [_HEADINGS, *(_cells(game, report) for report in found)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    print("\nWhy not elsewhere:")
    alike = defaultdict(list)
    for report in found:
        name, side = report.system.__name__, report.system.side
        for place, reason in report.refusals.items():
            if side is not Side.ANY:
                alike[f"written for {side.value}, and may use what only that side has"].append(name)
            else:
                alike[f"not in {_PLACES[place]}: {reason.replace(f'{name} ', 'it ', 1)}"].append(name)
    for reason, names in alike.items():
        print(f"- {', '.join(dict.fromkeys(names))}: {reason}.")


def _as_data(report: Report) -> dict[str, object]:
    sends = {"down": report.down, "up": report.up}
    return {"system": report.system.__name__, "placement": report.place, "sends": sends, "may": report.may}


def _cells(game: Game, report: Report) -> tuple[str, ...]:
    ways = (("up", report.up), ("to peers" if game.peers else "down", report.down))
    sends = "; ".join(f"{way}: {', '.join(names)}" for way, names in ways if names) or "nothing"
    meaning = "each peer decides" if game.peers else _MEANINGS[report.placement]
    if report.system.duty and report.system.side is not Side.ANY:
        meaning, sends = "the engine's own", "-"
    return report.system.__name__, report.place, meaning, sends, ", ".join(report.may)
