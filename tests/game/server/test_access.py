"""Invites in place of passwords, private rooms, and what a list shows to whom."""

from dataclasses import replace
from ipaddress import ip_network

import pytest

from game.client.credentials import Credentials
from game.client.quick_play import best_room, new_room_name
from game.testing import Conditions, Person
from net import password
from net.account import Account
from net.address import Address
from net.home_network import HomeNetwork
from net.listing import Listing
from net.messages import Join, ListRooms, Reason, Verb
from net.text import likeness
from tests.raw_client import knock
from tests.toy import TOY

AWAY = "198.51.100.7"


@pytest.fixture(autouse=True)
def quick_keys(monkeypatch):
    monkeypatch.setattr(password, "_ITERATIONS", 1)


def come(match, join, origin="loopback", **credentials):
    link = Conditions()
    person = Person(
        join, match.find_game, dial=match.dial(link, origin), credentials=Credentials(**credentials)
    )
    return match.add(person, link)


def rooms(match, **credentials):
    lister = Person(
        ListRooms(), match.find_game, dial=match.dial(Conditions()), credentials=Credentials(**credentials)
    )
    match.run(0.1)
    return match.add(lister, Conditions())


def open_den(match, **credentials):
    return come(
        match, Join("Ann", "Den", lobby=True, private=True, fresh=True), room_password="pw", **credentials
    )


def invitation(match, host):
    host.invitation = None
    host.request(Verb.INVITE)
    match.run(0.1)
    return host.invitation


def test_the_servers_invite_stands_in_for_its_password_until_it_is_revoked(host):
    match = host(TOY, password="sesame")
    secret = match.server.access.secret
    ann = come(match, Join("Ann"), invite_secret=secret)
    match.server.access.secret = b"another"
    assert come(match, Join("Bob"), invite_secret=secret).ending.reason is Reason.INVITE
    assert ann.scene.ready and not ann.ending


def test_a_revoked_invite_still_lets_in_the_second_player_of_one_who_is_seated(host):
    match = host(TOY, password="sesame")
    bobs = {"invite_secret": match.server.access.secret, "account": Account()}
    bob = come(match, Join("Bob"), **bobs)
    match.server.access.secret = b"another"
    assert come(match, Join("Bob"), AWAY, **bobs).ending.reason is Reason.INVITE
    assert come(match, Join("Bob"), **bobs | {"account": Account()}).ending.reason is Reason.INVITE
    assert come(match, Join("Bob", "yard"), **bobs).ending.reason is Reason.INVITE
    second = come(match, Join("Bob"), **bobs)
    assert second.seat == 1
    bob.leave()
    second.leave()
    match.run(0.1)
    assert come(match, Join("Bob"), **bobs).ending.reason is Reason.INVITE


def test_a_private_room_is_unlisted_and_takes_its_own_password(host):
    match = host(TOY)
    open_den(match)
    come(match, Join("Cy", "yard"))
    assert [room.room for room in rooms(match).listings] == ["yard"]
    for spectate in (False, True):
        join = Join("Eve", "den", spectate)
        assert come(match, join, invite_secret=match.server.access.secret).ending.reason is Reason.PRIVATE
    assert come(match, Join("Bob", " DEN "), room_password="pw").room == "Den"
    answers = [come(match, Join("Eve", "den"), AWAY, room_password="guess").ending.text for _ in range(4)]
    assert answers[:3] == ["Wrong password."] * 3 and "Too many" in answers[3]


def test_a_rooms_invite_opens_that_room_alone_until_its_host_revokes_it(host):
    match = host(TOY, password="sesame")
    ann = open_den(match, password="sesame")
    secret = invitation(match, ann).secret
    bob = come(match, Join("Bob", "den"), invite_secret=secret)
    assert bob.room == "Den" and invitation(match, bob) is None
    assert come(match, Join("Bob", "yard"), invite_secret=secret).ending.reason is Reason.INVITE
    assert rooms(match, invite_secret=secret).names_withheld

    ann.request(Verb.REVOKE_INVITE)
    renewed = invitation(match, ann).secret
    assert "revoked" in come(match, Join("Cy", "den"), invite_secret=secret).ending.text
    assert come(match, Join("Cy", "den"), invite_secret=renewed).room == "Den" and not bob.ending
    match.server.access.secret = b"the operator revokes the server's"
    assert come(match, Join("Di", "den"), invite_secret=renewed).ending.reason is Reason.INVITE


