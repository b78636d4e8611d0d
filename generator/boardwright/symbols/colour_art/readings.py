"""The reading of a figure in several colours: a woodcut, unless one tone of its paint already draws it."""

import dataclasses

import numpy as np
from PIL import Image
from scipy import ndimage

from boardwright.symbols.colour_art import masks
from boardwright.symbols.colour_art.figure import Figure
from boardwright.symbols.pixels.ink import DARK_PAINT, FAINT, ONE_TONE, WOODCUT, Ink, find_ink
from boardwright.symbols.pixels.page import Page, without_page

# Shares of the silhouette, and of the borders between colours, that a tone must show to be the whole picture.
WHOLE, DETAILED = 0.96, 0.7
WHOLE_LINE_ART, DETAILED_LINE_ART = 0.86, 0.6
BETTER = 0.1  # of the borders, by which a later choice of tone must beat an earlier
OUTLINED = 0.6  # share of the figure's edge that is dark in line art
SLIGHT = 0.005  # share of a figure that is too little to be a part of it
LEVELS = 0.5, 0.4, 0.32, 0.6  # of cover, at which a tone may be divided into ink and page
UNSURE = 0.05  # of cover, either side of such a level
HALO = 0.5  # share of a white shape's hull that the ink spans, from which the white only sets it off
PLATE = 0.98  # share of its hull that a white disc or card fills
SHADOW = 0.9  # share of a hard shadow that is grey, and lies where the ink would cast it
FARTHEST_SHADOW = 0.1  # of the figure's diameter
THICKEST_LINE = 1.7  # grooves
MUCH = 0.25  # share of the paint that is worth a note when it is left out
GRAINY, EVEN = 0.6, 0.1  # shares of a figure that lie on no edge, and in even colour, below which it is a photo
PATCHY = 16  # regions that a photo has at least
SHEET = 0.998  # share of its page that a picture covers when it is painted into the corners
MUDDLED = 0.42  # share of the borders shown, below which a woodcut has lost its features

# Lightness and chroma, in CIELAB.
DARK = 35
WHITE, WHITE_TINT = 95, 6
PALE, PALE_TINT = 72, 15

_ADVICE = 'Use a bold picture in flat colours, or choose the ink "all", "dark", "light" or a colour.'


def read_colours(image: Image.Image, page: Page | None, forced: bool, zoom: int) -> Ink:
    """With `forced` it is a woodcut whatever the picture. The cover is `zoom` times the picture's size."""
    size = (image.width * zoom, image.height * zoom)
    art = (without_page(image, page) if page else image).resize(size, Image.Resampling.BICUBIC)
    image = image.resize(size, Image.Resampling.BICUBIC) if page else art
    paint = find_ink(art, "all").cover
    if not (paint > 0.5).any():
        return find_ink(image, "auto")
    figure = Figure(art, paint, white_gaps=page is not None and page.is_white)
    if page is None and paint.mean() > SHEET and (front := figure.without_backdrop()) is not None and front.max() > 0.5:
        art = art.copy()
        art.putalpha(Image.fromarray((front * 255).astype(np.uint8)))
        figure = Figure(art, front, white_gaps=False)
    if not forced and (ink := _one_tone(figure, image, art)):
        return dataclasses.replace(ink, notes=_grain_note(figure) or _left_out_note(figure, ink))
    cover = figure.woodcut()
    return Ink(cover, WOODCUT, _grain_note(figure) or _muddle_note(figure, cover))


def _one_tone(figure: Figure, image: Image.Image, art: Image.Image) -> Ink | None:
    """The paint of one tone, if that draws the figure."""
    plain = find_ink(image, "auto")
    if masks.share(np.asarray(art.getchannel("A")) < FAINT, plain.cover > 0.5) > 1 - WHOLE:  # it takes the page for ink
        plain = find_ink(art, "dark")
    reduced = figure.reduced(plain.cover)
    if _leaves_nothing_of_note(figure, reduced) or _leaves_a_shadow(figure, reduced):
        return plain
    inks = [plain if art is image or plain.reading == DARK_PAINT else find_ink(art, "dark")]
    whole, detailed = WHOLE, DETAILED
    if colour := _outline_colour(figure):
        lines = find_ink(art, colour).cover
        inks += [Ink(lines, "dark outline"), Ink(figure.closed(lines), "dark outline")]
        whole, detailed = WHOLE_LINE_ART, DETAILED_LINE_ART
    if inks[0] is not plain:
        inks.append(plain)
    best = None
    for ink in filter(None, (_with_clear_threshold(figure, ink) for ink in inks)):
        mask = figure.reduced(ink.cover)
        if figure.outline_shown(mask) > whole and (shown := figure.borders_shown(mask)) > detailed:
            best, detailed = ink, shown + BETTER
    return best


