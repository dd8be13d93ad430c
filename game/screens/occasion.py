"""What a session's views may know of the player at this window."""

from game.client.client import Client
from game.client.session import Session
from game.peer.local import LocalPeerSession
from game.progress import own_progress
from game.screens.options import SKILLS
from game.server.local import LocalClient
from net.messages import Verb
from systems.engine import looks
from systems.view.progress import Occasion, Progress


def is_alone(session: Session) -> bool:
    return isinstance(session, LocalClient | LocalPeerSession)


def occasion_of(session: Session, pane: int) -> Occasion:
    """Ask once a scene. A replay, a spectator and a keyboard's second player have no progress or looks."""
    seated = (
        isinstance(session, Client | LocalPeerSession) and session.scene and session.scene.seat is not None
    )
    progress = own_progress() if seated and pane == 0 else None
    if progress:
        _put_on_looks(session, progress.now)
    if not isinstance(session, LocalClient):
        return Occasion(progress, is_alone(session))
    options = session.local.server.options
    terms = (
        session.map.name.replace("_", " ").capitalize(),
        f"{options.seconds:g} s" if options.seconds else "",
    )
    difficulty = next((name for name, skill in SKILLS.items() if skill == options.skill), "")
    return Occasion(progress, True, tuple(filter(None, terms)), difficulty)


def _put_on_looks(session: Session, progress: Progress) -> None:
    """Asks the room to show what the player has chosen to wear. Each round's world must be told."""
    if isinstance(session, Client) and session.scene:
        game = session.scene.game
        if chosen := looks.offered(game, progress.looks.get(game.name, {})):
            session.request(Verb.WEAR, text=looks.spelled(chosen))
