"""Each STL, read back: closed, one body, on the bed, and the size that the manifest lists."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import manifold3d
import numpy as np
import shapely
from numpy.typing import NDArray

from boardwright.checks.schema import Part, Placement
from boardwright.checks.triangles import HEADER, Triangles
from boardwright.errors import InputError
from boardwright.reading.files import MIB, read_bytes

MAX_FILE = 256 * MIB
TOUCH = 0.02
"""Lengths this close count as equal."""
SIZE_TOLERANCE = 0.15
SPECK = 0.01
"""Areas up to this, in mm², are rounding."""
SIGNATURE = b"Boardwright "

Array = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Body:
    """A mesh, with what is measured of it once. Only a closed one has a solid."""

    mesh: Triangles

    @functools.cached_property
    def solid(self) -> manifold3d.Manifold:
        return manifold3d.Manifold(manifold3d.Mesh(self.mesh.vertices.astype("f4"), self.mesh.faces.astype("u4")))

    @functools.cached_property
    def shadow(self) -> shapely.Geometry:
        return area_of(self.solid.project())

    @functools.cached_property
    def closed(self) -> bool:
        return is_closed(self.mesh)

    @functools.cached_property
    def area(self) -> float:
        return float(self.mesh.area)

    @functools.cached_property
    def moments(self) -> Array:
        """The integral of p pᵀ over the solid, where p is (x, y, z, 1)."""
        a, b, c = self.mesh.vertices[self.mesh.faces.T]
        # Each triangle makes a tetrahedron with the origin.
        volumes = np.einsum("ij,ij->i", a, np.cross(b, c)) / 6
        points = np.c_[np.concatenate([a, b, c, 0 * a, a + b + c]), np.repeat([1, 1, 1, 1, 4], len(a))]
        return np.asarray((points.T * np.tile(volumes / 20, 5)) @ points)


@dataclass(frozen=True, eq=False)
class Placed:
    """A part's body, moved by a placement's 4 × 4 matrix."""

    part: str
    body: Body
    matrix: Array

    @classmethod
    def of(cls, placement: Placement, bodies: dict[str, Body]) -> "Placed":
        return cls(placement.part, bodies[placement.part], np.array(placement.transform))

    @functools.cached_property
    def bounds(self) -> Array:
        points = self.body.mesh.vertices @ self.matrix[:3, :3].T + self.matrix[:3, 3]
        return np.array([points.min(axis=0), points.max(axis=0)])

    @property
    def rigid(self) -> bool:
        rotation = self.matrix[:3, :3]
        is_orthogonal = np.allclose(rotation @ rotation.T, np.eye(3), atol=1e-4)
        return bool(is_orthogonal and np.allclose(self.matrix[3], (0, 0, 0, 1)) and np.linalg.det(rotation) > 0)

    @property
    def upright(self) -> bool:
        return bool(self.matrix[2, 2] > 1 - 1e-6)

    @functools.cached_property
    def shadow(self) -> shapely.Geometry:
        """The area that it covers on the bed. The part must be upright."""
        return shapely.transform(self.body.shadow, lambda points: points @ self.matrix[:2, :2].T + self.matrix[:2, 3])


def unit(vector: tuple[float, float, float]) -> Array:
    return np.array(vector) / np.linalg.norm(vector)


def area_of(section: manifold3d.CrossSection) -> shapely.Geometry:
    """The section with its holes, and any islands in them."""
    areas = []
    for piece in section.decompose():
        rings = np.array([shapely.linearrings(ring) for ring in piece.to_polygons()])
        sizes = shapely.area(shapely.polygons(rings))
        areas.append(shapely.Polygon(rings[sizes.argmax()], list(rings[(sizes > SPECK) & (sizes < sizes.max())])))
    area = shapely.MultiPolygon(areas)
    return area if area.is_valid else shapely.make_valid(area, method="structure", keep_collapsed=False)


def read_mesh(path: Path) -> Triangles | None:
    """The mesh with its equal corners joined and nothing repaired, or None if the file is no binary STL."""
    try:
        return Triangles.from_stl(read_bytes(path, MAX_FILE))
    except InputError:
        return None


def is_closed(mesh: Triangles) -> bool:
    """Whether every edge is passed once each way, by triangles that face outwards."""
    starts = mesh.faces.astype(np.int64)
    ends, count = np.roll(starts, 1, axis=1), len(mesh.vertices)
    there, back = (np.sort(a * count + b, axis=None) for a, b in ((starts, ends), (ends, starts)))
    a, b, c = mesh.vertices[starts.T]
    return bool(np.array_equal(there, back) and np.diff(there).all() and np.vdot(a, np.cross(b, c)) > 0)


def part_faults(part: Part, mesh: Triangles | None) -> Iterator[str]:
    if mesh is None:
        yield f"{part.file} is not a whole binary STL file"
    elif not is_closed(mesh):
        yield f"{part.file} is not a closed solid"
    else:
        header, own = mesh.metadata["header"].rstrip(), (SIGNATURE + part.name.encode())[:HEADER].rstrip()
        if header.startswith(SIGNATURE) and header != own:
            yield f"{part.file} holds {header.removeprefix(SIGNATURE).decode(errors='replace')}, not {part.name}"
        # A sealed void is a surface of its own, but no body.
        if (bodies := len(Body(mesh).solid.decompose()) if part.of_model else mesh.body_count) != 1:
            yield f"{part.file} has {bodies} separate bodies"
        if abs(mesh.bounds[0, 2]) > TOUCH:
            yield f"{part.file} starts at z = {mesh.bounds[0, 2]:.2f}, not on the bed"
        if not np.allclose(mesh.extents, part.size, rtol=0, atol=SIZE_TOLERANCE):
            measured, listed = (" × ".join(f"{side:.2f}" for side in size) for size in (mesh.extents, part.size))
            yield f"{part.file} measures {measured} mm, and is listed as {listed}"
