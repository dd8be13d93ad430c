"""Reads one s-expression as Racket's `write` prints it: lists, natural numbers, symbols and strings."""

import re
from typing import TypeAlias

DEPTH = 8
_TOKEN = re.compile(
    r"""\s*(?: (?P<bracket> [()] )
             | " (?P<string> (?: [^"\\] | \\. )*+ ) "
             | (?P<atom> (?: [^\s()\[\]{}"'`,;|\\] | \\. | \| [^|]* \| )++ )
             | (?P<stray> \S ) )""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"-?[0-9]{1,18}")
_QUOTED = re.compile(r"\|([^|]*)\||\\(.)", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|U(00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(.))", re.DOTALL)
_CONTROLS = dict(zip("abtnvfre", "\a\b\t\n\v\f\r\x1b", strict=True))
_SHOWN_CHARACTERS = 60


class SexpError(ValueError):
    """The text names the fault, and is safe to log."""


class String(str):
    """One that stood in double quotes. It equals no symbol; a plain `str` is a symbol."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, String) and str.__eq__(self, other)

    __hash__ = str.__hash__


Sexp: TypeAlias = "int | str | list[Sexp]"


def read(text: str) -> Sexp:
    """The one value in `text`."""
    open_lists: list[list[Sexp]] = [[]]
    for token in _TOKEN.finditer(text.rstrip()):
        if token["stray"]:
            raise SexpError(f"{token['stray']!r} at column {token.end()} is out of place, or is never closed")
        if token["bracket"] == "(":
            if len(open_lists) > DEPTH:
                raise SexpError(f"lists are nested more than {DEPTH} deep")
            open_lists.append([])
        elif token["bracket"]:
            if len(open_lists) == 1:
                raise SexpError(f"the ')' at column {token.end()} closes nothing")
            closed = open_lists.pop()
            open_lists[-1].append(closed)
        else:
            open_lists[-1].append(_atom(token["atom"]) if token["atom"] else _string(token["string"]))
    if len(open_lists) > 1:
        raise SexpError("a '(' is never closed")
    if len(open_lists[0]) != 1:
        raise SexpError(f"a line must hold one value, not {len(open_lists[0])}")
    return open_lists[0][0]


def shown(value: Sexp) -> str:
    """A value for an error message: short, and with no control characters."""
    text = _written(value)
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "..."


def _written(value: Sexp) -> str:
    if isinstance(value, list):
        return f"({' '.join(map(_written, value))})"
    text = str(value).encode("unicode_escape").decode()
    return f'"{text}"' if isinstance(value, String) else text


def _atom(text: str) -> int | str:
    return int(text) if _NUMBER.fullmatch(text) else _QUOTED.sub(lambda part: part[1] or part[2] or "", text)


def _string(text: str) -> String:
    def unescaped(escape: re.Match[str]) -> str:
        return _CONTROLS.get(escape[3], escape[3]) if escape[3] else chr(int(escape[1] or escape[2], 16))

    return String(_ESCAPE.sub(unescaped, text))
