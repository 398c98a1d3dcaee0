"""Cut the theme's fonts from their npm packages: `npm install`, then run this file.

It needs `fonttools` and `brotli`, and writes templates/fonts/, templates/styles/fonts.css and the
widths that figure text is measured with. A reader's browser fetches only the files whose
unicode-range a page uses.
"""

# mypy: disable-error-code="import-untyped"

import json
import shutil
from copy import copy
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ROOT / "node_modules" / "@fontsource"
FONTS = ROOT / "templates" / "fonts"


class Face(NamedTuple):
    family: str
    weight: int = 400
    style: str = "normal"

    @property
    def package(self) -> str:
        return self.family.lower().replace(" ", "-")

    def file(self, part: str) -> str:
        return f"{self.package}-{part}-{self.weight}-{self.style}.woff2"


def span(first: str, last: str) -> set[int]:
    return set(range(ord(first), ord(last) + 1))


def each(characters: str) -> set[int]:
    return set(map(ord, characters))


SANS = Face("Source Sans 3")
MATH = Face("STIX Two Math")
ACCENTS = Face("STIX Two Math Accents")
ITALIC = Face("STIX Two Text", style="italic")
TEXT_FACES = [
    Face("STIX Two Text"),
    ITALIC,
    Face("STIX Two Text", 600),
    Face("STIX Two Text", 600, "italic"),
    SANS,
]
ALPHABETS = {
    "latin": span(" ", "~") | span("\xa0", "ÿ") | each("ıŒœ–—‘’‚“”„•…′″‹›€−\u2009\u0302\u0304"),
    "latin-ext": span("Ā", "ž") | span("Ș", "ț") | each("ȳ"),
    "greek": span("Ά", "ώ") | each("ϑϕϵ"),
    "cyrillic": span("Ѐ", "џ") | each("Ґґ"),
}
COMMON_MATH = (
    span(" ", "~")
    | span("𝐴", "𝑧")  # a browser draws <mi>x</mi> with these, and Greek with the next
    | span("𝛼", "𝜛")
    | span("α", "ω")  # Chromium fetches the font for the letter as written, too
    | each("ϑϕϖϰϱϵ°⟹⟺")
    | each("ℎΓΔΘΛΞΠΣΦΨΩℓℝℕℤ𝔼ℙ\xa0¬±·×÷…′″‴→←↦⇒⇔∀∂∃∇∈∉−∗∘∝∞∣∥∧∨∩∪∶∼≈≠≡≤≥≪≫⊂⊆⊤⋅⋯⋮⋱")
    | span("\u2061", "\u2064")  # invisible operators
)
# A browser stretches or enlarges only the glyphs of a formula's first font.
STRETCHED = each(
    "√∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂‖⌈⌉⌊⌋⟨⟩⟦⟧⏞⏟⎴⎵↑↓↔¯‾ˆˇ˜˙¨\u0302\u0303\u0304\u0305\u0307\u0308\u030c\u0332\u20d7"
)
NARROW_ACCENTS = each("ˆˇ˜˙¨¯´`˘˚\u20d7")
# From the commonest to the rarest. A character belongs to the first part that names it.
MATH_PARTS = {
    "core": COMMON_MATH | STRETCHED,
    "script": span("𝒜", "𝒵") | span("𝔸", "𝕐") | span("ℂ", "ℳ") | each("𝟙\ufe00\ufe01"),
    "bold": span("𝐀", "𝐳") | span("𝑨", "𝒛") | span("𝚨", "𝛡") | span("𝜜", "𝝕") | span("𝟎", "𝟗"),
    "symbols": span("←", "⋿") | span("⟵", "⟿") | span("¡", "϶") | span("‐", "⁗"),
    "rest": span("¡", "⯿") | span("𝐀", "𞻿"),
}


def redraw(
    font: TTFont, name: str, matrix: tuple[float, ...], advance: float, source: str = ""
) -> None:
    outline = DecomposingRecordingPen(font.getGlyphSet())
    font.getGlyphSet()[source or name].draw(outline)
    pen = TTGlyphPen(None)
    outline.replay(TransformPen(pen, matrix))
    glyph = font["glyf"][name] = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][name] = (round(advance), glyph.xMin)


def tune_math(font: TTFont) -> None:
    """Make up for what TeX does with this font and browsers do not."""
    names = font.getBestCmap()
    # TeX drops a subscript below the depth of its base only if that is more than one letter.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 20
    # A prime is drawn small and high, as for text; a superscript would shrink and raise it again.
    for name in (names[ord(prime)] for prime in "′″‴"):
        redraw(font, name, (1.3, 0, 0, 1.5, 0, -520), 1.3 * font["hmtx"][name][0])
    # Chromium centres an accent by its advance, and a combining one has none.
    for name in (names[ord(accent)] for accent in "\u0302\u0303\u0332\u20d7"):
        glyph = font["glyf"][name]
        redraw(font, name, (1, 0, 0, 1, -glyph.xMin, 0), glyph.xMax - glyph.xMin)
    # \widetilde arrives as "~", but only the combining tilde has wide forms.
    for table in font["cmap"].tables:
        if table.isUnicode() and ord("~") in table.cmap:
            table.cmap[ord("~")] = names[0x303]
    for bar in "|‖":
        add_sizes(font, names[ord(bar)], like=names[ord("(")])


