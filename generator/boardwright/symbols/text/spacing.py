"""Shaped text in a row, with room for a nozzle between letters that do not join. Lengths are capital heights."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from boardwright.geometry.shapes import moved
from boardwright.symbols.text.fonts import Cluster, Font, Glyph

TOUCHING = 0.02
"""Letters of a joined script that are nearer than this are meant to join."""
UNJOINED_SCRIPTS = {"Latn", "Grek", "Cyrl", "Armn", "Geor", "Hebr", "Thai", "Laoo", "Hani", "Hira", "Kana", "Hang"}
"""Their letters touch only by accident, as T and Y may, unless the font is a joined-up hand."""
NEIGHBOURS = 4
"""How many clusters back a swash or a tail may reach."""
LEAST_STEP = 0.005


class Row(NamedTuple):
    glyphs: list[Glyph]
    """The glyphs that have ink."""
    advance: float


def in_a_row(clusters: list[Cluster], font: Font, tracking: float = 0, gap: float = 0) -> Row:
    """The clusters as the font places them, but with `tracking` added and at least `gap` apart, unless they join."""
    glyphs: list[Glyph] = []
    inks: list[BaseGeometry] = []
    pen = 0.0
    for cluster in clusters:
        inked = [glyph for glyph in cluster.glyphs if not font.is_blank(glyph.number)]
        if inked and inks:
            ink, before = _ink(inked, font, pen), shapely.geometrycollections(inks[-NEIGHBOURS:])
            if not (ink.distance(before) < TOUCHING and _may_join(cluster, font)):
                pen += tracking
                while (short := gap - _ink(inked, font, pen).distance(before)) > 0:
                    pen += max(short, LEAST_STEP)
        elif inks:
            pen += tracking
        if inked:
            inks.append(_ink(inked, font, pen))
            glyphs += [glyph._replace(x=pen + glyph.x) for glyph in inked]
        pen += cluster.advance
    return Row(glyphs, pen)


def _ink(glyphs: Iterable[Glyph], font: Font, pen: float) -> BaseGeometry:
    return shapely.geometrycollections([moved(font.outline(index), pen + x, y) for index, x, y in glyphs])


def _may_join(cluster: Cluster, font: Font) -> bool:
    return cluster.script not in UNJOINED_SCRIPTS or _is_joined_up(font)


@functools.lru_cache(maxsize=4)
def _is_joined_up(font: Font) -> bool:
    """Whether the font is a hand whose small letters run into each other."""
    clusters = font.shape("un")
    if len(clusters) != 2 or font.index("u") == font.index("U"):
        return False
    u, n = clusters
    return bool(_ink(u.glyphs, font, 0).distance(_ink(n.glyphs, font, u.advance)) < TOUCHING)
