"""A letter, number or word as an outline."""

import functools
import itertools
import unicodedata

import shapely
from shapely.geometry.base import BaseGeometry

from boardwright.errors import quote
from boardwright.geometry.shapes import moved
from boardwright.symbols.geometry import CLEARANCE, EMPTY, centred, in_unit_circle, kernel_safe, merged, scaled
from boardwright.symbols.model import Trace, UnusableError
from boardwright.symbols.text import icon_font
from boardwright.symbols.text.fonts import BITMAPS, DEFAULT_FAMILY, MISSING, Cluster, Font, default_font
from boardwright.symbols.text.spacing import UNJOINED_SCRIPTS, Row, in_a_row

# In capital heights. Type is spaced for paper; small words on a board need more room between letters.
TRACKING = 0.05
UNDERLINE_GAP = 0.13
UNDERLINE_WEIGHT = 0.16
LEAST_GAP = 0.125
"""Between letters on a board: one nozzle width where capitals are eight, the least that a board takes."""
SYMBOL_GAP, WIDEST_GAP = 0.055, 0.2
"""Between a symbol's letters: a share of its width that is 0.4 mm on a compact marker, but at most so many capitals."""
MOST_LETTERS = 24
NO_LIGATURES = {"liga": False}
"""A ligature such as fi has gaps that tracking cannot open."""
AS_A_PICTURE = "Save the character as a PNG or SVG, and give that as its file."


def text_outline(text: str, height: float, *, bold: bool = True) -> BaseGeometry:
    """The text in the default font, with capitals `height` mm tall, centred on the origin and safe for the kernel."""
    try:
        line = on_baseline(text, height, bold)
    except UnusableError as error:
        raise error.about(DEFAULT_FAMILY) from None
    return line if line.is_empty else centred(line)


@functools.lru_cache(maxsize=1024)
def on_baseline(text: str, height: float, bold: bool = True) -> BaseGeometry:
    """As `text_outline`, but starting at the origin."""
    row = tracked(text, bold)
    if not row.glyphs:
        return EMPTY
    glyphs = [moved(_sized_glyph(index, height, bold), x * height, y * height) for index, x, y in row.glyphs]
    # Each glyph is safe already, so only those that reach into each other's space need another look.
    if all(
        not (before.is_empty or after.is_empty) and before.bounds[2] + CLEARANCE < after.bounds[0]
        for before, after in itertools.pairwise(glyphs)
    ):
        return shapely.multipolygons(shapely.get_parts(glyphs))
    return kernel_safe(scaled(ink_of(row, default_font(bold)), height))


@functools.lru_cache(maxsize=1024)
def _sized_glyph(index: int, height: float, bold: bool) -> BaseGeometry:
    return kernel_safe(scaled(default_font(bold).outline(index), height))


@functools.lru_cache(maxsize=1024)
def tracked(text: str, bold: bool = True) -> Row:
    """The text in the default font, spaced for a board or a lid."""
    font = default_font(bold)
    clusters = font.shape(text, NO_LIGATURES)
    _refuse_undrawn(clusters, font)
    return in_a_row(clusters, font, TRACKING, LEAST_GAP)


def ink_of(row: Row, font: Font) -> BaseGeometry:
    return merged(moved(font.outline(index), x, y) for index, x, y in row.glyphs)


def trace_text(text: str, font: Font, underline: bool) -> Trace:
    """The text as a symbol. An underline tells 6 from 9 on a piece that can be turned."""
    icons = len(text) > 1 and icon_font.is_icon_font(font)
    text = icon_font.as_named(text, font) if icons else text
    notes = icon_font.check_names(text, font) if icons else ()
    clusters = font.shape(text, icon_font.FEATURES if icons else None)
    if len(clusters) > MOST_LETTERS:
        raise UnusableError(
            f"draws that as {len(clusters)} letters, and a symbol has at most {MOST_LETTERS}.", "Use fewer."
        )
    _refuse_undrawn(clusters, font)
    if _in_colour(clusters, font):
        notes += (f"is in colour in its font, and only its plain outline is drawn. {AS_A_PICTURE}",)
    line = ink_of(in_a_row(clusters, font), font)
    if line.is_empty:
        raise UnusableError("draws nothing for that text.", "Use letters or digits.")
    gap = min(WIDEST_GAP, SYMBOL_GAP * 2 * shapely.minimum_bounding_radius(line))
    line = ink_of(in_a_row(clusters, font, gap=gap), font)
    return Trace(in_unit_circle(underlined(line) if underline else line), "text", notes, is_word=len(clusters) > 1)


def underlined(line: BaseGeometry) -> BaseGeometry:
    left, bottom, right, _ = line.bounds
    top = bottom - UNDERLINE_GAP
    return merged([line, shapely.box(left, top - UNDERLINE_WEIGHT, right, top)])


def undrawn(clusters: list[Cluster], font: Font) -> str:
    """The first character that would be left out, because the font lacks it or has a blank for it, if there is one."""
    for cluster in clusters:
        if not (visible := [character for character in cluster.text if _is_visible(character)]):
            continue
        if any(glyph.number == MISSING for glyph in cluster.glyphs):
            return next((character for character in visible if not font.has(character)), visible[0])
        # A joined script may draw several letters with one of their glyphs, and blank the others.
        absorbed = cluster.script not in UNJOINED_SCRIPTS and not font.is_blank(font.index(visible[0]))
        if all(font.is_blank(glyph.number) for glyph in cluster.glyphs) and not absorbed:
            return visible[0]
    return ""


def character_name(character: str) -> str:
    """A character as a message gives it: by its code, where it would not show alone."""
    return f"U+{ord(character):04X}" if unicodedata.category(character)[0] in "CMZ" else quote(character)


def _is_visible(character: str) -> bool:
    """Spaces are not, nor the joiners and emoji selectors that come with pasted text."""
    return unicodedata.category(character) not in ("Zs", "Cf") and not "\ufe00" <= character <= "\ufe0f"


def _refuse_undrawn(clusters: list[Cluster], font: Font) -> None:
    if not (character := undrawn(clusters, font)):
        return
    if _in_colour([cluster for cluster in clusters if character in cluster.text], font):
        raise UnusableError(f"has {character_name(character)} only in colour, with no outline.", AS_A_PICTURE)
    if font.has(character) and any(len(font.face.reference_table(tag)) for tag in BITMAPS):
        raise UnusableError(f"has {character_name(character)} only as a bitmap, with no outline.", AS_A_PICTURE)
    lack = "has only a blank for" if font.has(character) else "has no"
    raise UnusableError(f"{lack} {character_name(character)}.", "Use a font that has it, or other text.")


def _in_colour(clusters: list[Cluster], font: Font) -> bool:
    return any(font.is_in_colour(glyph.number) for cluster in clusters for glyph in cluster.glyphs)
