"""Walls suit the nozzle, and heights that must fit are whole layers. Measured on the meshes."""

import math

import numpy as np
import pytest
import shapely
from manifold3d import Manifold, Mesh

import boardwright as bw

pytestmark = pytest.mark.usefixtures("shared_solids")

LAYERS = [(0.2, 0.2), (0.3, 0.15), (0.25, 0.28)]


def solids(preset, overrides, only, bed=None):
    plan = bw.plan(bw.load_preset(preset, overrides), bed and bw.load_printer(bed=bed), only=only)
    return {part.name: solid_of(part) for part in plan.parts}


def solid_of(part):
    vertices, faces = bw.part_mesh(part)
    return Manifold(Mesh(vertices.astype("f4"), faces.astype("u4")))


def top_layer(solid):
    return solid.slice(solid.bounding_box()[5] - 0.05)


def longest_thinner_than(width, section):
    thin = section - section.offset(0.01 - width / 2).offset(width / 2 + 0.05)
    return max((shapely.Polygon(ring).length / 2 for ring in thin.to_polygons()), default=0)


def levels(solid):
    """The heights of its level faces that look upwards."""
    mesh = solid.to_mesh()
    corners = np.asarray(mesh.vert_properties)[np.asarray(mesh.tri_verts)]
    upwards = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 2] > 1e-4
    return np.unique(corners[upwards & (np.ptp(corners[:, :, 2], axis=1) < 1e-5), 0, 2].astype(float).round(4))


@pytest.mark.parametrize(
    ("preset", "nozzle", "bed"), [("seven-stones-compact", 0.4, "150"), ("seven-stones", 0.6, "180")]
)
def test_a_seam_beside_the_raised_row_leaves_no_fin(preset, nozzle, bed):
    (dark,) = solids(preset, {"print.nozzle": nozzle}, "counterboard-dark", bed).values()
    assert longest_thinner_than(nozzle, top_layer(dark)) < 3


def test_a_frame_is_two_lines_of_a_wide_nozzle_inside_its_bevel():
    narrow = {"print.nozzle": 0.8, "board.size": 3, "board.border": 1.6, "counterboard.border": 1.6}
    for name, board in solids("seven-stones", narrow, ["gameboard", "counterboard"]).items():
        side = shapely.LineString([(0, -7 - 13 * (name == "gameboard")), (200, -7 - 13 * (name == "gameboard"))])
        side = shapely.affinity.translate(side, yoff=-6.6 * (name == "counterboard"))
        crossings = shapely.MultiLineString([[*ring, ring[0]] for ring in top_layer(board).to_polygons()]) & side
        inner, outer = sorted(point.x for point in crossings.geoms)[-2:]
        assert outer - inner == pytest.approx(1.6, abs=0.06), name


@pytest.mark.parametrize(("nozzle", "width"), [(0.4, 6), (0.6, 6.8), (0.8, 9.2), (1.0, 11.4)])
def test_the_five_has_strokes_and_land_that_the_nozzle_can_lay(nozzle, width):
    (five,) = solids("vale", {"print.nozzle": nozzle, "bag.width": width, "tile.size": 60}, "bag-five").values()
    land = top_layer(five)
    strokes = land.hull() - land
    assert strokes.area() > 0.1 * width**2
    assert longest_thinner_than(nozzle, land) < 2 * nozzle
    assert longest_thinner_than(nozzle, strokes) < 2 * nozzle


@pytest.mark.parametrize(("first_layer", "layer"), LAYERS[1:])
def test_every_height_that_must_fit_is_a_layer_boundary(first_layer, layer):
    printing = {"print.first_layer": first_layer, "print.layer": layer}
    stones = printing | {"board.size": 3, "split.mode": "quarters"}
    found = solids("seven-stones", stones, ["gameboard", "counterboard", "bolt"])
    found |= solids("vale", printing, ["tile-road", "bag"])
    found["sample"] = solid_of(bw.plan_coupon(bw.load_preset("seven-stones", printing)).parts[0])
    heights = {name: levels(solid) for name, solid in found.items()}
    cup, figure = (
        solids("vale", printing | {"meeple.shape": shape}, "meeple-kahn")["meeple-kahn"] for shape in ("cup", "figure")
    )
    heights["well and ledge"] = levels(cup)[:2]
    heights["pack and shoulders"] = levels(figure.trim_by_plane((0, 0, -1), -16))[[0, -2]]  # the last is the cut
    for name, each in heights.items():
        assert len(each), name
        assert [math.remainder(z - first_layer, layer) for z in each] == pytest.approx([0] * len(each), abs=1e-3), name


@pytest.mark.parametrize(("first_layer", "layer"), LAYERS)
def test_a_bolt_stays_square_and_keeps_its_play(first_layer, layer):
    overrides = {"print.first_layer": first_layer, "print.layer": layer, "board.size": 3, "split.mode": "quarters"}
    plan = bw.plan(bw.load_preset("seven-stones", overrides))
    _, front, _, _, back, side = solid_of(plan.part("bolt")).bounding_box()
    assert back - front == pytest.approx(side) == pytest.approx(3.5, abs=layer / 2 + 1e-6)
    half = solid_of(plan.part("counterboard-dark"))
    across_the_holes = half.rotate((-90, 0, 0)).slice(-half.bounding_box()[1] - 1)
    holes = [ring for ring in map(shapely.LinearRing, across_the_holes.to_polygons()) if not ring.is_ccw]
    across_flats = [np.ptp(np.array(hole.coords) @ (1, way)) / math.sqrt(2) for hole in holes for way in (1, -1)]
    assert across_flats == pytest.approx([side + 0.3] * 4, abs=1e-3)


def test_a_floor_that_a_seam_cuts_has_four_layers_above_its_chamfer():
    thin = {"board.size": 3, "board.floor": 0.4, "split.mode": "quarters", "split.joint": "dovetail"}
    thin |= {"counterboard.border": 4}  # too narrow for a dovetail, which then cuts sockets
    for name, piece in solids("seven-stones", thin, ["gameboard", "counterboard"]).items():
        assert levels(piece)[0] == pytest.approx(0.4 + 4 * 0.2), name


@pytest.mark.parametrize("height", ["auto", 10.4, 14.6, 14.8, 16, 40])
def test_a_meeple_of_any_height_lies_within_its_footprint(height):
    for part in bw.plan(bw.load_preset("vale", {"meeple.height": height}), only="meeple").parts:
        corners = bw.part_mesh(part)[0][:, :2]
        assert part.footprint.buffer(0.005).covers(shapely.multipoints(corners))
        assert part.size[:2] == pytest.approx(np.ptp(corners, axis=0), abs=0.05)
