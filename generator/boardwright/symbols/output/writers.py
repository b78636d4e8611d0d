"""A traced outline as a file of its own."""

import io
import re

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from boardwright.geometry.shapes import polygons
from boardwright.geometry.svg import svg_path
from boardwright.symbols.geometry import kernel_safe, scaled

DIAMETER = 100.0  # mm across the enclosing circle: large enough that tidying the outline loses nothing
THICKNESS = 2.0
_HEADER = b"Boardwright symbol".ljust(80)
_CORNER = re.compile(rb"(-?\d{1,3}\.\d{1,4}),(-?\d{1,3}\.\d{1,4})")


def full_size(outline: BaseGeometry) -> BaseGeometry:
    """An outline from the unit circle, at the size at which it is written."""
    return kernel_safe(scaled(outline, DIAMETER / 2))


def as_svg(outline: BaseGeometry) -> bytes:
    box = f"{-DIAMETER / 2:g} {-DIAMETER / 2:g} {DIAMETER:g} {DIAMETER:g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{DIAMETER:g}mm" height="{DIAMETER:g}mm" viewBox="{box}">\n'
        f'  <path fill-rule="evenodd" d="{svg_path(outline, 4)}"/>\n</svg>\n'
    ).encode()


def is_respelled_svg(found: bytes, svg: bytes) -> bool:
    """Whether `found` is this SVG as the first release wrote it: the same corners, in another order and notation."""

    def reading(data: bytes) -> tuple[bytes, list[tuple[float, ...]]]:
        corners = [tuple(map(float, corner)) for corner in _CORNER.findall(data)]
        return re.sub(rb' d="[MLZ ]*"', b"", _CORNER.sub(b"", data)), sorted(corners)

    return reading(found) == reading(svg)


def as_stl(outline: BaseGeometry) -> bytes:
    """A binary STL of the outline as a slab on z = 0. Outer rings must run anticlockwise, and holes clockwise."""
    import stl

    cut = shapely.orient_polygons(shapely.get_parts(shapely.constrained_delaunay_triangles(outline)))
    caps = shapely.get_coordinates(cut).reshape(-1, 4, 2)[:, :3]
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons(outline))]
    start, end = np.concatenate([ring[:-1] for ring in rings]), np.concatenate([ring[1:] for ring in rings])
    facets = np.concatenate(
        [
            _lifted(caps, (THICKNESS, THICKNESS, THICKNESS)),
            _lifted(caps[:, ::-1], (0, 0, 0)),
            _lifted(np.stack([start, end, end], axis=1), (0, 0, THICKNESS)),
            _lifted(np.stack([start, end, start], axis=1), (0, THICKNESS, THICKNESS)),
        ]
    )
    mesh = stl.Mesh(np.zeros(len(facets), stl.Mesh.dtype))
    mesh.vectors[:] = facets
    file = io.BytesIO()
    mesh.save("symbol", fh=file, mode=stl.Mode.BINARY)
    return _HEADER + file.getvalue()[len(_HEADER) :]  # numpy-stl's own header has the time in it


def _lifted(triangles: np.ndarray, heights: tuple[float, float, float]) -> np.ndarray:
    return np.dstack([triangles, np.broadcast_to(heights, triangles.shape[:2])])
