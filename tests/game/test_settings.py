import tomllib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import Failure
from game.settings import TEMPLATE, Settings, load_settings, save_changes

EDITED = """\
# Tuned for the laptop.
name = "Zoë"  # with the dots
volume = 35

[keys.pong]
# My left hand.
left = "a"
serve = ["Space", "1"]
"""
ZOE = Settings(name="Zoë", volume=35, keys={"pong": {"left": ("A",), "serve": ("SPACE", "KEY_1")}})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_no_file_an_empty_one_and_the_template_all_give_the_defaults(path):
    assert load_settings(path) == Settings()
    path.write_text("")
    assert load_settings(path) == Settings()
    assert Settings(**{k: v for k, v in tomllib.loads(TEMPLATE).items() if k != "version"}) == Settings(
        predict="auto"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_it_reads_the_same_however_an_editor_saves_it(path, encoding, newline):
    path.write_text(EDITED, encoding=encoding, newline=newline)
    assert load_settings(path) == ZOE


def test_saving_changes_only_what_changed(path):
    path.write_text(EDITED, encoding="utf-8")
    save_changes(ZOE, replace(ZOE, name="Ann").with_keys("pong", "serve", ["UP"]), path)
    assert path.read_text(encoding="utf-8") == EDITED.replace("Zoë", "Ann").replace('"Space", "1"', '"UP"')


def test_what_was_edited_since_the_file_was_loaded_stays(path):
    edited = (
        EDITED.replace("35", "10  # quiet").replace('left = "a"', 'right = "d"')
        + "\n[keys.race]\nuse = 'x'\n"
    )
    path.write_text(edited, encoding="utf-8")
    save_changes(ZOE, replace(ZOE, name="Ann"), path)
    assert path.read_text(encoding="utf-8") == edited.replace("Zoë", "Ann")


def test_two_windows_keep_each_others_changes(path):
    path.write_text(EDITED, encoding="utf-8")
    save_changes(ZOE, replace(ZOE, music=5).with_keys("pong", "right", ["D"]), path)
    save_changes(ZOE, replace(ZOE, fullscreen=True).with_keys("race", "use", ["X"]), path)
    both = replace(ZOE, music=5, fullscreen=True).with_keys("pong", "right", ["D"])
    assert load_settings(path) == both.with_keys("race", "use", ["X"])


def test_going_back_to_the_default_keys_keeps_comments_and_keys_added_since(path):
    path.write_text(EDITED + 'right = "d"\n', encoding="utf-8")
    save_changes(ZOE, ZOE.without_keys("pong"), path)
    assert path.read_text(encoding="utf-8").endswith('[keys.pong]\n# My left hand.\nright = "d"\n')


@pytest.mark.parametrize(
    "start", [None, "", EDITED, "keys = { pong = { left = 'Z' } }", "keys.pong.left = 'Z'\nmusic = 1"]
)
@settings(max_examples=15)
@given(
    wanted=st.builds(
        Settings,
        name=st.text(max_size=12),
        music=st.integers(0, 100),
        predict=st.none() | st.booleans(),
        keys=st.dictionaries(
            st.sampled_from(["pong", "race"]),
            st.dictionaries(st.sampled_from(["left", "fire now"]), st.just(("B", "UP")), min_size=1),
        ),
    )
)
def test_what_is_saved_is_loaded(tmp_path_factory, start, wanted):
    path = tmp_path_factory.mktemp("settings") / "settings.toml"
    if start is not None:
        path.write_text(start, encoding="utf-8")
    save_changes(load_settings(path), wanted, path)
    assert load_settings(path) == wanted


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"volume = 3\nname = Ann\n", "line 2"),
        (b"volume = 101", "volume must be a whole number from 0 to 100"),
        (b"music = 0.5", "music must be a whole number"),
        (b"music = true", "music must be a whole number"),
        (b'predict = "yes"', 'predict must be "auto", "on" or "off"'),
        (b"predict = 1", "predict must be"),
        (b'fullscreen = "yes"', "fullscreen must be true or false"),
        (b"name = 7", "name must be text"),
        (b"fulscreen = true", "did you mean 'fullscreen'"),
        (b"volume = 1\nvolume = 2", "volume"),
        (b"version = 2", "reads version 1"),
        (b"[keys]\nleft = 'A'", "keys.left must be a table"),
        (b"[keys.pong]\nleft = 4", "keys.pong.left must be key names"),
        (b"[keys.pong]\nleft = 'A'\nname = 'Ann'", "move it above"),
        (b'\n\nname = "Zo\xeb"', "line 3 is not UTF-8"),
        (b"name = " + b"[" * 9000, "nest"),
        (b"#" * 40_000, "larger than 32 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_and_the_file_is_left_alone(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(Failure, match=cause) as failure:
        load_settings(path)
    assert str(path) in str(failure.value)
    assert str(failure.value).isprintable()
    with pytest.raises(Failure, match=cause):
        save_changes(Settings(), Settings(name="Ann"), path)
    assert path.read_bytes() == content


def test_the_players_keys_overlay_the_games():
    defaults = {"left": ["LEFT"], "right": ["RIGHT"]}
    assert ZOE.bindings("pong", defaults) == {"left": ("A",), "right": ("RIGHT",)}
    assert ZOE.without_keys("pong").bindings("pong", defaults) == {"left": ("LEFT",), "right": ("RIGHT",)}


def test_unknown_actions_and_keys_are_named():
    ZOE.check_keys({"pong": ["left", "serve"]}, ["A", "SPACE", "KEY_1"])
    with pytest.raises(Failure, match="no action 'serve'; did you mean 'server'"):
        ZOE.check_keys({"pong": ["left", "server"]}, ["A", "SPACE", "KEY_1"])
    with pytest.raises(Failure, match=r"keys\.pong\.serve: there is no key 'SPACE'"):
        ZOE.check_keys({}, ["A", "KEY_1"])


def test_the_volume_scales_effects_and_music():
    quiet = Settings(volume=50, effects=100, music=20)
    assert (quiet.effects_gain, quiet.music_gain) == (0.5, 0.1)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("moves", ["Move your own sword", "Show your own moves"])
def test_a_stored_predict_keeps_its_meaning_as_far_as_a_player_chose_it(path, moves, ending):
    def meaning(*lines):
        path.write_bytes(ending.join([*lines, ""]).encode())
        return load_settings(path).predict

    comment = f"# {moves} at once, without waiting for the server."
    assert (meaning("predict = true"), meaning("predict = false"), meaning()) == (True, False, None)
    assert (meaning(comment, "predict = true"), meaning(comment, "predict = false")) == (True, None)
    save_changes(Settings(), Settings(predict=False), path)
    assert load_settings(path).predict is False
