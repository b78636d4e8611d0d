"""In 2D: a plan fits, covers its boards and joins every seam, or is refused for a true reason."""

import dataclasses
import itertools
import random
from collections import Counter

import hypothesis
import numpy as np
import pytest
import shapely
from hypothesis import strategies as st

import boardwright as bw

MARGIN = 3


def shadow(plan, placement):
    matrix = np.array(placement.transform)
    return shapely.transform(plan.part(placement.part).footprint, lambda xy: xy @ matrix[:2, :2].T + matrix[:2, 3])


def areas(printer):
    bed = shapely.Polygon(printer.bed)
    printable = bed - shapely.union_all([shapely.Polygon(zone) for zone in (*printer.exclude, *printer.unreached)])
    return printable, printable & bed.buffer(-MARGIN)


def centred(printer, geometry):
    shift = np.max(printer.bed, axis=0) / 2 - np.reshape(geometry.bounds, (2, 2)).mean(axis=0)
    return shapely.transform(geometry, lambda xy: xy + shift)


def assert_fits(plan):
    printable, usable = (area.buffer(0.01) for area in areas(plan.printer))
    for plate in plan.plates:
        shadows = [shadow(plan, item) for item in plate.items]
        assert shapely.covers(usable, shadows).all()
        assert printable.covers(centred(plan.printer, shapely.MultiPolygon(shadows)))
        assert shapely.STRtree(shadows).query(shadows, "dwithin", 1.999).shape[1] == len(shadows)
        assert len(plate.colours) <= plan.settings.filaments
        if plate.wipe_tower:
            tower, group = shapely.Polygon(plate.wipe_tower), shapely.MultiPolygon(shadows)
            assert plate.colours[1:]
            assert printable.covers(tower)
            assert tower.buffer(-17.49).area > 0
            assert min(tower.distance(group), tower.distance(centred(plan.printer, group))) > 1.99
    plated = Counter(item.part for plate in plan.plates for item in plate.items)
    assert plated == {part.name: part.quantity + part.spares for part in plan.parts}


def assert_covers_and_joins(plan, name, columns, rows, pitch, borders):
    assembly = next(each for each in plan.design.assemblies if each.name == name)
    pieces = [shadow(plan, piece) for piece in assembly.pieces if piece.part != "bolt"]
    union = shapely.union_all(pieces)
    _, _, right, back = union.bounds
    side, end = round(right - columns * pitch / 2, 3), round(back - rows * pitch / 2, 3)
    assert borders[0] <= min(side, end) <= max(side, end) <= borders[1]
    corner = min(side, end, 5)
    outline = shapely.box(corner - right, corner - back, right - corner, back - corner).buffer(corner)
    assert sum(piece.area for piece in pieces) == pytest.approx(union.area, abs=0.1)
    assert outline.buffer(0.01).covers(union)
    assert union.buffer(0.25).covers(outline)
    joined = {frozenset(joint.pieces) for joint in assembly.joints}
    for i, j in shapely.STRtree(pieces).query(pieces, "dwithin", 0.01).T.tolist():
        if i < j and (pieces[i].boundary & pieces[j].buffer(0.3)).length > 10:
            assert frozenset((i, j)) in joined
    for joint in assembly.joints:
        here = shapely.Point(joint.position[:2])
        assert all(pieces[i].distance(here) < 3 for i in joint.pieces)
    for piece in pieces:
        left, front, right, back = piece.bounds
        assert min(right - left, back - front) >= pitch - 0.01
    if len(pieces) > 4 or columns % 2 == 0:  # all but the pinwheel, which cuts the centre cell
        xs, ys = ((np.arange(count) - (count - 1) / 2) * pitch for count in (columns, rows))
        centres = shapely.points(list(itertools.product(xs, ys)))
        tail = 4.2 * (plan.settings.split.joint == "dovetail")
        edges = shapely.MultiLineString([piece.exterior.coords for piece in pieces])
        assert shapely.distance(edges, centres).min() > pitch / 2 - tail - 0.01


@st.composite
def printers(draw):
    width = draw(st.one_of(st.floats(45, 130), st.floats(130, 420)))
    if draw(st.integers(0, 3)) == 0:
        return bw.load_printer(bed=f"d{width * 1.3:.1f}")
    depth = min(420, width * draw(st.floats(0.7, 2)))
    bed = ((0, 0), (width, 0), (width, depth), (0, depth))
    zones = []
    for x, y in draw(st.lists(st.sampled_from([*bed, (width / 2, 0)]), max_size=2, unique=True)):
        dx, dy = (draw(st.floats(0.02, 0.15)) * side for side in (width, depth))
        zones.append(((x - dx, y - dy), (x + dx, y - dy), (x + dx, y + dy), (x - dx, y + dy)))
    return bw.Printer("Test", bed, 100, tuple(zones))


