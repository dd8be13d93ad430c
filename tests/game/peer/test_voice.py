"""Speech between peers."""

import pytest

from tests.peers import Lan


def listen(*peers):
    for peer in peers:
        peer.heard = []
        peer.voice.ear = lambda talker, serial, frame, heard=peer.heard: heard.append((talker.name, serial))
    peers[0].lan.run(0.8)


def talk(lan, *talkers, frames=20):
    """Gives the bytes that the first of them sent."""
    before = talkers[0].socket.ip_bytes
    for _ in range(frames):
        for talker in talkers:
            talker.voice.say(round(lan.now * 30), bytes(150))
        lan.step()
        lan.step()
    lan.step()
    return talkers[0].socket.ip_bytes - before


@pytest.mark.parametrize("multicast", [True, False])
def test_each_frame_reaches_each_listener_once_and_mutes_stop_the_traffic(multicast):
    with Lan(multicast=multicast) as lan:
        ann = lan.join("Ann")
        bob, cy = lan.join("Bob", "Cy", join=None if multicast else ann.address)
        unheard = talk(lan, ann)
        listen(ann, bob, cy)
        assert talk(lan, ann) - unheard == pytest.approx(4200 if multicast else 9000, rel=0.25)
        assert len(set(bob.heard)) == len(bob.heard) == 20 and cy.heard == bob.heard and not ann.heard
        for peer in (bob, cy):
            peer.voice.unwanted = lambda talker: talker.name == "Ann"
            peer.voice.reconsider()
        lan.run(0.1)
        assert talk(lan, ann) - unheard < 500 and len(bob.heard) == 20


def test_a_wish_outlasts_its_link_and_a_listener_takes_four_talkers():
    with Lan() as lan:
        *talkers, listener = lan.join(*"ABCDEF")
        listen(listener)
        for remote in listener.peer.mesh.remotes.values():
            remote.outgoing.renew()
        lan.run(0.3)
        talk(lan, *talkers, frames=5)
        assert len({name for name, _ in listener.heard}) == 4 and len(listener.heard) == 20
