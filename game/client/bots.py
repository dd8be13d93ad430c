"""A client that a game's bot plays. It runs the client's systems, and knows only what a player knows."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from components.players import Player, Score
from game.client.client import Client
from game.client.credentials import NO_CREDENTIALS, Credentials
from net.address import THIS_MACHINE, Address
from net.link import Link, SocketLink
from net.messages import Join
from systems.engine.game import FindGame
from systems.engine.scene import Scene

DEFAULT_SKILL = 0.75


class Bot(Client):
    def __init__(
        self,
        join: Join,
        games: FindGame,
        address: Address = THIS_MACHINE,
        *,
        dial: Callable[[Address], Link] = SocketLink,
        credentials: Credentials = NO_CREDENTIALS,
        in_process: bool = False,
        style: str = "",
        skill: float = DEFAULT_SKILL,
        rng: Random | None = None,
    ) -> None:
        super().__init__(
            replace(join, bot=True), games, address, dial=dial, credentials=credentials, in_process=in_process
        )
        self._style, self._skill, self._rng = style, skill, rng or Random()
        self._piloted: Scene | None = None
        self.scores: dict[str, int] = {}
        """Each player's, as this bot's world last showed it."""

    def update(self, now: float) -> None:
        if self.scene and self.scene is not self._piloted:
            self._piloted, self.pilot = self.scene, self.scene.game.bot(self._style, self._skill, self._rng)
        super().update(now)
        scene = self.scene
        if scene and any(kind is Score for _, kind in scene.touched):
            self.scores = {
                scene.of(seat, Player).name: scene.of(seat, Score).points for seat in scene.players
            }
