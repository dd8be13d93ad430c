import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.address import Address, origin
from net.text import distinct_name, likeness, plain, skeleton


@pytest.mark.parametrize(
    "text", ["Zoë", "Жанна", "李小龙", "🍉", "🩷", "👩‍👩‍👧", "❤️", "<b>hi</b> {x} %s", "../x"]
)
def test_honest_text_stays_as_it_is(text):
    assert plain(text, 16) == text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a\nb\r\n\tc\u2028d", "a b c d"),
        ("\x1b[31mred\x1b[0m\x1b]0;title\x07", "red"),
        ("a\u200bn\u200dn\u202e", "ann"),
        ("\u3164\u2800\ufe0f", ""),
        ("bad\udcffbytes\0", "badbytes"),
    ],
)
def test_the_rest_becomes_one_plain_line(typed, shown):
    assert plain(typed, 16) == shown


@given(
    st.lists(st.text(st.characters(), max_size=30) | st.sampled_from(["Ann", "ANN", "Ａnn ", "", "x" * 1000]))
)
def test_names_are_always_visible_short_and_distinct(wanted):
    names = []
    for name in wanted:
        names.append(distinct_name(name, names))
    assert len({likeness(name) for name in names} - {""}) == len(names)
    assert all(len(name) <= 16 and len(name.splitlines()) == 1 for name in names)
    assert not any(unicodedata.category(character) in ("Cc", "Cs") for character in "".join(names))


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("  LocalHost ", ("localhost", 9876)),
        ("127.0.0.1:80", ("127.0.0.1", 80)),
        ("[::1]:9877", ("::1", 9877)),
        ("[::1]", ("::1", 9876)),
        ("::1", ("::1", 9876)),
        ("http://host:9877/", ("host", 9877)),
        ("HTTPS://Host/rooms/main?x=a:b@c#top", ("host", 9876)),
        ("fruit-ninjas://ann@[::1]:9877", ("::1", 9877)),
        ("host:9877/", ("host", 9877)),
        ('"host:9877"', ("host", 9877)),
        ("“ 127.0.0.1 ”.", ("127.0.0.1", 9876)),
        ("<tcp://host:9877>,", ("host", 9877)),
        ("\u200b`host:9877`", ("host", 9877)),
        ("host.example.", ("host.example.", 9876)),
    ],
)
def test_a_host_is_read_as_it_is_typed(typed, address):
    assert Address.parse(typed) == address
    assert Address.parse(str(Address(*address))) == address


@pytest.mark.parametrize(
    "typed", ["", "a b", "host:", "host:0", "host:99999", "host:x", "[::1", "a\x1bb", "http://", "''", "/a"]
)
def test_what_is_no_host_is_refused(typed):
    with pytest.raises(ValueError, match="is not a"):
        Address.parse(typed)


def test_one_network_counts_as_one_origin():
    assert origin("2001:db8::1") == origin("2001:db8::2") != origin("2001:db8:0:1::1")
    assert origin("::ffff:192.0.2.1") == origin("192.0.2.1") != origin("192.0.2.2")
    assert origin("::ffff:127.0.0.1") == origin("::1")


@pytest.mark.parametrize("name", ["\u13df\u13aa\u13a2", "\uabaf\uab7a\uab72", "\ua4da\ua4ee\ua4d4"])
def test_cherokee_and_lisu_letters_pass_for_latin_ones(name):
    assert skeleton(name) == skeleton("Cat")
