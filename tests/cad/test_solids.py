"""Outlines become solids: arcs are cylinders and cones, and a chamfer survives any outline."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
import shapely
import trimesh
from manifold3d import Manifold, Mesh
from OCP.BRepAdaptor import BRepAdaptor_Surface

from boardwright.cad.meshing import triangulate
from boardwright.cad.solids import extrude, loft
from boardwright.games.seven_stones import models as seven_stones
from boardwright.games.vale import models as vale
from boardwright.games.vale.emblems import own_emblem
from boardwright.geometry.shapes import disc, moved, polygons, rectangle

CHAMFERED = [(0.4, 0), (0, 0.4), (0, 3)]
RING = disc(200) - disc(60)
# Two parts on a plate may come 0.03 mm closer than their footprints.
SPARE = 0.015


def kinds(shape):
    return Counter(face.geomType() for face in shape.Faces())


def radii(shape):
    cylinders = (BRepAdaptor_Surface(face.wrapped) for face in shape.Faces() if face.geomType() == "CYLINDER")
    return Counter(round(surface.Cylinder().Radius(), 4) for surface in cylinders)


def mesh_of(shape):
    assert shape.isValid()
    assert len(shape.Solids()) == 1
    made = triangulate(shape)
    mesh = trimesh.Trimesh(made.vertices, made.faces, process=False)
    assert mesh.is_volume
    return mesh


def manifold(shape):
    made = triangulate(shape)
    return Manifold(Mesh(made.vertices, made.faces.astype("u4")))


def area_at(mesh, z):
    level = mesh.triangles[(abs(mesh.triangles[:, :, 2] - z) < 1e-5).all(axis=1)]
    return shapely.union_all(shapely.polygons(level[:, :, :2]), grid_size=1e-6)


def piece(board, outline):
    """A piece of a board, bevelled on the board's rim alone."""
    rings = map(shapely.get_coordinates, shapely.get_rings(outline))
    middles = shapely.points(np.concatenate([(ring[1:] + ring[:-1]) / 2 for ring in rings]))
    bevels = (0.6 * shapely.dwithin(board.boundary, middles, 1e-6)).tolist()
    return loft(outline, [(0.4, 0), (0, 0.4), (0, 2.4), (bevels, 3)])


def test_a_ring_is_two_cylinders_and_four_cones_of_the_true_volume():
    solid = piece(RING, RING)
    assert kinds(solid) == {"PLANE": 2, "CYLINDER": 2, "CONE": 4}
    assert radii(solid) == {100: 1, 30: 1}
    # By Pappus: each chamfer is a triangle taken round the axis, and the two offsets of their centres cancel.
    chamfers = math.pi * (100 + 30) * (0.4**2 + 0.6**2)
    assert solid.Volume() == pytest.approx(math.pi * (100**2 - 30**2) * 3 - chamfers, rel=1e-9)
    assert mesh_of(solid).euler_number == 0


def test_a_rounded_rectangle_keeps_its_size_and_has_its_true_volume():
    outline = rectangle(40, 30, 3)
    area, perimeter = 40 * 30 - (4 - math.pi) * 9, 140 - (8 - 2 * math.pi) * 3
    (prism,), chamfered = extrude(outline, 0, 3), loft(outline, CHAMFERED)
    assert kinds(prism) == {"PLANE": 6, "CYLINDER": 4}
    assert prism.Volume() == pytest.approx(3 * area, rel=1e-9)
    assert kinds(chamfered) == {"PLANE": 10, "CYLINDER": 4, "CONE": 4}
    assert chamfered.Volume() == pytest.approx(3 * area - perimeter * 0.4**2 / 2 + math.pi * 0.4**3 / 3, rel=1e-9)
    assert mesh_of(chamfered).bounds.tolist() == [[-20, -15, 0], [20, 15, 3]]


