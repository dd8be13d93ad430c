"""One list of rooms for many servers, in Redis or Valkey.

Each server, named by its address and its key, has a card and a set of claimed room names.
Both expire by the directory's own clock unless they are renewed, so a dead server vanishes,
and the servers' clocks do not matter.
"""

import json
import os
from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from game.errors import Failure
from net.address import Address
from net.listing import Listing
from net.messages import VERSION, Redirect
from net.text import likeness

PREFIX = f"fruit-ninjas:{VERSION}:"
PASSWORD_VARIABLE = "FRUIT_NINJAS_DIRECTORY_PASSWORD"
LEASE_SECONDS = 5.0
TIMEOUT_SECONDS = 1.0

_PRELUDE = """
local prefix, me, lease = ARGV[1], ARGV[2], tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function claim(server, room)
    redis.call('ZADD', prefix .. 'rooms:' .. server, now + lease, room)
    redis.call('PEXPIRE', prefix .. 'rooms:' .. server, lease)
end
local function living()
    redis.call('ZREMRANGEBYSCORE', prefix .. 'servers', '-inf', now)
    return redis.call('ZRANGE', prefix .. 'servers', 0, -1)
end
"""
_RENEW = """
redis.call('ZADD', prefix .. 'servers', now + lease, me)
redis.call('PEXPIRE', prefix .. 'servers', lease)
redis.call('HSET', prefix .. 'card:' .. me, 'capacity', ARGV[4], 'listings', ARGV[5])
redis.call('PEXPIRE', prefix .. 'card:' .. me, lease)
redis.call('ZREMRANGEBYSCORE', prefix .. 'rooms:' .. me, '-inf', now)
if ARGV[4] == '0' then redis.call('DEL', prefix .. 'rooms:' .. me) end
for index = 6, #ARGV do claim(me, ARGV[index]) end
local others = {}
for _, server in ipairs(living()) do
    local listings = server ~= me and redis.call('HGET', prefix .. 'card:' .. server, 'listings')
    if listings then table.insert(others, listings) end
end
return others
"""
_PLACE = """
local function place(room)
    local best, least = me, math.huge
    for _, server in ipairs(living()) do
        local rooms = prefix .. 'rooms:' .. server
        local capacity = tonumber(redis.call('HGET', prefix .. 'card:' .. server, 'capacity') or 0)
        if tonumber(redis.call('ZSCORE', rooms, room) or 0) > now then
            if capacity > 0 then claim(server, room) end
            return server
        end
        local load = redis.call('ZCOUNT', rooms, now + 1, '+inf')
        if load < capacity and (load < least or (load == least and server == me)) then
            best, least = server, load
        end
    end
    if least < math.huge then claim(best, room) end
    return best
end
local servers = {}
for index = 4, #ARGV do table.insert(servers, place(ARGV[index])) end
return servers
"""
_FIELDS = attrgetter(*(field.name for field in fields(Listing)))
_WRONG_URL = "--directory takes a URL such as redis://HOST:6379/0"


class Unreachable(Exception):
    """The directory did not answer, or not as a directory does."""


class Unusable(Unreachable):
    """The client library cannot work with the URL."""


class Directory:
    """One server's blocking view of it. Each call is one atomic script."""

    def __init__(self, url: str, me: Address, key: bytes, lease_seconds: float = LEASE_SECONDS) -> None:
        """Does not connect yet. Raises ValueError for what is not a Redis URL, and Failure for its host."""
        try:
            self._redis = redis.Redis.from_url(
                url,
                password=os.environ.get(PASSWORD_VARIABLE),
                socket_timeout=TIMEOUT_SECONDS,
                socket_connect_timeout=TIMEOUT_SECONDS,
                retry=Retry(NoBackoff(), 1),  # Once, for a connection that has gone stale.
                decode_responses=True,
            )
            connection = self._redis.connection_pool.make_connection()  # Only this checks the URL's options.
        except Exception:  # Options go unchecked into the library, and its text could show a password.
            raise ValueError(_WRONG_URL) from None
        try:
            getattr(connection, "host", "").encode("idna")  # As the resolver will.
        except UnicodeError:
            raise Failure(f"{_WRONG_URL}, and this one's host is no possible name") from None
        self._me, self._lease_ms = f"{me} {key.hex()}", round(lease_seconds * 1000)

    def renew(self, rooms: Sequence[Listing], capacity: int, private: Sequence[str] = ()) -> list[Listing]:
        """States this server's rooms and how many it would hold, and returns the other servers' rooms.

        The names of `private` rooms are claimed, but not listed.
        """
        listings = json.dumps(list(map(_FIELDS, rooms)))
        names = [*private, *(room.room for room in rooms)]
        cards = self._run(_RENEW, capacity, listings, *map(likeness, names))
        try:
            return [_listing(room) for card in cards for room in json.loads(card)]
        except (ValueError, TypeError):
            raise Unreachable("it holds a list of rooms that cannot be read") from None

    def place(self, *rooms: str) -> list[Redirect | None]:
        """For each room the server that has it; if none has, the least loaded gets it. None is this one."""
        servers = self._run(_PLACE, *map(likeness, rooms))
        try:
            return [None if server == self._me else _redirect(server) for server in servers]
        except ValueError:
            raise Unreachable("it holds an address that cannot be read") from None

    def leave(self) -> None:
        self._run("redis.call('ZREM', prefix .. 'servers', me) redis.call('DEL', prefix .. 'rooms:' .. me)")

    def close(self) -> None:
        self._redis.close()

    def _run(self, script: str, *arguments: str | int) -> Any:
        try:
            return self._redis.eval(_PRELUDE + script, 0, PREFIX, self._me, self._lease_ms, *arguments)
        except (redis.RedisError, OSError, UnicodeDecodeError) as error:
            raise Unreachable(str(error)) from None
        except Exception:
            raise Unusable(_WRONG_URL) from None


def _listing(values: list[Any]) -> Listing:
    values = [tuple(each) if isinstance(each, list) else each for each in values]  # JSON has no tuples.
    return Listing(*values)


def _redirect(server: str) -> Redirect:
    address, key = server.split()
    if len(key) != 64:
        raise ValueError("no key")
    return Redirect(*Address.parse(address), bytes.fromhex(key))
