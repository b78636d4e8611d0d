"""A model's file as separate bodies, each closed and lying as it prints."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from manifold3d import Manifold

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import Key, Message, Refusal, counted, listed, shown
from boardwright.geometry.graphs import row_numbers
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.transforms import Matrix, transform
from boardwright.meshes import uniting
from boardwright.meshes.formats import read_contents
from boardwright.meshes.holes import REPAIR
from boardwright.meshes.laying import DOWN, SIDES, Poses, in_words, looks_face_down, rotation_onto, squaring
from boardwright.meshes.mending import Mender
from boardwright.meshes.sizes import limit_size, unit_warnings
from boardwright.meshes.surface import AGAIN, MAX_BYTES, Contents, Points, Surface, place
from boardwright.meshes.topology import Edges, proper
from boardwright.reading.files import read_bytes

MOST_BODIES = 200
SPECK = 0.3
"""A body that is no longer than this, in millimetres, cannot be printed."""
LEVEL = 0.005
"""Vertices this near the bed are put on it."""
APART = 0.002
"""How far the sides of a place where a body meets itself are drawn back, since STL would join them."""


@dataclass(frozen=True)
class Body:
    mesh: Mesh
    """The body, lying on z = 0, and starting at x = 0 and y = 0."""
    transform: Matrix
    """From the file's coordinates to the mesh's, with the scale."""
    turned: str
    """How the body was turned, in words that follow "was"; empty if it was not."""
    overhang: float
    """The area in mm² that is laid on air."""


@dataclass(frozen=True)
class Model:
    data: bytes
    """The file, as it was read."""
    bodies: tuple[Body, ...]
    """The largest first."""
    warnings: tuple[str, ...]


def read_model(
    path: Path, scale: float = 1, underside: str | None = None, cache: Cache = NO_CACHE, headroom: float = math.inf
) -> Model:
    """`underside` is the one of `SIDES` to put on the bed, if that is not to be chosen to suit `headroom`."""
    data = read_bytes(path, MAX_BYTES)
    try:
        return _model(
            data, shown(path.name), read_contents(data, path.suffix.casefold(), cache), scale, underside, headroom
        )
    except Refusal as refusal:
        raise refusal.about(path) from None


def _model(data: bytes, name: str, contents: Contents, scale: float, underside: str | None, headroom: float) -> Model:
    factor = scale * (contents.unit or 1)
    low, high = _bounds(contents)
    limit_size(name, (high - low) * factor, scale)
    # Far from the origin, numbers have too few digits left for the booleans.
    centring = np.diag([factor, factor, factor, 1.0])
    centring[:3, 3] = -factor * (low + high) / 2
    solids, notes = _solids(contents, centring)
    bodies = _laid([uniting.surface_of(solid) for solid in solids], centring, underside, headroom)
    warnings = [f"{name} {words}" for words in (*contents.warnings, *notes)]
    if not underside:
        warnings += _face_down(name, bodies[0])
    if factor == 1:
        warnings += unit_warnings(
            name, np.maximum((high - low) * (len(bodies) > 1), bodies[0].mesh.vertices.max(axis=0))
        )
    return Model(data, tuple(bodies), tuple(warnings))


def _face_down(name: str, body: Body) -> Iterator[Message]:
    if looks_face_down(Surface(body.mesh.vertices.astype(float), body.mesh.faces.astype(np.int64))):
        on_top = max(SIDES, key=lambda side: np.dot(body.transform[2][:3], SIDES[side]))
        yield Message(
            f"{name} may be upside down: it has more detail on the side that lies on the bed than on top. If that "
            "side is its face, use ",
            Key("model.underside", on_top),
            ".",
        )


def _bounds(contents: Contents) -> tuple[Points, Points]:
    solid = [each.vertices[each.faces.ravel()] for item in contents.items for each in item.solids if len(each.faces)]
    if not solid:
        raise Refusal("holds no triangles to print.", "Select the model in the program that made it, and export again.")
    negative = [each.vertices[each.faces.ravel()] for item in contents.items for each in item.negatives]
    if not all((np.abs(points) < 1e12).all() for points in (*solid, *negative)):
        raise Refusal("is damaged: it has a vertex that is not at any place.", AGAIN)
    points = np.concatenate(solid).T.copy()
    return points.min(axis=1), points.max(axis=1)


def _solids(contents: Contents, centring: Points) -> tuple[list[Manifold], list[str]]:
    """The bodies, and what the user should know of how they were mended."""
    factor, shift = centring[0, 0], centring[:3, 3]
    mender, scraps, shell_count = Mender(1 / factor), [], 0

    def material(surfaces: tuple[Surface, ...]) -> Iterator[Manifold]:
        nonlocal shell_count
        for surface in surfaces:
            shells = [Surface(shell.vertices * factor + shift, shell.faces) for shell in mender.shells(surface)]
            uniting.limit_shells(shell_count := shell_count + len(shells))
            scraps.extend(empty := [shell for shell in shells if uniting.encloses_nothing(shell)])
            solids, inverted = uniting.material([shell for shell in shells if shell not in empty])
            mender.counts["turned", "inside-out shell"] += inverted
            yield from solids

    solids: list[Manifold] = []
    for item in contents.items:
        own, negatives = list(material(item.solids)), list(material(item.negatives))
        solids += [uniting.union(own) - uniting.union(negatives)] if negatives else own
    bodies = []
    for body in uniting.bodies_of(solids):
        is_speck = np.ptp(np.reshape(body.bounding_box(), (2, 3)), axis=0).max() <= SPECK
        if body.volume() <= uniting.THINNEST / 2 * body.surface_area():
            continue  # a film that the booleans left between two faces
        if is_speck:
            scraps.append(uniting.surface_of(body))
        else:
            bodies.append(body if shell_count == 1 and not mender.repairs else body.simplify(APART / 4))
    if not bodies:
        raise Refusal("has surfaces, but nothing with any thickness.", "Make it a solid, and export it again.")
    if len(bodies) > MOST_BODIES:
        raise Refusal(
            f"has {len(bodies):,} separate bodies, and the limit is {MOST_BODIES}.",
            "Join them with a backing plate, or export fewer at a time.",
        )
    notes = []
    if mender.repairs:
        hole = f" The largest hole was at {mender.largest_hole[1]}." if mender.largest_hole else ""
        notes.append(f"was mended: Boardwright {listed(mender.repairs)}.{hole}")
    if scraps:
        where = place((max(scraps, key=lambda each: each.areas.sum()).vertices.mean(axis=0) - shift) / factor)
        notes.append(f"has {counted(len(scraps), 'scrap')} too small or thin to print, left out. One is at {where}.")
    return bodies, notes


def _laid(surfaces: list[Surface], centring: Points, underside: str | None, headroom: float) -> list[Body]:
    """The bodies as they print. The smaller ones lie as the largest does, if that suits them."""
    bodies: list[Body] = []
    given = np.array(SIDES[underside], float) if underside else DOWN
    first_spin = first_height = 0.0
    for surface in surfaces:
        poses = Poses(surface)
        pose = poses.on(given) if underside else poses.best(given, headroom, first_height + LEVEL)
        rotation = rotation_onto(pose.down)
        spin = first_spin if bodies and pose.down @ given > 1 - 1e-9 else squaring(surface.vertices @ rotation.T)
        if not bodies:
            given, first_spin, first_height = pose.down, spin, pose.height
        motion = np.eye(4)
        motion[:3, :3] = np.array(transform(angle=spin))[:3, :3] @ rotation
        points = surface.vertices @ motion[:3, :3].T
        motion[:3, 3] = -points.min(axis=0)
        matrix = tuple(map(tuple, (motion @ centring + 0.0).tolist()))
        mesh = _mesh(Surface(points + motion[:3, 3], surface.faces), motion @ centring)
        bodies.append(Body(mesh, matrix, in_words(pose.down, spin), float(pose.overhang)))
    return bodies


def _mesh(surface: Surface, matrix: Points) -> Mesh:
    """A mesh that is still closed when its equal corners are joined. `matrix` is from the file's coordinates."""
    points, faces = surface.vertices.copy(), surface.faces
    points[points[:, 2] < LEVEL, 2] = 0
    numbers, _ = row_numbers(points.round(5).astype(np.float32))
    if (shared := np.bincount(numbers)[numbers] > 1).any():
        sides = points[np.roll(faces, 1, axis=1)] - points[faces]
        inwards = np.zeros_like(points)
        np.add.at(inwards, faces, sides / np.maximum(np.linalg.norm(sides, axis=2, keepdims=True), 1e-12))
        inwards[points[:, 2] == 0, 2] = 0
        points[shared] += APART * inwards[shared] / np.maximum(np.linalg.norm(inwards[shared], axis=1), 1e-12)[:, None]
        numbers, firsts = row_numbers(points.round(5).astype(np.float32))
        edges = Edges(faces := proper(numbers[faces]))
        points = points[firsts]
        if len(wrong := np.flatnonzero(edges.uses[edges.numbers] != 2)):
            where = place((np.linalg.inv(matrix) @ (*points[edges.starts[wrong[0]]], 1))[:3])
            raise Refusal(f"has faces that lie on one another, and cannot be mended, near {where}.", REPAIR)
    return Mesh((points.round(5) + 0.0).astype(np.float32), faces.astype(np.int32))
