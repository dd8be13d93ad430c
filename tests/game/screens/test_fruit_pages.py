from game.progress import ProgressFile
from tests.windows import Desktop


def test_an_unlocked_dojo_is_chosen_on_its_page_and_then_seen_by_the_room(tmp_path):
    progress = ProgressFile(tmp_path / "home" / "progress.json")
    progress.change(lambda now: now.counts.update(fruit={"moon": 3}))
    with Desktop(tmp_path, size=(1400, 400), painted=False) as desktop:
        menus = desktop.launch("--window", "640x360")
        for caption in ("Feats & Blades", "Gold blade", "Moon dojo"):
            menus.press(caption)
        menus.wait_for("In use.")
        assert ProgressFile(progress.path).now.looks == {"fruit": {"dojo": "moon"}}
        menus.key("Escape")
        for caption in ("Daily Challenge", "Play"):
            menus.press(caption)
        menus.wait_for("Esc: menu")
        assert not any("chat" in text for text in menus.texts())
        menus.process.terminate()

        _, address = desktop.serve("--players", 3, "--bots", 1, "--no-announce")
        ann = desktop.launch(
            "client", "--host", address, "--name", "Ann", "--no-predict", "--window", "640x360"
        )
        ann.wait_for("Ann's moon dojo")