@hypothesis.settings(phases=[hypothesis.Phase.generate])  # shrinking a failure takes minutes
@hypothesis.given(
    printers(), st.one_of(st.integers(3, 9), st.integers(3, 25)), st.sampled_from(["bolt", "screw", "dovetail"])
)
def test_any_bed_size_and_joint(printer, size, joint):
    settings = bw.load_preset("seven-stones", {"board.size": size, "split.joint": joint, "symbols.set": "numbers"})
    try:
        plan = bw.plan(settings, printer)
    except bw.InputError as error:
        # A screw's trench needs two cells by two with their border; the other joints, only the cells.
        side = 56 if "screw" in str(error) else 52
        assert not areas(printer)[1].covers(centred(printer, shapely.box(0, 0, side + 1, side + 1))), error
        return
    assert_fits(plan)
    assert_covers_and_joins(plan, "gameboard", size, size, 26, (4, 4))
    roomy = areas(printer)[1].covers(centred(printer, shapely.box(0, 0, size * 13 + 20, (2 * size + 1) * 13 + 20)))
    assert_covers_and_joins(plan, "counterboard", size, 2 * size + 1, 13, (9.5, 9.5) if roomy else (2, 10))


@hypothesis.settings(max_examples=hypothesis.settings().max_examples // 3)
@hypothesis.given(
    printers(),
    st.sampled_from(["prusa", "orca", "bambu", "cura"]),
    st.sampled_from(
        [
            ("seven-stones", "tower,marker", {"symbols.style": "raised"}),
            ("seven-stones", "tower,marker", {"symbols.style": "inlay"}),
            ("vale-quick", "tile", {"path.style": "layered"}),
            ("vale-hex", "tile", {"path.style": "inlay"}),
        ]
    ),
    st.integers(2, 8),
)
def test_any_bed_has_room_for_a_wipe_tower_or_says_why_not(printer, slicer, kit, filaments):
    preset, roles, style = kit
    hypothesis.assume(areas(printer)[1].covers(centred(printer, shapely.box(0, 0, 60, 60))))
    settings = bw.load_preset(preset, {**style, "print.filaments": filaments, "print.margin": MARGIN})
    plan = bw.plan(settings, dataclasses.replace(printer, slicer=slicer), only=roles)
    assert_fits(plan)
    for plate in (plate for plate in plan.plates if not plate.wipe_tower):
        assert any("no room for a wipe tower" in warning for warning in plan.warnings)
        # Not even the smallest tower could stand behind the largest part.
        side = max(max(part.size[:2]) for part in plan.parts)
        behind = centred(printer, shapely.box(-18, side / 2 + 2, 18, side / 2 + 38) | shapely.Point(0, -side / 2 - 38))
        assert not areas(printer)[0].buffer(-0.5).covers(behind), plate


@pytest.mark.parametrize("game", ["seven-stones", "vale"])
def test_catalogue_printers_get_a_plan(game):
    """The smallest beds, and a sample of those with zones and of the rest."""
    settings = bw.load_preset(game)
    beds = {(p.bed, p.exclude, p.unreached): p for p in bw.list_printers()}.values()
    by_area = sorted(beds, key=lambda printer: shapely.Polygon(printer.bed).area)
    zoned = [printer for printer in by_area if printer.exclude or printer.unreached]
    chance = random.Random(0)
    for printer in [*by_area[:4], *chance.sample(zoned, 8), *chance.sample(by_area[4:], 8)]:
        assert_fits(bw.plan(settings, printer))


def board_parts(bed, role="gameboard", **overrides):
    settings = bw.load_preset(
        "seven-stones", {"symbols.set": "numbers"} | {k.replace("_", ".", 1): v for k, v in overrides.items()}
    )
    return bw.plan(settings, bw.load_printer(bed=bed), only=role)


def piece_counts(plan):
    return [part.quantity for part in plan.parts if not part.fastener]


@pytest.mark.parametrize(
    ("bed", "size", "pieces", "different"),
    [
        ("196", 7, 1, 1),
        ("195.9", 7, 4, 1),
        ("120", 9, 9, 3),
        ("180", 22, 16, 3),
        ("120x260", 8, 4, 1),
        ("90x260", 9, 3, 2),
    ],
)
def test_the_fewest_pieces_and_then_the_fewest_different(bed, size, pieces, different):
    counts = piece_counts(board_parts(bed, board_size=size))
    assert (sum(counts), len(counts)) == (pieces, different)


def test_grid_mode_passes_over_the_classic_split_and_quarters_forces_it():
    assert sum(piece_counts(board_parts("120x260", split_mode="grid"))) == 2
    assert piece_counts(board_parts("400", split_mode="quarters")) == [4]


def test_a_round_bed_is_not_a_square_one():
    assert [board_parts(bed).parts[0].quantity for bed in ("200", "d200", "d275")] == [1, 4, 1]


def test_an_excluded_corner_splits_a_board_that_fits_the_nominal_bed():
    settings = bw.load_preset("seven-stones", {"board.size": 9, "symbols.set": "numbers"})
    plans = [bw.plan(settings, bw.load_printer(name), only="gameboard") for name in ("bambu-a1", "bambu-x1c")]
    assert [plan.parts[0].quantity for plan in plans] == [1, 4]


def test_a_screw_whose_best_place_is_taken_moves_to_another_rib():
    (assembly,) = board_parts("120", "counterboard", board_size=9, split_joint="screw").design.assemblies
    assert set(Counter(frozenset(joint.pieces) for joint in assembly.joints).values()) == {2}
