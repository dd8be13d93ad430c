"""A player's or a spectator's connection to a server. It has no window, sockets or clock of its own."""

import math
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from components.round import Phase
from game.client.auto_prediction import AutoPrediction
from game.client.credentials import NO_CREDENTIALS, Credentials, WrongServer
from game.client.earnings import Earnings
from game.client.room_news import NEWS
from game.client.session import Ending, Session
from game.client.snapshot_receiver import SnapshotReceiver
from game.client.voice_line import ServerLine
from game.errors import Failure
from game.maps import Map, load_map, unpack_map
from net import limits, messages, voice
from net.address import THIS_MACHINE, Address
from net.client_stream import ClientStream
from net.datagrams import CHALLENGE, HEADER, NONCE_BYTES
from net.errors import LinkError, ProtocolError
from net.evening import CupNews, PlanCup
from net.invite import fits_an_invite
from net.link import Link, SocketLink
from net.listing import Listing
from net.messages import NO_SEAT, Attendee, Begin, Join, ListRooms, Reason, Said, Verb
from net.sealing import KEY_BYTES, Opener, Sealer, Unsealed
from net.text import plain
from systems.engine.game import FindGame, Game
from systems.engine.plan import PlanError, plan_for
from systems.engine.scene import Scene

_RETRY_SECONDS = 1
_UNSTEADY_SECONDS = 1
_STALL_SECONDS = 0.5
_REDIRECTS = 4
_UNREAD_DATAGRAMS = 1024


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
        self.link: Link | None = None
        self.receiver: SnapshotReceiver | None = None
        self._ask, self._dial, self._credentials, self._predict = ask, dial, credentials, predict
        self._auto = AutoPrediction() if predict is None else None
        self._games, self._in_process = games, in_process
        self.stream = ClientStream(in_process=True)
        """A new one for each link."""
        self.sealer: Sealer | Unsealed = Unsealed()
        self._opener: Opener | Unsealed = Unsealed()
        self._line = ServerLine(self._hurry_voice)
        self.voice = None if in_process else self._line
        self._lock = threading.RLock()
        """Over the link, the seals and what is unread, which a sound device's thread shares."""
        self._unread = b""
        self._opened: deque[bytes] = deque(maxlen=_UNREAD_DATAGRAMS)
        self._earnings = Earnings(self.earned)
        self._secret = b""
        self._begun: Begin | None = None
        self._owes_loaded = False
        self._redirects = 0
        self._now = self._heard_at = self._retry_at = self._counted_at = float("-inf")
        self._give_up_at: float | None = None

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
        self._flush(datagram if self.state is State.INSIDE else b"")
        if self.voice and self.state is State.INSIDE:
            self._send_voice()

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
        self.link, self.state, self._heard_at = self._dial(self.address), State.GREETING, self._now
        self.stream = ClientStream(in_process=self._in_process)

    def _listen(self, now: float) -> None:
        link = self.link
        if link is None:
            return
        with self._lock:
            if not self._unread:  # It may hold the server's last words, after which the link breaks.
                self._fetch(link, now)
            stream, self._unread = self._unread, b""
        if stream and self.state is State.INSIDE:
            self._heard_at = now
        for message in self.stream.feed(stream) if stream else ():
            self._heard_at = now
            self._handle(message)
            if self.link is not link:
                return
        while self._opened:
            self._hear(self._opened.popleft())
        inside, silence = self.state is State.INSIDE, now - self._heard_at
        if silence > (limits.CLIENT_PATIENCE_SECONDS if inside else limits.HANDSHAKE_SECONDS):
            raise LinkError("no answer" if inside else "no answer from a Fruit Ninjas server")
        if inside:
            self.notice = "Waiting for the server…" if silence > _UNSTEADY_SECONDS else ""

    def _fetch(self, link: Link, now: float) -> None:
        """Speech goes straight to its ear, and the rest waits for `receive`."""
        stream, datagrams = link.poll(now)
        self.traffic.received_bytes += len(stream) + sum(map(len, datagrams))
        self._unread += stream
        for sealed in datagrams if self.state is State.INSIDE else ():
            if (datagram := self._opener.open(sealed)) and not self._line.hear_datagram(datagram):
                self._opened.append(datagram)

    def _hurry_voice(self, now: float) -> None:
        """For a sound device's thread: so speech waits for no frame, and goes on through a stall."""
        if self._lock.acquire(blocking=False):
            try:
                if self.link and self.state is State.INSIDE and len(self._unread) < limits.SEND_QUEUE_BYTES:
                    self._send_voice_datagrams(self.link, now)
                    with suppress(LinkError):  # `receive` will meet it too.
                        self._fetch(self.link, now)
            finally:
                self._lock.release()

    def _send_voice(self) -> None:
        line, by_udp = self._line, self.traffic.transport == "UDP"
        if wish := line.wish(by_udp):
            self._send(wish)
        if line.unsent and self.link:
            with self._lock:
                self._send_voice_datagrams(self.link, self._now)
                while line.unsent and not by_udp:
                    self._send(voice.Speak(line.next_datagram()))
                self._flush()

    def _send_voice_datagrams(self, link: Link, now: float) -> None:
        while self._line.unsent and self.traffic.transport == "UDP":
            datagram = self.sealer.seal(self._line.next_datagram())
            self.traffic.sent_bytes += len(datagram)
            link.send(now, b"", datagram)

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
            case State.INSIDE, messages.Earned() | messages.Stakes() as figures:
                self._earnings.hear(figures)
            case State.INSIDE, messages.Invitation(secret, addresses):
                self.invitation = messages.Invitation(secret, tuple(filter(fits_an_invite, addresses)))
            case State.INSIDE, voice.Talker() as talker:
                with self._lock:
                    self._line.introduce(talker)
            case State.INSIDE, voice.Spoken(datagram):
                with self._lock:
                    self._line.hear_datagram(datagram)
            case State.INSIDE, voice.VoiceRules() as rules:
                self._line.hear_rules(rules)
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
        if self._in_process:
            self.sealer = Unsealed(welcome.token)
        elif len(welcome.up_key) == len(welcome.down_key) == KEY_BYTES:
            self.sealer, self._opener = Sealer(welcome.up_key, welcome.token), Opener(welcome.down_key)
        else:
            raise ProtocolError("it gave no keys for the datagrams")
        self._line.restart()
        self.news.cup = CupNews()  # The server tells a new link only of a cup that there is.
        self.state, self._give_up_at, self.roster = State.INSIDE, None, ()
        self.room, self._secret = plain(welcome.room, limits.ROOM_CHARACTERS), welcome.secret
        self._amend(fresh=False)  # After a lost link, the room that has this name is its own.

    def _begin(self, begin: Begin) -> None:
        self._discard_scene()
        self._begun, self._owes_loaded, self.waiting = begin, False, begin.waiting
        game = self._games(begin.game, begin.mode)
        if (plan := plan_for(game, self.predicts)).shape != begin.shape:
            cause = plain(plan.difference(begin.shape), limits.CHAT_CHARACTERS)
            raise Failure(f"The server has another edition of {game.title or game.name}: {cause}.")
        if game.maps is None:
            self._set_scene(game, begin, Map())
        elif self.map.digest == begin.digest:
            self._set_scene(game, begin, self.map)
        elif begin.map in game.maps.names() and load_map(game.maps, begin.map).digest == begin.digest:
            self._set_scene(game, begin, load_map(game.maps, begin.map))
        else:
            self._send(messages.Fetch(begin.serial))

    def _unpack(self, begin: Begin, data: bytes) -> None:
        game = self._games(begin.game, begin.mode)
        try:
            map = unpack_map(game.maps, plain(begin.map, limits.ROOM_CHARACTERS), data)
        except ValueError as error:
            raise ProtocolError(f"its map is unusable ({error})") from error
        self._set_scene(game, begin, map)

    def _set_scene(self, game: Game, begin: Begin, map: Map) -> None:
        self.map, self._owes_loaded = map, True
        self.scene = Scene(
            plan_for(game, self.predicts), None if begin.seat == NO_SEAT else begin.seat, map.content
        )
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
        self._flush()
        self._hang_up()

    def _hang_up(self) -> None:
        with self._lock:
            link, self.link, self.state, self._owes_loaded = self.link, None, State.RESTING, False
            self._unread = b""
            self._opened.clear()
        if link:
            link.close()

    def _tell(self, message: object) -> None:
        """Sends what only makes sense inside a room."""
        if self.state is State.INSIDE:
            self._send(message)

    def _send(self, message: object) -> None:
        self.stream.send(message)

    def _flush(self, datagram: bytes = b"") -> None:
        with self._lock:
            stream, datagram = self.stream.outgoing(), datagram and self.sealer.seal(datagram)
            if self.link and (stream or datagram):
                self.traffic.sent_bytes += len(stream) + len(datagram)
                self.link.send(self._now, stream, datagram)
