import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import resources
from systems.race.course import MOST_BYTES, BadTrack, Kind, Mark, Point, Theme, pack, unpack
from systems.race.tiled_files import MOST_PARSED_CHARACTERS
from systems.race.track import DECK_M, Track
from systems.race.tracks import SHIPPED, Tracks

MEADOW = resources.path("race", "tracks", "meadow.tmx").read_text(encoding="utf-8")


@pytest.fixture
def tracks(tmp_path):
    return Tracks(lambda: tmp_path)


@pytest.fixture
def packed(tracks, tmp_path):
    def packed(content, name="mine.tmx"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tracks.pack(str(tmp_path / name))

    return packed


def without(kind):
    return re.sub(rf'<object [^>]*type="{kind}".*?</object>', "", MEADOW, flags=re.S)


def with_object(text):
    return MEADOW.replace("</objectgroup>", f"{text}</objectgroup>", 1)


@pytest.mark.parametrize("name", SHIPPED[:3])
def test_each_flat_track_has_strips_a_jump_and_a_bridge_over_itself(tracks, name):
    track = tracks.unpack(tracks.pack(name))
    assert track.strips and track.jumps and track.crate_rows and track.course.laps == 3
    deck = [complex(node.x, node.y) for node in track.nodes if node.z == DECK_M]
    ground = [complex(node.x, node.y) for node in track.nodes if node.z == 0]
    assert min(abs(above - below) for above in deck for below in ground) < track.step_m


def test_a_map_in_the_players_folder_is_on_offer_and_a_bad_one_is_logged(tracks, tmp_path, caplog):
    (tmp_path / "Mine.TMX").write_text(MEADOW.replace('"meadow"', '"Snow"'), encoding="utf-8")
    (tmp_path / "notes.txt").write_text("not a track")
    (tmp_path / "bad.tmx").write_text(without("start"), encoding="utf-8")
    assert tracks.names() == tracks.names() == [*SHIPPED, "Mine.TMX"]
    (line,) = caplog.messages
    assert "bad.tmx: the map needs one object of class start" in line
    assert tracks.unpack(tracks.pack("Mine.TMX")).course.theme is Theme.SNOW


def test_an_edit_to_a_map_or_its_template_shows_without_a_restart(tracks, tmp_path):
    def last_mark_after_saving(kind):
        (tmp_path / "thing.tx").write_text(f'<template><object type="{kind}"/></template>')
        return unpack(tracks.pack("mine.tmx")).marks[-1].kind

    thing = '<objectgroup><object id="90" template="thing.tx" x="32" y="32"/></objectgroup>'
    (tmp_path / "mine.tmx").write_text(MEADOW.replace("</map>", f"{thing}</map>"), encoding="utf-8")
    assert "mine.tmx" not in tracks.names()
    assert last_mark_after_saving("rock") is Kind.ROCK
    assert last_mark_after_saving("house") is Kind.HOUSE
    assert "mine.tmx" in tracks.names()
    (tmp_path / "mine.tmx").write_text(MEADOW, encoding="utf-8")
    assert tracks.pack("mine.tmx") == tracks.pack("meadow")


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + MEADOW.encode(),
        MEADOW.encode("utf-16"),
        MEADOW.replace("\n", "\r\n"),
        MEADOW.replace(' type="boost"', ' class="Boost"'),
        MEADOW.replace(' type="crates"', ""),
        MEADOW.replace('type="int" value="3"', 'value=" 3"'),
        with_object('<object id="90" x="5" y="5"><text>Mind the jump</text></object>'),
        with_object('<object id="90" type="idea" x="5" y="5" visible="0"/>'),
    ],
    ids=["bom", "utf-16", "crlf", "class", "name only", "laps as text", "a note", "hidden"],
)
def test_other_ways_of_saving_a_map_give_the_same_track(tracks, packed, saved):
    assert packed(saved) == tracks.pack("meadow")


def test_objects_lie_where_the_editor_shows_them(packed):
    house = '<object id="90" type="house" x="320" y="640" width="64" height="32" rotation="90"/>'
    layer = f'<objectgroup id="9" offsetx="0" offsety="64">{house}</objectgroup>'
    layers = f'<group id="8" offsetx="32" offsety="0">{layer}</group>'
    course = unpack(packed(MEADOW.replace("</map>", f"{layers}</map>")))
    assert course.marks[-1] == Mark(Kind.HOUSE, Point(105, -230))


