"""The meadow track in the other forms that Tiled saves."""

import base64
import json
import re
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import resources
from systems.race.course import BadTrack, Kind, Mark, Point, unpack
from systems.race.tracks import Tracks

MEADOW = resources.path("race", "tracks", "meadow.tmx").read_text(encoding="utf-8")
PACKED = Tracks(resources.path).pack("meadow")
ROAD = re.search(r"<polygon [^>]*>", MEADOW)[0]
TILESET = '<tileset {} tilewidth="32" tileheight="64">{}<tile id="3" type="tree"/></tileset>'
LAST_TREE = re.search(r'<object id="24".*?</object>', MEADOW, re.S)[0]  # At 442, 365.


def meadow_tmj():
    """As Tiled exports it, less the keys that mean nothing to a track."""
    objects = []
    for kind, x, y, shape, points in re.findall(
        r'type="(\w+)" x="(\S+)" y="(\S+)">\s*<(\w+)(?: points="(.*?)")?', MEADOW
    ):
        corners = [dict(zip("xy", map(int, pair.split(",")), strict=True)) for pair in points.split()]
        objects.append(
            {"id": len(objects) + 1, "type": kind, "x": float(x), "y": float(y), shape: corners or True}
        )
    properties = [{"name": "verge", "type": "int", "value": 6}, {"name": "width", "type": "int", "value": 18}]
    layers = [{"type": "objectgroup", "visible": True, "objects": objects}]
    sizes = {"tilewidth": 32, "tileheight": 32}
    return {"type": "map", "orientation": "orthogonal", **sizes, "properties": properties, "layers": layers}


@pytest.fixture
def packed(tmp_path):
    def packed(content, others=()):
        name = "mine.tmx" if isinstance(content, str) else "mine.tmj"
        for file, text in {name: content, **dict(others)}.items():
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(
                text if isinstance(text, str) else json.dumps(text), encoding="utf-8"
            )
        return Tracks(resources.path).pack(str(tmp_path / name))

    return packed


def with_first(text, tiled=MEADOW):
    return tiled.replace(" <objectgroup", f"{text} <objectgroup", 1)


def tile_layer(data):
    return f'<layer id="9" name="Sketch" width="400" height="400">{data}</layer>'


ZIPPED = base64.b64encode(zlib.compress(bytes(640_000))).decode()
NOT_OBJECTS = {
    "csv": tile_layer('<data encoding="csv">\n' + ("1," * 400 + "\n") * 400 + "</data>"),
    "xml": tile_layer("<data>\n" + '    <tile gid="2147483649"/>\n' * 160_000 + "</data>"),
    "zlib": tile_layer(f'<data encoding="base64" compression="zlib">{ZIPPED}</data>'),
    "zstd": tile_layer('<data encoding="base64" compression="zstd">KLUv/SAAAQAA</data>'),
    "empty and infinite": tile_layer('<data encoding="csv"/>'),
    "chunks": tile_layer('<data><chunk x="-16" y="0" width="16" height="16"><tile/></chunk></data>'),
    "no image": '<imagelayer id="9" name="Photo"/>',
    "a missing tileset": '<tileset firstgid="1" source="gone.tsx"/>',
    "a tile's own shapes": TILESET.format(
        'firstgid="1"', '<tile id="0"><objectgroup><object id="1" x="1" y="1"/></objectgroup></tile>'
    ),
    "a hidden group": '<group visible="0"><objectgroup><object id="90" type="idea"/></objectgroup></group>',
}


@pytest.mark.parametrize("what", NOT_OBJECTS)
def test_only_the_objects_that_are_shown_count(packed, what):
    assert packed(with_first(NOT_OBJECTS[what])) == PACKED


@pytest.mark.parametrize("data", [[2147483649] * 500_000, ZIPPED, []], ids=["numbers", "base64", "none"])
def test_json_reads_the_same_whatever_its_tile_layers(packed, data):
    tiled = meadow_tmj()
    chunked = {"type": "tilelayer", "chunks": [{"data": data, "x": -16, "y": 0}]}
    tiled["layers"] = [{"data": data, "type": "tilelayer"}, *tiled["layers"], chunked]
    assert packed(tiled) == PACKED


def test_json_from_before_tiled_1_2_is_read(packed):
    tiled = meadow_tmj() | {"properties": {"verge": 6, "width": 18}}
    tiled["tilesets"] = [{"firstgid": 1, "tiles": {"3": {"type": "tree"}}}]
    tiled["layers"][0]["objects"][-1] = {"gid": 4, "x": 432, "y": 375, "width": 20, "height": 20}
    assert packed(tiled) == PACKED


def test_a_template_lends_what_its_object_does_not_say(packed):
    bare = MEADOW.replace('type="road"', 'template="parts/road.tx"').replace(ROAD, "")
    assert (
        packed(bare, {"parts/road.tx": f'<template><object type="road">{ROAD}</object></template>'}) == PACKED
    )

    tiled = meadow_tmj()
    road = tiled["layers"][0]["objects"][0]
    template = {"type": "template", "object": {"type": road.pop("type"), "polygon": road.pop("polygon")}}
    road["template"] = "road.tj"
    assert packed(tiled, {"road.tj": template}) == PACKED


def test_what_was_edited_wins_over_the_template(packed):
    square = '<polygon points="0,0 0,-400 900,-400 900,0"/>'
    template = f'<template><object type="bridge" rotation="30" visible="0">{square}</object></template>'
    edited = MEADOW.replace('type="road"', 'template="road.tx" type="road" rotation="0" visible="1"')
    assert packed(edited, {"road.tx": template}) == PACKED


