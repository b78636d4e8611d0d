"""From closed shells to bodies: voids taken out, and what touches or overlaps made one. Lengths are millimetres."""

import numpy as np
from manifold3d import Manifold, Mesh64, OpType

from boardwright.errors import Refusal
from boardwright.meshes.surface import Points, Surface

TOUCH = 0.02
"""Faces that are no further apart than this touch."""
LEAST_CONTACT = 0.1
"""The area, in mm², by which bodies must touch to be one."""
THINNEST = 0.005
"""The mean thickness under which a shell encloses nothing."""
MOST_SHELLS = 2_000
_PRECISION = 1e-7
"""Files hold their numbers to about this share of a model's size."""


def solid_of(surface: Surface) -> Manifold:
    vertices, faces = np.ascontiguousarray(surface.vertices), np.ascontiguousarray(surface.faces, np.uint64)
    return Manifold(Mesh64(vertices, faces)).with_precision(_PRECISION)


def surface_of(solid: Manifold) -> Surface:
    mesh = solid.to_mesh64()
    return Surface(np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, np.int64))


def signed_volume(shell: Surface) -> float:
    return float(np.vdot(shell.vertices[shell.faces[:, 0]] - shell.vertices[0], shell.normals) / 3)


def encloses_nothing(shell: Surface) -> bool:
    return abs(signed_volume(shell)) <= THINNEST / 2 * shell.areas.sum()


def limit_shells(count: int) -> None:
    if count > MOST_SHELLS:
        raise Refusal(
            f"has {count:,} separate surfaces, and the limit is {MOST_SHELLS:,}.",
            "Unite them in the program that made it.",
        )


def material(shells: list[Surface]) -> tuple[list[Manifold], int]:
    """The solids that the shells bound, and how many of those were inside out.

    A shell within solids that face the other way is a void in them. Any other is solid, whichever way it faces.
    """
    volumes = np.array([signed_volume(shell) for shell in shells])
    boxes = np.array([(shell.vertices.min(axis=0), shell.vertices.max(axis=0)) for shell in shells])
    solids: dict[int, Manifold] = {}
    for number in np.argsort(-np.abs(volumes), kind="stable").tolist():
        shell, volume = shells[number], volumes[number]
        solid = solid_of(shell if volume > 0 else shell.with_faces(shell.faces[:, ::-1]))
        opposite = np.flatnonzero(_meet(boxes, boxes[number]) & (volumes / volume < -1.001)).tolist()
        hosts = [host for host in opposite if host in solids]
        if hosts and (solid - union([solids[host] for host in hosts])).volume() < 1e-3 * abs(volume):
            solids |= {host: solids[host] - solid for host in hosts}
        else:
            solids[number] = solid
    return list(solids.values()), int((volumes[list(solids)] < 0).sum())


def union(solids: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean(solids, OpType.Add)


def bodies_of(solids: list[Manifold]) -> list[Manifold]:
    """The separate bodies that the solids make, the largest first."""
    bodies = sorted(union(solids).decompose(), key=lambda body: (-round(body.volume(), 3), body.bounding_box()))
    limit_shells(len(bodies))
    boxes = np.reshape([body.bounding_box() for body in bodies], (-1, 2, 3))
    # Rounding leaves a hairline between faces that were drawn to touch. The smaller body is moved across it.
    waiting, has_moved = list(range(len(bodies))), False
    while waiting:
        hosts = [waiting.pop(0)]
        while hosts:
            host = hosts.pop()
            for number in np.array(waiting, int)[_meet(boxes[waiting], boxes[host])].tolist():
                if (shift := _shift_onto(bodies[number], bodies[host])) is not None:
                    bodies[number], has_moved = bodies[number].translate(shift), True
                    waiting.remove(number)
                    hosts.append(number)
    if has_moved:
        bodies = sorted(union(bodies).decompose(), key=lambda body: -round(body.volume(), 3))
    return bodies


def _meet(boxes: Points, box: Points) -> np.ndarray:
    return np.asarray(((boxes[:, 0] <= box[1] + 2 * TOUCH) & (boxes[:, 1] >= box[0] - 2 * TOUCH)).all(axis=1))


def _shift_onto(body: Manifold, host: Manifold) -> Points | None:
    """The least move that presses a face of the body into the host, if they touch by one."""
    if (gap := body.min_gap(host, 2 * TOUCH)) > TOUCH:
        return None
    normals = surface_of(body).normals
    areas = np.linalg.norm(normals, axis=1)
    ways = normals[areas > 0] / areas[areas > 0, None]
    _, firsts, alike = np.unique(ways.round(2) + 0.0, axis=0, return_index=True, return_inverse=True)
    depth = TOUCH / 10
    shifts = (gap + depth) * ways[firsts[np.argsort(-np.bincount(alike, areas[areas > 0]))[:12]]]
    overlaps = [(body.translate(shift) ^ host).volume() for shift in shifts]
    return shifts[np.argmax(overlaps)] if max(overlaps) > depth * LEAST_CONTACT else None
