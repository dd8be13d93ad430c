import base64
import textwrap
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.address import Address
from net.invite import MOST_ADDRESSES, PREFIX, Invite, fits_an_invite, host_or_invite
from net.text import plain

INVITE = Invite(
    (Address("192.168.1.20"), Address("2001:db8::7", 9000), Address("play.example.org")),
    bytes(range(32)),
    "Zoë's 房间",
    b"open sesame",
)
LINE = INVITE.line()
HEAD = len(PREFIX) + 2

hosts = st.ip_addresses().map(str) | st.from_regex(r"[a-z]{1,20}(\.[a-z]{1,20}){0,3}", fullmatch=True)
invites = st.builds(
    Invite,
    st.lists(st.builds(Address, hosts, st.integers(1, 65535)), min_size=1, max_size=MOST_ADDRESSES).map(
        tuple
    ),
    st.binary(min_size=32, max_size=32),
    st.text().map(lambda text: plain(text, 32)),
    st.binary(max_size=32),
)


@given(invites)
def test_an_invite_is_one_word_that_gives_back_all_it_holds(invite):
    assert invite.line().replace("-", "").isalnum()
    assert host_or_invite(invite.line()) == invite


@pytest.mark.parametrize(
    "sent",
    [
        f"“{LINE}”.",
        f"<{LINE}>",
        LINE.upper(),
        LINE.capitalize(),
        LINE.replace("-", "\N{EN DASH}"),
        "\r\n> ".join(textwrap.wrap(LINE, 17)),
        "\N{ZERO WIDTH SPACE}".join(LINE),
        f"[20:01] Ann: invite: {LINE} see you at 8.30!",
        f"here is my Fruit Ninjas invite: {LINE}",
        f"{LINE[:60]} oops, again: {LINE} (a Fruit Ninjas invite)",
        pytest.param(f"{PREFIX}1-77" * 20_000 + LINE, id="after many marks"),
    ],
)
def test_it_survives_a_chat(sent):
    assert host_or_invite(sent) == INVITE


def test_every_cut_is_named():
    for end in range(len(PREFIX), len(LINE)):
        with pytest.raises(ValueError, match="invite is cut short"):
            host_or_invite(LINE[:end])
    for start in range(1, len(LINE) - 40):
        with pytest.raises(ValueError, match="a part of it is missing"):
            host_or_invite(LINE[start:])


def test_every_wrong_or_swapped_letter_is_named():
    for at in range(HEAD, len(LINE)):
        wrong = {LINE[:at] + letter + LINE[at + 1 :] for letter in "az70"}
        swapped = LINE[:at] + LINE[at : at + 2][::-1] + LINE[at + 2 :]
        for text in (wrong | {swapped}) - {LINE}:
            with pytest.raises(ValueError, match=r"invite is (mistyped|cut short)"):
                host_or_invite(text)


def test_a_later_format_asks_for_an_update():
    with pytest.raises(ValueError, match="newer release"):
        host_or_invite(LINE.replace("-1-", "-2-"))


@pytest.mark.parametrize(
    ("line", "fault"),
    [(LINE[:-9], "cut short"), (LINE[:-9] + "a" * 9, "mistyped"), (LINE.replace("-1-", "-2-"), "newer")],
)
@pytest.mark.parametrize("words", ["Fruit Ninjas invite:", "a Fruit Ninjas invite for you and all the rest:"])
def test_the_fault_named_is_the_invites_and_not_that_of_the_words_before_it(words, line, fault):
    with pytest.raises(ValueError, match=fault):
        host_or_invite(f"{words} {line}")


def test_the_secret_is_in_the_line_alone():
    assert "sesame" not in f"{INVITE} {INVITE!r}"


@pytest.mark.parametrize("host", ["fruit-ninjas.example.org", f"{'a' * 56}.example.org", "::1"])
def test_a_host_is_not_taken_for_an_invite(host):
    assert host_or_invite(host) == Address(host)


@pytest.mark.parametrize("host", ["a b", "a\x1b[2J", "", "a..b", "a" * 64])
def test_only_an_address_that_could_be_dialled_fits(host):
    assert not fits_an_invite(Address(host))


@settings(max_examples=400)
@given(st.text(), st.dictionaries(st.integers(33, 100), st.integers(0, 255), max_size=3))
def test_any_text_and_any_contents_with_a_right_checksum_give_an_invite_or_a_value_error(text, changes):
    data = bytearray(base64.b32decode(LINE[HEAD:], casefold=True)[:-4])
    for at, byte in changes.items():
        data[at] = byte
    forged = LINE[:HEAD] + base64.b32encode(data + zlib.crc32(data).to_bytes(4, "little")).decode()
    for typed in (text, LINE[:HEAD] + text, forged):
        with suppress(ValueError):
            invite = Invite.parse(typed)
            assert all(str(address).isprintable() and address.port for address in invite.addresses)
            assert invite.room == plain(invite.room, 32)


def test_one_that_is_wrapped_and_has_lost_its_start_is_named_and_not_repeated():
    rest = "\n> ".join(LINE[at : at + 30] for at in range(30, len(LINE), 30))
    with pytest.raises(ValueError, match=r"^that invite is mistyped"):
        host_or_invite(rest)


def test_its_last_letters_are_named_as_a_cut_invite_and_a_long_name_is_a_host():
    end = "k3vq7zjxw2mbfh5tyd4aaaac6rpxge"
    with pytest.raises(ValueError, match=r"^that invite is cut"):
        host_or_invite(end)
    for host in ("thebiggamingserverinthecellar", "server2inroom4ofthenorthwing", f"{end}.lan", f"{end}."):
        assert host_or_invite(host) == Address(host)
