"""Those whom a room's host has removed, and who may not come back yet."""

from net.limits import REMOVAL_SECONDS


class Removals:
    """An account is kept out under any name. So is its address, for whoever comes from there without one."""

    def __init__(self) -> None:
        self._until: dict[bytes | str, float] = {}

    def add(self, account: bytes, origin: str, now: float) -> None:
        self._until = {who: until for who, until in self._until.items() if until > now}
        self._until[account or origin] = self._until[origin] = now + REMOVAL_SECONDS

    def seconds_left(self, account: bytes, origin: str, now: float) -> float:
        return max(0.0, self._until.get(account or origin, now) - now)