@pytest.mark.parametrize(("x", "angle"), [(0, 0), (7.3, 0), (-21.9, 33), (61.234, 200), (97, 71)])
def test_the_pieces_of_a_ring_are_round_and_meet_on_their_seam(x, angle):
    side = moved(shapely.box(x, -200, 200, 200), angle=angle)
    outlines = [RING & side, RING - side]
    solids = [piece(RING, outline) for outline in outlines]
    assert radii(solids[0]).keys() == ({100, 30} if abs(x) < 30 else {100})
    assert radii(solids[1]).keys() == {100, 30}
    assert max(len(solid.Faces()) for solid in solids) < 25
    for solid, outline, sign in zip(solids, outlines, (1, -1), strict=True):
        points = mesh_of(solid).vertices[:, :2]
        assert shapely.distance(outline, shapely.points(points)).max() < SPARE
        beyond_seam = sign * (points @ (math.cos(math.radians(angle)), math.sin(math.radians(angle))) - x)
        assert beyond_seam.min() == pytest.approx(0, abs=2e-5)
    assert (manifold(solids[0]) ^ manifold(solids[1])).volume() < 0.01


def test_a_curved_seam_stays_flat_so_that_both_pieces_match():
    board = rectangle(80, 80)
    inner, outer = piece(board, disc(50)), piece(board, board - disc(50))
    assert kinds(inner).keys() == kinds(outer).keys() == {"PLANE"}
    assert (manifold(inner) ^ manifold(outer)).volume() < 1e-3


@pytest.mark.parametrize("outline", [disc(700), shapely.Point(0, 0).buffer(20, quad_segs=16), rectangle(40, 40, 1.5)])
def test_no_arc_stands_further_outside_its_polygon_than_a_plate_can_spare(outline):
    solid = loft(outline, CHAMFERED)
    points = [point.toTuple()[:2] for edge in solid.Edges() for point in edge.positions(np.linspace(0, 1, 12))]
    assert shapely.distance(outline, shapely.points(points)).max() < SPARE


@pytest.mark.parametrize(("sides", "radius"), [(5, 5.5), (6, 20), (8, 0.3), (12, 0.6), (24, 10), (60, 100)])
def test_a_regular_polygon_stays_one(sides, radius):
    corners = radius * np.exp(1j * np.arange(sides) * math.tau / sides)
    (prism,) = extrude(shapely.Polygon(np.c_[corners.real, corners.imag]), 0, 1)
    assert kinds(prism) == {"PLANE": sides + 2}


def test_what_is_drawn_with_corners_has_only_flat_faces():
    stones = extrude(own_emblem("ritual").outline, 0, 1)
    assert all(kinds(shape).keys() == {"PLANE"} for shape in (*stones, vale.bag().val(), vale.bag_of_five().val()))
    assert kinds(vale.kahn_meeple(shape="cup").val())["CONE"] == 0


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ({"exits": (0, 1)}, {1.5: 4, 14: 1, 24: 1}),
        ({"exits": (0, 1, 2)}, {1.5: 4, 4: 2}),
        ({"exits": (0,)}, {1.5: 4, 4: 2, 7: 1}),
        ({"exits": (0, 1, 2), "sides": 6}, {1.5: 6, 4: 2, 5: 1}),
        ({"exits": (0, 2), "kind": "node"}, {1.5: 4, 11.6: 2}),
    ],
)
def test_a_tile_has_a_cylinder_for_each_arc_and_its_inlay_fills_it(description, expected):
    tile = vale.Tile(**description, path_width=10, trees=False)
    body, inlay = vale.tile(tile).val(), vale.inlay(tile).val()
    assert radii(body) == expected
    assert body.Volume() + inlay.Volume() == pytest.approx(loft(tile.outline, [*CHAMFERED[:2], (0, 2.4)]).Volume())
    both = manifold(body) + manifold(inlay)
    assert both.volume() == pytest.approx(manifold(body).volume() + manifold(inlay).volume(), abs=1e-3)
    assert both.slice(2.2).area() == pytest.approx(both.slice(1).area(), abs=2e-3)


def test_a_board_has_round_corners():
    board = seven_stones.counterboard().val()
    assert sum(face.geomType() == "CONE" and face.Center().z < 0.4 for face in board.Faces()) == 4


