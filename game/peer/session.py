"""A peer as the play screen and bots see it: a scene that follows its world as a client's would."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any

from components.players import Player, Score
from components.round import Phase
from game.client.session import Ending, Session
from game.peer.peer import Peer, PeerState
from game.peer.seating import Card
from game.peer.voice import PeerLine
from game.peer.world import PeerWorld
from net.address import Address
from net.limits import CHAT_BURST, CHAT_CHARACTERS, CHAT_LINES_A_SECOND, TICK_HZ, TokenBucket
from net.mesh.admission import Access
from net.mesh.network import Network
from net.messages import NO_SEAT, Reason, Said
from net.text import plain
from systems.engine.game import Game
from systems.engine.plan import plan_for
from systems.engine.scene import Scene, Snapshot
from systems.engine.tick import Tick

ROOM = "lan"
_LEAP_TICKS = 10 * TICK_HZ
_UNREACHED_SECONDS = 3


class PeerSession(Session):
    """It owns `network`, and closes it on leaving."""

    def __init__(
        self,
        game: Game,
        network: Network,
        card: Card,
        outfit: object,
        now: float,
        *,
        access: Access | None,
        join: Address | None = None,
        rng: Random | None = None,
    ) -> None:
        super().__init__()
        self.game, self.address, self.room = game, network.address, ROOM
        world = PeerWorld(plan_for(game), rng or Random(), outfit)
        self.peer = Peer(world, network, card, self._steer, now, access, join)
        self.voice = self._line = PeerLine(self.peer)
        self.traffic.by_component = self.peer.mesh.sizes
        self._chat_bucket = TokenBucket(CHAT_LINES_A_SECOND, CHAT_BURST)
        self._now, self._left = now, False

    def update(self, now: float) -> None:
        if self.ending:
            return
        self._now, peer = now, self.peer
        peer.update(now)
        self._line.update(now)
        self.chat.extend(peer.heard)
        peer.heard.clear()
        self._measure()
        self.notice, self.ending = self._notice(), self._ending()
        if peer.world.tick.number and (self.scene or peer.seat is not None):
            self._follow()

    def say(self, text: str) -> None:
        player, line = self.peer.players.get(self.peer.id), plain(text, CHAT_CHARACTERS)
        if not player or not line or self.ending:
            return
        if self._chat_bucket.take(self._now):
            self.peer.mesh.say(line)
            self.chat.append(Said(player.seat, player.name, line))
        else:
            self.chat.append(Said(NO_SEAT, "", "You are chatting too fast. Wait a moment."))

    def scores(self) -> dict[str, int]:
        """Of everyone present, best first."""
        world = self.peer.world
        points = {world.of(seat, Player).name: world.of(seat, Score).points for seat in world.players}
        return dict(sorted(points.items(), key=lambda entry: -entry[1]))

    def leave(self) -> None:
        if not self._left:
            self._left = True
            self.close()
        super().leave()

    def close(self) -> None:
        """What `leave` does only once."""
        self.peer.mesh.leave()
        self.peer.world.close()

    def _steer(self, tick: Tick) -> Sequence[Any]:
        if not (self.pilot and self.scene and self.scene.ready):
            return ()
        self.scene.enter()
        inputs = self.pilot.inputs(self.scene, tick)
        self.peer.world.enter()
        return inputs

    def _follow(self) -> None:
        world, tick = self.peer.world, self.peer.world.tick.number
        if self.scene and self._is_outdated(self.scene):
            self.scene.close()
            self.scene = None
        scene = self.scene = self.scene or Scene(world.plan)
        if tick > scene.heard:
            records = world.snapshot(None, scene.heard if scene.ready else None)
            scene.inbox.append(Snapshot(tick, world.schema.decode(records), whole=not scene.ready))
            scene.seat = self.peer.seat
        scene.advance(self.peer.mesh.clock.present)

    def _is_outdated(self, scene: Scene) -> bool:
        """The clock has leapt to an older game's, or the round that it shows has given way to another."""
        world, shown = self.peer.world, scene.round
        replaced = shown.phase >= Phase.PLAYING and shown.starts_at != world.round.starts_at
        return replaced or world.tick.number - scene.heard > _LEAP_TICKS

    def _measure(self) -> None:
        mesh, traffic = self.peer.mesh, self.traffic
        counted = self.peer.sealed or mesh
        traffic.sent_bytes, traffic.received_bytes = counted.sent_bytes, counted.received_bytes
        if traffic.watched:
            remotes = mesh.remotes.values()
            traffic.round_trip_ms = 1000 * fmean([each.round_trip for each in remotes] or [0])
            traffic.jitter_ms = 1000 * fmean([each.jitter for each in remotes] or [0])
            traffic.loss_percent = max(0.0, 100 * fmean([each.loss for each in remotes] or [0]))
            traffic.clock_offset_ms = 1000 * mesh.clock.error / TICK_HZ
            relayed = sum(each.needs_relay(self._now) for each in remotes)
            traffic.transport = "TCP" if relayed and relayed == len(remotes) else "multicast, TCP"

    def _notice(self) -> str:
        peer = self.peer
        if peer.state is PeerState.LISTENING:
            return f"Calling {peer.hail.address}…" if peer.hail else "Looking for other players…"
        if peer.state is PeerState.QUEUEING:
            return "Every seat is taken. Waiting for one to come free…"
        known = [(remote.outgoing, remote.met_at) for remote in peer.mesh.remotes.values()]
        sighted = [
            (hail.outgoing, hail.sighted_at) for hail in peer.mesh.hails if hail.sighted_at is not None
        ]
        for outgoing, since in known + sighted:
            if outgoing.link is None and outgoing.opened_at < since < self._now - _UNREACHED_SECONDS:
                why = f": {outgoing.cause}." if outgoing.refusal else ". Is a firewall in the way?"
                return f"Cannot reach the player at {outgoing.address}{why}"
        return ""

    def _ending(self) -> Ending | None:
        peer = self.peer
        if peer.state is PeerState.REFUSED:
            return Ending(f"The game is full: all {self.game.seats} seats are taken.", reason=Reason.FULL)
        if peer.state is PeerState.UNANSWERED and peer.hail:
            doubt = "" if peer.hail.refusal else " Is a peer of this version there?"
            return Ending(f"Cannot join {peer.hail.address}: {peer.hail.cause}.{doubt}")
        return None
