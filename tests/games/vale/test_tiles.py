"""The tiles, measured on their meshes."""

import itertools
import json
import math
import zipfile
from collections import Counter

import numpy as np
import pytest
import shapely
import trimesh
from shapely import affinity

import boardwright as bw
from boardwright.games.vale import models
from boardwright.geometry.shapes import moved

pytestmark = pytest.mark.usefixtures("shared_solids")

SHAPES = pytest.mark.parametrize("preset", ["vale", "vale-hex"])
IN_THE_PATHS, UNDER_THE_PATHS = 2.1, 1.7


def section(solid, z):
    shape = shapely.Polygon()
    for ring in solid.slice(z).to_polygons():
        shape ^= shapely.Polygon(ring)
    return shape


def sunk(solid):
    return (section(solid, UNDER_THE_PATHS) - section(solid, IN_THE_PATHS)).buffer(-1e-3).buffer(1e-3)


def tiles(kit):
    return [(name, part["tile"], kit.solids[name]) for name, part in kit.parts.items() if part["role"] == "tile"]


@SHAPES
def test_paths_end_where_the_manifest_says_and_meet_every_edge_alike(built, preset):
    edge = shapely.LineString([(19.98, -30), (19.98, 30)])
    for name, tile, solid in tiles(built(preset)):
        paths = sunk(solid)
        for side in range(tile["sides"]):
            opening = affinity.rotate(paths, -side * 360 / tile["sides"], (0, 0)) & edge
            if side in tile["exits"]:
                assert opening.length == pytest.approx(8, abs=0.005), (name, side)
                assert opening.centroid.y == pytest.approx(0, abs=0.005), (name, side)
            else:
                assert opening.is_empty, (name, side)


@SHAPES
def test_one_path_joins_all_the_exits_of_a_tile(built, preset):
    for name, tile, solid in tiles(built(preset)):
        turns = [side * math.tau / tile["sides"] for side in tile["exits"]]
        ends = shapely.MultiPoint([(19.9 * math.cos(turn), 19.9 * math.sin(turn)) for turn in turns])
        assert any(path.covers(ends) for path in shapely.get_parts(sunk(solid))), name


@SHAPES
def test_the_road_shows_twice_as_much_of_its_colour_as_a_path(built, preset):
    solids, reach = built(preset).solids, shapely.box(-20, -10, 20, 10)
    road, path = ((sunk(solids[f"tile-{name}"]) & reach) for name in ("road", "straight"))
    assert road.area > 1.9 * max(shapely.area(shapely.get_parts(path)))


def test_a_tree_has_no_point_to_read_as_an_arrow(built):
    _, *trees = sorted(shapely.get_parts(sunk(built("vale").solids["tile-straight"])), key=lambda shape: -shape.area)
    assert len(trees) == 2
    for tree in trees:
        hull = shapely.get_coordinates(tree.convex_hull.simplify(0.1)) @ (1, 1j)
        edges = np.diff(hull)
        assert np.degrees(np.abs(np.angle(edges / np.roll(edges, 1)))).max() < 70


@SHAPES
@pytest.mark.parametrize("side", ["duke", "kahn"])
def test_a_meeple_stands_level_anywhere_near_the_middle_of_every_tile(built, preset, side):
    meeple = built("vale").solids[f"meeple-{side}"]
    mesh = meeple.to_mesh()
    weight = shapely.Point(trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts).center_mass[:2])
    sole = section(meeple, 0.01).simplify(0.05)
    chance = np.random.default_rng(1)
    places = [(0, 0, 0), *zip(*chance.uniform(-5, 5, (2, 40)), chance.uniform(0, 360, 40), strict=True)]
    for name, _, solid in tiles(built(preset)):
        land = section(solid, 2.39).simplify(0.05)
        for place in places:
            assert (moved(sole, *place) & land).convex_hull.buffer(-3).contains(moved(weight, *place)), (name, place)


def test_a_curve_is_a_true_arc_of_constant_width(built):
    path = max(shapely.get_parts(sunk(built("vale").solids["tile-curve"])), key=lambda shape: shape.area)
    points = shapely.get_coordinates(shapely.segmentize(path.exterior, 0.1))
    radii = np.hypot(*(points[points.max(axis=1) < 19] - 19).T)
    assert np.abs(np.abs(radii - 19) - 4).max() < 0.03


