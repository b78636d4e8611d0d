"""Fonts: the glyphs that HarfBuzz chooses for a text, and their outlines."""

import functools
import importlib.util
import itertools
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
import uharfbuzz as hb
from shapely.geometry.base import BaseGeometry

from boardwright.symbols.geometry import EMPTY, merged, scaled
from boardwright.symbols.model import UnusableError
from boardwright.symbols.text.runs import Run, runs

DEFAULT_FAMILY = "DejaVu Sans"
MAX_GLYPH_POINTS = 20_000
USUAL_CAP_HEIGHT = 0.7  # of the em, for a font that has no H
REGULAR, BOLD = 400, 700  # on a variable font's axis of weight
BITMAPS = {"CBDT", "EBDT", "bdat", "sbix"}
"""The tables that hold glyphs as pixels."""
MISSING = 0
"""The glyph that stands for every character that a font lacks."""
_STEPS = np.linspace(0, 1, 9)[1:, None]

Point = tuple[float, float]


class Glyph(NamedTuple):
    number: int
    x: float
    y: float


class Cluster(NamedTuple):
    """Glyphs that move as one: a letter with its marks, a ligature or a syllable."""

    text: str
    script: str
    glyphs: tuple[Glyph, ...]
    advance: float


def default_font_file(bold: bool) -> Path:
    # Importing matplotlib would take longer than a whole plan.
    spec = importlib.util.find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("matplotlib, which carries the default font, is not installed")
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"DejaVuSans{'-Bold' if bold else ''}.ttf"


@functools.cache
def default_font(bold: bool) -> "Font":
    return Font(default_font_file(bold).read_bytes(), bold)


class Font:
    """Glyphs on a baseline at y = 0, scaled so that capitals are 1 tall. `bold` sets a variable font's weight."""

    def __init__(self, data: bytes, bold: bool) -> None:
        self.data = data
        self.face = hb.Face(data)
        self._font = hb.Font(self.face)
        self._font.set_variations({"wght": BOLD if bold else REGULAR})
        self._drawn: dict[int, BaseGeometry] = {}
        capital = self._draw(self.index("H")) if self.has("H") else EMPTY
        height = USUAL_CAP_HEIGHT * self.face.upem if capital.is_empty else capital.bounds[3] - capital.bounds[1]
        self._unit = 1 / height

    def index(self, character: str) -> int:
        return self._font.get_nominal_glyph(ord(character)) or MISSING

    def has(self, character: str) -> bool:
        return self.index(character) != MISSING

    def outline(self, index: int) -> BaseGeometry:
        if index not in self._drawn:
            self._drawn[index] = EMPTY if index == MISSING else scaled(self._draw(index), self._unit)
        return self._drawn[index]

    def is_blank(self, index: int) -> bool:
        return self.outline(index).is_empty

    def glyph_named(self, name: str) -> int:
        return self._font.get_glyph_from_name(name) or MISSING

    def is_in_colour(self, index: int) -> bool:
        """Whether a viewer shows the glyph as layers, an SVG or a bitmap, in place of its outline."""
        return bool(
            self.face.get_glyph_color_layers(index)
            or self.face.glyph_has_color_paint(index)
            or len(self.face.get_glyph_color_svg(index))
            or len(self._font.get_glyph_color_png(index))
        )

    def shape(self, text: str, latin_features: dict[str, bool] | None = None) -> list[Cluster]:
        """The text's clusters from left to right. `latin_features` turns OpenType features on or off for Latin."""
        text = unicodedata.normalize("NFC", text)
        return [
            cluster
            for run in runs(text)
            for cluster in self._shaped(text, run, latin_features if run.script == "Latn" else None)
        ]

    def _shaped(self, text: str, run: Run, features: dict[str, bool] | None) -> list[Cluster]:
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text], run.start, run.end - run.start)
        buffer.script, buffer.direction = run.script, "rtl" if run.level % 2 else "ltr"
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        hb.shape(self._font, buffer, features)
        shaped = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
        ends = dict(itertools.pairwise([*sorted({info.cluster for info, _ in shaped}), run.end]))
        clusters = []
        for start, members in itertools.groupby(shaped, lambda pair: pair[0].cluster):
            glyphs, pen = [], 0
            for info, place in members:
                glyphs.append(Glyph(info.codepoint, (pen + place.x_offset) * self._unit, place.y_offset * self._unit))
                pen += place.x_advance
            clusters.append(Cluster(text[start : ends[start]], run.script, tuple(glyphs), pen * self._unit))
        return clusters

    def _draw(self, index: int) -> BaseGeometry:
        pen = _RingPen()
        self._font.draw_glyph_with_pen(index, pen)
        if pen.points > MAX_GLYPH_POINTS:
            raise UnusableError(f"has a glyph of more than {MAX_GLYPH_POINTS:,} points.", "Use a plainer font.")
        return _filled([np.array(ring) for ring in pen.rings if len(ring) > 2])


class _RingPen:
    """HarfBuzz drops what a pen raises, so past the limit this one only counts."""

    def __init__(self) -> None:
        self.rings: list[list[Point]] = []
        self.points = 0

    def moveTo(self, point: Point) -> None:
        self.points += 1
        if self.points <= MAX_GLYPH_POINTS:
            self.rings.append([point])

    def lineTo(self, point: Point) -> None:
        self.points += 1
        if self.points <= MAX_GLYPH_POINTS:
            self.rings[-1].append(point)

    def curveTo(self, *controls: Point) -> None:
        self.points += len(_STEPS)
        if self.points <= MAX_GLYPH_POINTS:
            points = np.array([self.rings[-1][-1], *controls])[:, None]
            while len(points) > 1:  # de Casteljau's algorithm, at every step at once
                points = points[:-1] * (1 - _STEPS) + points[1:] * _STEPS
            self.rings[-1] += points[0].tolist()

    qCurveTo = curveTo

    def closePath(self) -> None:
        """A ring closes itself."""


def _filled(rings: list[np.ndarray]) -> BaseGeometry:
    """What the rings enclose by the non-zero rule. Strokes overlap in many fonts, so nesting alone will not do."""
    if not rings:
        return EMPTY
    lines = shapely.union_all([shapely.LinearRing(ring) for ring in rings])
    cells = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    return merged(cell for cell in cells if _winding(rings, cell.representative_point().coords[0]))


def _winding(rings: list[np.ndarray], point: Point) -> int:
    spokes = [(ring - point) @ (1, 1j) for ring in rings]
    return round(sum(np.angle(np.roll(spoke, -1) * spoke.conj()).sum() for spoke in spokes) / (2 * np.pi))
