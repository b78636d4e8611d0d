"""The delivered meshes, measured."""

import math

import numpy as np
import pytest
import shapely
from manifold3d import Manifold, OpType

STL = ("--format", "stl")


def joined(solids):
    return Manifold.batch_boolean(list(solids), OpType.Add)


def board(kit, name):
    """The assembled board without its bolts."""
    listed = kit.assembly(name)["pieces"]
    return joined(solid for solid, piece in zip(kit.pieces(name), listed, strict=True) if piece["part"] != "bolt")


def sockets(solid, z, diameter):
    """The centres of the round holes of that diameter in a level section."""
    rings = [shapely.Polygon(ring) for ring in solid.slice(z).offset(0.001).to_polygons()]
    round_ones = [ring for ring in rings if ring.area == pytest.approx(math.pi * diameter**2 / 4, rel=0.01)]
    assert all(2 * shapely.minimum_bounding_radius(ring) < diameter + 0.01 for ring in round_ones)
    return sorted((round(ring.centroid.x, 1), round(ring.centroid.y, 1)) for ring in round_ones)


@pytest.fixture
def whole(built):
    return built("seven-stones", "--printer", "bambu-p1s")


def test_the_mini_gets_the_classic_kit(mini):
    counts = {}
    for part in mini.parts.values():
        counts.setdefault(part["role"], []).append(part["quantity"])
    assert counts == {"gameboard": [4], "counterboard": [1, 1], "bolt": [12], "tower": [7] * 7, "marker": [1] * 7}
    assert [len(mini.assembly(name)["joints"]) for name in ("gameboard", "counterboard")] == [8, 4]
    assert mini.mesh("gameboard-quarter").extents == pytest.approx((108, 95, 7.4))
    assert mini.parts["bolt"]["spares"] > 0
    assert len(mini.manifest["plates"]) <= 6
    assert mini.manifest["hardware"] == [{"name": "glue", "quantity": 1}]


def test_a_board_that_fits_is_whole_and_thin(whole):
    assert whole.mesh("gameboard").extents == pytest.approx((190, 190, 3.8))
    assert whole.mesh("counterboard").extents == pytest.approx((110, 214, 3.4))
    assert "bolt" not in whole.parts
    assert whole.manifest["hardware"] == whole.assembly("gameboard")["joints"] == []


def test_the_compact_preset_is_whole_on_the_mini(built):
    kit = built("seven-stones-compact", "--printer", "prusa-mini", "--only", "gameboard,counterboard", *STL)
    assert [tuple(kit.mesh(name).extents[:2].round(2)) for name in kit.parts] == [(172, 172), (96, 174)]


