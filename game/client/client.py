"""A player's or a spectator's connection to a server. It has no window, sockets or clock of its own."""

import math
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from components.round import Phase
from game.client import loading
from game.client.auto_prediction import AutoPrediction
from game.client.credentials import NO_CREDENTIALS, Credentials, WrongServer
from game.client.earnings import Earnings
from game.client.room_news import NEWS
from game.client.session import Ending, Session
from game.client.shared_link import SharedLink
from game.client.snapshot_receiver import SnapshotReceiver
from game.errors import Failure
from game.maps import Map
from net import limits, messages, scores, voice
from net.address import THIS_MACHINE, Address
from net.client_stream import ClientStream
from net.datagrams import CHALLENGE, HEADER, NONCE_BYTES
from net.errors import LinkError, ProtocolError
from net.evening import CupNews, PlanCup
from net.invite import fits_an_invite
from net.link import Link, SocketLink
from net.listing import Listing
from net.messages import NO_SEAT, Attendee, Begin, Join, ListRooms, Reason, Said, Verb
from net.text import plain
from systems.engine.game import FindGame, Game
from systems.engine.plan import PlanError

_RETRY_SECONDS = 1
_UNSTEADY_SECONDS = 1
_STALL_SECONDS = 0.5
_REDIRECTS = 4


class State(Enum):
    """GREETING → JOINING → INSIDE. A lost link leads to RESTING and on to GREETING, as does a redirect."""

    RESTING = auto()
    GREETING = auto()
    JOINING = auto()
    INSIDE = auto()


