"""Tells the people in a room with a lobby whatever has changed beside its world."""

from game.server.room import Room
from game.server.seats import Seat
from net.evening import MOST_SITTERS, NOTHING, Called, CupNews, Gathering, Sitter
from net.layout import NEVER
from net.messages import DOWN


def publish(room: Room) -> None:
    """Each message is encoded once, and only if someone lacks it."""
    room.news_due = False
    sitters = tuple(map(_sitter, room.seats))[:MOST_SITTERS]
    gathering = Gathering(room.size, sitters, NEVER if room.due_at is None else room.due_at)
    for member in room.members.values():
        if member.told.get(Called) != (called := Called(member.name)) and not member.bot:
            member.told[Called] = called
            member.connection.send(called)
    for news in (gathering, room.outcome, room.cup.news() if room.cup else CupNews()):
        frame = b""
        for member in room.members.values():
            if member.told.get(type(news), type(news)()) != news and not member.bot:
                member.told[type(news)] = news
                member.connection.write(frame := frame or DOWN.frame(news))


def _sitter(seat: Seat) -> Sitter:
    player, presence = seat.player, seat.presence
    return Sitter(
        seat.number,
        player.name,
        player.bot,
        NOTHING if seat.skill is None else round(100 * seat.skill),
        seat.colour,
        presence.host,
        presence.ready,
        presence.present,
        seat.choice.name,
        seat.tally.wins,
        NOTHING if seat.vote is None else seat.vote,
    )
