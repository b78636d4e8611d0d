"""Models to split, made with manifold3d, each unlike the others."""

import math

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, OpType

from boardwright import symbols
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import moved
from boardwright.parts.model_solids import prism


def box(width, depth, height, x=0.0, y=0.0, z=0.0):
    return Manifold.cube((width, depth, height)).translate((x, y, z))


def post(diameter, height, x=0.0, y=0.0, z=0.0, sides=48):
    return Manifold.cylinder(height, diameter / 2, diameter / 2, sides).translate((x, y, z))


def united(solids):
    return Manifold.batch_boolean(list(solids), OpType.Add)


def mesh_of(solid):
    made = solid.to_mesh()
    return Mesh.from_triangles(made.vert_properties[made.tri_verts, :3])


def round_board():
    places = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if min(abs(x), abs(y)) < 2]
    return post(290, 8, sides=180) - united(post(22, 5, 36 * x, 36 * y, 4) for x, y in places)


def ring():
    return post(380, 4, sides=180) - post(320, 4, sides=180)


def ell():
    holes = [post(8, 5, *place) for step in range(30, 300, 40) for place in ((step, 30), (30, step))]
    return box(320, 60, 5) + box(60, 300, 5) - united(holes)


def sign():
    lines = [moved(symbols.text_outline(text, 30), 160, y) for text, y in (("WORKSHOP", 88), ("Keep tidy", 35))]
    return box(320, 125, 3) + prism(shapely.union_all(lines), 2, 4.2)


def honeycomb():
    pitch = 26
    places = [(pitch * (x + y % 2 / 2), pitch * y * math.sqrt(3) / 2) for x in range(11) for y in range(10)]
    holes = united(post(23, 4, sides=6).rotate((0, 0, 30)).translate((x, y, 0)) for x, y in places)
    return box(260, 200, 4) - (holes ^ box(244, 184, 4, 8, 8))


def tray():
    wells = [box(67.5, 61.8, 30, 1.6 + 69.1 * x, 1.6 + 63.4 * y, 1.2) for x in range(4) for y in range(3)]
    return box(278, 191.8, 28) - united(wells)


def slab():
    return box(600, 600, 12)


def chessboard():
    dark = [box(39.8, 39.8, 1, 15.1 + 40 * x, 15.1 + 40 * y, 4.4) for x in range(8) for y in range(8) if (x + y) % 2]
    return box(350, 350, 5) - united(dark)


def grooved():
    lines = [
        box(*size, 1, *place, 3)
        for at in range(25, 250, 25)
        for size, place in (((1.2, 250), (at + 4, 0)), ((260, 1.2), (0, at + 7)))
    ]
    return box(260, 250, 4) - united(lines)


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


def star():
    corners = [
        ((190, 90)[n % 2] * np.array([math.sin(n * math.pi / 5), -math.cos(n * math.pi / 5)])) for n in range(10)
    ]
    return CrossSection([np.array(corners)]).extrude(3)


def comb():
    return box(300, 30, 3) + united(box(14, 190, 3, 26 * tooth) for tooth in range(12))


def grille():
    """Its bars are too narrow for any joint."""
    return box(241.6, 97.6, 2) - united(
        box(10.4, 10.4, 2, 1.6 + 12 * x, 1.6 + 12 * y) for x in range(20) for y in range(8)
    )


def engraved():
    """Lettering underneath, and an arch over the middle."""
    lettering = prism(moved(symbols.text_outline("MADE IN 2026", 18), 130, 30), -1, 0.6)
    arch = box(70, 12, 14, 95, 70) - box(60, 12, 10, 100, 70)
    return box(260, 110, 4) - lettering + arch


MODELS = (
    round_board,
    ring,
    ell,
    sign,
    honeycomb,
    tray,
    slab,
    chessboard,
    grooved,
    askew,
    relief,
    frame,
    star,
    comb,
    grille,
    engraved,
)