@pytest.mark.parametrize(
    ("attributes", "inside", "place"),
    [
        ("", "", 'gid="8" x="426" y="397" width="32" height="64"'),
        ("", "", 'gid="8" x="426" y="397"'),
        ("", "", 'gid="3221225480" x="410" y="381" width="64" height="32"'),
        ("", "", 'gid="8" x="410" y="349" width="32" height="64" rotation="90"'),
        ("", "", 'gid="8" name="Old oak" x="426" y="397"'),
        ('objectalignment="center"', "", 'gid="8" x="442" y="365"'),
        ('objectalignment="topright"', "", 'gid="8" x="458" y="333"'),
        ("", '<tileoffset x="5" y="-10"/>', 'gid="8" x="400" y="449" width="64" height="128"'),
        ("", '<tile id="0" type="grass"/>', 'gid="5" name="tree" x="426" y="397"'),
        ("", '<tile id="0" type="rock"/>', 'gid="5" type="tree" x="426" y="397"'),
    ],
)
def test_a_tile_object_has_its_tiles_class_and_stands_where_its_picture_does(
    packed, attributes, inside, place
):
    tiled = MEADOW.replace(LAST_TREE, f'<object id="24" {place}/>')
    unused = '<tileset firstgid="1" source="gone.tsx"/>'
    assert packed(with_first(unused + TILESET.format(f'firstgid="5" {attributes}', inside), tiled)) == PACKED
    apart = with_first(f'{unused}<tileset firstgid="5" source="trees.tsx"/>', tiled)
    assert packed(apart, {"trees.tsx": TILESET.format(attributes, inside)}) == PACKED


def test_a_templates_tile_comes_from_the_templates_tileset(packed):
    template = '<template><tileset firstgid="1" source="trees.tsx"/><object gid="4"/></template>'
    tiled = MEADOW.replace(LAST_TREE, '<object id="24" template="parts/tree.tx" x="426" y="397"/>')
    tiled = with_first(TILESET.format('firstgid="1"', "").replace("tree", "rock"), tiled)
    assert packed(tiled, {"parts/tree.tx": template, "parts/trees.tsx": TILESET.format("", "")}) == PACKED


def test_a_missing_tileset_matters_only_if_a_class_must_come_from_it(packed):
    tree = '<object id="24" gid="1" type="tree" x="426" y="397" width="32" height="64"/>'
    tiled = with_first('<tileset firstgid="1" source="gone.tsx"/>', MEADOW.replace(LAST_TREE, tree))
    assert packed(tiled) == PACKED
    with pytest.raises(BadTrack, match=r"object 24: its tileset 'gone\.tsx': no such file"):
        packed(tiled.replace('gid="1" type="tree"', 'gid="1"'))


def test_offsets_add_up_through_groups_in_json_too(packed):
    tiled = meadow_tmj()
    house = {"type": "house", "x": 320, "y": 640, "width": 64, "height": 32, "rotation": 90, "ellipse": True}
    inner = {"type": "group", "offsetx": 16, "layers": [{"offsety": 64, "objects": [house]}]}
    tiled["layers"].append({"type": "group", "offsetx": 16, "layers": [inner]})
    assert unpack(packed(tiled)).marks[-1] == Mark(Kind.HOUSE, Point(105, -230))


def test_an_object_that_was_duplicated_in_its_place_counts_once(packed):
    start = re.search(r'<object id="3".*?</object>', MEADOW, re.S)[0]
    assert packed(MEADOW.replace(start, start * 2)) == PACKED


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"tilewidth": 32', '"tilewidth": "32"', "tilewidth is '32', but must be a number, with no quotes"),
        ('"x": 282.0', '"x": "282"', "object 3: x is '282', but must be a number, with no quotes"),
        ('"x": -27', '"x": "-27"', "object 1: x is '-27'"),
        ('"visible": true', '"visible": "false"', "must be true or false"),
        ('"type": "map"', '"type": "tileset"', "not a Tiled map: it holds 'tileset'"),
        ('"type": "road"', '"template": "gone.tj"', "object 1: its template 'gone.tj': no such file"),
        ('"type": "road"', '"template": "mine.tmj"', "not a Tiled template"),
        ('"type": "road"', '"template": "\\u0000"', "no file can have that name"),
    ],
)
def test_a_mistake_in_json_is_named(packed, old, new, cause):
    with pytest.raises(BadTrack, match=f"^mine.tmj: .*{re.escape(cause)}"):
        packed(json.loads(json.dumps(meadow_tmj()).replace(old, new)))


ANY_VALUE = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["x", "id"]), inner),
    max_leaves=3,
)


@pytest.mark.parametrize(
    "key",
    [
        "layers",
        "objects",
        "properties",
        "tilesets",
        "tiles",
        "tileoffset",
        "firstgid",
        "source",
        "gid",
        "template",
        "type",
        "polygon",
        "x",
        "width",
        "rotation",
        "offsetx",
        "visible",
        "tilewidth",
    ],
)
@given(value=ANY_VALUE, where=st.integers(0, 4))
def test_any_value_anywhere_gives_a_track_or_one_line(tmp_path_factory, key, value, where):
    tiled = meadow_tmj() | {"tilesets": [{"firstgid": 1}]}
    (layer,) = tiled["layers"]
    layer["objects"][-1]["gid"] = 1
    [tiled, layer, layer["objects"][0], layer["objects"][-1], tiled["tilesets"][0]][where][key] = value
    path = tmp_path_factory.getbasetemp() / "any.tmj"
    path.write_text(json.dumps(tiled))
    try:
        assert unpack(Tracks(resources.path).pack(str(path))).points
    except BadTrack as error:
        assert str(error).isprintable()
