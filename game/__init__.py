"""The application: command line, server, client and screens."""

from importlib.util import find_spec

VERSION = "0.2.0"


def release() -> str:
    """A wheel is compiled if there was a C compiler to build it. A checkout runs its sources."""
    return f"Fruit Ninjas {VERSION}, {'compiled' if find_spec('game._tick__mypyc') else 'interpreted'}"
