"""What the chat's commands do to voices."""

from game.catalog.minicraft import MINICRAFT
from game.screens.chat import Conversation
from game.server.voice import SILENCED_TEXT
from net.messages import Verb
from tests.game.server.test_voice import ROOMY, join, talk


def test_the_host_of_a_world_silences_someone_from_the_chat(host):
    match = host(MINICRAFT, with_parent=True)
    ann, bob = join(match, "Ann", "Bob")
    for line, refusal in ("/silence bob", SILENCED_TEXT), ("/UNSILENCE  Bob ", ""):
        Conversation(ann).say(line)
        match.step(3)
        assert bob.voice.rules.refusal == refusal


def test_a_mute_outlasts_a_new_name_and_a_lost_link_at_either_end(host):
    match = host(ROOMY)
    ann, bob = join(match, "Ann", "Bob", lobby=True)
    chat = Conversation(ann)
    ann.voice.unwanted = chat.hides
    chat.say("/mute bob")
    assert talk(match, ann, bob) == [[], ["Ann"]]
    bob.request(Verb.RENAME, text="Rob")
    for person in ann, bob:
        match.run(0.3)
        person.link.close()
        match.run(1)
        assert talk(match, ann, bob) == [[], ["Ann"]]
    chat.listen()
    chat.say("/unmute Rob")
    ann.voice.reconsider()
    match.step(2)
    assert talk(match, bob)[0] == ["Rob"]
