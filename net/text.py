"""Makes whatever someone typed, or claims to have typed, safe to show and to log."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from net.limits import NAME_CHARACTERS

_ESCAPES = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\U0001d159"  # Letters and signs that draw nothing.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # Emoji and some scripts are spelt with them.
_STACKED_MARKS = 4
# Cyrillic, Greek, Armenian, rarer Latin, Cherokee and Lisu letters that pass for a Latin one in either case.
_LOOK_ALIKES = {
    "a": "\u0430\u03b1\u0251\u1d00\u13aa\ua4ee",
    "b": "\u0432\u044c\u03b2\u0299\u13f4\u13cf\ua4d0",
    "c": "\u0441\u1d04\u13df\ua4da",
    "d": "\u0501\u1d05\u13a0\ua4d3",
    "e": "\u0435\u03b5\u1d07\u13ac\ua4f0",
    "f": "\ua4dd",
    "g": "\u0261\u0581\u050d\u0262\u13c0\u13f3\ua4d6",
    "h": "\u043d\u04bb\u03b7\u0570\u029c\u13bb\u13c2\ua4e7",
    "j": "\u0458\u03f3\u0237\u1d0a\u13ab\ua4d9",
    "k": "\u043a\u03ba\u0138\u1d0b\u13e6\ua4d7",
    "l": "i1|\u0456\u04cf\u03b9\u0131\u0269\u026a\u01c0\u029f\u13de\u13a5\ua4e1\ua4f2",
    "m": "\u043c\u03bc\u1d0d\u13b7\ua4df",
    "n": "\u043f\u03bd\u0578\u0274\ua4e0",
    "o": "0\u043e\u03bf\u0585\u1d0f\ua4f3",
    "p": "\u0440\u03c1\u1d18\u13e2\ua4d1",
    "q": "\u051b\u0566",
    "r": "\u0433\u0280\u13a1\u13d2\ua4e3",
    "s": "\u0455\ua731\u13da\u13d5\ua4e2",
    "t": "\u0442\u03c4\u1d1b\u13a2\ua4d4",
    "u": "\u057d\u1d1c\ua4f4",
    "v": "\u0475\u1d20\u13d9\ua4e6",
    "w": "\u051d\u0461\u1d21\u13b3\u13d4\ua4ea",
    "x": "\u0445\u03c7\ua4eb",
    "y": "\u0443\u04af\u03c5\u028f\u13a9\u13bd\ua4ec",
    "z": "\u03b6\u1d22\u13c3\ua4dc",
}
_TO_LATIN = {ord(other): latin for latin, others in _LOOK_ALIKES.items() for other in others}


def plain(text: str, limit: int) -> str:
    """One visible line of at most `limit` characters, with no control codes."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())[:limit].rstrip()
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", _ESCAPES.sub("", text[: 8 * limit + 256])):
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if character.isspace():
            kept.append(" ")
        elif _JOINERS.match(character):
            kept.append(character if kept and not kept[-1].isascii() else "")
        elif (
            category not in ("Cc", "Cf", "Cs", "Co") and character not in _BLANKS and marks <= _STACKED_MARKS
        ):
            kept.append(character)
    line = unicodedata.normalize("NFC", " ".join("".join(kept).split()))[:limit].rstrip()
    return line if likeness(line) else ""


@lru_cache(maxsize=1024)
def likeness(text: str) -> str:
    """Equal for texts that differ only in case, width, spacing or invisible characters."""
    if text.isascii() and text.isprintable():
        return text.lower().replace(" ", "")
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if _draws(c) and c != " " and not _is_selector(c))


@lru_cache(maxsize=8192)
def skeleton(name: str) -> str:
    """Equal for names of one likeness, and for those that swap letters which look the same: O and 0, I and l.

    Owned names are stored under it, so a change to it needs a migration.
    """
    return unicodedata.normalize("NFD", likeness(name)).translate(_TO_LATIN)


def _draws(character: str) -> bool:
    """Emoji newer than this Python's Unicode tables count as unprintable."""
    return character.isprintable() or "\U0001f000" <= character <= "\U0001faff"


def _is_selector(character: str) -> bool:
    return "VARIATION SELECTOR" in unicodedata.name(character, "")


def clean_name(typed: str) -> str:
    """A visible name of bounded length."""
    return plain(typed, NAME_CHARACTERS) or "Player"


def numbered(name: str, number: int) -> str:
    return f"{name[: max(0, NAME_CHARACTERS - len(str(number)) - 1)].rstrip()} {number}"


def distinct_name(wanted: str, taken: Iterable[str]) -> str:
    """A clean name that cannot be mistaken for any of those taken."""
    base = name = clean_name(wanted)
    used, number = {skeleton(other) for other in taken}, 1
    while skeleton(name) in used:
        number += 1
        name = numbered(base, number)
    return name
