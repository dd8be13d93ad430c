from game.server.standings import Contestant, Standings


def test_a_game_that_was_left_out_counts_for_no_award():
    standings = Standings()
    standings.contestants = ann, bob = [Contestant(0, "Ann"), Contestant(1, "Bob")]
    for places in ({ann: 1, bob: 2}, {}, {ann: 1, bob: 2}):
        standings.add_leg(places)
    awards = {award.title: (award.name, award.reason) for award in standings.awards()}
    assert awards["Most wins"] == ("Ann", "Won 2 of 2")
    assert awards["Good sport"][0] == "Bob"
