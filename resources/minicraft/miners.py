"""Draws the miner. Helmet and shirt are a picture of their own in greys, to be tinted by seat."""

from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageOps

from resources.minicraft.pixels import drawn, outlined

OUTLINE = "#1c1420"
PLAIN = {"s": "#f6c79a", "S": "#d99c6e", "e": OUTLINE, "h": "#5a3620", "l": "#fffbd0", "L": "#8a8f9c"}
PLAIN |= {"t": "#39436e", "b": "#4a2e1c", "g": "#f7bf2b"}
TINTED = {"C": "#fff", "c": "#d4d4d4", "d": "#969696"}

# The body from the front, the back and the right, then three steps of the legs.
BODIES = """
    ...CCCCCCCC...  ...CCCCCCCC...  ...CCCCCCC....
    ..CCCLLLLCCc..  ..CCCCccCCCc..  ..CCCCCCCCLL..
    .CCCCLllLCCcc.  .CCCCCccCCCcc.  .cCCCCCCCCLl..
    .CCCCLllLCccc.  .CCCCCccCCccc.  .ccCCCCCCCLl..
    dddddddddddddd  dddddddddddddd  .ddddddddddddd
    .hhSSSSSSSShh.  .hhhhhhhhhhhh.  .hhhhhSSSSSS..
    .hssessssessh.  .hhhhhhhhhhhh.  .hhhhssssess..
    .sssessssesss.  .shhhhhhhhhhs.  .hhhSssssesss.
    ..ssssSSssss..  ..hhhhhhhhhh..  ..hhssssssSS..
    ...SssssssS...  ...SSSSSSSS...  ....SssssssS..
    ..ccCCddCCcc..  ..ccCCCCCCcc..  ....cCCCCC....
    .cdCCCCCCCCdc.  .cdCCCCCCCCdc.  ...ccdCCdCC...
    .cdCCCCCCCCdc.  .cdCCCCCCCCdc.  ...ccdCCdCC...
    .sdccccccccds.  .sdccccccccds.  ...ccdssdcc...
    .S.bbbggbbb.S.  .S.bbbbbbbb.S.  ...bbbSSbbg...
"""
LEGS = """
    ...tttttttt...  ...tttttttt...  ...tttttttt...
    ...ttt..ttt...  ...ttt..bbb...  ...bbb..ttt...
    ...bbb..bbb...  ...bbb........  ........bbb...
"""
# Raised, and struck home.
PICKS = """
    ...iiii....  ......ii...
    .iiIIIIii..  .......Ii..
    iI..ww.Ii..  ........Ii.
    i...ww..i..  wwwwwwwwIi.
    ....ww.....  wwwwwwwwIi.
    ....ww.....  ........Ii.
    ....ww.....  .......Ii..
    ....ww.....  ......ii...
"""


def _columns(text: str) -> list[str]:
    rows = (line.split() for line in text.strip().splitlines())
    return [" ".join(column) for column in zip(*rows, strict=True)]


def _oval(size: tuple[int, int], fill: str | None, outline: str | None) -> Image.Image:
    image = Image.new("RGBA", size)
    ImageDraw.Draw(image).ellipse((0, 0, size[0] - 1, size[1] - 1), fill, outline)
    return image


def pictures() -> Iterator[tuple[str, list[Image.Image]]]:
    facing = {}
    for way, body in zip(("down", "up", "right"), _columns(BODIES), strict=True):
        for step, legs in enumerate(_columns(LEGS)):
            facing[f"miner-{way}-{step}"] = outlined(drawn(f"{body} {legs}", PLAIN | TINTED), OUTLINE)
        facing[f"clothes-{way}"] = drawn(body, TINTED).crop((-1, -1, 15, 19))
    for name, pick in zip(("raised", "struck"), _columns(PICKS), strict=True):
        facing[f"pick-right-{name}"] = outlined(
            drawn(pick, {"i": "#e8edf5", "I": "#98a0b2", "w": "#b07a3c"}), OUTLINE
        )
    for name, image in facing.items():
        yield name, [image]
        if "right" in name:
            yield name.replace("right", "left"), [ImageOps.mirror(image)]
    yield "shadow", [_oval((16, 7), "#10102858", None)]
    yield "ring", [_oval((22, 11), None, "#fff")]
    yield (
        "ripple",
        [
            _oval((18 + grown, 7), None, "#d8f2ffc8").crop((grown // 2 - 2, 0, grown // 2 + 20, 7))
            for grown in (0, 2, 4, 2)
        ],
    )