@pytest.mark.parametrize("which", ["mini", "whole"])
@pytest.mark.parametrize(
    ("name", "diameter", "pitch", "columns", "rows"),
    [("gameboard", 18.8, 26, 7, 7), ("counterboard", 11.3, 13, 7, 15)],
)
def test_every_cell_has_its_socket(request, which, name, diameter, pitch, columns, rows):
    solid = board(request.getfixturevalue(which), name)
    found = sockets(solid, solid.bounding_box()[5] - 1.5, diameter)
    cells = [((x - columns // 2) * pitch, (y - rows // 2) * pitch) for x in range(columns) for y in range(rows)]
    assert np.array(found) == pytest.approx(np.array(cells), abs=0.06)


@pytest.mark.parametrize(("name", "floor", "holes"), [("gameboard", 4.6, 16), ("counterboard", 6.0, 8)])
def test_the_pieces_add_up_to_the_board_less_its_holes(mini, built, name, floor, holes):
    uncut = built("seven-stones", "--only", name, "--set", f"board.floor={floor}", *STL).solid(name)
    # Above the chamfer that runs along the bottom of each seam.
    uncut, pieces = (solid.trim_by_plane((0, 0, 1), 0.5) for solid in (uncut, board(mini, name)))
    # A turned socket's facets differ from the same socket's on the whole board, by a few µm.
    assert (pieces - uncut).volume() < 20
    assert (uncut - pieces).volume() == pytest.approx(holes * (3.7**2 - 0.34**2) * 9, abs=20)


@pytest.mark.parametrize("name", ["gameboard", "counterboard"])
def test_bolt_holes_face_each_other_and_break_through_nowhere(mini, name):
    pieces, solid = mini.pieces(name), board(mini, name)
    for joint in mini.assembly(name)["joints"]:
        heading = math.degrees(math.atan2(joint["axis"][1], joint["axis"][0]))

        def bar(side, length, joint=joint, heading=heading):
            return Manifold.cube((length, side, side), True).rotate((45, 0, heading)).translate(joint["position"])

        # The hole's lowest corner, where the bolt has a chamfer, is cut off by a floor of four layers.
        hole = bar(3.71, 18.01).trim_by_plane((0, 0, 1), 0.8)
        assert (bar(3.69, 17.9).trim_by_plane((0, 0, 1), 0.801) ^ solid).volume() < 0.01
        assert (pieces[joint["bolt"]] - bar(3.41, 16.01)).volume() < 0.01
        jacket = (bar(3.7 + 1.1, 18 + 1.6) - hole).trim_by_plane((0, 0, 1), 0.41)
        assert (jacket - solid).volume() < 0.05


@pytest.mark.parametrize(
    ("name", "role", "diameter", "depth"), [("gameboard", "tower", 18.8, 2), ("counterboard", "marker", 11.3, 1.6)]
)
def test_a_piece_stands_in_every_socket(mini, name, role, diameter, depth):
    solid, piece = board(mini, name), mini.solid(f"{role}-rocket")
    floor = solid.bounding_box()[5] - 0.8 - depth
    centres = sockets(solid, floor + 0.5, diameter)
    standing = joined(piece.translate((x, y, floor)) for x, y in centres)
    assert len(centres) in (49, 105)
    assert (standing ^ solid).volume() < 0.05
    for push in ((0, 0, -0.1), (0.7, 0, 0), (0, -0.7, 0)):
        assert len([hit for hit in (standing.translate(push) ^ solid).decompose() if hit.volume() > 0.1]) >= len(
            centres
        )


def test_towers_differ_only_in_their_symbols(mini):
    towers = [mini.solid(name) for name, part in mini.parts.items() if part["role"] == "tower"]
    assert np.ptp([tower.trim_by_plane((0, 0, -1), -16).volume() for tower in towers]) < 0.01
    assert len({round(tower.slice(16.4).area(), 1) for tower in towers}) == 7


def test_round_things_are_within_three_hundredths(mini):
    for name, z, diameter in (("tower-moon", 0.8, 18), ("marker-moon", 0.8, 10.5)):
        ring = shapely.Polygon(mini.solid(name).slice(z).to_polygons()[0]).exterior
        assert diameter / 2 - ring.distance(shapely.Point(0, 0)) < 0.03


def test_every_part_has_a_chamfer_and_no_overhang(mini):
    for name in mini.parts:
        mesh, solid = mini.mesh(name), mini.solid(name)
        assert solid.slice(0.01).area() < solid.slice(0.4).offset(-0.3).area() + 0.01, name
        off_the_bed = mesh.triangles[:, :, 2].max(axis=1) > 0.01
        assert mesh.face_normals[off_the_bed & (mesh.area_faces > 0.01), 2].min() > -math.sin(math.radians(46)), name


@pytest.mark.parametrize(("first_layer", "layer"), [(0.2, 0.2), (0.3, 0.15), (0.25, 0.28)])
def test_raised_symbols_start_on_a_layer_boundary_with_nothing_else_above(built, first_layer, layer):
    layers = ("--set", f"print.first_layer={first_layer}", "--set", f"print.layer={layer}")
    kit = built("seven-stones", "--printer", "prusa-mini", "--only", "tower-moon,marker-moon", *layers)
    assert len(kit.manifest["plates"]) == 2
    for plate in kit.manifest["plates"]:
        change, solid = plate["filament_change"], kit.solid(plate["items"][0]["part"])
        assert math.remainder(change - first_layer, layer) == pytest.approx(0, abs=1e-6)
        assert solid.slice(change + 0.001).area() < 0.6 * solid.slice(change - 0.001).area()
