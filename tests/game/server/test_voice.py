"""Who is sent whose speech. The frames here are not Opus, since the server never looks inside them."""

import logging
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.catalog.minicraft import MINICRAFT
from game.server import voice as relay
from game.services.room_recorder import RoomRecorder
from game.testing import Conditions, Match, Phase
from net import voice
from net.messages import Verb
from tests.toy import TOY, Step

ROOMY = replace(TOY, seats=8, countdown_seconds=0)


def join(match, *names, **how):
    people = [match.join(name, **how) for name in names]
    for person in people:
        person.heard = []
        person.voice.ear = lambda talker, serial, frame, heard=person.heard: heard.append(
            (talker.name, frame)
        )
    match.run(0.3)
    return people


def talk(match, *talkers, frames=12, frame=b"speech"):
    """Gives the names that each person heard meanwhile."""
    for person in match.clients:
        person.heard.clear()
    for serial in range(frames + 1):
        for talker in talkers:
            talker.voice.say(serial, frame if serial < frames else b"")
        match.step(1 + (serial % 5 == 0))
    match.step(2)
    return [sorted({name for name, _ in person.heard}) for person in match.clients]


@pytest.mark.parametrize("udp_blocked", [False, True])
def test_speech_reaches_the_others_in_the_room_whole_and_in_order(host, udp_blocked):
    match = host(ROOMY)
    ann, bob = join(match, "Ann", "Bob", link=Conditions(udp_blocked=udp_blocked))
    join(match, "Cy", room="elsewhere")
    assert talk(match, ann) == [[], ["Ann"], []]
    assert bob.heard == [("Ann", b"speech")] * 12 + [("Ann", b"")]
    assert bob.traffic.transport == ("TCP" if udp_blocked else "UDP")


def test_nothing_is_sent_to_one_who_does_not_listen_or_has_muted_the_talker(host):
    match = host(ROOMY, players=8)
    ann, bob, cy, dee = join(match, "Ann", "Bob", "Cy", "Dee")
    cy.voice.ear, dee.voice.unwanted = None, lambda talker: talker.name == "Ann"
    assert talk(match, ann) == [[], ["Ann"], [], []]
    before = [each.traffic.received_bytes for each in (bob, cy, dee)]
    talk(match, ann, frames=30, frame=bytes(100))
    to_bob, to_cy, to_dee = (
        e.traffic.received_bytes - b for e, b in zip((bob, cy, dee), before, strict=True)
    )
    assert to_bob > 3000 and to_cy < 300 and to_dee < 300
    dee.voice.unwanted = lambda talker: False
    dee.voice.reconsider()
    match.step(2)
    assert talk(match, ann)[3] == ["Ann"]


def test_teams_and_spectators_keep_to_themselves_during_a_round(host):
    match = host(replace(ROOMY, teams=("Red", "Blue")))
    ann, bob, cy = join(match, "Ann", "Bob", "Cy", lobby=True)
    dee, _ = join(match, "Dee", "Eve", spectate=True)
    assert all(talk(match, ann, dee))
    ann.request(Verb.START)
    match.start()
    assert ann.scene.team(ann.seat) == ann.scene.team(cy.seat) != ann.scene.team(bob.seat)
    assert talk(match, ann, bob, dee) == [[], [], ["Ann"], [], ["Dee"]]


def test_with_no_teams_spectators_hear_the_players(host):
    match = host(ROOMY)
    (ann, _), (cy,) = join(match, "Ann", "Bob"), join(match, "Cy", spectate=True)
    assert talk(match.start(), ann, cy) == [[], ["Ann"], ["Ann"]]


def test_in_minicraft_only_those_on_the_tile_hear(host):
    match = host(MINICRAFT)
    ann, bob, cy = join(match, "Ann", "Bob", "Cy")
    for person, tile in ((ann, 0), (bob, 0), (cy, 1)):
        match.world.watch(person.seat, tile)
    assert talk(match, ann, cy) == [[], ["Ann"], []]


def test_a_listener_gets_four_talkers_at_once_and_a_fifth_when_one_stops(host):
    match = host(ROOMY, players=8)
    *talkers, listener = join(match, *"ABCDEF")
    assert talk(match, *talkers, frames=25)[-1] == list("ABCD")
    assert Counter(name for name, frame in listener.heard if frame) == dict.fromkeys("ABCD", 25)
    assert talk(match, *talkers[1:])[-1] == list("BCDE")


def test_size_and_rate_are_limited(host):
    match = host(ROOMY)
    ann, bob = join(match, "Ann", "Bob")
    assert talk(match, ann, frames=3, frame=bytes(voice.FRAME_BYTES + 1)) and bob.heard == [("Ann", b"")]
    for _ in range(60):
        for serial in range(10):
            ann.voice.say(serial, b"flood")
        match.step()
    assert 50 < len(bob.heard) <= 57 + voice.FRAME_BURST and not ann.ending


def test_a_room_that_has_used_its_share_is_told_so(host, monkeypatch):
    monkeypatch.setattr(relay, "ROOM_DELIVERIES", 10)
    match = host(ROOMY)
    ann, bob = join(match, "Ann", "Bob")
    talk(match, ann, frames=50)
    assert 10 <= len(bob.heard) <= 21
    assert [said.text for said in ann.chat].count(relay.BUSY_TEXT) == 1


