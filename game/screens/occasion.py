"""What a session's views may know of the player at this window."""

from game.client.client import Client
from game.client.session import Session
from game.peer.local import LocalPeerSession
from game.progress import own_progress
from game.screens.options import SKILLS
from game.server.local import LocalClient
from systems.view.progress import Occasion


def is_alone(session: Session) -> bool:
    return isinstance(session, LocalClient | LocalPeerSession)


def occasion_of(session: Session, pane: int) -> Occasion:
    """A replay, a spectator and the second player at one keyboard earn no progress."""
    seated = (
        isinstance(session, Client | LocalPeerSession) and session.scene and session.scene.seat is not None
    )
    progress = own_progress() if seated and pane == 0 else None
    if not isinstance(session, LocalClient):
        return Occasion(progress, is_alone(session))
    options = session.local.server.options
    terms = (
        session.map.name.replace("_", " ").capitalize(),
        f"{options.seconds:g} s" if options.seconds else "",
    )
    difficulty = next((name for name, skill in SKILLS.items() if skill == options.skill), "")
    return Occasion(progress, True, tuple(filter(None, terms)), difficulty)