@SHAPES
def test_every_tile_has_the_same_back_and_outline(built, preset):
    (_, _, first), *others = tiles(built(preset))
    for (name, _, solid), z in itertools.product(others, (0.01, 0.5, UNDER_THE_PATHS)):
        assert (section(solid, z) ^ section(first, z)).area < 0.01, name


@SHAPES
def test_no_two_tiles_look_alike_in_any_turn(built, preset):
    faces = [(name, tile["sides"], sunk(solid)) for name, tile, solid in tiles(built(preset))]
    for (name, sides, face), (other_name, _, other) in itertools.combinations(faces, 2):
        least = min((face ^ affinity.rotate(other, side * 360 / sides, (0, 0))).area for side in range(sides))
        assert least > 40, (name, other_name)


@SHAPES
def test_every_part_has_a_chamfer_and_no_overhang(built, preset):
    for name, solid in built(preset).solids.items():
        assert section(solid, 0.45).buffer(-0.35).covers(section(solid, 0.001)), name
        for z in np.arange(0.1, solid.bounding_box()[5] - 0.2, 0.2):
            # 45°, and what a facet may lie within its cone.
            assert section(solid, z).buffer(0.225, join_style="mitre").covers(section(solid, z + 0.2)), (name, z)


@pytest.mark.parametrize(("preset", "paths"), [("vale", 44), ("vale-quick", 24), ("vale-hex", 44)])
def test_a_kit_has_all_that_two_players_need(preset, paths):
    counts = Counter()
    for part in bw.plan(bw.load_preset(preset)).parts:
        counts[part.details["tile"]["kind"] if part.role == "tile" else part.name] += part.quantity
    tiles = {"camp": 2, "ritual": 1, "road": 6, "path": paths, "node": 8}
    assert counts == tiles | {"meeple-duke": 6, "meeple-kahn": 6, "bag-one": 124, "bag-five": 12}


@pytest.mark.parametrize("model", [models.road, models.ritual_site, models.tile])
def test_an_inlay_fills_its_tile_level(model):
    names = {models.road: "tile-road", models.ritual_site: "tile-ritual-site", models.tile: "tile-curve"}
    description = bw.plan(bw.load_preset("vale")).part(names[model]).recipe.description
    body, paths = model().val(), models.inlay(description).val()
    assert body.intersect(paths).Volume() < 1e-6
    top = [face.Area() for solid in (body, paths) for face in solid.Faces() if abs(face.Center().z - 2.4) < 1e-6]
    assert sum(top) == pytest.approx(40 * 40 - (4 - math.pi) * 1.5**2, abs=0.3)


def test_inlaid_paths_go_to_the_second_extruder(tmp_path):
    settings = bw.load_preset("vale", {"path.style": "inlay"})
    bw.build(bw.plan(settings, bw.load_printer("prusa-mini"), only="tile-curve"), tmp_path / "kit", formats="3mf")
    (plate,) = json.loads((tmp_path / "kit/manifest.json").read_text("utf-8"))["plates"]
    assert plate["colours"] == [settings.tile.colour, settings.path.colour]
    with zipfile.ZipFile(tmp_path / "kit" / plate["file"]) as archive:
        assert b'key="extruder" value="2"' in archive.read("Metadata/Slic3r_PE_model.config")


def test_by_default_paths_change_filament_at_their_floor(built):
    plan = bw.plan(bw.load_preset("vale"), bw.load_printer("prusa-mini"), only="tile")
    (change,) = {plate.filament_change for plate in plan.plates}
    straight = built("vale").solids["tile-straight"]
    assert section(straight, change - 0.01).covers(shapely.Point(0, 0))
    assert not section(straight, change + 0.01).covers(shapely.Point(0, 0))


@pytest.mark.parametrize("name", [name for name in models.__all__ if name.islower() and name != "inlay"])
def test_each_public_model_is_one_call_from_a_valid_solid(name):
    (solid,) = getattr(models, name)().solids().vals()
    assert solid.isValid()
    assert solid.BoundingBox().zmin == pytest.approx(0, abs=1e-4)
