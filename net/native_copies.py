"""Lets `copy` and `pickle` see all of a plain subclass of a compiled class. Only compiled modules call it."""

from typing import Any


def copy_whole(kind: Any) -> None:
    """mypyc's own `__getstate__` drops whatever a subclass has added."""
    if hasattr(kind, "__mypyc_attrs__"):
        kind.__getstate__ = _whole_state


def _whole_state(value: Any) -> dict[str, Any]:
    added: Any = object.__getstate__(value)
    attributes, slots = added if isinstance(added, tuple) else (added, None)
    native = (name for name in value.__mypyc_attrs__ if name != "__dict__" and hasattr(value, name))
    return {name: getattr(value, name) for name in native} | (attributes or {}) | (slots or {})
