"""A split model, put together, is the original: nothing added, and nothing missing but joints, clearance and marks."""

import functools
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, ManifoldError, Mesh64, OpType

from boardwright.checks.joints import joint_areas
from boardwright.checks.parts import MAX_FILE, SPECK, TOUCH, Array, Placed
from boardwright.checks.schema import Joint, Print, Source
from boardwright.checks.sections import in_place, union
from boardwright.errors import InputError
from boardwright.reading.files import read_bytes

SEAM = 0.7
"""A gap within this distance of two pieces is the clearance between them."""
MARK_AREA = 100.0
"""The most that a piece's mark takes from its underside, in mm²."""
COVER = 0.3
"""The least material over a hidden joint."""
MOST_SECTIONS = 16
_PLY = re.compile(
    rb"ply\nformat binary_little_endian 1.0\nelement vertex (\d{1,9})\n[a-z \n]*?face (\d{1,9})\n.*\nend_header\n"
)
_FACE = np.dtype([("sides", "u1"), ("corners", "<u4", 3)])


def source_faults(
    folder: Path, source: Source, joints: list[Joint], pieces: list[Placed], printing: Print
) -> Iterator[str]:
    """`pieces` lie face up, and are without their fasteners."""
    matrix = np.array(source.transform)
    scale = np.cbrt(np.linalg.det(linear := matrix[:3, :3]))
    if scale <= 0 or not np.allclose(linear @ linear.T / scale**2, np.eye(3), atol=1e-4):
        yield f"{source.file} is stretched or mirrored"
    elif (original := _read_body(folder / source.body, matrix)) is None:
        yield f"{source.body} is not a closed solid in a whole PLY file"
    else:
        yield from _differences(source.file, original, joints, pieces, printing)


def _read_body(path: Path, matrix: Array) -> Manifold | None:
    try:
        data = read_bytes(path, MAX_FILE)
        if not (header := _PLY.match(data)):
            return None
        points = np.frombuffer(data, "<f8", 3 * int(header[1]), header.end()).reshape(-1, 3)
        faces = np.frombuffer(data, _FACE, int(header[2]), header.end() + points.nbytes)["corners"]
        if not (np.abs(points) < 1e13).all():
            return None
        solid = Manifold(Mesh64(points @ matrix[:3, :3].T + matrix[:3, 3], faces.astype("u8")))
    except (InputError, ValueError, ManifoldError):
        return None
    return solid if solid.volume() > 0 and np.abs(solid.bounding_box()).max() < 1e5 else None


def _differences(
    file: str, original: Manifold, joints: list[Joint], pieces: list[Placed], printing: Print
) -> Iterator[str]:
    hidden, seen = joint_areas(joints, hidden=True), joint_areas(joints, hidden=False, of_model=True)
    marked = printing.first_layer + printing.layer + TOUCH if len(pieces) > 1 else 0
    seams = functools.cache(lambda: _seams(pieces))
    added, missing = [], []
    for height in _heights(original, pieces):
        sections = (in_place(piece.body.solid.slice(height - piece.matrix[2, 3]), piece) for piece in pieces)
        more, less = _unlike(
            [ring for each in sections for ring in each.to_polygons()], original.slice(height).to_polygons()
        )
        added.append((_beyond(more, less), height))
        if (gone := _beyond(less, more) - hidden - seen).area() > SPECK:
            if height < marked and gone.area() <= MARK_AREA * len(pieces):
                continue
            missing.append((gone - seams(), height))
    for found, words in (
        (added, f"its pieces have material that {file} has not"),
        (missing, f"part of {file} is missing"),
    ):
        area, height = max(found, key=lambda each: each[0].area(), default=(CrossSection(), 0))
        if area.area() > SPECK:
            x, y = np.reshape(max(area.decompose(), key=CrossSection.area).bounds(), (2, 2)).mean(axis=0)
            yield f"{words}, near x = {x:.0f}, y = {y:.0f}, z = {height:.1f}"
    # The volumes tell of what lies between the sections.
    excess = sum(piece.body.solid.volume() for piece in pieces) - original.volume()
    top = original.bounding_box()[5]
    most = top * (hidden + seen).area() + marked * MARK_AREA * len(pieces)
    rounding = 0.1 + 1e-4 * original.surface_area()
    if excess > rounding or (-excess > most + rounding and -excess > most + rounding + top * seams().area()):
        yield f"its pieces have {abs(excess):.1f} mm³ {'more' if excess > 0 else 'less'} material than {file}"
    yield from _breaches(original, hidden - seen, pieces)


