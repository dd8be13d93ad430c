"""From a server's `Begin` to a scene: the same edition of the game, and the same map."""

from game.errors import Failure
from game.maps import Map, load_map, unpack_map
from net import limits
from net.errors import ProtocolError
from net.messages import NO_SEAT, Begin
from net.text import plain
from systems.engine.game import Game
from systems.engine.plan import plan_for
from systems.engine.scene import Scene


def check_edition(game: Game, begin: Begin, predicts: bool) -> None:
    if (plan := plan_for(game, predicts)).shape != begin.shape:
        cause = plain(plan.difference(begin.shape), limits.CHAT_CHARACTERS)
        raise Failure(f"The server has another edition of {game.title or game.name}: {cause}.")


def map_at_hand(game: Game, begin: Begin, last: Map) -> Map | None:
    """None if it has to be fetched from the server."""
    if game.maps is None:
        return Map()
    if last.digest == begin.digest:
        return last
    own = load_map(game.maps, begin.map) if begin.map in game.maps.names() else None
    return own if own and own.digest == begin.digest else None


def fetched_map(game: Game, begin: Begin, data: bytes) -> Map:
    try:
        return unpack_map(game.maps, plain(begin.map, limits.ROOM_CHARACTERS), data)
    except ValueError as error:
        raise ProtocolError(f"its map is unusable ({error})") from error


def scene_for(game: Game, begin: Begin, map: Map, predicts: bool) -> Scene:
    return Scene(plan_for(game, predicts), None if begin.seat == NO_SEAT else begin.seat, map.content)
