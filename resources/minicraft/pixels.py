"""Pixel art from text, and the digits that stand on blocks."""

from collections.abc import Mapping

from PIL import Image, ImageColor, ImageFilter

DIGITS = """
    .##. .#.. ###. ###. #..# #### .##. #### .##. .##.
    #..# ##.. ...# ...# #..# #... #... ...# #..# #..#
    #..# .#.. ...# .##. #..# ###. ###. ..#. .##. #..#
    #..# .#.. .##. ...# #### ...# #..# ..#. #..# .###
    #..# .#.. #... ...# ...# ...# #..# .#.. #..# ...#
    .##. ###. #### ###. ...# ###. .##. .#.. .##. .##.
"""


def drawn(text: str, inks: Mapping[str, str]) -> Image.Image:
    """One word a row and one character a pixel. A character that has no ink stays clear."""
    rows = text.split()
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            if character in inks:
                image.putpixel((x, y), ImageColor.getcolor(inks[character], "RGBA"))
    return image


def outlined(image: Image.Image, colour: str) -> Image.Image:
    """A pixel larger on every side."""
    padded = image.crop((-1, -1, image.width + 1, image.height + 1))
    outline = Image.new("RGBA", padded.size, colour)
    outline.putalpha(padded.getchannel("A").filter(ImageFilter.MaxFilter(3)))
    return Image.alpha_composite(outline, padded)


def numeral(number: int, colour: str) -> Image.Image:
    rows = [line.split() for line in DIGITS.strip().splitlines()]
    return drawn(" ".join(".".join(row[int(digit)] for digit in str(number)) for row in rows), {"#": colour})
