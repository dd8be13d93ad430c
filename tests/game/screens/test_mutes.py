from game.screens.chat import Conversation
from game.screens.mutes import Mutes
from net.account import Account
from net.messages import Said
from tests.toy import TOY


def heard(mutes, name, speaker=b""):
    mutes.note(said := Said(0, name, "hi", speaker))
    return not mutes.hides(said)


def test_a_mute_follows_the_speaker_and_not_the_name():
    mutes = Mutes(kept := {})
    assert heard(mutes, "Troll", b"troll")
    mutes.mute("TROLL")
    assert not heard(mutes, "Troll 2", b"troll") and mutes.has("Troll 2")
    assert heard(mutes, "Troll", b"someone else")
    assert not heard(Mutes(kept), "Saint", b"troll")
    mutes.unmute("Troll 2")
    assert heard(mutes, "Troll 2", b"troll")


def test_someone_who_has_yet_to_speak_can_be_muted():
    mutes = Mutes({})
    mutes.mute("Troll")
    assert not heard(mutes, "Troll", b"troll") and not heard(mutes, "Saint", b"troll")


def test_between_peers_the_name_must_do_and_notices_are_never_hidden():
    mutes = Mutes({})
    mutes.mute("Troll")
    assert not heard(mutes, "troll") and heard(mutes, "Ann") and heard(mutes, "")


def test_one_who_is_muted_in_the_lobby_before_a_word_is_not_heard_under_a_new_name(host):
    match, account = host(TOY), Account()
    ann, troll = match.join("Ann", lobby=True), match.join("Troll", account=account)
    conversation = Conversation(ann)
    match.run(0.6)
    conversation.listen()
    conversation.mute("Troll", True)
    troll.leave()
    match.join("Saint", account=account).say("guess who")
    match.run(0.6)
    conversation.listen()
    assert "guess who" in [said.text for said in ann.chat]
    assert "guess who" not in [entry.said.text for entry in conversation.entries()]


def answer(conversation, command):
    conversation.say(command)
    return conversation.entries()[-1].said.text


def test_a_mute_from_an_earlier_visit_is_undone_by_name_before_a_word(host):
    match, kept = host(TOY), {}
    ann, troll = match.join("Ann"), match.join("Troll")
    earlier = Conversation(ann, kept)
    earlier.say("/mute Troll")
    troll.say("boo")
    match.settle()
    earlier.listen()
    ann.leave()
    later = Conversation(match.join("Ann"), kept)
    assert answer(later, "/unmute troll") == "You hear troll again." and not kept
    assert answer(later, "/unmute Troll") == "Nobody called Troll is muted."


def test_a_mute_names_the_others_that_it_covers(host):
    match, account = host(TOY), Account()
    conversation = Conversation(match.join("Ann", lobby=True))
    for name in "Troll", "Elf":
        match.join(name, account=account)
    match.run(0.6)
    conversation.listen()
    assert answer(conversation, "/mute troll") == "troll is muted, for you alone. That also mutes Elf."