def test_tileds_json_format_is_read_too(packed, oval):
    def thing(kind, point, **more):
        place = {"x": point.x, "y": -point.y, "width": 0, "height": 0, "rotation": 0}
        return {"id": 1, "name": "", "type": kind, "visible": True, **place, **more}

    road = thing("road", Point(0, 0), polygon=[{"x": x, "y": -y} for x, y in oval.points])
    objects = [road, *(thing(kind.name, point) for kind, point in oval.marks)]
    layer = {"name": "", "type": "objectgroup", "opacity": 1, "visible": True, "draworder": "topdown"}
    sizes = {"width": 40, "height": 40, "tilewidth": 10, "tileheight": 10, "nextobjectid": 9}
    tiled = {"version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "tilesets": []}
    tiled |= sizes | {"layers": [layer | {"objects": objects}]}
    assert packed(json.dumps(tiled), "mine.tmj") == pack(replace(oval, laps=3))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (without("road"), "one polygon of class road, but has 0"),
        (without("start"), "one object of class start, but has 0"),
        (without("checkpoint"), "2 to 20 objects of class checkpoint"),
        (without("bridge"), r"runs into itself at tile \d+, \d+"),
        (MEADOW.replace("<polygon", "<polyline"), "must be a closed polygon"),
        (MEADOW.replace('type="jump"', 'type="jmup"'), r"object \d+ has the class 'jmup'"),
        (MEADOW.replace('"meadow"', '"moon"'), "the theme is 'moon'"),
        (MEADOW.replace('name="laps"', 'name="lap"'), "the property 'lap'"),
        (MEADOW.replace('value="3"', 'value="0"'), "laps is 0, but must be 1 to 9"),
        (MEADOW.replace('type="int" value="3"', 'value="three"'), "must be a whole number"),
        (MEADOW.replace('points="0,0 ', 'points="0,0 0,0 ', 1), "two points on top of each other"),
        (MEADOW.replace('points="0,0 ', 'points="0,0 -150,-20 0,-40 ', 1), "has a radius of"),
        (MEADOW.replace('points="0,0 ', 'points="nan,0 ', 1), "object 1: x is nan, but must be a number"),
        (MEADOW.replace('points="0,0 ', 'points="-999,0 ', 1), "something lies at tile"),
        (
            with_object('<object id="90" type="boost" x="32" y="64"/>'),
            "boost at tile 1, 2 is not on the road",
        ),
        (MEADOW.replace('"orthogonal"', '"isometric"'), "must be orthogonal"),
        (MEADOW[:700], "not a Tiled map: .*line"),
        (MEADOW.replace("scenery", "décor").encode("cp1252"), r"line \d+ is not UTF-8"),
        ("<html/>", "not a Tiled map: it holds 'html'"),
        ("", "not a Tiled map"),
        (with_object(f"<!--{'x' * MOST_PARSED_CHARACTERS}-->"), "a map may hold 4 MB"),
        (with_object('<object type="tree"/>' * 1000), "more than the 500 objects"),
        (MEADOW.replace("</map>", "<group>" * 5000 + "</group>" * 5000 + "</map>"), "nested too deeply"),
        (MEADOW.replace("<map ", '<!DOCTYPE map [<!ENTITY a "aa">]><map '), "entity declarations"),
    ],
    ids=lambda value: value if len(value) < 50 else "map",
)
def test_a_bad_map_is_refused_with_the_cause(packed, content, cause):
    with pytest.raises(BadTrack, match=f"^mine.tmx: .*{cause}"):
        packed(content)


def test_an_unknown_track_is_answered_with_those_there_are(tracks):
    with pytest.raises(BadTrack, match="choose meadow, canyon, glacier"):
        tracks.pack("meadwo")
    with pytest.raises(BadTrack, match="no such file"):
        tracks.pack("missing.tmx")


def test_data_past_the_limit_is_refused():
    with pytest.raises(BadTrack, match="limit"):
        unpack(bytes(MOST_BYTES + 1))


@given(st.lists(st.tuples(st.integers(0, 194), st.integers(0, 255)), max_size=3), st.sampled_from([40, 999]))
def test_damaged_data_is_a_track_or_is_refused(edits, length):
    data = bytearray(Tracks(resources.path).pack("meadow"))
    for at, value in edits:
        data[at % len(data)] = value
    try:
        track = Track(unpack(bytes(data[:length])))
    except BadTrack as error:
        assert "\n" not in str(error)
    else:
        assert track.gates[-1] == track.count == len(track.nodes)


@given(along=st.floats(0, 330), across=st.floats(-12, 12), off=st.integers(-6, 6))
def test_a_place_is_found_again_from_any_node_near_it_even_under_the_bridge(along, across, off):
    tracks = Tracks(resources.path)
    track = tracks.unpack(tracks.pack("meadow"))
    spot = track.spot(along, across)
    node, part, found_across, height = track.locate(spot.x, spot.y, int(along) + off)
    assert track.lead(node + part, along) == pytest.approx(0, abs=0.02)
    assert (found_across, height) == pytest.approx((across, spot.z), abs=0.1)
