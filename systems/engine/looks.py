"""What players wear. It changes nothing but how they are drawn."""

from collections.abc import Mapping

from components.players import Looks
from systems.engine.game import Game
from systems.engine.world import World


def spelled(chosen: Mapping[str, str]) -> str:
    """Names by kind, as `Looks` and the request for them hold them."""
    return " ".join(f"{kind}={name}" for kind, name in chosen.items())


def offered(game: Game, chosen: Mapping[str, str]) -> dict[str, str]:
    """Without what the game does not have, and without its defaults."""
    return {kind: chosen[kind] for kind, names in game.looks.items() if chosen.get(kind) in names[1:]}


def understood(game: Game, text: str) -> dict[str, str]:
    return offered(game, dict(word.partition("=")[::2] for word in text.split()))


def worn(world: World, seat: int, kind: str) -> str:
    looks = world.components[world.players[seat]].get(Looks)
    default = world.game.looks[kind][0]
    return understood(world.game, looks.text).get(kind, default) if looks else default
