from components.fruit import Feats
from game.catalog.fruit import NINJAS
from net.messages import Verb
from resources.fruit import sheet
from systems.engine.looks import worn
from systems.fruit.unlocks import BLADE, DOJO, LOOKS, UNLOCKS, Outing, count_towards_feats


def unlocked(*outings):
    counts = {}
    for outing in outings:
        count_towards_feats(counts, outing)
    return {unlock.look for unlock in UNLOCKS if unlock.is_done(counts)}


def test_some_feats_add_up_over_rounds_and_some_take_one():
    fifty = Outing("zen", 1300, Feats(sliced=50, best_combo=3))
    assert (unlocked(fifty), unlocked(fifty, fifty)) == (set(), {"jade"})
    assert unlocked(Outing("zen", 2500, Feats()), fifty) == {"petal"}
    assert unlocked(Outing("ninjas", 9000, Feats(sliced=70, missed=1, dulled=1, wave=20))) == set()


def test_a_days_challenge_counts_once():
    assert unlocked(*(Outing("daily", 0, Feats(), day=day) for day in (5, 5, 6, 6, 5, 6))) == set()
    assert unlocked(*(Outing("daily", 0, Feats(), day=day) for day in (5, 6, 9))) == {"moon"}


def test_each_of_the_dozen_can_be_done_and_each_dojo_has_its_wall():
    feats = Feats(sliced=400, best_combo=5, snatched=4, wave=12)
    modes = ("ninjas", "arcade", "zen", "classic", "coop") * 3
    assert len(unlocked(*(Outing(mode, 5000, feats, True, day) for day, mode in enumerate(modes)))) == 12
    assert all(sheet.wall_path(dojo).is_file() for dojo in LOOKS[DOJO][1:])


def test_others_see_what_a_player_wears_and_what_the_game_lacks_is_dropped(host):
    match = host(NINJAS)
    ann, bob = match.join("Ann"), match.join("Bob")
    match.start()
    ann.request(Verb.WEAR, text="dojo=moon blade=ember")
    bob.request(Verb.WEAR, text="blade=moon dojo=../x hat=straw =")
    cat = match.join("Cat")
    match.settle()
    assert [worn(cat.scene, seat, kind) for seat in (0, 1) for kind in (BLADE, DOJO)] == [
        "ember",
        "moon",
        "steel",
        "cedar",
    ]
