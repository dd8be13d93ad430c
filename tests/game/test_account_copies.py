import os

import pytest

from game.account_copies import account_files, export_account, import_account, pasted_account
from game.errors import Failure
from game.folders import data_folder, exchange_folders
from game.key_files import account_path, account_text, own_account
from net.account import Account


def test_an_export_is_private_overwrites_nothing_and_can_be_pasted_by_its_path():
    account = own_account()
    first, second = export_account(account), export_account(account)
    assert first != second and set(account_files()) == {first, second}
    assert os.name != "posix" or first.stat().st_mode & 0o777 == 0o600
    for text in (f'"{first}"', f"{first.as_uri()}\r\n", f"“{account_text(account)}”"):
        assert pasted_account(text).public == account.public


def test_an_import_keeps_the_account_that_it_replaces_and_can_be_undone():
    old, new = own_account(), Account()
    kept = import_account(new)
    assert own_account().public == new.public
    assert import_account(new) is None
    assert set(data_folder().iterdir()) == {account_path(), kept}
    assert os.name != "posix" or {path.stat().st_mode & 0o777 for path in data_folder().iterdir()} == {0o600}
    import_account(account_files()[kept])
    assert own_account().public == old.public
    assert {account.public for account in account_files().values()} == {old.public, new.public}


def test_a_damaged_account_is_kept_too():
    account_path().write_text("half a key")
    assert import_account(Account()).read_text() == "half a key"


@pytest.mark.parametrize(
    "text", ["", "hello", "/no/such\0file", "file://[", account_text(Account(bytes(32)))[:-1]]
)
def test_what_is_not_a_whole_account_is_refused_and_not_repeated(text):
    with pytest.raises(Failure) as raised:
        pasted_account(text)
    assert not text or text not in str(raised.value)


def test_an_export_that_cannot_be_written_says_so():
    exchange_folders()[0].write_text("in the way")
    with pytest.raises(Failure, match="Cannot save your account"):
        export_account(Account())
    assert account_files() == {}
