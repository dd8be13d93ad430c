"""`python -m game bot`."""

import json
import math
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from game import catalog
from game.arguments import add_link_options, between, dialler, given_password, given_room_password, server
from game.client.address_search import AddressSearch
from game.client.bots import DEFAULT_SKILL, Bot
from game.client.credentials import Credentials
from game.client.runner import run_clients
from game.client.session import echo_ms
from game.errors import Failure
from net.invite import Invite
from net.messages import Join


class TerminalBot(Bot):
    """Prints what the server tells it on arrival, such as why it has another name."""

    _arrived = False
    sounds: Sequence[Callable[[float], None]] = ()
    """What `--say` and `--listen` do each frame."""
    _refusal = ""

    def update(self, now: float) -> None:
        for each in self.sounds if self.room else ():
            each(now)
        super().update(now)
        if self.voice and self.voice.rules.refusal != self._refusal:
            self._refusal = self.voice.rules.refusal
            print(self._refusal or "This bot may speak again.", file=sys.stderr)
        if not self._arrived and self.scene and self.scene.ready:
            self._arrived = True
            for said in self.chat:
                if not said.name:
                    print(said.text, file=sys.stderr)


@contextmanager
def _voices(bots: list[TerminalBot], say: Path | None, listen: Path | None) -> Iterator[None]:
    recorder = None
    if say or listen:
        try:
            from game.client import bot_voice  # Only these bots need numpy and a codec.
        except Exception as error:  # A native library fails to load in its own way.
            raise Failure(f"--say and --listen cannot work on this computer: {error}") from None
        speech = bot_voice.read_speech(say) if say else None
        for bot in bots:
            assert bot.voice
            bot.sounds = [] if speech is None else [bot_voice.Mouth(bot.voice, speech).update]
            if listen and not recorder:
                recorder = bot_voice.Recorder(bot.voice, listen)
                bot.sounds.append(recorder.update)
    try:
        yield
    finally:
        if recorder:
            recorder.close(keep=bool(bots[0].room))


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--host",
        type=server,
        default="localhost",
        metavar="HOST[:PORT]|INVITE",
        help="(default: this machine)",
    )
    add("--name", default="Bot", help="several bots in a room get a number each")
    add("--room", default="", help="(default: the invite's, or main)")
    add("--count", type=between(1, 250), default=1, metavar="N", help="bots in each room")
    add("--rooms", type=between(1, 1000), metavar="R", help="play in the rooms load-1 to load-R")
    add("--style", choices=("aim", "sweep", "scribble", "idle"), default="aim")
    add("--skill", type=between(0.0, 1.0), default=DEFAULT_SKILL, metavar="0..1")
    add("--seconds", type=between(0.0, 1e7), default=math.inf, metavar="S", help="leave after this long")
    add("--json", action="store_true", help="end with the scores and the echo times as one line of JSON")
    add("--say", type=Path, metavar="FILE", help="speak this sound file over and over")
    add("--listen", type=Path, metavar="FILE.wav", help="write all that the first bot heard, when it ends")
    add("--trust-new-key", action="store_true", help="go on though the server's key has changed")
    add_link_options(parser)


def run(arguments: Namespace) -> None:
    address, room, dial = arguments.host, arguments.room, dialler(arguments)
    credentials = Credentials(
        password=given_password(), room_password=given_room_password(), trusts_any_key=arguments.trust_new_key
    )
    if isinstance(invite := address, Invite):
        address, room = AddressSearch(invite, catalog.find, dial).wait(), room or invite.room
        credentials = credentials.invited(invite)
    rooms = [f"load-{n + 1}" for n in range(arguments.rooms)] if arguments.rooms else [room]
    bots = [
        TerminalBot(
            Join(
                arguments.name
                if arguments.count == 1
                else f"{arguments.name} {index * arguments.count + number + 1}",
                room,
            ),
            catalog.find,
            address,
            dial=dial,
            credentials=credentials,
            style=arguments.style,
            skill=arguments.skill,
        )
        for number in range(arguments.count)
        for index, room in enumerate(rooms)
    ]
    with _voices(bots, arguments.say, arguments.listen), suppress(KeyboardInterrupt):
        deadline = time.perf_counter() + arguments.seconds
        run_clients(bots, until=lambda now: now >= deadline)

    scores = {name: points for bot in bots for name, points in bot.scores.items()}
    unanswered = [bot for bot in bots if not bot.room and not bot.ending]
    lost = [bot for bot in bots if bot.lost and not bot.ending]
    endings = [bot.ending for bot in bots if bot.ending]
    for bot in bots:
        bot.leave()
    if arguments.json:
        connected, echo = sum(bool(bot.room) for bot in bots), echo_ms(bot.traffic for bot in bots)
        print(json.dumps({"connected": connected, "scores": scores, "echo_ms": echo}))
    else:
        for name, points in sorted(scores.items(), key=lambda entry: -entry[1]):
            print(f"{points:>7}  {name}")
    if failure := next((ending for ending in endings if not ending.normal), None):
        raise Failure(failure.text + " To trust the new key, add --trust-new-key." * bool(failure.new_key))
    if lost:
        raise Failure(f"Lost the connection to {lost[0].address}: it had not come back")
    if len(unanswered) == len(bots):
        raise Failure(f"Cannot reach {address}: no answer yet")
    if endings and not arguments.json:
        print(endings[0].text)
