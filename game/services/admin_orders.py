"""The operator's orders that only need the database, and so work with no server too."""

import re
import time
from dataclasses import dataclass, replace
from typing import Any

from game.errors import Failure
from game.server.bans import Ban, Bans, address_range
from game.services.name_database import NameDatabase
from net.limits import NAME_CHARACTERS
from net.text import plain, skeleton

ID_DIGITS = 20
"""Of an account's key, as the operator sees it. No name is that long."""


@dataclass(frozen=True, slots=True)
class Target:
    """Whom an order is about. One of the fields is set."""

    address: str = ""
    account_id: str = ""
    name: str = ""

    @classmethod
    def parse(cls, typed: str) -> "Target":
        typed = typed.strip()
        if re.fullmatch(rf"([0-9a-fA-F]{{2}}){{{ID_DIGITS // 2},32}}", typed):
            return cls(account_id=typed.lower())
        try:
            return cls(address=address_range(typed))
        except ValueError:
            return cls(name=plain(typed, NAME_CHARACTERS))

    def __str__(self) -> str:
        if self.address:
            return f"the address {self.address}"
        return f"the account {self.account_id[:ID_DIGITS]}" if self.account_id else f"the name {self.name!r}"

    def fits(self, name: str, account: bytes, origin: str) -> bool:
        if self.address:
            return Bans([Ban(address=self.address)]).find(b"", origin) is not None
        if self.account_id:
            return account.hex().startswith(self.account_id)
        return bool(name) and skeleton(name) == skeleton(self.name)


class StoredOrders:
    """Arguments and answers are JSON data. Each order blocks, and raises Failure."""

    def __init__(self, database: NameDatabase) -> None:
        self._database = database

    def free(self, name: str) -> str:
        with self._database.claims(time.time()) as claims:
            claim = claims.free(name)
        if claim is None:
            raise Failure(f"nobody owns the name {name!r}")
        return f"{claim.name} is free. The next to play under it gets its scores and gold."

    def ban(self, who: str, reason: str, seen: dict[str, str]) -> str:
        """`seen` has the names of those on a server now whom `who` fits, by their whole keys."""
        target, now = Target.parse(who), time.time()
        ban = Ban(address=target.address, reason=reason, since=now)
        with self._database.claims(now) as claims:
            if not target.address:
                owners = {bytes.fromhex(key): name for key, name in seen.items()}
                prefix = bytes.fromhex(target.account_id)
                if claim := claims.find_account(prefix) if prefix else claims.find(target.name):
                    owners.setdefault(claim.account, claim.name)
                if not owners:
                    raise Failure(f"nobody has {target}; `admin who` lists who is on")
                if len(owners) > 1:
                    ids = ", ".join(key.hex()[:ID_DIGITS] for key in owners)
                    raise Failure(f"several accounts go by {target}; ban one of {ids}")
                [(account, name)] = owners.items()
                ban = replace(ban, account=account, name=name)
            claims.bans.add(ban)
        return f"Banned {_described(ban)}."

    def unban(self, who: str) -> str:
        target = Target.parse(who)
        with self._database.claims(time.time()) as claims:
            bans, claim = claims.bans.all(), claims.find(target.name)
            if target.address:
                lifted = [ban for ban in bans if ban.address == target.address]
            else:
                owner = claim.account if claim else None
                lifted = [
                    ban for ban in bans if ban.account == owner or target.fits(ban.name, ban.account, "")
                ]
            for ban in lifted:
                claims.bans.remove(ban)
        if not lifted:
            raise Failure(f"there is no ban on {target}; `admin bans` lists them")
        return "\n".join(f"Unbanned {_described(ban)}." for ban in lifted)

    def bans(self) -> list[dict[str, Any]]:
        with self._database.claims(time.time()) as claims:
            bans = claims.bans.all()
        return [
            {
                "name": ban.name,
                "account": ban.account.hex(),
                "address": ban.address,
                "since": ban.since,
                "reason": ban.reason,
            }
            for ban in bans
        ]


def _described(ban: Ban) -> str:
    return (
        f"{ban.name} (account {ban.account.hex()[:ID_DIGITS]})"
        if ban.account
        else f"the address {ban.address}"
    )
