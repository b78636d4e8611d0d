"""Towers, stones, markers and caps, measured on their meshes."""

import functools

import numpy as np
import pytest
import shapely
import trimesh
from manifold3d import Manifold

import boardwright as bw
from boardwright.cad.kernel import make_mesh
from boardwright.checks.layers import layer_faults
from boardwright.checks.parts import Body, area_of
from boardwright.symbols.palette import LEGIBLE, contrast

CAPS = {"symbols.style": "cap"}
STONE = {"tower.shape": "stone"}
COARSE = {"print.nozzle": 0.8, "print.layer": 0.45, "print.first_layer": 0.3, "counterboard.pitch": 15}
SMALL = {"board.size": 3, "symbols.set": "shapes"}


def planned(given, preset="seven-stones", printer=None, **options):
    return bw.plan(bw.load_preset(preset, given), printer and bw.load_printer(printer), **options)


@functools.cache
def body(recipe):
    mesh = make_mesh(recipe)
    return Body(trimesh.Trimesh(mesh.vertices, mesh.faces, process=False))


def first(plan, role):
    return next(part for part in plan.parts if part.role == role)


def solid(part):
    return body(part.recipe).solid


def seated(cap):
    return solid(cap).transform(np.array(cap.fits.transform)[:3])


def width(shape, height):
    left, _, right, _ = shape.slice(height).bounds()
    return right - left


def test_a_tower_has_a_base_a_shaft_and_merlons_that_stand_free_of_its_roof():
    tower = solid(first(planned(SMALL), "tower"))
    for height in (13.6, 15.9):
        roof, *merlons = sorted(shapely.get_parts(area_of(tower.slice(height))), key=lambda area: -area.area)
        assert len(merlons) == 8
        assert all(merlon.distance(roof) > 0.7 and not merlon.buffer(-0.55).is_empty for merlon in merlons)
    assert width(tower, 0.8) == pytest.approx(18, abs=0.05)
    assert 12 < width(tower, 9) < width(tower, 4) < 15


@pytest.mark.parametrize("given", [{}, STONE])
def test_the_filament_change_colours_a_large_symbol_and_nothing_else(given):
    part = first(planned(SMALL | given), "tower")
    coloured = area_of(solid(part).slice(part.relief.start + 0.1))
    assert coloured.symmetric_difference(part.recipe.description.symbol).area < 0.01 * coloured.area
    assert 2 * shapely.minimum_bounding_radius(coloured) > 13.5


def test_a_stone_is_low_and_has_a_rim_above_its_socket_to_lift_it_by():
    plan = planned(SMALL | STONE)
    stone, face = solid(first(plan, "tower")), plan.settings.board.socket_depth
    assert stone.bounding_box()[5] == pytest.approx(7.8)
    assert stone.volume() < 2 / 3 * solid(first(planned(SMALL), "tower")).volume()
    assert width(stone, face + 2.2) > width(stone, face) + 1.5


@pytest.mark.parametrize(
    ("preset", "given", "height"),
    [
        ("seven-stones", {}, 16),
        ("seven-stones", STONE, 7),
        ("seven-stones", STONE | {"tower.height": 16}, 16),
        ("seven-stones", STONE | {"tower.height": "auto"}, 7),
        ("seven-stones-compact", {}, 14),
        ("seven-stones-compact", STONE, 7),
    ],
)
def test_a_height_that_is_not_stated_suits_the_shape(preset, given, height):
    assert first(planned(SMALL | given, preset), "tower").relief.start == height


@pytest.mark.parametrize(("given", "height"), [({}, 7), ({"tower.height": 16}, 16)])
def test_a_saved_preset_keeps_only_a_stated_height_when_its_shape_changes(given, height, tmp_path):
    (saved := tmp_path / "mine.toml").write_text(bw.preset_toml(bw.load_preset("seven-stones", given)), "utf-8")
    assert bw.load_preset(saved, STONE).tower.height == height


