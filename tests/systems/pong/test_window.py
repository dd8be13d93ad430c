import sys
from time import perf_counter

from game import catalog
from game.client.client import Client
from net.address import Address
from net.messages import ListRooms
from tests.windows import Desktop, until

PADDLE_ROWS = {"near": 694, "far": 26}


def paddle_at(window, end, x):
    """The colour of the paddle at that place on a window of half the size, if one is there."""
    red, _, blue = window.screenshot().getpixel((x // 2, PADDLE_ROWS[end] // 2))
    return None if max(red, blue) < 200 else "red" if red > blue else "blue"


def players_at(address):
    asker = Client(ListRooms(), catalog.find, Address.parse(address))
    until(lambda: asker.update(perf_counter()) or asker.ending)
    return sum(room.players for room in asker.listings)


def test_blue_plays_at_the_bottom_by_mouse_and_keys_and_claims_the_win_when_red_has_gone(tmp_path):
    with Desktop(tmp_path) as desktop:
        _, address = desktop.serve("--game", "pong", "--no-announce", program="tests.hasty")
        command = [sys.executable, "-m", "game", "bot", "--host", address, "--style", "idle", "--name", "Red"]
        red = desktop.start(command)
        until(lambda: players_at(address))

        blue = desktop.launch("client", "--host", address, "--name", "Blue", "--mute", "--window", "640x360")
        blue.wait_for("bricks left")
        blue.point(350, 200)
        until(lambda: paddle_at(blue, "near", 350) == "blue")
        assert paddle_at(blue, "far", 640) == "red"
        blue.hold("Right")
        until(lambda: paddle_at(blue, "near", 1020) == "blue")
        blue.release("Right")

        red.terminate()
        blue.wait_for("Red dropped out")
        blue.key("Escape")
        blue.press("Claim the win")
        blue.wait_for("Blue wins!")
        assert "Traceback" not in blue.errors
