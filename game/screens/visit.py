"""A stay in a room: the sessions of one window, which go on behind any menu."""

from collections.abc import Callable
from enum import Enum, auto

from components.players import Player, Presence
from components.round import Phase
from game import catalog
from game.client.client import Client
from game.client.session import Ending, Session
from game.folders import data_folder
from game.peer.local import LocalPeerSession
from game.replay.session import ReplaySession
from game.replay.session_recorder import SessionRecorder
from game.screens.chat import Conversation
from game.screens.invites import Invites
from game.screens.pane import Pane, splits
from game.screens.pastime import Pastime
from game.screens.window import Window
from game.server.local import LocalClient
from game.services.own_results import OwnResults
from net.evening import CupPhase, PlanCup
from net.messages import Verb
from net.voice import Talker
from systems.engine.scene import Scene
from systems.view import sound
from systems.view.hud import Roster

LEFT = Ending("", normal=True)

Done = Callable[[Ending], None]


class Interlude(Enum):
    """What a room with a lobby shows between its rounds."""

    LOBBY = auto()
    STANDINGS = auto()
    CHAMPION = auto()


class Visit:
    """`companion` opens a second session in the same room, for split screen."""

    def __init__(
        self, window: Window, session: Session, done: Done, companion: Callable[[], Session] | None = None
    ) -> None:
        self.window, self.session, self.news = window, session, session.news
        self.conversation = Conversation(session, window.muted_speakers)
        self.panes = [Pane(window, session)]
        self.invites = Invites(window, session)
        self.quick = False
        """Whether Quick Play led here."""
        self.hud = True
        self.pastime: Pastime | None = None
        self.celebrated: int | None = None
        """The serial of the last cup whose champion the player has seen."""
        self._followed_cup: int | None = None
        self._done: Done | None = done
        self._companion = companion
        self._recorder = None if isinstance(session, ReplaySession) else SessionRecorder()
        self._results, self._results_trouble = OwnResults(data_folder()), ""
        self._speaking: dict[str, int] = {}
        self._heeded_edition = 0
        if session.voice:
            window.voice.join(session.voice, self)

    @property
    def scene(self) -> Scene | None:
        return self.panes[0].scene

    @property
    def in_lobby(self) -> bool:
        return self.scene is not None and self.scene.round.phase is Phase.LOBBY

    @property
    def interlude(self) -> Interlude | None:
        """One who plays alone has no lobby, and one who came after a cup is not shown its end."""
        cup = self.news.cup
        if not (self.in_lobby and self.news.has_lobby):
            return None
        if self.news.in_cup:
            return Interlude.STANDINGS
        if cup.phase is CupPhase.DECIDED and cup.serial == self._followed_cup != self.celebrated:
            return Interlude.CHAMPION
        return None if isinstance(self.session, LocalClient) else Interlude.LOBBY

    @property
    def spectators(self) -> tuple[str, ...]:
        return self.session.spectators if isinstance(self.session, Client) else ()

    @property
    def can_ask_for_seat(self) -> bool:
        """In a full room too: once someone has asked, idle players are made to give way."""
        watching = self.scene and self.scene.seat is None and not self.session.waiting
        return bool(watching and isinstance(self.session, Client))

    @property
    def seat_is_free(self) -> bool:
        """Whether this spectator could sit down."""
        scene = self.scene
        if not (scene and self.can_ask_for_seat):
            return False
        if self.news.has_lobby:
            return sum(not sitter.bot for sitter in self.news.gathering.sitters) < self.news.gathering.size
        away = any(not scene.of(seat, Presence).present for seat in scene.players)
        return len(scene.players) < scene.round.seats or (scene.game.keeps_seats and away)

    @property
    def is_deserted(self) -> bool:
        """Whether the round is waiting for opponents who have all dropped out."""
        scene = self.scene
        if not (scene and scene.game.keeps_seats and scene.round.phase is Phase.PLAYING):
            return False
        here = [seat for seat in scene.players if scene.of(seat, Presence).present]
        return here == [scene.seat] and len(scene.players) > 1

    @property
    def can_abandon(self) -> bool:
        """Whether this player could take everyone back to the lobby."""
        scene = self.scene
        return bool(scene and self.news.hosting and Phase.LOBBY < scene.round.phase < Phase.OVER)

    @property
    def can_restart(self) -> bool:
        """The host can, and so can one who plays with nobody but bots."""
        scene = self.scene
        if not (scene and isinstance(self.session, Client) and scene.seat in scene.players):
            return False
        if scene.game.lasting or not Phase.LOADING < scene.round.phase < Phase.OVER:
            return False
        people = [seat for seat in scene.players if not scene.of(seat, Player).bot]
        return self.can_abandon or people == [scene.seat] or isinstance(self.session, LocalClient)

    @property
    def can_split(self) -> bool:
        scene = self.scene
        return bool(self._companion and scene and scene.seat is not None and splits(scene.game))

    def is_speaking(self, name: str) -> bool:
        """Whether that player or spectator is heard in voice chat. One's own name counts while sending."""
        return name in self._speaking

    def is_muted(self, talker: Talker) -> bool:
        return self.conversation.hides(talker)

    def uses_key(self, symbol: int) -> bool:
        return not self.in_lobby and any(pane.stage.keys.uses(symbol) for pane in self.panes)

    def request(self, verb: Verb, number: int = 0, text: str = "", pane: int | None = 0) -> None:
        """Asks the room for one pane's player, or for all of them."""
        for each in self.panes if pane is None else self.panes[pane : pane + 1]:
            if isinstance(each.session, Client):
                each.session.request(verb, number, text)

    def plan_cup(self, plan: PlanCup) -> None:
        if isinstance(self.session, Client):
            self.session.plan_cup(plan)

    def toggle_split(self) -> None:
        """Lets a second player in at this keyboard, or out again."""
        if len(self.panes) == 1 and isinstance(self.session, Client) and self.session.lost:
            # A second session would pass for the first one coming back, and be given its seat.
            self.window.toast.complain("Player 2 can join once the connection is back.")
            return
        joining = [self._companion()] if self._companion and len(self.panes) == 1 else []
        for pane in self.panes:
            pane.close()
        for pane in self.panes[1:]:
            pane.session.leave()
        self._keep_results()
        sessions = [self.session, *joining]
        self.panes = [Pane(self.window, each, index, len(sessions)) for index, each in enumerate(sessions)]

    def pause(self, paused: bool) -> bool:
        """Only a game with nobody else in it stands still. Returns whether this is one."""
        match self.session:
            case LocalClient():
                self.session.local.paused = paused
            case LocalPeerSession():
                self.session.paused = paused
            case _:
                return False
        return True

    def leave(self, ending: Ending = LEFT) -> None:
        done, self._done = self._done, None
        if done:
            done(ending)

    def update(self, seconds: float) -> None:
        for pane in self.panes:
            if pane.show and pane.show.miscoloured:
                pane.close()  # Its update builds the views again.
        self.panes[0].update()
        for pane in self.panes[1:]:
            self.conversation.overhear(pane.session)  # A frame late, so the first has what both were told.
            pane.update()
        self.conversation.listen()
        if self.session.voice:
            self._follow_voices()
        self.invites.update()
        self._follow_room()
        self._keep_results()
        if self._recorder:
            self._recorder.follow(self.session)
        if ending := self.session.ending or self._own_servers_end():
            self.leave(ending)
        elif len(self.panes) > 1:
            ending, scene = self.panes[1].session.ending, self.panes[1].scene
            if ending or (scene and not splits(scene.game)):
                cause = ending.text if ending else "This game has no split screen."
                self.window.toast.complain(f"Player 2 cannot play. {cause}")
                self.toggle_split()

    def draw(self) -> None:
        if self.pastime and self.pastime.pane:
            self.pastime.pane.draw(hud=False)
            return
        for pane in reversed(self.panes):  # What spans both panes is the first one's, and goes on top.
            pane.draw(self.hud)

    def close(self) -> None:
        if self.session.voice:
            self.window.voice.leave(self.session.voice)
        if self._recorder:
            self._recorder.close()
        if self.pastime:
            self.pastime.close()
        for pane in self.panes:
            pane.close()
            pane.session.leave()
        self._keep_results()
        if not self._results.close():
            self.window.toast.complain("Your result was not saved on this computer.")
        sound.stop_loops()
        sound.music(None)

    def _follow_room(self) -> None:
        """The pastime outlasts the change from one lobby's world to the next."""
        if self.news.in_cup:
            self._followed_cup = self.news.cup.serial
        waiting = self.interlude is Interlude.LOBBY
        if waiting and not self.pastime and (game := catalog.pastime()):
            self.pastime = Pastime(self.window, game)
        elif self.pastime and self.scene and not waiting:
            self.pastime.close()
            self.pastime = None
        if self.pastime:
            self.pastime.update()

    def _own_servers_end(self) -> Ending | None:
        """A link to a server that has died here is not worth waiting for."""
        server = self.invites.hosted
        if not (
            server
            and server.last_words is not None
            and isinstance(self.session, Client)
            and self.session.lost
        ):
            return None
        said = f" Its last words: {server.last_words}" * bool(server.last_words)
        return Ending(
            f"The server on this computer has stopped, and the game with it. Host Game starts another.{said}"
        )

    def _keep_results(self) -> None:
        for pane in self.panes:
            while pane.session.earned:
                self._results.keep(pane.session.earned.popleft(), pane.session.room)
        if (trouble := self._results.trouble) and trouble != self._results_trouble:
            self.window.toast.complain(f"Cannot save your result on this computer: {trouble}")
        self._results_trouble = trouble

    def _follow_voices(self) -> None:
        voice, scene = self.window.voice, self.scene
        if self._heeded_edition != self.conversation.edition:  # Each mute and unmute adds a line.
            self._heeded_edition = self.conversation.edition
            voice.reconsider()
        bar, in_play = self.window.voice_bar, scene is not None and scene.round.phase is Phase.PLAYING
        bar.keeps_hint = not in_play
        bar.names_players = not (scene and in_play and len(scene.players) <= Roster.most_rows)
        self._speaking = {talker.name: talker.seat for talker in voice.talking}
        if voice.sending and scene and scene.seat in scene.players:
            self._speaking[scene.of(scene.seat, Player).name] = scene.seat
        for pane in self.panes:
            pane.stage.speaking.clear()
            pane.stage.speaking.update(self._speaking)
