"""The chat's lines, with scroll-back, and without those that the player has muted."""

import time
from collections import deque
from typing import NamedTuple

from arcade import key

from components.players import Player
from game.client.client import Client
from game.client.session import CHAT_LINES, Session
from game.screens.comings import comings
from game.screens.mutes import MutedSpeakers, Mutes
from game.screens.widgets.widget import Box
from net.messages import NO_SEAT, Attendee, Said, Verb
from net.text import clean_name, likeness
from net.voice import Talker
from systems.view import sound, theme
from systems.view.labels import Labels
from systems.view.marks import text_width, wrapped
from systems.view.stage import Stage

TEXT_SIZE, LINE_HEIGHT = 18, 24
LINGER_SECONDS = 9.0
PAGES = {key.MOTION_PREVIOUS_PAGE: 1, key.MOTION_NEXT_PAGE: -1}
HINT = "Say something, or /mute NAME"


class Entry(NamedTuple):
    said: Said
    heard_at: float


class Conversation:
    """What a session has heard. It outlives the screens that show it."""

    def __init__(self, session: Session, muted: MutedSpeakers | None = None) -> None:
        self._session = session
        self._entries: deque[Entry] = deque(maxlen=CHAT_LINES)
        self._last: Said | None = None
        self._mutes = Mutes({} if muted is None else muted)
        self._teams: dict[int, int | None] = {}
        self._roster: tuple[Attendee, ...] = ()
        self._people: list[Attendee] = []
        self.edition = 0
        """Grows whenever the lines or their colours change."""

    def listen(self) -> None:
        if isinstance(self._session, Client) and self._session.roster is not self._roster:
            self._follow_roster(self._session.roster)
        chat, scene = self._session.chat, self._session.scene
        teams = {seat: scene.team(seat) for seat in scene.players} if scene and scene.game.teams else {}
        if teams != self._teams:
            self._teams, self.edition = teams, self.edition + 1
        if (last := chat[-1] if chat else None) is not self._last:
            known = next((at for at, said in enumerate(chat) if said is self._last), -1)
            if self._last and known < 0:  # As when a replay has been wound back.
                self._entries.clear()
                self.edition += 1
            self._last = last
            for said in list(chat)[known + 1 :]:
                self._note(said)

    def overhear(self, second: Session) -> None:
        """Takes a split screen's second chat, and shows the notices that only its player got."""
        while second.chat:
            said = second.chat.popleft()
            if not said.name and said not in self._session.chat:
                self.remark(f"Player 2: {said.text}")

    def entries(self) -> list[Entry]:
        return [entry for entry in self._entries if not self._mutes.hides(entry.said)]

    def colour_of(self, said: Said) -> theme.Colour:
        """What the speaker wears now. Someone who has left is in no team."""
        scene, sitter = self._session.scene, self._session.news.sitter(said.name)
        if not (scene and scene.game.teams):
            if sitter:
                return theme.SEAT_COLOURS[sitter.colour % len(theme.SEAT_COLOURS)]
            return theme.MUTED if said.seat == NO_SEAT else theme.seat_colour(said.seat)
        seated = said.seat in scene.players and scene.of(said.seat, Player).name == said.name
        return theme.player_colour(scene, said.seat) if seated else theme.MUTED

    def is_muted(self, name: str) -> bool:
        return self._mutes.has(name)

    def hides(self, talker: Talker) -> bool:
        """Whether their voice is muted, as their chat is."""
        said = Said(talker.seat, talker.name, "", talker.speaker)
        self._mutes.note(said)
        return self._mutes.hides(said)

    def mute(self, name: str, muted: bool) -> None:
        if muted:
            others = ", ".join(self._mutes.mute(name))
            self.remark(f"{name} is muted, for you alone." + f" That also mutes {others}." * bool(others))
        elif self._mutes.unmute(name):
            self.remark(f"You hear {name} again.")
        else:
            self.remark(f"Nobody called {name} is muted.")

    def say(self, text: str) -> None:
        command, _, name = text.strip().partition(" ")
        verb = command.lower()
        if verb not in ("/mute", "/unmute", "/silence", "/unsilence"):
            if text.strip():
                self._session.say(text)
        elif not likeness(name):
            self.remark(f"Say whom: {command} NAME")
        elif verb in ("/mute", "/unmute"):
            self.mute(name.strip(), verb == "/mute")
        elif isinstance(self._session, Client):
            self._session.request(Verb.SILENCE, verb == "/silence", clean_name(name))
        else:
            self.remark("This game has no host to do that. /mute NAME works for you alone.")

    def remark(self, text: str) -> None:
        """Adds a line for this player alone."""
        self._note(Said(NO_SEAT, "", text))

    def _follow_roster(self, roster: tuple[Attendee, ...]) -> None:
        """Bots connect for each round, so their comings are no news."""
        self._roster, bots = roster, {each.name for each in self._session.news.gathering.sitters if each.bot}
        for person in roster:
            self._mutes.note(person)
        if people := [person for person in roster if person.name not in bots]:
            for line in comings(self._people or people, people):
                sound.play("ui/move")
                self.remark(line)
            self._people = people

    def _note(self, said: Said) -> None:
        """A notice that comes again, as after each round, moves down, so that it pushes no talk out."""
        self._mutes.note(said)
        for earlier in [entry for entry in self._entries if not said.name and entry.said == said]:
            self._entries.remove(earlier)
        self._entries.append(Entry(said, time.perf_counter()))
        self.edition += 1
        if said.name and not self._mutes.hides(said):
            sound.play("ui/chat")