@pytest.mark.parametrize(
    ("preset", "given"),
    [
        ("seven-stones", {}),
        ("seven-stones", STONE | {"print.clearance": 0}),
        ("seven-stones", COARSE | {"print.clearance": 0.4}),
        ("seven-stones-compact", {"symbols.set": "colours"}),
    ],
)
@pytest.mark.parametrize("role", ["tower", "marker"])
def test_a_cap_prints_and_is_gripped_and_a_blade_reaches_under_it(preset, given, role):
    plan = planned(SMALL | CAPS | given, preset)
    piece, printing = plan.part(role), plan.settings.print
    part = next(part for part in plan.parts if part.fits and part.fits.part == role)
    host, cap = solid(piece), seated(part)
    for each in (piece, part):
        artwork = each.artwork and (each.artwork.diameter, each.artwork.start)
        assert not list(layer_faults(body(each.recipe), printing.nozzle, printing.layer, printing.first_layer, artwork))
    floor = cap.bounding_box()[2]
    assert (cap ^ host).volume() < 0.1 < (cap.translate((0, 0, -0.05)) ^ host).volume()
    wall, edge = area_of(host.slice(floor + 0.8)), area_of(cap.slice(floor + 0.8)).boundary
    well, disc = wall.distance(shapely.Point(0, 0)), edge.distance(shapely.Point(0, 0))
    assert well - disc == pytest.approx(max(0.02, printing.clearance), abs=0.03)
    assert wall.distance(edge) == pytest.approx(max(0, printing.clearance - 0.15), abs=0.03)
    blade = Manifold.cube((2.4, 30, 0.6)).translate((-1.2, disc - 1.5, floor - 0.7))
    assert (blade ^ (host + cap)).volume() == 0


def test_a_kit_with_caps_has_one_tower_one_marker_and_a_plate_for_each_colour():
    plan, symbols = planned(CAPS, printer="prusa-mini"), bw.load_symbols("space").symbols[:7]
    assert [(part.name, part.copies) for part in plan.parts if part.role in ("tower", "marker")] == [
        ("tower", 49),
        ("marker", 7),
    ]
    theme = planned(CAPS, printer="prusa-mini", only="cap")
    assert [(plate.colours, len(plate.items), plate.filament_change) for plate in theme.plates] == [
        ((symbol.colour,), 8, 2) for symbol in symbols
    ]
    # Even solid, they would weigh less than 30 g in PLA.
    by_ink = sorted(theme.parts, key=lambda part: part.recipe.description.symbol.area)
    heaviest = {part.fits.part: part for part in by_ink}
    assert sum(solid(cap).volume() * plan.part(role).copies for role, cap in heaviest.items()) * 1.24e-3 < 30


def test_towers_and_markers_take_the_caps_of_any_theme_and_clearance():
    before, after = planned(SMALL | CAPS), planned(CAPS | {"symbols.set": "fantasy", "print.clearance": 0.3})
    assert all(before.part(role).recipe == after.part(role).recipe for role in ("tower", "marker"))


def test_every_piece_on_the_table_wears_its_cap():
    plan = planned(SMALL | CAPS)
    places = {
        (each.part, *np.round(each.transform, 4)[:3, 3]) for each in plan.table if each.part in ("tower", "marker")
    }
    under_caps = {
        (fits.part, *np.round(each.transform @ np.linalg.inv(fits.transform), 4)[:3, 3])
        for each in plan.table
        if (fits := plan.part(each.part).fits)
    }
    assert len(places) == 12
    assert under_caps == places


def test_the_coupon_has_a_numbered_cap_for_each_clearance_and_a_tower_to_try_them_in():
    coupon = bw.plan_coupon(bw.load_preset("seven-stones", CAPS))
    caps = [part for part in coupon.parts if part.fits]
    (tower,) = {coupon.part(cap.fits.part).recipe for cap in caps}
    assert tower == planned(SMALL | CAPS).part("tower").recipe
    discs = [area_of(solid(cap).slice(1)).boundary.distance(shapely.Point(0, 0)) for cap in caps]
    assert [7.8 - disc for disc in discs] == pytest.approx([0.05, 0.1, 0.15, 0.2, 0.25], abs=0.025)
    assert len({round(solid(cap).slice(2.1).area(), 2) for cap in caps}) == 5
    assert "upside down" in " ".join(coupon.design.advice)
    assert not any(part.fits for part in bw.plan_coupon(bw.load_preset("seven-stones")).parts)


@pytest.mark.parametrize("way", [CAPS, {"print.by_colour": True}])
@pytest.mark.parametrize("given", [{}, {"tower.colour": "black"}, {"symbols.colour": "#ffffff"}])
def test_a_symbol_shows_on_its_own_colour(way, given):
    plan = planned(way | given, printer="prusa-mini", only=["tower", "marker", *["cap"] * (way is CAPS)])
    plates = [plate for plate in plan.plates if "symbol" in plan.part(plate.items[0].part).details]
    assert len({plate.colours for plate in plates}) == 7
    for plate in plates:
        assert contrast(plate.colours[0], plate.change_colour) >= LEGIBLE
        assert plate.change_colour == given.get("symbols.colour", plate.change_colour)
        assert {plan.part(item.part).relief.start for item in plate.items} == {plate.filament_change}
    assert not plan.part_warnings