def test_the_invite_or_password_of_a_closed_room_opens_no_room_of_that_name(host):
    match = host(TOY)
    ann = open_den(match)
    secret = invitation(match, ann).secret
    ann.leave()
    match.run(1)
    assert come(match, Join("Bob", "den"), invite_secret=secret).ending.reason is Reason.INVITE
    assert "No private room" in come(match, Join("Bob", "den"), room_password="pw").ending.text
    assert not match.server.rooms


def test_a_room_that_is_to_be_new_or_private_is_never_somebody_elses(host):
    match = host(TOY)
    come(match, Join("Cy", "den"))
    for asked in ({"fresh": True}, {"private": True}):
        assert come(match, Join("Ann", "den", **asked), room_password="pw").ending.reason is Reason.TAKEN
    assert "everyone's" in come(match, Join("Ann", private=True), room_password="pw").ending.text


def test_the_opener_of_a_private_room_gets_it_back_after_a_lost_link(host):
    match = host(TOY)
    ann = open_den(match)
    ann.link.close()
    match.run(3)
    assert not (ann.ending or ann.lost) and match.room.key and match.room.people == 1


def test_outside_the_home_network_only_an_invite_counts_whatever_else_is_claimed(host):
    match = host(TOY, password="sesame")
    access = match.server.access
    access.home = HomeNetwork((ip_network("192.168.1.0/24"), ip_network("2001:db8:1::/64")), "192.168.1.1")
    access.addresses = (Address("192.168.1.20"),)
    for origin in (AWAY, "10.0.0.5", "192.168.1.1", "2001:db8:2::/64"):
        assert come(match, Join(redirected=True), origin, password="sesame").ending.reason is Reason.INVITE
    assert knock(match, Join(secret=b"no seat's"), origin=AWAY).farewell.reason is Reason.EXPIRED
    for origin in ("192.168.1.7", "2001:db8:1::/64"):
        near = come(match, Join(room=origin, lobby=True), origin, password="sesame")
        assert invitation(match, near).addresses == access.addresses
    far = come(match, Join(room="far", lobby=True), AWAY, invite_secret=access.secret)
    assert invitation(match, far).addresses == ()


def test_a_server_that_was_sent_another_servers_guest_goes_by_its_own_rules(host):
    join = Join(redirected=True)
    assert come(host(TOY), join, invite_secret=b"the other's").room
    assert come(host(TOY, password="x"), join, invite_secret=b"the other's").ending.reason is Reason.PASSWORD


def test_a_locked_server_shows_names_only_to_those_who_could_join(host):
    match = host(TOY, password="sesame")
    for name, room in (("Ann", "attic"), ("Bob", "attic"), ("Cy", "main")):
        come(match, Join(name, room, lobby=True), password="sesame")
    outsider = rooms(match)
    assert outsider.names_withheld
    assert [(room.room, room.players, room.names) for room in outsider.listings] == [("main", 1, ())]
    assert rooms(match, password="guess").ending.reason is Reason.PASSWORD
    for insider in (rooms(match, password="sesame"), rooms(match, invite_secret=match.server.access.secret)):
        assert {room.room: room.names for room in insider.listings} == {
            "attic": ("Ann", "Bob"),
            "main": ("Cy",),
        }


def test_quick_play_picks_the_most_people_who_wait_with_a_seat_to_spare():
    pair = Listing("pair", TOY.name, TOY.mode, "lobby", 2, 5, False, names=("Ann", "Bob"))
    crowd = replace(pair, room="crowd", players=4, names=tuple("ABCD"))
    useless = [replace(crowd, seats=4), replace(crowd, mode="other"), replace(crowd, names=())]
    playing, with_bots = replace(crowd, state="playing"), replace(crowd, names=("Cy",))
    assert best_room([*useless, playing, with_bots, pair], TOY) == pair
    assert best_room([pair, crowd], TOY) == crowd
    assert best_room([*useless, playing], TOY) == playing
    assert best_room(useless, TOY) is None
    first = new_room_name(TOY, set())
    assert new_room_name(TOY, {likeness(first)}) == first[:-1] + "2"


@pytest.mark.parametrize("word", ["", "sesame"])
def test_beyond_its_room_an_invite_is_only_the_way_to_the_server(host, word):
    match = host(TOY, password=word)
    invite = {"invite_secret": invitation(match, open_den(match, password=word)).secret, "invite_room": "Den"}
    assert come(match, Join("Bob", "den"), **invite).room == "Den"
    cy = come(match, Join("Cy", "yard"), **invite)
    assert cy.ending.reason is Reason.PASSWORD if word else cy.room == "yard"
