from game.screens.mutes import Mutes
from net.messages import Said


def heard(mutes, name, speaker=b""):
    mutes.note(said := Said(0, name, "hi", speaker))
    return not mutes.hides(said)


def test_a_mute_follows_the_speaker_and_not_the_name():
    mutes = Mutes(kept := set())
    assert heard(mutes, "Troll", b"troll")
    mutes.change("TROLL", True)
    assert not heard(mutes, "Troll 2", b"troll") and mutes.has("Troll 2")
    assert heard(mutes, "Troll", b"someone else")
    assert not heard(Mutes(kept), "Saint", b"troll")
    mutes.change("Troll 2", False)
    assert heard(mutes, "Troll 2", b"troll")


def test_someone_who_has_yet_to_speak_can_be_muted():
    mutes = Mutes(set())
    mutes.change("Troll", True)
    assert not heard(mutes, "Troll", b"troll") and not heard(mutes, "Saint", b"troll")


def test_between_peers_the_name_must_do_and_notices_are_never_hidden():
    mutes = Mutes(set())
    mutes.change("Troll", True)
    assert not heard(mutes, "troll") and heard(mutes, "Ann") and heard(mutes, "")
