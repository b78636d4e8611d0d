"""Joints, marks and coupons, measured on the meshes."""

import itertools
from collections import Counter

import numpy as np
import pytest
import shapely
from manifold3d import JoinType, Manifold, Mesh

import boardwright as bw
from boardwright.joints.placement import joint_layouts
from boardwright.joints.registry import JointSettings, choose_joint
from boardwright.settings.tables import Print
from boardwright.splitting.costs import CostMap
from boardwright.splitting.grid import grid as cut_grid
from boardwright.splitting.labels import board_tag
from boardwright.symbols import text_outline
from support import Kit, run


def grid(built, joint):
    sized = ("--set", "board.size=5", "--set", f"split.joint={joint}", "--set", "split.mode=grid", "--format", "stl")
    return built("seven-stones", "--bed", "70x90", "--only", "gameboard" + ",bolt" * (joint == "bolt"), *sized)


def centred(shape):
    return shapely.transform(shape, lambda xy: xy - np.reshape(shape.bounds, (2, 2)).mean(axis=0))


def section(solid, z):
    return shapely.build_area(shapely.MultiLineString([[*ring, ring[0]] for ring in solid.slice(z).to_polygons()]))


def test_a_grids_piece_has_its_board_and_places_underneath_and_they_read_from_below(built):
    kit = grid(built, "bolt")
    pieces = [piece for piece in kit.assembly("gameboard")["pieces"] if piece["part"] != "bolt"]
    assert [piece["place"] for piece in pieces] == ["A1", "B1", "A2", "B2", "A3", "B3"]
    for piece in pieces:
        places = [other["place"] for other in pieces if other["part"] == piece["part"]]
        letters = [
            shapely.Polygon(ring)
            for part in shapely.get_parts(section(kit.solid(piece["part"]), 0.2))
            for ring in part.interiors
        ]
        assert len(letters) == 1 + 2 * len(places)
        if len(places) == 1:
            seen = centred(shapely.transform(shapely.MultiPolygon(letters), lambda xy: xy * (-1, 1)))
            wanted = centred(shapely.affinity.translate(text_outline("G", 5), 0, 7.5) | text_outline(*places, 5))
            assert min((shapely.affinity.rotate(wanted, turn) - seen).area for turn in (0, -90)) < 0.04 * wanted.area


@pytest.mark.parametrize("joint", ["bolt", "screw", "dovetail"])
def test_on_the_smallest_pieces_a_mark_still_tells_the_boards_apart(joint):
    plan = bw.plan(
        bw.load_preset(
            "seven-stones", {"split.joint": joint, "board.size": 5, "split.mode": "grid", "symbols.set": "numbers"}
        ),
        bw.load_printer(bed="80"),
    )
    assert {"The gameboard's pieces are marked G.", "The counterboard's pieces are marked C."} < set(plan.design.advice)
    for assembly in plan.design.assemblies:
        for name, places in Counter(piece.part for piece in assembly.bodies).items():
            # Without the board's letter there would be two for each place, or three for "A1+".
            letters = len(shapely.get_parts(plan.part(name).recipe.description.mark.area))
            assert letters in {tag + count for tag in (len("G"), len("G-")) for count in (2 * places, 3)}
            assert letters > 3 or places == 1


def test_boards_whose_names_start_alike_get_different_tags():
    names = ["main", "map", "map2", "score"]
    assert [board_tag(name, names) for name in names] == ["MAI", "MAP", "MAP2", "S"]


def test_a_dovetailed_board_stays_thin_and_keeps_its_floors(built):
    kit = grid(built, "dovetail")
    for name in kit.parts:
        solid = kit.solid(name)
        assert solid.bounding_box()[5] == pytest.approx(4)
        assert solid.slice(0.41).area() == pytest.approx(solid.slice(1.19).area()) == solid.project().area()


@pytest.mark.parametrize(
    ("size", "shank", "head", "flats", "nut"),
    [("M2.5", 2.5, 4.68, 5, 2), ("M3", 3, 5.68, 5.5, 2.4), ("M4", 4, 7.22, 7, 3.2)],
)
def test_a_screw_and_its_nut_go_in_and_the_nut_cannot_turn(built, size, shank, head, flats, nut):
    kit = built(
        "seven-stones",
        "--bed",
        "180",
        "--only",
        "gameboard",
        "--set",
        "split.joint=screw",
        "--set",
        f"split.screw={size}",
        "--format",
        "stl",
    )
    pieces, joints = kit.pieces("gameboard"), kit.assembly("gameboard")["joints"]
    joint = next(joint for joint in joints if joint["axis"] == [1, 0, 0])
    both = (pieces[joint["pieces"][0]] + pieces[joint["pieces"][1]]).translate(tuple(-np.array(joint["position"])))

    def along_x(solid, start, turn=0):
        return solid.rotate((0, 0, turn)).rotate((0, 90, 0)).translate((start, 0, 0))

    screw = along_x(Manifold.cylinder(12, shank / 2), -4) + along_x(Manifold.cylinder(shank, head / 2), -4.01 - shank)
    hexagon = Manifold.cylinder(nut, flats / 3**0.5, -1, 6)
    way_in = [(-back, 0, 0) for back in (0, 6, 12.1)] + [(-12.1, 0, -down) for down in (2, 5)]
    assert max((screw.translate(shift) ^ both).volume() for shift in way_in) < 0.01
    assert max((along_x(hexagon, 4.01).translate((0, 0, -down)) ^ both).volume() for down in (0, 2, 5)) < 0.01
    assert (along_x(hexagon, 4.01, turn=30) ^ both).volume() > 0.1
    assert (screw.translate((1, 0, 0)) ^ both).volume() > 1
    bought = {item["name"]: item["quantity"] for item in kit.manifest["hardware"]}
    assert bought[f"{size} x 12 socket head screw"] == bought[f"{size} nut"] == len(joints) == 8


