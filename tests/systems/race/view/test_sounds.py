"""What a racer hears: engines, radios and weapons."""

import shutil

import arcade

import resources
from components.race import Controls, Item, Kit, Radio, Station
from game.folders import data_folder
from tests.bad_sounds import BAD_SOUNDS


def test_the_engine_rises_with_the_revs_and_a_rival_is_heard_on_its_side(duel, ear):
    race, ann, bob, screen = duel
    race.put(ann, 0)
    race.put(bob, 0, across=-7)
    screen.run(0.3)
    (_, idle, _), (volume, _, pan), (silent, _, _) = ear.hears("engine")
    assert volume > 0 == silent and pan > 0.3
    screen.move(arcade.key.UP, 1)
    screen.run(0.6)
    assert ear.hears("engine")[0][1] > 1.5 * idle


def test_another_cars_radio_grows_louder_as_it_comes_near(duel, ear):
    race, ann, bob, screen = duel
    bob.pilot.controls = Controls(station=Station.FUNK)
    volumes = []
    for along in (25, 6, 0):
        race.put(ann, 0, across=4)
        race.put(bob, along, across=-4)
        screen.run(0.3)
        volumes.append(ear.hears("radio_funk")[0][0])
    assert 10 * volumes[0] < volumes[2] and volumes == sorted(volumes)
    assert ear.hears("radio_nitro")[0][0] > volumes[2]


def test_the_radio_plays_the_players_own_files_and_passes_over_a_bad_one(duel, ear):
    _, ann, bob, screen = duel
    for _ in range(3):
        screen.tap(arcade.key.N)
    assert bob.scene.of(ann.seat, Radio).station is Station.OWN
    assert any(text.startswith("Radio: Put your music in") for text in screen.texts())

    (album := data_folder() / "radio" / "An album").mkdir(parents=True)
    (data_folder() / "radio" / "a broken one.wav").write_bytes(b"not a sound")
    (album / "._My song.OGG").write_bytes(b"what macOS leaves")
    shutil.copy(resources.path("race", "sounds", "radio_dusk.ogg"), album / "My song.OGG")
    for _ in range(len(Station)):
        screen.tap(arcade.key.N)
    assert any(text.startswith("Radio: My song (cannot play a broken one.wav") for text in screen.texts())
    assert ear.hears("radio_nitro")[0][0] == 0


def test_a_folder_of_nothing_but_bad_music_costs_one_line(duel):
    *_, screen = duel
    (data_folder() / "radio").mkdir(parents=True)
    for name, make in BAD_SOUNDS.items():
        make(data_folder() / "radio" / f"{name}.wav")
    for _ in range(3):
        screen.tap(arcade.key.N)
    screen.run(0.5)
    [line] = [text for text in screen.texts() if text.startswith("Radio")]
    assert f"cannot play {max(BAD_SOUNDS)}.wav" in line


def test_a_missile_is_called_out_and_its_blast_is_heard(duel, ear):
    race, ann, bob, screen = duel
    race.put(ann, 16)
    race.car(bob)[Kit].item, bob.pilot.controls = Item.MISSILE, Controls(fire=True)
    race.marked(bob, Kit)
    screen.run(0.3)
    assert "MISSILE!" in screen.texts()
    screen.run(1)
    volumes = {name: volume for name, volume, _ in ear.played}
    assert volumes["race/launch"] < 0.2 and volumes["race/blast"] == 1
