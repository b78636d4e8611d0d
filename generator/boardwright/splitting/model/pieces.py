"""From regions of the plane to pieces that are each one area, and the seams between them."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from boardwright.geometry.shapes import Point, polygons
from boardwright.joints.seam import Seam
from boardwright.splitting.model.bed_fit import BedFit
from boardwright.splitting.model.places import places

HAIR = 0.01
"""A length that is too small to print, and large enough to outlast rounding."""
CRUMB = 0.01
"""An area that is only rounding."""

Seams = dict[tuple[int, int], list[Seam]]
"""The straight stretches of material between two pieces, by their numbers, the lower first."""


@dataclass(frozen=True)
class Piece:
    region: shapely.Geometry
    """All of the model within this is the piece. It reaches past the model's own edges."""
    shape: shapely.Polygon
    """The piece as seen from above."""
    cell: int
    place: str = ""


def pieces_of(regions: Iterable[shapely.Geometry], shadow: shapely.Geometry, fit: BedFit) -> list[Piece]:
    """A piece for each separate area. Any that the bed can take together with a neighbour stays on that."""
    pieces = []
    for cell, region in enumerate(shapely.simplify(list(regions), 1e-6)):
        shapes = sorted(polygons(region & shadow, CRUMB), key=lambda shape: -shape.area)
        islands = [region & shape.buffer(2 * HAIR, join_style="mitre") for shape in shapes[1:]]
        own = [region - shapely.union_all(islands), *islands] if islands else [region]
        pieces += [Piece(area, shape, cell) for area, shape in zip(own, shapes, strict=False)]
    for small in sorted(pieces, key=lambda piece: piece.shape.area):
        if small not in pieces:
            continue
        reach = small.shape.buffer(HAIR, quad_segs=1)
        near = [other for other in pieces if other is not small and other.shape.intersects(reach)]
        contacts = [(other.shape & reach).area / HAIR for other in near]
        for contact, host in sorted(zip(contacts, near, strict=True), key=lambda pair: -pair[0]):
            if contact > 10 * HAIR and fit.holds(shapely.GeometryCollection([host.shape, small.shape])):
                region = _united(host.region, small.region)
                shape = max(polygons(region & shadow), key=lambda area: area.area)
                pieces[pieces.index(host)] = Piece(region, shape, host.cell)
                pieces.remove(small)
                break
    return [replace(pieces[index], place=place) for index, place in places([each.shape for each in pieces]).items()]


def _united(first: shapely.Geometry, second: shapely.Geometry) -> shapely.Geometry:
    """The union, without the hairline that rounding leaves between areas that share a slanting edge."""
    grown = shapely.union_all(shapely.buffer([first, second], 1e-5, join_style="mitre"))
    return grown.buffer(-1e-5, join_style="mitre").simplify(1e-6)


def seams_of(pieces: Sequence[Piece]) -> Seams:
    shapes = np.array([piece.shape for piece in pieces])
    tree, seams = shapely.STRtree(shapes), defaultdict(list)
    for first, piece in enumerate(pieces):
        rings = shapely.get_rings(polygons(shapely.orient_polygons(piece.region.simplify(1e-6))))
        edges = np.array([edge for ring in rings for edge in itertools.pairwise(ring.coords)])
        along = edges[:, 1] - edges[:, 0]
        along /= np.maximum(np.hypot(*along.T), 1e-12)[:, None]
        across = along[:, ::-1] * (1, -1)
        beyond = shapely.linestrings(edges + HAIR / 2 * across[:, None])
        for edge, second in sorted(tree.query(beyond, "intersects").T.tolist()):
            if second > first:
                for stretch in shapely.get_parts(beyond[edge] & shapes[second]):
                    if stretch.length > 10 * HAIR:
                        ends = shapely.get_coordinates(stretch) - HAIR / 2 * across[edge]
                        start = ends[(ends @ along[edge]).argmin()]
                        ways = _point(start), _point(along[edge]), _point(across[edge])
                        seams[first, second].append(Seam(first, second, *ways, stretch.length))
    return dict(seams)


def _point(vector: np.ndarray) -> Point:
    x, y = (vector.round(9) + 0.0).tolist()
    return x, y
