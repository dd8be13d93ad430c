"""Joins a session's voice line to the mesh. With no server to choose four talkers, each listener does."""

from game.client.voice_line import VoiceLine
from game.peer.peer import Peer
from net.voice import TALKERS_AT_ONCE, Talker

_FLOOR_SECONDS = 0.5


class PeerLine(VoiceLine):
    def __init__(self, peer: Peer) -> None:
        super().__init__()
        self._peer, self._now = peer, 0.0
        self._floor: dict[int, float] = {}
        peer.mesh.hear_speech = self._admit

    def update(self, now: float) -> None:
        """Call it after the peer's own, so that the game's traffic goes first."""
        self._now, players, mesh = now, self._peer.players, self._peer.mesh
        mesh.ask_for_speech(players.keys() - self.muted if self.ear else ())
        while self.unsent:
            mesh.speak(*self.unsent.popleft())

    def _admit(self, number: int, serial: int, frame: bytes) -> None:
        player = self._peer.players.get(number)
        if player and (talker := Talker(number, player.seat, player.name)) != self.talkers.get(number):
            self.introduce(talker)
        if not player or number in self.muted:
            return
        self._floor = {each: until for each, until in self._floor.items() if until > self._now}
        if number in self._floor or len(self._floor) < TALKERS_AT_ONCE:
            self._floor[number] = self._now + _FLOOR_SECONDS * bool(frame)
            self.hear(number, serial, frame)
