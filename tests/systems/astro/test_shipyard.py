import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import resources
from components.astro import CORNERS, EXHAUSTS, POLYGONS, Corner, Design, Exhaust, Paint, Polygon
from components.wire import WIRES
from net.errors import ProtocolError
from systems.astro.shipyard import SHIPS, ShipError, load_ship, parse_ship

WEDGE = """<ship name="Flèche" colour="#f80">
  <hull>
    <polygon points="10,0 -10,8 -5,0 -10,-8"/>
  </hull>
  <exhaust at="-5,0"/>
</ship>
"""


def test_every_shipped_file_is_listed_loads_and_survives_the_wire():
    assert sorted(path.stem for path in resources.path("astro", "ships").iterdir()) == list(SHIPS)
    for name in SHIPS:
        design = load_ship(name)
        assert design.name.lower() == name and design.exhausts
        assert WIRES[Design].unpack_whole(WIRES[Design].pack(design)) == design


def test_the_manuals_example_loads():
    page = (resources.ROOT.parent / "docs" / "astro-ships.md").read_text(encoding="utf-8")
    assert len(parse_ship(re.search(r"```xml\n(.*?)```", page, re.S)[1].encode()).hull) == 6


def test_a_ship_is_centred_and_scaled_whatever_its_units():
    design = parse_ship(WEDGE.encode())
    assert (design.name, design.hull[0].colour) == ("Flèche", (255, 136, 0))
    assert max(math.hypot(*corner) for corner in design.hull[0].corners) == pytest.approx(127, abs=1)
    moved = WEDGE.replace("10,0 -10,8 -5,0 -10,-8", "3,1 1,1.8 1.5,1 1,.2").replace("-5,0", "1.5,1")
    assert parse_ship(moved.encode()) == design


def test_mirroring_copies_all_but_what_lies_on_the_centre_line():
    design = parse_ship(
        b'<ship><hull mirror="true"><polygon points="9,0 0,5 0,0"/>'
        b'<polygon points="0,0,0 0,0,4 4,0,0"/></hull>'
        b'<exhaust at="0,2" mirror="yes"/></ship>'
    )
    assert (len(design.hull), len(design.exhausts)) == (3, 2)
    assert design.hull[1].corners == tuple((x, -y, z) for x, y, z in design.hull[0].corners)


@pytest.mark.parametrize(
    "saved",
    [
        WEDGE.encode("utf-8-sig"),
        WEDGE.encode("utf-16"),
        WEDGE.replace("\n", "\r\n").encode(),
        f'<?xml version="1.0" encoding="windows-1252"?>{WEDGE}'.encode("cp1252"),
        f"<!DOCTYPE ship>\n<!-- mine -->{WEDGE}".encode(),
        WEDGE.replace("<ship ", '<ship xmlns="urn:ships" xmlns:e="urn:editor" e:zoom="2" ').encode(),
        WEDGE.replace('"', "'").replace("colour", "color").replace("#f80", " #FF8800 ").encode(),
        WEDGE.replace("10,0 -10,8", "10 , 0\n\t−10,\u00a08.0,0").encode(),
        WEDGE.replace("-10,-8", "-10,-8 10,0").encode(),
    ],
)
def test_a_file_from_any_editor_gives_the_same_ship(saved):
    assert parse_ship(saved) == parse_ship(WEDGE.encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-10,8", "-10;8", "<polygon> of <hull>: '-10;8' is not a point"),
        ("-10,8", "nan,8", "'nan,8' is not a point"),
        ("-10,8", "1e999,8", "'1e999,8' is not a point"),
        ("-10,8", "-10,5,8,5", "with a full stop in decimals"),
        ("-10,8 -5,0 ", "", "<polygon> of <hull>: points must hold from 3 to 16 points, not 2"),
        ("points", "pionts", "<polygon> of <hull>: unknown attribute 'pionts'"),
        ("#f80", "orangey", "<ship>: colour must be written as #rrggbb or #rgb, not 'orangey'"),
        ("<hull>", '<hull mirror="maybe">', "<hull>: mirror must be true or false"),
        ("<hull>", "<hull><wing/>", "<hull>: unknown element <wing>"),
        ("<hull>", "<hull>1,2", "<hull>: stray text '1,2'"),
        ("</hull>", "<polygon/></hull>", "<polygon> 2 of <hull>: the attribute points is missing"),
        ("</hull>", "", "mismatched tag: line 6"),
        ('at="-5,0"', 'at="1,1 2,2"', "<exhaust>: at must hold one point, not 2"),
        ("<ship ", '<ship version="2" ', "this game reads version 1, not '2'"),
        ("ship", "svg", "must be <ship>, not <svg>"),
        ("10,0 -10,8 -5,0 -10,-8", "0,0 1,1 2,2", "has no area"),
        ("<hull>", "<hull>" + '<polygon points="0,0 1,0 0,1"/>' * 96, "97 of <polygon>"),
        ("<hull>", "<hull>" + " " * 70_000, "larger than 64 kB"),
        ("<hull>", "<hull>" + "<a>" * 5000 + "</a>" * 5000, "unknown element <a>"),
        ("<ship ", '<!DOCTYPE s [<!ENTITY a "aa">]><ship ', "entity declarations are not allowed"),
        ("<ship ", '<?xml version="1.0" encoding="klingon"?><ship ', "not readable as XML"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_file_is_refused_with_its_name_the_element_and_the_cause(tmp_path, old, new, message):
    path = tmp_path / "mine.xml"
    path.write_text(WEDGE.replace(old, new), encoding="utf-8")
    with pytest.raises(ShipError) as refusal:
        load_ship(str(path))
    assert str(refusal.value).startswith(f"{path}: ") and message in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_missing_file_is_answered_with_the_ships_that_there_are(tmp_path):
    with pytest.raises(ShipError, match=r"no such file.*dart, hornet, manta, mule"):
        load_ship(str(tmp_path / "none.xml"))


@given(st.integers(0, len(WEDGE)), st.integers(0, 6), st.text('<>/"&,.-e0 9\n#', max_size=4))
def test_a_slip_of_the_finger_gives_a_ship_or_a_ship_error(at, removed, typed):
    try:
        design = parse_ship((WEDGE[:at] + typed + WEDGE[at + removed :]).encode())
    except ShipError as error:
        assert "\n" not in str(error)
    else:
        assert WIRES[Design].unpack_whole(WIRES[Design].pack(design)) == design


def test_no_design_past_the_limit_is_taken_from_another_peer():
    polygon = Polygon(Paint(1, 2, 3), False, (Corner(1, 2, 3),) * CORNERS)
    largest = Design("x" * 64, (polygon,) * POLYGONS, (Exhaust(Paint(1, 2, 3), Corner(1, 2, 3)),) * EXHAUSTS)
    assert len(WIRES[Design].pack(largest)) <= 5200
    with pytest.raises(ProtocolError):
        WIRES[Design].unpack(WIRES[Design].pack(Design("", (polygon,) * (POLYGONS + 1), ())))
