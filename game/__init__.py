"""The application: command line, server, client and screens."""

import sys
from importlib.util import find_spec

VERSION = "0.2.0"


def release() -> str:
    """A wheel is compiled if there was a C compiler to build it. A checkout runs its sources."""
    return f"Fruit Ninjas {VERSION}, {'compiled' if find_spec('game._tick__mypyc') else 'interpreted'}"


def is_bundle() -> bool:
    return bool(getattr(sys, "frozen", False))


def how_to_install(extra: str) -> str:
    command = f'run `pip install ".[{extra}]"` in the folder of the game\'s source'
    return f"a bundle lacks it, so get Python and {command}" if is_bundle() else command