@pytest.mark.parametrize(
    ("only", "screws"),
    [((), 10), ("gameboard", 8), ("counterboard", 2), ("gameboard-quarter:8", 16), ("gameboard-quarter:1", 4)],
)
def test_a_kit_lists_the_screws_of_the_boards_that_it_holds_and_one_key(only, screws):
    settings = bw.load_preset("seven-stones", {"split.joint": "screw", "split.mode": "quarters"})
    bought = {item.name: item.quantity for item in bw.plan(settings, only=only).design.hardware}
    assert bought == {"M3 x 12 socket head screw": screws, "M3 nut": screws, "2.5 mm hex key": 1}


def pairs_of_trenches(features):
    heads = [each.placed(each.side.pockets[-1].zone(0)) for each in features if not each.side.trench.is_empty]
    return list(itertools.combinations(heads, 2))


def test_crossing_trenches_have_no_edge_flatter_than_45_degrees():
    settings = bw.load_preset("seven-stones", {"split.joint": "screw", "symbols.set": "numbers"})
    parts = bw.plan(settings, bw.load_printer(bed="62"), only="gameboard").parts
    crossed = [p for p in parts if any(a.intersects(b) for a, b in pairs_of_trenches(p.recipe.description.features))]
    assert crossed
    for part in crossed:
        vertices, faces = bw.part_mesh(part)
        solid = Manifold(Mesh(vertices.copy(), faces.astype("u4")))
        for z in np.arange(1, 10, 0.5):
            overhang = solid.slice(z + 0.21) - solid.slice(z + 0.01).offset(0.205, JoinType.Round, 2, 64)
            assert overhang.area() < 0.002, (part.name, z)


@pytest.mark.parametrize(("width", "depth"), [(50, 72.8), (50, 70.5), (64.3, 64.3)])
def test_trenches_cross_fully_or_keep_a_wall_between_them(width, depth):
    """In the middles of these pieces' seams, a trench would end 0.2 mm short of another, or just inside it."""
    plan = cut_grid(shapely.box(0, 0, 3 * width, 3 * depth), [width, 2 * width], [depth, 2 * depth])
    screw = choose_joint(JointSettings(joint="screw"), Print())
    *_, (cramped,) = joint_layouts(plan.regions, plan.seams, CostMap(10), screw, turnable=False)
    pairs = [pair for features in cramped.features for pair in pairs_of_trenches(features)]
    assert pairs
    assert all(one.distance(other) >= 0.8 or (one & other).area > 4.2 * 8.4 for one, other in pairs)


@pytest.mark.parametrize("joint", ["bolt", "screw", "dovetail"])
def test_the_coupon_has_five_labelled_clearances_in_a_few_grams(tmp_path, joint):
    result = run(
        "coupon", "--printer", "voron-0.1", "--set", f"split.joint={joint}", "--format", "stl", "--out", tmp_path
    )
    kit = Kit(tmp_path)
    assert "print.clearance" in result.out
    assert {part["role"] for part in kit.parts.values()} == {"coupon"}
    assert sum(kit.solid(name).volume() for name in kit.parts) * 1.24e-3 < 13
    voids, labels = [], set()
    for clearance in (0.05, 0.1, 0.15, 0.2, 0.25):
        solid = kit.solid(f"coupon-{clearance:.2f}")
        holes = [shapely.Polygon(ring) for part in shapely.get_parts(section(solid, 2.2)) for ring in part.interiors]
        socket = max(holes, key=lambda hole: hole.area)
        assert 2 * shapely.minimum_bounding_radius(socket) == pytest.approx(10.5 + 2 * (0.25 + clearance), abs=0.02)
        labels.add(round(sum(hole.area for hole in holes if hole is not socket), 2))
        mouth = solid ^ Manifold.cube((1, 8, 2.2)).translate((2, -4, 0.1))
        voids.append(-mouth.volume() if joint == "dovetail" else _hole_width(solid))
    assert len(labels) == 5
    assert voids == sorted(set(voids))


def _hole_width(solid):
    rings = solid.rotate((0, -90, 0)).slice(2).to_polygons()
    return min(shapely.Polygon(ring).area for ring in rings) ** 0.5
