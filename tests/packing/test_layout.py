"""Where the parts and the wipe tower lie on a plate."""

import dataclasses

import numpy as np
import pytest
import shapely

import boardwright as bw
from boardwright.kit import Inlay, Relief
from boardwright.packing.bed import Bed
from boardwright.packing.plates import pack_plates

SKIRT = 6.7
"""PrusaSlicer's default distance, and the width of its first layer's line."""


def planned(preset, printer, overrides=(), only=()):
    printer = bw.load_printer(bed=printer) if printer.lstrip("d")[0].isdigit() else bw.load_printer(printer)
    return bw.plan(bw.load_preset(preset, dict(overrides)), printer, only=only)


def shadows(plan, plate, role=None):
    def shadow(item):
        matrix = np.array(item.transform)
        return shapely.transform(plan.part(item.part).footprint, lambda xy: xy @ matrix[:2, :2].T + matrix[:2, 3])

    return shapely.MultiPolygon([shadow(item) for item in plate.items if role in (None, plan.part(item.part).role)])


def size(geometry):
    return tuple(np.ptp(np.reshape(geometry.bounds, (2, 2)), axis=0))


def has_skirt(plan, plate):
    return shapely.Polygon(plan.printer.bed).covers(shadows(plan, plate).convex_hull.buffer(SKIRT))


@pytest.mark.parametrize("printer", ["prusa-mini", "prusa-mk4", "prusa-xl"])
def test_towers_stand_in_a_square_in_the_middle_with_a_row_for_each_symbol(printer):
    plan = planned("seven-stones", printer, only="tower")
    (plate,) = plan.plates
    group = shadows(plan, plate)
    assert size(group) == pytest.approx((138, 138), abs=0.1)
    assert group.centroid.distance(shapely.Polygon(plan.printer.bed).centroid) < 0.01
    assert len({(item.part, item.transform[1][3]) for item in plate.items}) == 7


def test_a_group_on_a_round_bed_is_round():
    plan = planned("seven-stones", "d300", only="tower")
    # A square of them would need a circle of 188 mm.
    assert 2 * shapely.minimum_bounding_radius(shadows(plan, plan.plates[0])) < 170


@pytest.mark.parametrize(
    ("preset", "printer"),
    [("vale", "prusa-mini"), ("vale-hex", "bambu-x1c"), ("vale", "flsun-q5"), ("seven-stones", "prusa-xl")],
)
def test_the_skirt_stays_on_the_bed(preset, printer):
    # All of Vale's bags fill the round bed to its margin.
    plan = planned(preset, printer, {"bag.ones": 90} if printer == "flsun-q5" else {})
    assert all(has_skirt(plan, plate) for plate in plan.plates)


@pytest.mark.parametrize(
    ("bed", "plates", "with_skirt"),
    [("300", 2, 2), ("260", 2, 1), ("220", 3, 1), ("220x256", 3, 2)],
)
def test_tiles_are_shared_out_so_that_most_plates_have_room(bed, plates, with_skirt):
    # Of the 61 tiles, four in a row take 166 mm, five 208, six 250 and seven 292.
    plan = planned("vale", bed, only="tile")
    assert len(plan.plates) == plates
    assert sum(has_skirt(plan, plate) for plate in plan.plates) == with_skirt


def test_bolts_lie_together_beside_a_board():
    plan = planned("seven-stones", "prusa-mini")
    (plate,) = (plate for plate in plan.plates if any(item.part == "bolt" for item in plate.items))
    bolts = shadows(plan, plate, "bolt")
    assert bolts.envelope.area < 2 * bolts.area
    assert has_skirt(plan, plate)


def test_plates_of_the_same_pieces_are_laid_out_alike():
    plates = planned("seven-stones", "prusa-mini").plates
    first, second = (plate for plate in plates if plate.items[0].part == "gameboard-quarter")
    assert first == second


@pytest.mark.parametrize(
    ("printer", "towers"),
    [
        ("prusa-mk4", [(168, 123, 232, 141), (178, 138, 242, 156)]),
        ("creality-k1-max", [(162, 247, 228, 273), (1, 247, 67, 273)]),
        ("bambu-x1c", [(162, 215, 203, 241), (15, 215, 56, 241)]),
        ("ultimaker-s3", [(172, 151, 208, 187), (191, 151, 227, 187)]),
    ],
)
def test_room_is_kept_where_the_slicer_puts_its_tower(printer, towers):
    plan = planned("seven-stones", printer, {"print.filaments": 2}, "tower")
    (plate,) = plan.plates
    assert shapely.Polygon(plate.wipe_tower).covers(shapely.box(*towers[0]))
    assert not any(shadows(plan, plate).intersects(shapely.box(*tower)) for tower in towers)


