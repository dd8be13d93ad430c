"""`python -m game admin`."""

import json
import os
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from game.arguments import between
from game.commands.table import print_table
from game.errors import Failure
from game.folders import data_folder
from game.key_files import discard_invite
from game.services.admin_channel import running_servers
from game.services.admin_orders import ID_DIGITS, StoredOrders, Target
from game.services.admin_service import NOTICE_PREFIX
from game.services.name_database import NameDatabase
from net.limits import CHAT_CHARACTERS, NAME_CHARACTERS
from net.text import plain

REASON_CHARACTERS = 100
_WHO = "a name, an account as `who` shows it, an address, or a network such as 203.0.113.0/24"
_NOT_ON = "is on; `admin who` lists who is"
_HINT = "give the server's data folder with --data"


def configure(parser: ArgumentParser) -> None:
    verbs = parser.add_subparsers(metavar="VERB", required=True)

    def verb(action: Callable[["_Admin"], None], text: str, stored: bool = False) -> ArgumentParser:
        own = verbs.add_parser(action.__name__, help=text, description=text)
        own.set_defaults(verb=action, port=None, database=None)
        add = own.add_argument
        add("--data", type=Path, metavar="DIR", help="the server's data folder (default: yours)")
        add("--port", type=between(1, 65535), metavar="P", help="only the server on this port (default: all)")
        if stored:
            add("--database", metavar="URL", help="a fleet's PostgreSQL database, if no server runs here")
        return own

    for listing in verb(_Admin.who, "list who is on"), verb(_Admin.bans, "list the bans", stored=True):
        listing.add_argument("--json", action="store_true", help="print the list as JSON")
    remove = verb(_Admin.remove, "disconnect someone, who may come back")
    ban = verb(_Admin.ban, "remove an account or an address, and keep it out", stored=True)
    unban = verb(_Admin.unban, "lift a ban", stored=True)
    silence = verb(_Admin.silence, "keep someone from speaking in voice chat, until the server stops")
    for each in remove, ban, unban, silence, verb(_Admin.unsilence, "let them speak again"):
        each.add_argument("who", metavar="WHO", help=_WHO)
    for each in remove, ban:
        each.add_argument("--reason", default="", metavar="TEXT", help="what they are told")
    free = "free a name whose key is lost: the next to play under it gets its scores and gold"
    verb(_Admin.free, free, stored=True).add_argument("name", metavar="NAME")
    verb(_Admin.invite, "print the server's invite").add_argument(
        "--revoke", action="store_true", help="make a new one, so that all earlier invites let nobody in"
    )
    verb(_Admin.say, "send a notice to every room").add_argument("text", nargs="+", metavar="TEXT")


def run(arguments: Namespace) -> None:
    arguments.verb(_Admin(arguments))


class _Admin:
    """A method for each verb. They concern every server that runs on the data folder."""

    def __init__(self, arguments: Namespace) -> None:
        self._arguments, self._data = arguments, arguments.data or data_folder()
        self._servers = [each for each in running_servers(self._data) if arguments.port in (None, each.port)]
        if arguments.port and not self._servers:
            raise Failure(f"no server on {self._data} has the port {arguments.port}")

    def who(self) -> None:
        people = [person for answer in self._ask_all("who") for person in answer]
        columns = ["name", "role", "room", "game", "account", "address"] + ["port"] * (len(self._servers) > 1)
        self._list(people, columns, "Nobody is on.")

    def bans(self) -> None:
        self._list(
            self._store("bans"), ["name", "account", "address", "since", "reason"], "Nobody is banned."
        )

    def remove(self) -> None:
        reason = _line(self._arguments.reason, REASON_CHARACTERS, "a reason")
        print(f"Removed {self._affected('remove', _NOT_ON, reason)}.")

    def silence(self) -> None:
        print(f"Silenced {self._affected('silence', _NOT_ON)}.")

    def unsilence(self) -> None:
        print(f"{self._affected('unsilence', 'is silenced')} may speak again.")

    def ban(self) -> None:
        who, reason = self._arguments.who[:100], _line(self._arguments.reason, REASON_CHARACTERS, "a reason")
        target = Target.parse(who)
        fitting = [
            person
            for server in (() if target.address else self._servers)
            for person in server.ask("who")
            if target.fits(person["name"], bytes.fromhex(person["account"]), person["address"])
        ]
        seen = {person["account"]: person["name"] for person in fitting if person["account"]}
        if fitting and not seen:
            name, address = fitting[0]["name"], fitting[0]["address"]
            raise Failure(f"{name} has no account; ban the address with `admin ban {address}`")
        print(self._store("ban", who, reason, seen))
        self._have_bans_heeded()

    def unban(self) -> None:
        print(self._store("unban", self._arguments.who[:100]))
        self._have_bans_heeded()

    def free(self) -> None:
        print(self._store("free", plain(self._arguments.name, NAME_CHARACTERS)))

    def invite(self) -> None:
        revoke = self._arguments.revoke
        if revoke and self._arguments.port:
            raise ArgumentTypeError("the servers on one data folder share a secret: --revoke takes no --port")
        if revoke and discard_invite(self._data) and not self._servers:
            print("Revoked. The server prints its new invite when it starts.")
        else:
            print("\n".join(self._ask_all("invite", revoke)))

    def say(self) -> None:
        text = _line(" ".join(self._arguments.text), CHAT_CHARACTERS - len(NOTICE_PREFIX), "a notice")
        if not text:
            raise ArgumentTypeError("the notice is empty")
        told = sum(self._ask_all("say", text))
        print(f"Told {told} {'person' if told == 1 else 'people'}.")

    def _ask_all(self, verb: str, *arguments: object) -> list[Any]:
        if not self._servers:
            raise Failure(f"no server is running on {self._data}; {_HINT}")
        return [server.ask(verb, *arguments) for server in self._servers]

    def _affected(self, verb: str, if_nobody: str, *arguments: object) -> str:
        """Gives every server an order about WHO, and names those whom it concerned."""
        who = self._arguments.who[:100]
        names = [name for answer in self._ask_all(verb, who, *arguments) for name in answer]
        if not names:
            raise Failure(f"nobody with {Target.parse(who)} {if_nobody}")
        return ", ".join(names)

    def _store(self, verb: str, *arguments: object) -> Any:
        """A running server knows best which database is its own."""
        url = self._arguments.database
        if self._servers and url is None:
            return self._servers[0].ask(verb, *arguments)
        with closing(NameDatabase(self._data, url)) as database:
            if url is None and not os.path.exists(database.path):
                raise Failure(f"found no {database.path}; {_HINT}, or a fleet's database with --database")
            return getattr(StoredOrders(database), verb)(*arguments)

    def _have_bans_heeded(self) -> None:
        """At once. Servers elsewhere read them within a second."""
        for server in self._servers:
            server.ask("review")

    def _list(self, rows: list[dict[str, Any]], columns: list[str], if_empty: str) -> None:
        if self._arguments.json:
            print(json.dumps(rows))
        elif rows:
            cells = [list(map(partial(_cell, row), columns)) for row in rows]
            print_table([[column.upper() for column in columns], *cells])
        else:
            print(if_empty)


def _cell(row: dict[str, Any], column: str) -> str:
    if column == "since":
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(row[column]))
    return str(row[column])[: ID_DIGITS if column == "account" else None] or "-"


def _line(typed: str, limit: int, what: str) -> str:
    if len(line := plain(typed, limit + 2)) > limit:
        raise ArgumentTypeError(f"{what} may have {limit} characters")
    return line
