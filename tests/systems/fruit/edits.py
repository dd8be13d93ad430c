"""Moves systems between a game's lists, as an edit of its catalog file would."""

from dataclasses import replace

SERVER, BOTH, CLIENT, NEITHER = "server", "both", "client", "neither"


def edited(game, places):
    server = [system for system in game.server if places.get(system, SERVER) in (SERVER, BOTH)]
    client = [system for system in game.client if system not in places]
    client[-1:-1] = [system for system, place in places.items() if place in (CLIENT, BOTH)]
    return replace(game, server=server, client=client)