def _heights(original: Manifold, pieces: list[Placed]) -> list[float]:
    """The heights to cut at, between those of corners: first beside unmatched faces, then in the thickest bands."""
    mesh = original.to_mesh64()
    meshes = [(mesh.vert_properties[:, :3], mesh.tri_verts, 0.0)]
    meshes += [(p.body.mesh.vertices, p.body.mesh.faces, p.matrix[2, 3]) for p in pieces]
    levels = np.unique(np.concatenate([vertices[:, 2] + lift for vertices, _, lift in meshes]).round(3))
    # A face that only the pieces have, or only the original, is where they differ.
    unmatched = np.zeros(len(levels))
    for sign, (vertices, faces, lift) in zip(itertools.chain([-1], itertools.repeat(1)), meshes, strict=False):
        a, b, c = vertices[faces.T]
        level = np.flatnonzero((np.abs(a[:, 2] - b[:, 2]) < 1e-3) & (np.abs(a[:, 2] - c[:, 2]) < 1e-3))
        places = np.searchsorted(levels, (a[level, 2] + lift).round(3))
        np.add.at(unmatched, places, sign * np.cross(b[level] - a[level], c[level] - a[level])[:, 2] / 2)
    bands = np.flatnonzero(np.diff(levels) > TOUCH)
    telling = np.abs(unmatched[bands]) + np.abs(unmatched[bands + 1])
    chosen = [
        *bands[np.argsort(-telling)[: MOST_SECTIONS // 2]].tolist(),
        *bands[np.argsort(-np.diff(levels)[bands])].tolist(),
    ]
    heights = [(levels[band] + levels[band + 1]) / 2 for band in list(dict.fromkeys(chosen))[:MOST_SECTIONS]]
    # A curved body has corners at every height.
    if np.diff(levels)[bands].sum() < 0.9 * np.ptp(levels):
        heights += np.linspace(levels[0], levels[-1], MOST_SECTIONS // 2 + 2)[1:-1].tolist()
    return heights


def _unlike(first: list[Array], second: list[Array]) -> tuple[list[Array], list[Array]]:
    """The rings of each that the other lacks. Most are pockets that no seam cuts, and booleans on those are slow."""
    if not first or not second:
        return first, second
    ours, theirs = _measures(first), _measures(second)
    # Rounding may part two that are alike, which costs only time.
    by_place = {key: number for number, key in enumerate(map(tuple, theirs[:, :4].round(1).tolist()))}
    partners = np.array([by_place.pop(key, -1) for key in map(tuple, ours[:, :4].round(1).tolist())])
    alike = (partners >= 0) & (np.abs(ours - theirs[partners]) < SPECK / 4).all(axis=1)
    matched = set(partners[alike].tolist())
    return list(itertools.compress(first, ~alike)), [ring for n, ring in enumerate(second) if n not in matched]


def _measures(rings: list[Array]) -> Array:
    """Each ring's bounds, length, signed area, and the moments of that area."""
    sizes = np.array([len(ring) for ring in rings])
    starts, points = np.cumsum(sizes) - sizes, np.concatenate(rings)
    low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    here = points - np.repeat(low, sizes, axis=0)
    onward = np.roll(here, -1, axis=0)
    onward[starts + sizes - 1] = here[starts]
    areas = (here[:, 0] * onward[:, 1] - here[:, 1] * onward[:, 0])[:, None] / 2
    sums = np.add.reduceat(np.c_[np.hypot(*(onward - here).T), areas, areas * (here + onward) / 3], starts)
    return np.c_[low, high, sums]


def _beyond(rings: list[Array], others: list[Array]) -> CrossSection:
    """Where the rings enclose more than the others do, by more than rounding."""
    return CrossSection([*rings, *(np.ascontiguousarray(ring[::-1]) for ring in others)]).offset(-TOUCH, JoinType.Miter)


def _seams(pieces: list[Placed]) -> CrossSection:
    reach = [in_place(piece.body.solid.project(), piece).offset(SEAM, JoinType.Miter) for piece in pieces]
    return union([first ^ second for first, second in itertools.combinations(reach, 2)])


def _breaches(original: Manifold, hidden: CrossSection, pieces: list[Placed]) -> Iterator[str]:
    """What the hidden joints take must still be in the original when it is lifted by its cover."""
    if hidden.is_empty():
        return
    prisms = hidden.extrude(original.bounding_box()[5] + 2).translate((0, 0, -1))
    near = original ^ prisms
    left = [piece.body.solid.transform(piece.matrix[:3]) ^ prisms for piece in pieces]
    taken = Manifold.batch_boolean([near, *left], OpType.Subtract)
    bare = max((taken.translate((0, 0, COVER)) - near).decompose(), key=Manifold.volume, default=Manifold())
    if bare.volume() > 0.3:
        x, y, z = np.reshape(bare.bounding_box(), (2, 3)).mean(axis=0)
        yield f"a joint breaks through the face, near x = {x:.0f}, y = {y:.0f}, z = {z:.1f}"
