from contextlib import closing

from components.minicraft import TILE_CELLS, TILES, SavedWorld
from game.services.minicraft.world_database import WorldDatabase
from tests.minicraft import GOLD, ROCK
from tests.windows import Desktop


def test_a_player_digs_builds_and_walks_by_the_keys_and_reads_it_on_the_panel(tmp_path):
    strips = [(bytes([ROCK]),) * TILE_CELLS] * (TILES * TILE_CELLS)
    # The only free cell of tile 3,0 is its top right one. Gold lies under the rock below it, and next door.
    strips[3 * TILE_CELLS] = (*strips[0][1:], b"")
    strips[3 * TILE_CELLS + 1] = (*strips[0][1:], bytes([ROCK, GOLD]))
    strips[4 * TILE_CELLS + 1] = (bytes([GOLD]), *strips[0][1:])
    with closing(WorldDatabase(tmp_path / "data")) as database:
        database.save(SavedWorld(1, strips, {"ann": 76}))
    with Desktop(tmp_path) as desktop:
        words = "--game", "minicraft", "--no-sexp", "--spawn-tile", "3,0", "--data", str(tmp_path / "data")
        _, address = desktop.serve(*words)
        window = desktop.launch("client", "--host", address, "--name", "Ann", "--window", "640x360", "--mute")
        window.wait_for("bare earth")
        assert {"76", "3, 0", "down", "grass"} <= set(window.texts())
        window.key("p")
        window.wait_for("Only rock goes on rock or water")
        window.key("space", "space")
        window.wait_for("77")
        window.key("5", "p", "2", "m", "p", "Down")
        window.wait_for("wood, TNT ")
        window.key("Right")
        window.wait_for("4, 0")
        assert {"right", "gold", "wood"} <= set(window.texts())
        assert window.errors == ""