def test_the_towers_default_place_is_measured_from_the_profiles_origin():
    printer = bw.read_printer_data(b"bed_shape = -20x-30,280x-30,280x270,-20x270", "a.ini")
    (plate,) = bw.plan(bw.load_preset("seven-stones", {"print.filaments": 2}), printer, only="tower-sun:1").plates
    assert shapely.Polygon(plate.wipe_tower).bounds[:2] == (20 + 167, 30 + 122)


def test_the_tower_moves_to_a_corner_if_its_default_place_is_off_the_bed():
    plan = planned("seven-stones", "prusa-mini", {"print.filaments": 2}, "tower")
    (plate,) = plan.plates
    tower = shapely.Polygon(plate.wipe_tower)
    assert size(tower) == pytest.approx((66, 35))
    assert shapely.box(0, 0, 180, 180).covers((tower | shadows(plan, plate)).convex_hull.buffer(SKIRT))


def test_the_tower_grows_with_the_colours():
    plan = planned("seven-stones", "prusa-xl", {"symbols.style": "inlay", "print.filaments": 5}, "tower")
    assert size(shapely.Polygon(plan.plates[0].wipe_tower))[1] >= 4 * 14


def test_one_filament_needs_no_tower():
    (plate,) = planned("seven-stones", "prusa-mini", only="tower").plates
    assert (plate.wipe_tower, plate.changed_by_hand) == (None, True)


@pytest.mark.parametrize(
    ("bed", "style", "colours", "tower", "warning"),
    [
        ("100", "layered", 1, False, "filament change by hand"),
        ("100", "inlay", 2, False, "Turn the tower off"),
        ("116", "inlay", 2, True, "only 35 mm square"),
    ],
)
def test_a_bed_too_small_for_the_tower_still_gets_its_plates(bed, style, colours, tower, warning):
    plan = planned("vale", bed, {"path.style": style, "print.filaments": 2}, "tile")
    assert {(len(plate.colours), bool(plate.wipe_tower)) for plate in plan.plates} == {(colours, tower)}
    assert sum(warning in line for line in plan.warnings) == 1


def test_a_board_in_the_towers_colour_does_not_cost_them_their_wipe_tower():
    overrides = {"symbols.style": "inlay", "symbols.colour": "black", "tower.colour": "red", "board.colour": "red"}
    plan = planned("seven-stones", "200", overrides)
    assert {(len(plate.colours), bool(plate.wipe_tower)) for plate in plan.plates} == {(1, False), (2, True)}


@pytest.mark.parametrize("filaments", [2, 3, 4])
def test_parts_with_an_inlay_and_a_relief_never_need_too_many_filaments(filaments):
    marker = bw.plan(bw.load_preset("seven-stones"), only="marker").parts[0]
    parts = [
        dataclasses.replace(marker, name=ink, inlay=Inlay(ink, marker.recipe, ink), relief=Relief(10, "#000000"))
        for ink in ("#ff0000", "#00ff00", "#0000ff", "#000000")
    ]
    plates = pack_plates(parts, Bed(bw.load_printer(bed="200"), 3), filaments)
    assert sum(len(plate.items) for plate in plates) == len(parts)
    for plate in plates:
        assert {item.part for item in plate.items} <= set(plate.colours)
        assert len(plate.colours) <= filaments
        assert plate.change_colour == "#000000"
        assert filaments == 2 or not plate.changed_by_hand


def test_cura_keeps_its_brim_from_the_zones_too():
    zone = shapely.box(0, 0, 60, 60)
    printer = bw.Printer(
        "Clipped", ((0, 0), (200, 0), (200, 200), (0, 200)), 100, (tuple(zone.exterior.coords),), slicer="cura"
    )
    plan = bw.plan(bw.load_preset("vale", {"print.margin": 8}), printer)
    assert min(zone.distance(shadows(plan, plate)) for plate in plan.plates) >= 7.99
