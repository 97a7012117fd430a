#!/usr/bin/env python3
"""Usage: add-letters.py FONT.otf NotoSans.ttf

Adds to FONT.otf, in place, the European letters that it lacks.
"""

import sys
import unicodedata

from fontTools.misc.transform import Transform
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

# Latin, Greek and Cyrillic with their extensions and accents, then currency signs.
RANGES = [(0xA0, 0x52F), (0x1E00, 0x1FFF), (0x20A0, 0x20BF)]

# Its width, and each outline with its place.
Letter = tuple[float, list[tuple[DecomposingRecordingPen, Transform]]]


class Font:
    def __init__(self, path: str) -> None:
        self.file = TTFont(path, recalcBBoxes=False, recalcTimestamp=False)
        self.glyphs = self.file.getGlyphSet()
        self.names = dict(self.file.getBestCmap())

    def bounds(self, name: str) -> tuple[float, ...]:
        pen = BoundsPen(self.glyphs)
        self.glyphs[name].draw(pen)
        return tuple(pen.bounds)

    def outline(self, name: str) -> DecomposingRecordingPen:
        pen = DecomposingRecordingPen(self.glyphs)
        self.glyphs[name].draw(pen)
        return pen


def on_own_base(font: Font, donor: Font, code: int) -> Letter | None:
    """The width and parts of a letter made of the font's own base and the donor's accents, so that it matches its word."""
    base, glyph = ord(unicodedata.normalize("NFD", chr(code))[0]), donor.file["glyf"][donor.names[code]]
    if base == code or base not in font.names or not glyph.isComposite():
        return None
    first, *accents = glyph.components
    if first.glyphName != donor.names.get(base) or first.x or not accents:
        return None
    own, theirs = font.bounds(font.names[base]), donor.bounds(first.glyphName)
    width = font.glyphs[font.names[base]].width
    width += donor.glyphs[donor.names[code]].width - donor.glyphs[first.glyphName].width
    parts = [(font.outline(font.names[base]), Transform())]
    for accent in accents:
        name, place = accent.getComponentInfo()
        left, bottom, right, _ = donor.bounds(name)
        is_at_right = (left + right) / 2 + accent.x > theirs[2] - (theirs[2] - theirs[0]) / 4
        across = own[2] - theirs[2] if is_at_right else (own[0] + own[2] - theirs[0] - theirs[2]) / 2
        up = own[3] - theirs[3] if bottom + accent.y > theirs[3] / 2 else 0
        parts.append((donor.outline(name), Transform().translate(across, up).transform(place)))
    return width, parts


def whole(font: Font, donor: Font, code: int) -> Letter:
    """The width and the one part of the donor's letter, at the font's height."""
    model = ord("H" if chr(code).isupper() else "x")
    scale = font.bounds(font.names[model])[3] / donor.bounds(donor.names[model])[3]
    name = donor.names[code]
    return donor.glyphs[name].width, [(donor.outline(name), Transform().scale(1, scale))]


def main(path: str, donor_path: str) -> None:
    font, donor = Font(path), Font(donor_path)
    top = font.file["CFF "].cff.topDictIndex[0]
    latin = top.CharStrings.getItemAndSelector(font.names[ord("a")])[1]
    private, order = top.FDArray[latin].Private, list(font.file.getGlyphOrder())
    free_names = iter(sorted({f"cid{number:05}" for number in range(1, 65535)} - set(order)))
    wanted = [code for first, last in RANGES for code in range(first, last + 1)]
    for code in [code for code in wanted if code in donor.names and code not in font.names]:
        width, parts = on_own_base(font, donor, code) or whole(font, donor, code)
        pen = T2CharStringPen(width - private.nominalWidthX, None)
        for outline, place in parts:
            outline.replay(TransformPen(pen, place))
        name, drawn = next(free_names), pen.getCharString(private, top.GlobalSubrs)
        top.CharStrings.charStringsIndex.append(drawn)
        top.CharStrings.charStrings[name] = len(order)
        top.FDSelect.append(latin)
        order.append(name)
        font.file["hmtx"][name] = (width, round((drawn.calcBounds(None) or [0])[0]))
        if "vmtx" in font.file:
            font.file["vmtx"][name] = font.file["vmtx"][font.names[ord("a")]]
        for table in font.file["cmap"].tables:
            if table.isUnicode() and table.format != 14:
                table.cmap[code] = name
    top.charset = order
    font.file.setGlyphOrder(order)
    font.file["maxp"].numGlyphs = len(order)
    font.file.save(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