class ChatLog:
    """The newest lines that fit a box. While it is not `open`, they fade after a few seconds."""

    def __init__(self, stage: Stage, conversation: Conversation, box: Box) -> None:
        self._labels = Labels(stage)
        self._conversation, self.box = conversation, box
        self._back = 0
        self._shown: tuple[int, int, bool, Box] | None = None
        self._expires_at = 0.0
        self.open = False

    @property
    def _room(self) -> int:
        return int(self.box.height // LINE_HEIGHT)

    def scroll(self, lines: int) -> None:
        self._back = max(self._back + lines, 0)

    def page(self, motion: int) -> None:
        self.scroll(PAGES.get(motion, 0) * (self._room - 1))

    def draw(self) -> None:
        self._conversation.listen()
        self._back *= self.open
        now = time.perf_counter()
        if self._shown != self._wanted() or now > self._expires_at:
            self._fill(now)
            self._shown = self._wanted()
        self._labels.draw()

    def _wanted(self) -> tuple[int, int, bool, Box]:
        return self._conversation.edition, self._back, self.open, self.box

    def _fill(self, now: float) -> None:
        left, bottom, width, _ = self.box
        lines: list[tuple[Said, str, str, float]] = []
        self._expires_at = float("inf")
        for said, heard_at in reversed(self._conversation.entries()):
            if len(lines) >= self._back + self._room or not (self.open or now < heard_at + LINGER_SECONDS):
                break
            self._expires_at = self._expires_at if self.open else heard_at + LINGER_SECONDS
            name = f"{said.name}: " if said.name else ""
            # Further lines hang under the text, so that none can pass for another player's.
            indent = min(text_width(name, TEXT_SIZE, theme.BOLD), width * 0.6)
            parts = wrapped(said.text, TEXT_SIZE, theme.PLAIN, width - indent)
            lines += [(said, "" if at else name, part, indent) for at, part in enumerate(parts)][::-1]
        self._back = min(self._back, max(len(lines) - self._room, 0))
        self._labels.clear()
        for row, (said, name, text, indent) in enumerate(lines[self._back :][: self._room]):
            y = bottom + LINE_HEIGHT * (row + 0.5)
            if not self.open:
                length = indent + text_width(text, TEXT_SIZE, theme.PLAIN) + 16
                self._labels.plate(left - 8, y - LINE_HEIGHT / 2, length, LINE_HEIGHT, radius=4)
            colour = self._conversation.colour_of(said)
            self._labels.add(name, left, y, TEXT_SIZE, colour, max_width=indent + 1)
            colour = theme.PAPER if said.name else theme.MUTED
            self._labels.add(text, left + indent, y, TEXT_SIZE, colour, theme.PLAIN)
