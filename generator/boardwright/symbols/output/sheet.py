"""A contact sheet: each symbol's picture, its outline with thin places marked, and how it will print."""

import io
import math
from collections.abc import Mapping, Sequence

import shapely
from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from boardwright.cache import NO_CACHE, Cache
from boardwright.geometry.shapes import polygons
from boardwright.symbols.fitting.face import as_drawn
from boardwright.symbols.fitting.fit import fit_set
from boardwright.symbols.fitting.printability import thin_places
from boardwright.symbols.model import RIM, FittedSet, Origin, Paint, Pieces, Symbol, SymbolSet
from boardwright.symbols.palette import BODY, INK
from boardwright.symbols.picture import thumbnail
from boardwright.symbols.text.fonts import default_font_file

# Pixels.
CELL = 168
GUTTER = 16
CAPTION = 28
VERDICT = 20
HEADER = 96
OVERSAMPLING = 3  # Pillow draws polygons without blending their edges
ROWS = 9  # in a column of symbols, before another is begun
MAX_COLUMNS = 3

PAPER, TEXT, QUIET, PANEL = "#ffffff", "#1c1c1c", "#666666", "#efefef"
MAT = "#a9adb3"  # a middle grey shows white icons as well as black ones
THIN_INK, THIN_GAP = "#ff5a1f", "#1f8fff"
VERDICTS = {"good": "#1d6b34", "simplified": "#8a5a00", "lost": "#c01818"}
SHADOW = 0.6  # of a colour's brightness


def contact_sheet(
    symbols: SymbolSet, faces: Mapping[str, float], nozzle: float, *, mend: bool = True, cache: Cache = NO_CACHE
) -> bytes:
    """The sheet of a set on faces of those diameters, in the colours of the default kit."""
    fitted = fit_set(symbols, faces, nozzle, mend=mend, alike=False, cache=cache)
    paints = [Paint(symbol.colour if symbol.outline.is_empty else BODY, INK) for symbol in symbols.symbols]
    discs = {face: [(size, _disc(size * RIM))] * len(symbols.symbols) for face, size in faces.items()}
    return fitted_sheet(symbols, fitted, faces, nozzle, dict.fromkeys(faces, paints), discs)


