"""What the lobby says of invites and modes."""

from game.screens.games import describe
from game.screens.invites import use_of
from game.screens.lobby_invites import fitted_place
from net.address import Address
from systems.view import theme
from systems.view.marks import text_width


def test_a_long_address_shrinks_and_keeps_its_port():
    long = "[2001:db8:1234:5678:9abc:def0:1234:5678]:54321"
    assert fitted_place(long, 360)[0] == long
    text, size = fitted_place("a-long-name." * 9 + "example:54321", 360)
    assert text.endswith(".example:54321") and text_width(text, size, theme.BOLD) <= 360


def test_an_invite_promises_no_network_that_it_lacks():
    here, near, far = (Address(host, 9876) for host in ("127.0.0.1", "192.168.1.5", "games.example"))
    assert "on this computer" in use_of([here])
    assert "on your network" in use_of([near, here])
    assert "your friends alone" in use_of([far, near])


def test_co_op_is_spelled_as_its_feat_spells_it():
    assert describe("fruit", "coop") == "Fruit Ninjas: Co-op"