def _with_clear_threshold(figure: Figure, ink: Ink) -> Ink | None:
    """The ink with its threshold moved off the tone of any area, which would otherwise come out ragged."""
    for level in LEVELS:
        unsure = figure.reduced(np.abs(ink.cover - level) < UNSURE)
        if masks.share(ndimage.binary_erosion(unsure), figure.mask) < SLIGHT:
            return Ink(np.interp(ink.cover, [0, level, 1], [0, 0.5, 1]).astype(np.float32), ink.reading)
    return None


def _leaves_nothing_of_note(figure: Figure, ink: np.ndarray) -> bool:
    """Whether all that the ink leaves is its own soft edge, a white plate or halo, white details, or faint ruling."""
    if masks.share(figure.mask, ink) < WHOLE:
        return False
    rest = figure.mask & ~ink
    outer = masks.hull(figure.mask).area
    spread = masks.hull(ink).area / max(outer, 1)
    is_white = _is_grey(figure, WHITE, WHITE_TINT)
    if masks.share(rest & figure.flat & ~is_white, figure.mask) < SLIGHT:
        is_plate = (
            np.count_nonzero(figure.mask) > PLATE * outer and masks.share(is_white, masks.edge(figure.mask)) > WHOLE
        )
        is_whole = spread > (HALO if masks.share(is_white, rest) > 0.5 else WHOLE) or is_plate
    else:
        is_ruling = masks.share(rest, figure.mask) > 0.5 > masks.share(masks.opened(rest, figure.groove), rest)
        is_faint = masks.share(_is_grey(figure, PALE, PALE_TINT), rest & figure.flat) > WHOLE
        is_whole = is_ruling and is_faint and masks.diameter(ink) > 0.7 * figure.diameter
    return is_whole and figure.borders_shown(ink) > DETAILED


def _leaves_a_shadow(figure: Figure, ink: np.ndarray) -> bool:
    """Whether all that the ink leaves is a grey copy of itself, a little to one side."""
    drawn = figure.mask & ~(_is_grey(figure, WHITE, WHITE_TINT) & figure.has_white_gaps)
    rest = drawn & ~masks.dilated(ink, 1)
    if masks.share(_is_grey(figure, DARK, PALE_TINT), rest) < SHADOW:
        return False
    cast = masks.aligned(ink, 1.0 * rest - ~drawn, round(FARTHEST_SHADOW * figure.diameter))
    return min(masks.share(masks.dilated(cast, 2), rest), masks.share(masks.dilated(drawn, 1), cast & ~ink)) > SHADOW


def _is_grey(figure: Figure, lightness: float, chroma: float) -> np.ndarray:
    return (figure.lab[..., 0] > lightness) & (np.linalg.norm(figure.lab[..., 1:], axis=2) < chroma)


def _outline_colour(figure: Figure) -> str | None:
    """The colour of the dark line round the figure, if it has one."""
    lightness = np.where(figure.mask, figure.lab[..., 0], 100)
    darkest = ndimage.minimum_filter(lightness, 5)
    perimeter = masks.edge(masks.filled(figure.mask))
    line = masks.dilated(perimeter, 2) & (lightness == darkest) & (darkest < DARK)
    if masks.share(darkest < DARK, perimeter) < OUTLINED or not line.any():
        return None
    colour = np.median(figure.rgb[line], axis=0)
    own = figure.mask & (np.abs(figure.rgb - colour).max(axis=2) < ONE_TONE)
    is_line = (
        masks.share(masks.opened(own, THICKEST_LINE * figure.groove), masks.dilated(perimeter, figure.groove) & own)
        < 0.5
    )
    return "#" + bytes(colour.astype(np.uint8)).hex() if is_line else None


def _left_out_note(figure: Figure, ink: Ink) -> tuple[str, ...]:
    coloured = figure.mask & ~_is_grey(figure, WHITE, WHITE_TINT)
    lost = masks.share(masks.opened(coloured & ~figure.reduced(ink.cover), 3), coloured)
    if lost < MUCH:
        return ()
    return (
        f"is read by its {ink.reading}, which leaves out {lost:.0%} of its paint. "
        'If that belongs to the symbol, choose the ink "woodcut". The others are "all", "dark", "light" and a colour.',
    )


def _grain_note(figure: Figure) -> tuple[str, ...]:
    is_grainy = masks.share(figure.flat, figure.mask) < GRAINY and masks.share(figure.roughness < 1, figure.mask) < EVEN
    if is_grainy and len(figure.regions.borders) >= PATCHY:
        return (f"has the grain and shading of a photo, so its features may be misread. {_ADVICE}",)
    return ()


def _muddle_note(figure: Figure, cover: np.ndarray) -> tuple[str, ...]:
    # A thin line lies in the middle of the groove that it was widened to.
    if figure.borders_shown(figure.reduced(cover), round(figure.groove)) < MUDDLED:
        return (f"has colours too finely mixed to cut apart, so most of its features are left out. {_ADVICE}",)
    return ()
