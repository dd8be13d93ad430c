from unittest import mock

import pytest

from tests.windows import Desktop


@pytest.fixture(scope="session")
def window(tmp_path_factory):
    """A small window in this very process, on a virtual screen, for running views in virtual time."""
    with Desktop(tmp_path_factory.mktemp("desktop"), size=(640, 360)) as desktop:
        with mock.patch.dict("os.environ", DISPLAY=desktop.environment["DISPLAY"], LP_NUM_THREADS="1"):
            import arcade

            opened = arcade.Window(640, 360, antialiasing=False)
        yield opened
        opened.close()