def test_insets_are_listed_ring_by_ring_whichever_way_the_rings_run():
    outline = shapely.Polygon([(0, 0), (0, 20), (20, 20), (20, 0)], [[(5, 5), (5, 15), (15, 15), (15, 5)]])
    top = area_at(mesh_of(loft(outline, [(0, 0), ([1, 0, 0, 0, 0, 2, 0, 0], 3)])), 3)
    assert top.equals(shapely.box(1, 0, 20, 20) - shapely.box(5, 5, 15, 17))


def test_an_edge_shorter_than_the_chamfer_vanishes_into_a_true_mitre():
    outline = shapely.Polygon([(0, 0), (20, 0), (20, 19.9), (19.9, 20), (0, 20)])
    assert area_at(mesh_of(loft(outline, CHAMFERED)), 0).hausdorff_distance(shapely.box(0.4, 0.4, 19.6, 19.6)) < 1e-5


def test_a_thin_neck_stands_on_the_bed_and_the_rest_keeps_its_chamfer():
    outline = shapely.union_all([shapely.box(0, 0, 20, 20), shapely.box(20, 10, 30, 10.5), shapely.box(30, 0, 50, 20)])
    foot = area_at(mesh_of(loft(outline, CHAMFERED)), 0)
    assert foot.covers(shapely.box(20, 10, 30, 10.5))
    assert (foot - shapely.box(19, 8, 31, 12.5)).within(outline.buffer(-0.399, join_style="mitre"))


def awkward(seed):
    """A board, and the outline of a piece of it."""
    random = np.random.default_rng(seed)
    if seed % 4 == 0:  # a ring, cut a hair from one of its vertices
        board = disc(size := random.uniform(10, 200)) - disc(random.uniform(0.1, 0.7) * size, (size / 10, 0))
        x, y = random.choice(shapely.get_coordinates(board)) + random.normal(size=2) * 10.0 ** random.integers(-6, 1)
        region = moved(shapely.box(0, -300, 300, 300), x, y, random.uniform(0, 360))
    elif seed % 4 == 1:  # a traced picture
        angles = np.sort(random.uniform(0, math.tau, 120))
        waves = sum(random.normal() * np.sin(n * angles + random.uniform(0, 6)) / n**0.5 for n in range(2, 14))
        corners = np.maximum(8 + 1.5 * waves, 0.5) * np.exp(1j * angles)
        board = region = shapely.Polygon(np.c_[corners.real, corners.imag]) - disc(3, random.uniform(-4, 4, 2))
    elif seed % 4 == 2:  # strokes, some thinner than two chamfers
        strokes = shapely.linestrings(random.uniform(-6, 6, (4, 3, 2)))
        board = region = shapely.union_all(shapely.buffer(strokes, [0.1, 0.4, 0.6, 1.5], quad_segs=6))
    else:  # pixels, whose holes touch at their corners
        cells = [cell for cell in itertools.product(range(6), repeat=2) if random.random() < 0.75]
        board = shapely.union_all([shapely.box(0.8 * x, 0.8 * y, 0.8 * (x + 1), 0.8 * (y + 1)) for x, y in cells])
        region = shapely.box(0, 0, 4, 9)
    return board, max(polygons(board & region) or polygons(board), key=lambda polygon: polygon.area)


@pytest.mark.parametrize("seed", range(24))
def test_any_outline_gives_a_closed_solid_with_its_shadow_and_no_overhang(seed):
    board, outline = awkward(seed)
    mesh = mesh_of(piece(board, outline))
    assert mesh.body_count == 1
    assert mesh.euler_number == 2 - 2 * len(outline.interiors)
    upward = mesh.triangles[mesh.face_normals[:, 2] > 1e-3]
    shadow = shapely.union_all(shapely.polygons(upward[:, :, :2]), grid_size=1e-6)
    assert outline.buffer(0.03).covers(shadow)
    assert shadow.buffer(0.05).covers(outline)
    # The facets of a 45° cone lean a few degrees either way.
    overhanging = (mesh.face_normals[:, 2] < -math.sin(math.radians(50))) & (mesh.triangles_center[:, 2] > 0)
    assert mesh.area_faces[overhanging].sum() < 1e-3
    assert (outline.buffer(-1) - area_at(mesh, 0).buffer(0.03)).is_empty
