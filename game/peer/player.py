"""A peer with what a player expects around it: bots for company, and a high score."""

import logging
import math
import time
from abc import abstractmethod
from dataclasses import dataclass
from random import Random

from components.round import Phase
from game.client.bots import DEFAULT_SKILL
from game.client.session import Ending
from game.errors import Failure
from game.folders import data_folder
from game.peer.seating import Card
from game.peer.session import PeerSession
from game.services.boards import Results
from game.services.running_score import RunningScore
from net.address import Address
from net.layout import NEVER
from net.mesh.admission import Access
from net.mesh.network import Network
from net.messages import NO_SEAT, Said
from systems.engine.game import Game
from systems.engine.results import result_of

SAVE_SECONDS = 1.0

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class PlayerOptions:
    name: str = ""
    bot: bool = False
    bots: int = 0
    """Further peers in this process, which come and go with this one."""
    skill: float = DEFAULT_SKILL
    seconds: float = math.inf
    seed: int | None = None


def outfit_for(game: Game, choice: str) -> object:
    """One of the game's choices, or what a file describes."""
    assert game.peers
    try:
        return game.peers.outfits.load(choice)
    except ValueError as error:
        raise Failure(str(error)) from error


class PlayerSession(PeerSession):
    def __init__(
        self,
        game: Game,
        outfit: object,
        options: PlayerOptions,
        network: Network,
        now: float,
        access: Access | None,
        join: Address | None = None,
    ) -> None:
        self._rng = Random(options.seed)
        card = _card(options.name, options.bot)
        super().__init__(game, network, card, outfit, now, access=access, join=join, rng=self._new_rng())
        self._options, self._access, self._leave_at = options, access, now + options.seconds
        self._bots: list[PeerSession] = []
        self._score = None if options.bot else RunningScore(data_folder(), game)
        self._save_at, self._trouble = now, ""
        self._recorded_round = NEVER
        if options.bot:
            self.pilot = game.bot("", options.skill, self._new_rng())

    @abstractmethod
    def network_for_bot(self) -> tuple[Network, Address | None]:
        """Another place on this peer's network, and the address to call from there, if it must call."""

    def update(self, now: float) -> None:
        for bot in self._bots:
            bot.update(now)
            if bot.ending:
                bot.leave()
        super().update(now)
        if self.scene and not self.ending and len(self._bots) < self._options.bots:
            self._add_bot(now)
            self.scene.enter()
        if self._score and now >= self._save_at:
            self._save_at = now + SAVE_SECONDS
            self._save(self._score)
        if now >= self._leave_at:
            self.ending = self.ending or Ending("", normal=True)

    def close(self) -> None:
        for bot in self._bots:
            bot.leave()
        super().close()
        if self._score:
            self._save(self._score)
            try:
                self._score.close(self._own_result() if self.game.lasting else None)
            except Failure as failure:
                log.error("%s", failure)
                self.ending = Ending(str(failure))

    def _save(self, score: RunningScore) -> None:
        round = self.peer.world.round
        if self.game.lasting:
            score.note(self._own_result())
        elif round.phase is Phase.OVER and round.starts_at != self._recorded_round:
            self._recorded_round = round.starts_at
            score.record(self._own_result())
        if (trouble := score.trouble) != self._trouble:
            self._trouble = trouble
            text = f"Your score is not being saved: {trouble}." if trouble else "Saving works again."
            self.chat.append(Said(NO_SEAT, "", text))

    def _own_result(self) -> Results:
        own, result = self.peer.players.get(self.peer.id), result_of(self.peer.world, self.room)
        return result | {"players": [line for line in result["players"] if own and line["name"] == own.name]}

    def _add_bot(self, now: float) -> None:
        game, (network, join) = self.game, self.network_for_bot()
        choice = game.choices[(len(self._bots) + 1) % len(game.choices)]
        card = _card(f"{choice.title()} Bot", bot=True)
        bot = PeerSession(
            game,
            network,
            card,
            outfit_for(game, choice),
            now,
            access=self._access,
            join=join,
            rng=self._new_rng(),
        )
        bot.peer.quiet = True
        bot.pilot = game.bot("", self._options.skill, self._new_rng())
        self._bots.append(bot)

    def _new_rng(self) -> Random:
        return Random(self._rng.getrandbits(64))


def _card(name: str, bot: bool) -> Card:
    return Card(name, bot, time.time_ns() // 10**6, NO_SEAT)