class Client(Session):
    """Joins a room and rejoins it after a lost link, or fills `listings` if asked with `ListRooms`."""

    def __init__(
        self,
        ask: Join | ListRooms,
        games: FindGame,
        address: Address = THIS_MACHINE,
        *,
        dial: Callable[[Address], Link] = SocketLink,
        credentials: Credentials = NO_CREDENTIALS,
        predict: bool | None = False,
        in_process: bool = False,
    ) -> None:
        super().__init__()
        self.address, self.state = address, State.RESTING
        self.notice = f"Connecting to {address}…"
        self.listings: list[Listing] = []
        self.names_withheld = False
        self.invitation: messages.Invitation | None = None
        """The answer to the request INVITE."""
        self.roster: tuple[Attendee, ...] = ()
        """Empty in a room without a lobby."""
        self.receiver: SnapshotReceiver | None = None
        self._ask, self._dial, self._credentials, self._predict = ask, dial, credentials, predict
        self._auto = AutoPrediction() if predict is None else None
        self._games, self._in_process = games, in_process
        self.shared = SharedLink(self.traffic, in_process)
        self.voice = None if in_process else self.shared.line
        self._earnings = Earnings(self.earned)
        self._secret = b""
        self._begun: Begin | None = None
        self._owes_loaded = False
        self._redirects = 0
        self._now = self._heard_at = self._retry_at = self._counted_at = float("-inf")
        self._give_up_at: float | None = None

    @property
    def link(self) -> Link | None:
        return self.shared.link

    @property
    def stream(self) -> ClientStream:
        return self.shared.stream

    @property
    def spectators(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.roster if person.watching)

    @property
    def lost(self) -> bool:
        """Whether it is trying to get its place back."""
        return self._give_up_at is not None

    @property
    def predicts(self) -> bool:
        """Whether it runs the game's `predicts`. Made with `predict=None`, it does while the link is slow."""
        return self._auto.on if self._auto else bool(self._predict)

    def say(self, text: str) -> None:
        self._tell(messages.Say(text))

    def request(self, verb: Verb, number: int = 0, text: str = "") -> None:
        """If the room will not do it, a notice in `chat` says why."""
        self._tell(messages.Request(verb, number, text))

    def plan_cup(self, plan: PlanCup) -> None:
        self._tell(plan)

    def update(self, now: float) -> None:
        if self._owes_loaded and self._begun and self.receiver:  # A frame has passed, for building views.
            self._owes_loaded, self.receiver.loaded_at = False, now
            self._send(messages.Loaded(self._begun.serial))
        self.receive(now)
        if self.ending:
            return
        datagram = b""
        if self.receiver:
            if self._auto and self.scene and self.receiver.clock:
                self._auto.follow(self.scene, self.receiver.clock, now)
            self.receiver.advance(now, self.pilot)
            by_tcp, datagram = self.receiver.speak(now)
            if by_tcp:
                self._tell(messages.Inputs(by_tcp))
            if self.traffic.watched and now > self._counted_at + 2:
                self._counted_at = now
                self._tell(messages.Count())
        self.shared.flush(self._now, datagram if self.state is State.INSIDE else b"")
        if self.voice and self.state is State.INSIDE:
            self.shared.send_voice(self._now)

    def receive(self, now: float) -> None:
        """The first half of `update`. Calling it when a socket is ready times arrivals more finely."""
        if self.ending:
            return
        if now - self._now > _STALL_SECONDS:
            self._heard_at = now  # The server is not to blame for a silence of our own.
        if self.state is State.GREETING and now - self._now > limits.HANDSHAKE_SECONDS / 2:
            self._hang_up()  # The server may have tired of waiting for us, so dial again.
        self._now = now
        if self.state is State.RESTING and now >= self._retry_at:
            self._connect()
        try:
            self._listen(now)
        except LinkError as error:
            self._lose_link(str(error))
        except ProtocolError as error:
            if self.stream.damaged and self.room:  # Someone on the path has meddled, and a new link may do.
                self._lose_link(str(error))
            elif self.stream.damaged:
                self._end(Ending(f"Cannot reach {self.address} safely: {error}."))
            elif self.state is State.GREETING and self.lost:
                self._lose_link("something else answers")
            elif self.state is State.GREETING:
                self._end(
                    Ending(f"Something answers at {self.address}, but it is not a Fruit Ninjas server.")
                )
            else:
                self._end(Ending(f"The server sent something that makes no sense: {error}."))
        except WrongServer as error:
            self._end(Ending(str(error), new_key=error.new_key))
        except (Failure, PlanError) as error:
            self._end(Ending(str(error), reason=Reason.VERSION))

    def leave(self) -> None:
        self._end(Ending("You left.", normal=True))
        self._discard_scene()

    def _connect(self) -> None:
        self.shared.connect(self._dial(self.address))
        self.state, self._heard_at = State.GREETING, self._now

    def _listen(self, now: float) -> None:
        shared = self.shared
        if (link := shared.link) is None:
            return
        stream = shared.read(link, now)
        if stream and self.state is State.INSIDE:
            self._heard_at = now
        for message in shared.stream.feed(stream) if stream else ():
            self._heard_at = now
            self._handle(message)
            if shared.link is not link:
                return
        while shared.opened:
            self._hear(shared.opened.popleft())
        inside, silence = self.state is State.INSIDE, now - self._heard_at
        if silence > (limits.CLIENT_PATIENCE_SECONDS if inside else limits.HANDSHAKE_SECONDS):
            raise LinkError("no answer" if inside else "no answer from a Fruit Ninjas server")
        if inside:
            self.notice = "Waiting for the server…" if silence > _UNSTEADY_SECONDS else ""

    def _hear(self, datagram: bytes) -> None:
        if len(datagram) < HEADER.size or not self.receiver:
            return
        if HEADER.unpack_from(datagram)[1] == CHALLENGE:
            self._send(messages.Prove(datagram[HEADER.size :][:NONCE_BYTES]))
            return
        try:
            self.receiver.hear_datagram(datagram, self._now)
        except ProtocolError:
            return
        self._heard_at = self._now

    def _handle(self, message: object) -> None:
        match self.state, message:
            case _, messages.Farewell(reason, text) if (
                not self.stream.private and reason is not Reason.VERSION
            ):
                raise LinkError(plain(text, limits.CHAT_CHARACTERS))  # Anyone on the path can have sent it.
            case _, messages.Farewell(Reason.BUSY, text) if self.lost:
                raise LinkError(plain(text, limits.CHAT_CHARACTERS))  # The seat is still held: try again.
            case _, messages.Farewell(Reason.EXPIRED, text) if self.lost and not self._has_played():
                self._begun = None  # An unplayed room is not held, and a new seat is as good as the old.
                self._discard_scene()
                raise LinkError(plain(text, limits.CHAT_CHARACTERS))
            case _, messages.Farewell(reason, text):
                self.state = State.RESTING
                normal = reason in (Reason.FINISHED, Reason.STOPPED)
                self._end(Ending(plain(text, limits.CHAT_CHARACTERS), normal, reason))
            case State.GREETING, messages.Greeting() as greeting:
                self._join(greeting)
            case State.JOINING, messages.Rooms(rooms, withheld):
                self.listings, self.names_withheld = list(rooms), withheld
                self._end(Ending("", normal=True))
            case State.JOINING, messages.Redirect(host, port, key) if key and self._redirects < _REDIRECTS:
                self._redirects += 1
                self._hang_up()
                self.address = Address(host, port)
                self._credentials = replace(self._credentials, server_key=key)
                self._amend(redirected=True)
            case State.JOINING, messages.Welcome() as welcome:
                self._enter(welcome)
            case State.INSIDE, Begin() as begin:
                self._begin(begin)
            case State.INSIDE, messages.Parcel(data) if self._begun:
                if not self.scene:
                    self._unpack(self._begun, data)
            case State.INSIDE, messages.State() as state if self.receiver:
                self.receiver.hear_state(state, self._now)
            case State.INSIDE, messages.Counted() as counted:
                if self.receiver:
                    self.receiver.hear_count(counted)
            case State.INSIDE, scores.Earned() | scores.Stakes() as figures:
                self._earnings.hear(figures)
            case State.INSIDE, messages.Invitation(secret, addresses):
                self.invitation = messages.Invitation(secret, tuple(filter(fits_an_invite, addresses)))
            case State.INSIDE, voice.Talker() | voice.Spoken() | voice.VoiceRules() as speech:
                self.shared.hear_voice(speech)
            case State.INSIDE, _ if isinstance(message, NEWS):
                self.news.hear(message)
                self._amend(name=self.news.name)
            case State.INSIDE, messages.Roster(people):
                self.roster = tuple(replace(p, name=plain(p.name, limits.NAME_CHARACTERS)) for p in people)
            case State.INSIDE, Said(seat, name, text, speaker):
                name, text = plain(name, limits.NAME_CHARACTERS), plain(text, limits.CHAT_CHARACTERS)
                self.chat.append(Said(seat, name, text, speaker))
            case _:
                raise ProtocolError(f"{type(message).__name__} came out of turn")

    def _has_played(self) -> bool:
        return bool(self.scene and self.scene.ready and self.scene.round.phase >= Phase.PLAYING)

    def _join(self, greeting: messages.Greeting) -> None:
        if not self._in_process:
            self._credentials = self._credentials.checked(self.address, self.stream.server_key)
        self.state, ask = State.JOINING, self._ask
        if isinstance(ask, Join):
            seated = self._begun is not None and (self._begun.seat != NO_SEAT or self._begun.waiting)
            ask = self._credentials.proving(replace(ask, secret=self._secret) if seated else ask, greeting)
        else:
            ask = self._credentials.asking_for_rooms(greeting)
        self._send(ask)

    def _amend(self, **fields: Any) -> None:
        if isinstance(self._ask, Join):
            self._ask = replace(self._ask, **fields)

    def _enter(self, welcome: messages.Welcome) -> None:
        self.shared.take_keys(welcome)
        self.news.cup = CupNews()  # The server tells a new link only of a cup that there is.
        self.state, self._give_up_at, self.roster = State.INSIDE, None, ()
        self.room, self._secret = plain(welcome.room, limits.ROOM_CHARACTERS), welcome.secret
        self._amend(fresh=False)  # After a lost link, the room that has this name is its own.

    def _begin(self, begin: Begin) -> None:
        self._discard_scene()
        self._begun, self._owes_loaded, self.waiting = begin, False, begin.waiting
        game = self._games(begin.game, begin.mode)
        loading.check_edition(game, begin, self.predicts)
        if map := loading.map_at_hand(game, begin, self.map):
            self._set_scene(game, begin, map)
        else:
            self._send(messages.Fetch(begin.serial))

    def _unpack(self, begin: Begin, data: bytes) -> None:
        game = self._games(begin.game, begin.mode)
        self._set_scene(game, begin, loading.fetched_map(game, begin, data))

    def _set_scene(self, game: Game, begin: Begin, map: Map) -> None:
        self.map, self._owes_loaded = map, True
        self.scene = loading.scene_for(game, begin, map, self.predicts)
        self.receiver = SnapshotReceiver(self.scene, self.traffic, self._now)

    def _discard_scene(self) -> None:
        if self.scene:
            self._earnings.note(self.scene)
            self.scene.close()
        self.scene = self.receiver = None

    def _lose_link(self, cause: str) -> None:
        self._hang_up()
        if not self.room:
            self._end(Ending(f"Cannot reach {self.address}: {cause}"))
            return
        self._retry_at = self._now + (_RETRY_SECONDS if self._give_up_at else 0)
        self._give_up_at = self._give_up_at or self._now + limits.SEAT_HOLD_SECONDS
        seconds = math.ceil(self._give_up_at - self._now)
        self.notice = f"Connection lost. Trying to get your seat back for {seconds} more seconds…"
        if self._now >= self._give_up_at:
            self._end(Ending(f"Lost the connection to {self.address}: {cause}"))

    def _end(self, ending: Ending) -> None:
        self.ending, self.notice = self.ending or ending, ""
        if self.scene:
            self._earnings.note(self.scene)
        self._earnings.settle()
        self._tell(messages.Goodbye())
        self.shared.flush(self._now)
        self._hang_up()

    def _hang_up(self) -> None:
        self.state, self._owes_loaded = State.RESTING, False
        self.shared.close()

    def _tell(self, message: object) -> None:
        """Sends what only makes sense inside a room."""
        if self.state is State.INSIDE:
            self._send(message)

    def _send(self, message: object) -> None:
        self.shared.stream.send(message)
