"""Ways to put something that cannot be played in a WAV's place."""

import os

import resources

_GOOD = resources.path("ui", "sounds", "fanfare.wav").read_bytes()


def _patched(at, value, size=4):
    return _GOOD[:at] + value.to_bytes(size, "little") + _GOOD[at + size :]


_CONTENTS = {
    "no bytes": b"",
    "half a header": _GOOD[:20],
    "only a header": _GOOD[:44],
    "no samples": _patched(40, 0)[:44],
    "cut in a sample": _GOOD[:1001],
    "cut between samples": _GOOD[:1000],
    "of unknown length and empty": _patched(40, 2**32 - 1)[:44],
    "half an Ogg header": resources.path("ui", "sounds", "music.ogg").read_bytes()[:2000],
    "no channels": _patched(22, 0, 2),
    "a rate of 0": _patched(24, 0),
    "a huge rate": _patched(24, 2**31 - 1),
}
BAD_SOUNDS = {name: lambda path, data=data: path.write_bytes(data) for name, data in _CONTENTS.items()}
BAD_SOUNDS["a folder"] = lambda path: path.mkdir()
if os.name != "nt":
    BAD_SOUNDS |= {"a pipe": os.mkfifo, "a device": lambda path: path.symlink_to("/dev/zero")}