def test_speech_goes_out_behind_the_snapshots_and_not_into_a_clogged_stream(host):
    match = host(ROOMY)
    (ann, bob), (cy,) = join(match, "Ann", "Bob"), join(match, "Cy", link=Conditions(udp_blocked=True))
    talk(match.start(), ann)
    cy.frozen = True
    links = [each.link.link.connection for each in (bob, cy)]
    ann.voice.say(0, bytes(150))
    ann.press(Step(1))
    match.step()
    assert [len(data) > 150 for data, _ in links[0].datagrams][-2:] == [False, True]
    talk(match, ann, frames=60, frame=bytes(150))
    assert len(links[1].unsent) < 4000


def test_the_host_silences_someone_under_any_name_and_nobody_else_can(host):
    match = host(ROOMY)
    ann, bob, cy = join(match, "Ann", "Bob", "Cy", lobby=True)
    cy.request(Verb.SILENCE, 1, "Ann")
    ann.request(Verb.SILENCE, 1, "Nobody")
    ann.request(Verb.SILENCE, 1, "bob")
    match.step(3)
    assert [said.text for said in ann.chat] == ["Nobody else here has that name.", "Ann silenced Bob."]
    assert (bob.voice.rules.refusal, ann.voice.rules.silenced) == (relay.SILENCED_TEXT, ("Bob",))
    bob.leave()
    (rob,) = join(match, "Rob", account=bob._credentials.account)
    rob.voice.rules = voice.VoiceRules()  # A client that takes no notice.
    assert talk(match, ann, rob) == [[], [], ["Ann"], ["Ann"]]
    ann.request(Verb.SILENCE, 0, "Rob")
    match.step(3)
    assert talk(match, rob)[0] == ["Rob"]


def test_a_silence_covers_all_who_share_the_account_and_ends_for_one_who_becomes_the_host(host):
    match = host(ROOMY)
    ann, bob = join(match, "Ann", "Bob", lobby=True)
    (rob,) = join(match, "Rob", account=bob._credentials.account)
    ann.request(Verb.SILENCE, 1, "Bob")
    match.step(3)
    assert rob.chat[-1].text == "Ann silenced Bob, Rob." and talk(match, bob, rob) == [[], [], []]
    ann.leave()
    match.step(3)
    assert talk(match, bob, rob) == [[], [], ["Bob"]]


@pytest.mark.parametrize("from_the_menus", [True, False])
def test_whoever_hosts_a_world_from_the_menus_silences_there_and_no_guest_does(host, from_the_menus):
    match = host(MINICRAFT, with_parent=from_the_menus)
    ann, bob = join(match, "Ann", "Bob")
    for person in (ann, bob):
        match.world.watch(person.seat, 0)
    bob.request(Verb.SILENCE, 1, "Ann")
    ann.request(Verb.SILENCE, 1, "Bob")
    match.step(3)
    assert talk(match, ann, bob) == [[] if from_the_menus else ["Bob"], ["Ann"]]


def test_an_operator_turns_voice_off(host):
    match = host(ROOMY, voice=False)
    ann, _ = join(match, "Ann", "Bob")
    assert ann.voice.rules.refusal == relay.OFF_TEXT
    ann.voice.rules = voice.VoiceRules()
    assert talk(match, ann) == [[], []]


def test_talk_goes_on_after_a_lost_link_and_the_server_keeps_nothing_of_those_who_left(host):
    match = host(ROOMY)
    ann, bob = join(match, "Ann", "Bob")
    talk(match.start(), ann, bob)
    bob.link.close()
    match.run(1)
    assert talk(match, ann, bob) == [["Bob"], ["Ann"]]
    for person in (ann, bob):
        person.leave()
    match.until(lambda: not match.server.rooms)
    assert not match.server.voice._channels


def test_speech_is_in_no_replay_and_no_log(tmp_path, caplog):
    def record(name, frames):
        with Match(ROOMY, services=[RoomRecorder(tmp_path / name)], seconds=1) as match:
            ann, bob = join(match, "Ann", "Bob")
            match.start()
            talk(match, *[ann] * bool(frames), frames=20, frame=frames)
            assert bool(bob.heard) == bool(frames)
            match.reach(Phase.OVER)
        return [file.stat().st_size for file in (tmp_path / name).iterdir()]

    with caplog.at_level(logging.DEBUG):
        (silent,), (spoken,) = record("silent", b""), record("spoken", bytes(range(60, 200)))
    assert abs(spoken - silent) < 20 and "ABCDEF" not in caplog.text


def test_malformed_speech_costs_nothing_either_way(host):
    match = host(ROOMY)
    ann, bob = join(match, "Ann", "Bob")

    @given(st.binary(max_size=2), st.binary(max_size=200))
    def send(start, rest):
        datagram = start + bytes([voice.MARK]) + rest
        ann.link.send(match.now, b"", ann.shared.sealer.seal(datagram))
        ann._tell(voice.Speak(datagram[:100]))
        ann._tell(voice.Listen(True, True, rest))
        bob.voice.hear_datagram(datagram)
        match.step(2)

    send()
    assert talk(match, ann)[1] == ["Ann"] and not ann.ending