def fitted_sheet(
    symbols: SymbolSet,
    fitted: FittedSet,
    faces: Mapping[str, float],
    nozzle: float,
    paints: Mapping[str, Sequence[Paint]],
    pieces: Pieces,
) -> bytes:
    """A PNG with a row for each symbol. All faces are to one scale; thin places are those of the smallest."""
    smallest = min(faces, key=faces.__getitem__)
    across = 2 * max((abs(end) for own in pieces.values() for _, body in own for end in body.bounds), default=0)
    headings = ["picture", f"outline, {smallest} size", *(f"{face}, {size:.3g} mm" for face, size in faces.items())]
    columns = min(math.ceil(len(symbols.symbols) / ROWS), MAX_COLUMNS) or 1
    rows = math.ceil(len(symbols.symbols) / columns) or 1
    column_width, row_height = len(headings) * (CELL + GUTTER) + GUTTER, CAPTION + CELL + VERDICT + GUTTER // 2
    sheet = Image.new("RGB", (columns * column_width, HEADER + rows * row_height + GUTTER), PAPER)
    pen = ImageDraw.Draw(sheet)
    _title(pen, symbols.name, nozzle, sheet.width)
    origins = symbols.origins or [Origin("")] * len(symbols.symbols)
    for index, (symbol, origin) in enumerate(zip(symbols.symbols, origins, strict=True)):
        left, top = GUTTER + index // rows * column_width, HEADER + index % rows * row_height
        _caption(pen, (left, top + CAPTION // 2), symbol, origin, column_width - 2 * GUTTER)
        cells = [_picture(symbol, origin), _marked_outline(symbol, pieces[smallest][index][0], nozzle)]
        verdicts = [""] * len(cells) + [fitted.verdicts[face][index] for face in faces]
        cells += [
            _piece(fitted.outlines[face][index], paints[face][index], pieces[face][index][1], across) for face in faces
        ]
        for place, (cell, heading, verdict) in enumerate(zip(cells, headings, verdicts, strict=True)):
            x = left + place * (CELL + GUTTER)
            sheet.paste(cell, (x, top + CAPTION))
            if verdict and not symbol.outline.is_empty:
                below = x + CELL // 2, top + CAPTION + CELL + VERDICT // 2
                pen.text(below, verdict, VERDICTS[verdict], _font(13, bold=True), "mm")
            if index % rows == 0:
                pen.text((x + CELL // 2, HEADER - 12), heading, QUIET, _font(13), "mm")
    file = io.BytesIO()
    sheet.save(file, "PNG")
    return file.getvalue()


def _font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(default_font_file(bold), size)


def _cut_to(text: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    while font.getlength(text) > width:
        text = text[:-2] + "…"
    return text


def _title(pen: ImageDraw.ImageDraw, name: str, nozzle: float, width: int) -> None:
    font = _font(22, bold=True)
    pen.text((GUTTER, 26), _cut_to(name, font, width - 2 * GUTTER), TEXT, font, "lm")
    x: float = GUTTER
    for colour, what in ((THIN_INK, "ink"), (THIN_GAP, "gap")):
        words = f"{what} thinner than a {nozzle:g} mm nozzle"
        pen.rectangle((x, 48, x + 12, 60), colour)
        pen.text((x + 18, 54), words, QUIET, _font(13), "lm")
        x += _font(13).getlength(words) + 40


def _caption(pen: ImageDraw.ImageDraw, at: tuple[int, int], symbol: Symbol, origin: Origin, width: int) -> None:
    font = _font(15, bold=True)
    name = _cut_to(symbol.name, font, width / 2)
    facts = [symbol.colour, f"ink: {origin.reading}" if origin.picture else origin.reading]
    pen.text(at, name, TEXT, font, "lm")
    x, y = at[0] + font.getlength(name) + 12, at[1]
    pen.rectangle((x, y - 6, x + 12, y + 6), symbol.colour, QUIET)
    pen.text((x + 18, y), "   ".join(facts), QUIET, _font(13), "lm")


def _picture(symbol: Symbol, origin: Origin) -> Image.Image:
    if not origin.picture:
        background = symbol.colour if symbol.outline.is_empty else MAT
        return _drawing([(symbol.outline, TEXT)], 2 * RIM, background)
    picture = ImageOps.contain(thumbnail(origin.picture, 2 * CELL), (CELL - GUTTER, CELL - GUTTER))
    cell = Image.new("RGB", (CELL, CELL), MAT)
    cell.paste(picture, ((CELL - picture.width) // 2, (CELL - picture.height) // 2), picture)
    return cell


def _marked_outline(symbol: Symbol, diameter: float, nozzle: float) -> Image.Image:
    drawn = as_drawn(symbol.outline, diameter)
    thin = thin_places(drawn, nozzle)
    visible = diameter / CELL / 2  # a hairline needs a mark that can be seen
    marks = [(thin.gaps.buffer(visible), THIN_GAP), (thin.ink.buffer(visible), THIN_INK)]
    return _drawing([(_disc(diameter), PAPER), (drawn, TEXT), *marks], diameter * 1.06, PANEL)


def _piece(outline: BaseGeometry, paint: Paint, body: BaseGeometry, across: float) -> Image.Image:
    """A face from above. The shadow at each step is all that shows a symbol in the face's own filament."""
    line = across / CELL
    shadow = "#" + bytes(round(SHADOW * level) for level in ImageColor.getrgb(paint.body)).hex()
    steps = [body, outline] if paint.ink == paint.body and not outline.is_empty else [body]
    edges = [(step.boundary.buffer(line / 2, quad_segs=1), shadow) for step in steps]
    return _drawing([(body, paint.body), (outline, paint.ink), *edges], across + 2 * line, PAPER)


def _disc(diameter: float) -> BaseGeometry:
    return shapely.Point(0, 0).buffer(diameter / 2, quad_segs=32)


def _drawing(layers: list[tuple[BaseGeometry, str]], across: float, background: str) -> Image.Image:
    """A cell that is `across` units wide and centred on the origin, seen from above."""
    side = CELL * OVERSAMPLING
    cell = Image.new("RGB", (side, side), background)
    for shape, colour in layers:
        mask = Image.new("1", cell.size)
        pen = ImageDraw.Draw(mask)
        # Outermost first, so that an island in a hole is drawn after the hole.
        for part in sorted(polygons(shape), key=lambda part: -Polygon(part.exterior).area):
            for ring, fill in [(part.exterior, 1), *((hole, 0) for hole in part.interiors)]:
                points = shapely.get_coordinates(ring) * (1, -1) * side / across + side / 2
                pen.polygon(points.ravel().tolist(), fill)
        cell.paste(colour, mask=mask)
    return cell.reduce(OVERSAMPLING)
