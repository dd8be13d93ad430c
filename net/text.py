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
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if _draws(c) and c != " " and not _is_selector(c))


def _draws(character: str) -> bool:
    """Emoji newer than this Python's Unicode tables count as unprintable."""
    return character.isprintable() or "\U0001f000" <= character <= "\U0001faff"


def _is_selector(character: str) -> bool:
    return "VARIATION SELECTOR" in unicodedata.name(character, "")


def distinct_name(wanted: str, taken: Iterable[str]) -> str:
    """A visible name of bounded length that cannot be mistaken for any of those taken."""
    base = name = plain(wanted, NAME_CHARACTERS) or "Player"
    used, number = {likeness(other) for other in taken}, 1
    while likeness(name) in used:
        number += 1
        name = f"{base[: NAME_CHARACTERS - len(str(number)) - 1].rstrip()} {number}"
    return name
