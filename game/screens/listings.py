"""The words in which the menus show a room, and the state of a server."""

from collections.abc import Sequence

from game.client.client import Client
from game.screens.games import caption, describe
from game.screens.widgets.table import Column
from game.server.room import MAIN_ROOM
from net.listing import Listing
from net.messages import Reason

ROOM_COLUMNS = (Column("Game", 2.5), Column("Players", 1.05), Column("State", 1.2))


def room_title(room: Listing, server: str) -> str:
    """A name that somebody chose stands. `main` goes by its host, or else by its server."""
    if room.room != MAIN_ROOM:
        return room.room
    return (
        f"{room.names[0]}'s game" if room.names else f"{'Locked game' if room.locked else 'Game'} on {server}"
    )


def room_cells(room: Listing, server: str) -> tuple[str, ...]:
    players = f"{room.players} / {room.seats}"
    return room_title(room, server), describe(room.game, room.mode), players, room.state.capitalize()


def room_details(room: Listing) -> str:
    game = describe(room.game, room.mode) + (f", on {caption(room.map)}" if room.map else "")
    if room.names:
        others = room.players - len(room.names)
        doing = "Waiting" if room.state in ("lobby", "waiting") else "Playing"
        return f"{game}. {doing}: {', '.join(room.names)}" + f" and {others} more" * (others > 0) + "."
    if room.locked:
        return f"{game}. It takes a password or an invite, and shows no names."
    return f"{game}. {'Only bots are' if room.players else 'Nobody is'} there."


def server_state(asker: Client | None) -> tuple[str, str]:
    """In a word or two, and in a sentence."""
    if not (asker and asker.ending):
        return "…", "Asking…"
    if asker.ending.new_key:
        return "New key", "It has another key than last time."
    if asker.ending.reason is Reason.INVITE:
        return "By invite", "It is up, and takes only those who have its invite."
    if not asker.ending.normal:
        return "Down" if asker.ending.reason is None else "Refuses", asker.ending.text
    if asker.names_withheld:
        return "Locked", "It is up. It takes a password or an invite, and shows no names."
    names = [name for room in asker.listings for name in room.names]
    return (
        (f"{len(names)} on", f"It is up, with {_some(names)}.")
        if names
        else ("Up", "It is up, and lists nobody.")
    )


def _some(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
