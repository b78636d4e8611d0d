"""Models to split, made with manifold3d, each unlike the others."""

import math

import numpy as np
from manifold3d import Manifold, OpType

from boardwright.geometry.mesh import Mesh


def box(width, depth, height, x=0.0, y=0.0, z=0.0):
    return Manifold.cube((width, depth, height)).translate((x, y, z))


def post(diameter, height, x=0.0, y=0.0, z=0.0, sides=48):
    return Manifold.cylinder(height, diameter / 2, diameter / 2, sides).translate((x, y, z))


def united(solids):
    return Manifold.batch_boolean(list(solids), OpType.Add)


def mesh_of(solid):
    made = solid.to_mesh()
    return Mesh.from_triangles(made.vert_properties[made.tri_verts, :3])


def ring():
    return post(380, 4, sides=180) - post(320, 4, sides=180)


def ell():
    holes = [post(8, 5, *place) for step in range(30, 300, 40) for place in ((step, 30), (30, step))]
    return box(320, 60, 5) + box(60, 300, 5) - united(holes)


def honeycomb():
    pitch = 26
    places = [(pitch * (x + y % 2 / 2), pitch * y * math.sqrt(3) / 2) for x in range(11) for y in range(10)]
    holes = united(post(23, 4, sides=6).rotate((0, 0, 30)).translate((x, y, 0)) for x, y in places)
    return box(260, 200, 4) - (holes ^ box(244, 184, 4, 8, 8))


def tray():
    wells = [box(67.5, 61.8, 30, 1.6 + 69.1 * x, 1.6 + 63.4 * y, 1.2) for x in range(4) for y in range(3)]
    return box(278, 191.8, 28) - united(wells)


def chessboard():
    """Five squares a side, so that an even cut would run through the middle ones."""
    dark = [box(39.8, 39.8, 1, 15.1 + 40 * x, 15.1 + 40 * y, 4.4) for x in range(5) for y in range(5) if (x + y) % 2]
    return box(230, 230, 5) - united(dark)


def askew():
    """A pegboard that was saved at an angle."""
    pegs = [post(6, 4, 12.5 + 25 * x, 12.5 + 25 * y) for x in range(13) for y in range(7)]
    return (box(325, 175, 4) - united(pegs)).rotate((0, 0, 23))


def relief():
    def hills(points):
        x, y, z = points.T
        return np.c_[x, y, z * (7 + 3 * np.sin(x / 17) * np.cos(y / 23) + np.sin(x / 5 + y / 7))]

    return box(260, 190, 1).refine_to_length(4).warp_batch(hills)


def frame():
    return box(330, 250, 12) - box(290, 210, 12, 20, 20) - box(302, 222, 4, 14, 14, 8)