def add_sizes(font: TTFont, name: str, like: str) -> None:
    """Give a bar the sizes of a bracket. WebKit cannot piece together one of middling height."""
    math = font["MATH"].table
    variants = math.MathVariants
    own, model = (
        variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(glyph)]
        for glyph in (name, like)
    )
    bar = font["glyf"][name]
    for size in map(copy, model.MathGlyphVariantRecord[1:]):
        size.VariantGlyph = f"{name}.{size.AdvanceMeasurement}"
        scale = size.AdvanceMeasurement / (bar.yMax - bar.yMin)
        shift = math.MathConstants.AxisHeight.Value - scale * (bar.yMax + bar.yMin) / 2
        redraw(font, size.VariantGlyph, (1, 0, 0, scale, 0, shift), font["hmtx"][name][0], name)
        own.MathGlyphVariantRecord.append(size)
    font.setGlyphOrder(font["glyf"].glyphOrder)


def lower_accents(font: TTFont) -> None:
    """Stand accents on the baseline: WebKit stacks one on its letter with all the room below it."""
    del font["MATH"]
    for name in (font.getBestCmap()[code] for code in NARROW_ACCENTS):
        glyph = font["glyf"][name]
        redraw(font, name, (1, 0, 0, 1, -glyph.xMin, -glyph.yMin), glyph.xMax - glyph.xMin)


def cut(face: Face, source: str, part: str, characters: set[int]) -> dict[int, float]:
    """Write one subset, and return its characters' advances in em."""
    origin = MATH if face == ACCENTS else face
    font = TTFont(PACKAGES / origin.package / "files" / origin.file(source), recalcTimestamp=False)
    if face == MATH:
        font.ensureDecompiled()  # its tables cannot be read once glyphs are added
        tune_math(font)
    elif face == ACCENTS:
        lower_accents(font)
    features = ["ccmp", "kern", "liga", "mark"]
    subsetter = subset.Subsetter(subset.Options(layout_features=features, hinting=False))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.save(FONTS / face.file(part))
    em = font["head"].unitsPerEm
    return {code: font["hmtx"][glyph][0] / em for code, glyph in font.getBestCmap().items()}


def rule(face: Face, part: str, characters: set[int]) -> str:
    runs = [
        [code for _, code in run]
        for _, run in groupby(enumerate(sorted(characters)), lambda pair: pair[1] - pair[0])
    ]
    ranges = ",".join(f"U+{run[0]:X}" + (f"-{run[-1]:X}" if run[1:] else "") for run in runs)
    # The rest of the math font is too large to fetch for a tick mark in the text.
    family = f"{face.family} Rest" if part == "rest" else face.family
    return (
        f'@font-face {{ font-family: "{family}"; font-weight: {face.weight}; '
        f"font-style: {face.style}; font-display: swap; "
        f'src: url("fonts/{face.file(part)}"); unicode-range: {ranges}; }}\n'
    )


def main() -> None:
    shutil.rmtree(FONTS, ignore_errors=True)
    FONTS.mkdir()
    rules = ["/* Written by tools/subset_fonts.py. */\n"]
    upright: dict[int, float] = {}
    italic: dict[int, float] = {}
    for face in TEXT_FACES:
        for part, characters in ALPHABETS.items():
            advances = cut(face, part, part, characters)
            rules.append(rule(face, part, characters))
            if face == SANS:
                upright |= advances
            elif face == ITALIC and part == "latin":
                italic = {code: advances[code] for code in advances if chr(code).isalpha()}

    taken: set[int] = set()
    for part, characters in MATH_PARTS.items():
        advances = cut(MATH, "latin", part, characters - taken)
        if part == "core":  # a figure falls back on it
            upright = advances | upright
        rules.append(rule(MATH, part, characters - taken))
        taken |= characters
    cut(ACCENTS, "latin", "narrow", NARROW_ACCENTS)
    rules.append(rule(ACCENTS, "narrow", NARROW_ACCENTS))

    for package in {face.package for face in [*TEXT_FACES, MATH]}:
        shutil.copyfile(PACKAGES / package / "LICENSE", FONTS / f"{package}-LICENSE.txt")
    (ROOT / "templates/styles/fonts.css").write_text("".join(rules), encoding="utf-8")
    widths = {
        name: {chr(code): round(advance, 3) for code, advance in advances.items()}
        for name, advances in (("upright", upright), ("italic", italic))
    }
    table = json.dumps(widths, ensure_ascii=False, sort_keys=True, indent=0)
    (ROOT / "explorable/figures/widths.json").write_text(table + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
