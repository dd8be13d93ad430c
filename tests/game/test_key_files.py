import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.errors import Failure
from game.folders import data_folder
from game.key_files import (
    SERVER_KEY_NAME,
    account_path,
    account_text,
    own_account,
    parse_account,
    server_identity,
)
from game.known_servers import known_key, remember_key
from net.account import Account
from net.address import Address

KEYS = [
    (lambda: server_identity().key, lambda: data_folder() / SERVER_KEY_NAME),
    (lambda: own_account().public, account_path),
]


@pytest.mark.parametrize(("key", "path"), KEYS)
def test_a_key_is_made_once_and_for_its_user_alone(key, path):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: key(), range(8)))) == 1
    assert list(data_folder().iterdir()) == [path()]
    if os.name == "posix":
        assert path().stat().st_mode & 0o777 == 0o600
        path().chmod(0o644)
        key()
        assert path().stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("key", "path"), KEYS)
@pytest.mark.parametrize("damage", [lambda d: b"", lambda d: d[:-30], lambda d: d[:60] + d[61:]])
def test_a_damaged_key_is_named_and_left_as_it_is(key, path, damage):
    key()
    path().write_bytes(damaged := damage(path().read_bytes()))
    with pytest.raises(Failure, match="is damaged") as raised:
        key()
    assert str(path()) in str(raised.value) and path().read_bytes() == damaged


def test_an_accounts_text_survives_an_editor_and_a_chat():
    account = Account()
    text = account_text(account)
    for typed in (f" {text}\r\n", text.upper(), f"{text[:40]}\n{text[40:]}"):
        assert parse_account(typed).public == account.public
    account_path().write_bytes(f"\ufeff{text}\r\n".encode())
    assert own_account().public == account.public


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": 1, "keys": {"a:1": "zz"}}', '{"version": 2}'])
def test_a_file_of_servers_keys_that_cannot_be_read_trusts_nobody_and_is_left_alone(text):
    (path := data_folder() / "known-servers.json").write_text(text)
    for call in (
        lambda: known_key(Address("example.org")),
        lambda: remember_key(Address("example.org"), b"k"),
    ):
        with pytest.raises(Failure, match=r"known-servers\.json"):
            call()
    assert path.read_text() == text
    assert known_key(Address("localhost")) == b""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_account_that_notepad_saved_is_read(encoding):
    account = own_account()
    account_path().write_bytes(f"{account_text(account)}\r\n".encode(encoding))
    assert own_account().public == account.public
