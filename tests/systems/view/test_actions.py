from arcade import key

from systems.view.actions import Action, Keys, default_bindings

ACTIONS = [Action("left", "Steer left", ("LEFT", "A"), second=("A",)), Action("fire", "Fire", ("LSHIFT",))]


def keyboard(pane=0, panes=1):
    keys, heard = Keys(pane, panes), []
    keys.bind(ACTIONS, default_bindings(ACTIONS))
    keys.listener = lambda *event: heard.append(event)
    return keys, heard


def test_an_action_is_held_until_its_last_key_is_up():
    keys, heard = keyboard()
    for symbol, down in ((key.LEFT, 1), (key.A, 1), (key.LEFT, 0)):
        keys.move(symbol, down)
    assert keys.held("left")
    keys.release_all()
    assert heard == [("left", True), ("left", False)]


def test_in_split_screen_player_two_takes_their_keys_from_player_one():
    (first, _), (second, _) = keyboard(0, 2), keyboard(1, 2)
    for keys in (first, second):
        keys.move(key.A, 1)
    assert (first.held("left"), second.held("left")) == (False, True)
    assert (first.caption("left"), second.caption("left")) == ("Left", "A")
    assert (first.caption("fire"), second.caption("fire")) == ("Left Shift", "No key")
