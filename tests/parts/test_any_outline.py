"""Boards that belong to no game, designed through `parts/` and `splitting/` alone."""

import functools
import itertools
import math

import hypothesis
import numpy as np
import pytest
import shapely
from hypothesis import strategies as st
from manifold3d import Manifold, Mesh, OpType

import boardwright as bw
from boardwright.errors import Key
from boardwright.geometry.shapes import disc, moved, rectangle
from boardwright.packing.bed import Bed
from boardwright.parts.boards import BoardSpec, design_boards
from boardwright.parts.slab import Boss, Recess, Slab, Sockets
from boardwright.pipeline.planning import plan_design
from boardwright.splitting.cells import Cells
from boardwright.splitting.settings import Split
from support import Kit

SETTINGS = bw.Settings(name="Ring")
ROUND = tuple((95 * math.cos(angle), 95 * math.sin(angle)) for angle in np.arange(12) * math.tau / 12)
CROSSED = shapely.Polygon([(0, 0), (9, 9), (9, 0), (0, 9)])
RING = Slab(
    disc(260) - disc(90),
    10,
    Sockets(ROUND, 20, 2),
    recesses=(Recess(shapely.Polygon([(40, 40), (58, 42), (44, 56)]), 3),),
    bosses=(Boss(disc(250) - disc(242), 1),),
)


def planned(board, bed, joint="bolt"):
    printer = bw.load_printer(bed=bed) if bed else None
    room = printer and Bed(printer, SETTINGS.print.margin)
    return plan_design(design_boards([board], "#336699", Split(joint=joint), SETTINGS.print, room), SETTINGS, printer)


def shadows(plan):
    def shadow(piece):
        matrix = np.array(piece.transform)
        return shapely.transform(plan.part(piece.part).footprint, lambda xy: xy @ matrix[:2, :2].T + matrix[:2, 3])

    return [shadow(piece) for piece in plan.design.assemblies[0].bodies]


def solid(part):
    vertices, faces = bw.part_mesh(part)
    return Manifold(Mesh(vertices.copy(), faces.astype("u4")))


@functools.cache
def whole_ring():
    (part,) = planned(BoardSpec("ring", RING), None).parts
    return part, solid(part)


def test_a_whole_board_keeps_its_hole_its_pockets_and_its_boss():
    part, whole = whole_ring()
    assert whole.genus() == 1
    assert whole.bounding_box()[5] == pytest.approx(11) == part.height
    ring = math.pi * (130**2 - 45**2)
    assert whole.slice(5).area() == pytest.approx(ring, rel=1e-3)
    assert whole.slice(5).area() - whole.slice(7.5).area() == pytest.approx(140)
    assert whole.slice(7.5).area() - whole.slice(9).area() == pytest.approx(12 * math.pi * 100, rel=0.01)
    assert whole.slice(10.5).area() == pytest.approx(math.pi * (125**2 - 121**2), rel=0.01)


@pytest.mark.parametrize(("bed", "joint", "count"), [("180", "bolt", 4), ("120", "dovetail", 8), ("d220", "screw", 4)])
def test_the_pieces_of_a_round_board_with_a_hole_add_up_to_it(tmp_path, bed, joint, count):
    _, whole = whole_ring()
    plan = planned(BoardSpec("ring", RING), bed, joint)
    kit = Kit(bw.build(plan, tmp_path / "kit", formats="stl").folder)
    pieces, joints = kit.pieces("ring")[:count], kit.assembly("ring")["joints"]
    assert sum(part["quantity"] for part in kit.parts.values() if not part.get("fastener")) == count
    together = Manifold.batch_boolean(pieces, OpType.Add)
    assert sum(piece.volume() for piece in pieces) == pytest.approx(together.volume(), abs=0.5)
    # Hidden joints can need a thicker floor. The face is the board's own.
    lift = together.bounding_box()[5] - 11
    sites = shapely.MultiPoint([each["position"][:2] for each in joints])
    for z in (0.5, 4, 7.5, 8.5, 9.7, 10.5):
        wanted, found = whole.slice(z), together.slice(z + lift)
        assert (found - wanted.offset(0.06)).area() < 0.01
        missing = shapely.MultiPolygon([shapely.Polygon(r) for r in (wanted.offset(-0.06) - found).to_polygons()])
        reach = {"bolt": 10, "dovetail": 7, "screw": 33}[joint] if z < 9 or joint == "dovetail" else 0
        assert (missing.buffer(-0.002) - sites.buffer(reach)).area < 0.01, z


def test_seams_keep_clear_of_sockets_where_the_bed_allows():
    plan = planned(BoardSpec("ring", RING), "180")
    edges = shapely.union_all([piece.boundary for piece in shadows(plan)])
    assert shapely.distance(edges, shapely.points(ROUND)).min() > 10 + 1
    assert plan.warnings == ()


def test_seams_that_must_cut_sockets_are_owned_up_to():
    plan = planned(BoardSpec("bar", Slab(rectangle(200, 60), 8, Sockets(((0, 0),), 40, 2))), "112x80")
    assert "through 1 of its sockets" in plan.warnings[0]


def test_a_kit_with_no_game_has_a_guide_and_passes_its_checks(tmp_path):
    built = bw.build(planned(BoardSpec("ring", Slab(disc(120) - disc(40), 4)), "100"), tmp_path / "kit")
    bw.check(built.folder)
    guide = (built.folder / "guide.html").read_text("utf-8")
    assert "Which piece goes where" in guide
    assert "Rules" not in guide


def assembled(plan):
    pieces = plan.design.assemblies[0].bodies
    solids = [solid(plan.part(piece.part)).transform(np.array(piece.transform, float)[:3]) for piece in pieces]
    return Manifold.batch_boolean(solids, OpType.Add)


def test_pieces_are_not_taken_for_alike_because_their_recesses_have_the_same_corners():
    pennant = shapely.Polygon([(-10, -10), (10, -10), (0, 0), (10, 10), (-10, 10)])
    recess = Recess(moved(pennant, -50) | moved(pennant, 50, angle=90), 1)
    board = BoardSpec("flags", Slab(rectangle(200, 60), 8, recesses=(recess,)))
    whole, joined = (assembled(planned(board, bed)).slice(7.2) for bed in (None, "120"))
    assert (whole - joined).area() + (joined - whole).area() < 0.1


def test_a_seam_that_runs_on_into_the_boards_edge_is_bevelled_only_there():
    board = BoardSpec("ell", Slab(rectangle(160, 160) - shapely.box(0, 0, 80, 80), 8), seams=Cells(8, 8, 20, 0))
    plan = planned(board, "90x170")
    assert len(plan.design.assemblies[0].bodies) == 2
    whole, joined = (assembled(each).slice(7.9) for each in (planned(board, None), plan))
    assert (whole - joined).area() + (joined - whole).area() < 1


@pytest.mark.parametrize(
    ("slab", "bed", "lowest"),
    [
        (Slab(rectangle(60, 60), 8, Sockets(((0, 0),), 20, 2), bosses=(Boss(disc(9), 2),)), None, 8),
        (Slab(rectangle(300, 300), 10, Sockets(((0, 0),), 280, 2)), "110", 8),
    ],
)
def test_a_parts_height_allows_for_what_a_socket_cuts_away(slab, bed, lowest):
    parts = [part for part in planned(BoardSpec("dish", slab), bed).parts if not part.fastener]
    heights = [solid(part).bounding_box()[5] for part in parts]
    assert heights == pytest.approx([part.height for part in parts])
    assert min(heights) == pytest.approx(lowest)


def test_seams_close_beside_sockets_are_warned_of_with_the_pitch_that_mends_them():
    def warnings(pitch):
        cells = Cells(4, 4, pitch, 5)
        slab = Slab(rectangle(*cells.size), 10, Sockets(cells.centres, 29, 2))
        return planned(BoardSpec("pegs", slab, seams=cells, size_key=Key("board.pitch", pitch)), "100").design.warnings

    (warning,) = warnings(30)
    assert "pass 0.5 mm from its sockets" in warning
    assert warning.runs[1:] == (Key("board.pitch"), " to 30.6 for sturdier edges.")
    assert warnings(30.6) == ()


def top_volume(plan):
    return assembled(plan).trim_by_plane((0, 0, 1), 7.5).volume()


@functools.cache
def plain_top_volume(bed):
    return top_volume(planned(BoardSpec("chess", Slab(rectangle(140, 140), 10)), bed))


SQUARES = [moved(rectangle(30, 30), 30 * x - 45, 30 * y - 45) for x in range(4) for y in range(4) if (x + y) % 2]


@pytest.mark.parametrize("bed", [None, "100"])
@pytest.mark.parametrize(
    ("areas", "volume"),
    [
        ({"recesses": (Recess(shapely.MultiPolygon(SQUARES), 1),)}, -7200),
        ({"recesses": tuple(Recess(square, 1 + index % 2) for index, square in enumerate(SQUARES))}, -10800),
        ({"bosses": tuple(Boss(square, 1) for square in SQUARES)}, 7200),
    ],
)
def test_squares_that_meet_at_their_corners_give_a_closed_solid(tmp_path, bed, areas, volume):
    chequered = planned(BoardSpec("chess", Slab(rectangle(140, 140), 10, **areas)), bed)
    bw.build(chequered, tmp_path / "kit", formats="stl")
    assert top_volume(chequered) - plain_top_volume(bed) == pytest.approx(volume, abs=1)


@pytest.mark.parametrize("outline", [disc(50) | disc(10, (22, 5)), disc(50) - disc(10, (22, 5))])
def test_a_recess_may_end_exactly_on_a_round_rim(outline, tmp_path):
    area = outline & shapely.box(0, 0, 50, 50)
    plan = planned(BoardSpec("dish", Slab(outline, 5, recesses=(Recess(area, 2),))), None)
    board = Kit(bw.build(plan, tmp_path / "kit", formats="stl").folder).solid("dish")
    assert board.slice(4).area() == pytest.approx(outline.area - area.area, rel=0.005)


def test_a_recess_that_only_touches_the_outline_from_outside_takes_nothing():
    plain, beside = (
        solid(planned(BoardSpec("tile", Slab(rectangle(40, 40), 5, recesses=recesses)), None).parts[0])
        for recesses in ((), (Recess(shapely.box(20, -5, 30, 5), 2),))
    )
    assert beside.volume() == pytest.approx(plain.volume(), abs=0.01)


def test_two_parts_of_one_name_are_refused():
    design = design_boards(
        [BoardSpec("twin", Slab(disc(size), 4)) for size in (40, 50)], "#336699", Split(), SETTINGS.print, None
    )
    with pytest.raises(bw.InputError, match='called "twin"'):
        plan_design(design, SETTINGS)


def test_columns_are_named_on_past_z():
    cells = Cells(56, 2, 20, 2)
    plan = planned(BoardSpec("strip", Slab(rectangle(*cells.size), 8), seams=cells), "52")
    assert [piece.label for piece in plan.design.assemblies[0].bodies][24:] == ["Y1", "Z1", "AA1", "AB1"]


@pytest.mark.parametrize(
    ("slab", "words"),
    [
        (Slab(disc(20) | disc(20, (50, 0)), 4), "not one area"),
        (Slab(CROSSED, 4), "crosses itself"),
        (Slab(disc(50), 4, recesses=(Recess(disc(9), 3.6),)), "at least 4.4 mm thick"),
        (Slab(disc(50), 1), "no room for its chamfers. Make it at least 1.2 mm thick.$"),
        (Slab(disc(50), 4, recesses=(Recess(CROSSED, 1),)), "a recess of the odd crosses itself"),
        (Slab(disc(50), 4, bosses=(Boss(CROSSED, 1),)), "a boss of the odd crosses itself"),
        (Slab(disc(50), 4, recesses=(Recess(disc(9), -1),)), "depth of -1 mm"),
        (Slab(disc(50), 4, bosses=(Boss(disc(9), 0),)), "height of 0 mm"),
        (Slab(disc(50), 4, Sockets(((0, 0),))), "have no size"),
    ],
)
def test_a_board_that_cannot_be_made_is_refused(slab, words):
    with pytest.raises(bw.InputError, match=words):
        planned(BoardSpec("odd", slab), None)


@st.composite
def outlines(draw):
    """A disc, a polygon, an L or a comb, with up to three holes."""
    size = draw(st.integers(120, 400))
    corners = np.exp(2j * np.pi * np.arange(sides := draw(st.integers(3, 8))) / sides) * size / 2
    square, gaps = (
        rectangle(size, size),
        [shapely.box(x * size, -size / 5, (x + 0.1) * size, size) for x in (-0.25, 0.15)],
    )
    shapes = [disc(size), shapely.Polygon(np.c_[corners.real, corners.imag]), square - shapely.box(0, 0, size, size)]
    outline = draw(st.sampled_from([*shapes, square - shapely.union_all(gaps)]))
    for x, y, width in draw(st.lists(st.tuples(*[st.integers(-35, 35)] * 2, st.integers(3, 40)), max_size=3)):
        hole = disc(width * size / 100, (x * size / 100, y * size / 100))
        if outline.contains(hole.buffer(15)):
            outline -= hole
    return outline


@hypothesis.settings(max_examples=hypothesis.settings().max_examples // 2)
@hypothesis.given(outlines(), st.integers(100, 250), st.booleans(), st.sampled_from(["bolt", "dovetail"]))
def test_any_outline_is_covered_by_pieces_that_are_all_joined(outline, side, round_bed, joint):
    plan = planned(BoardSpec("any", Slab(outline, 6)), f"d{side * 1.3:.0f}" if round_bed else str(side), joint)
    pieces, assembly = shadows(plan), plan.design.assemblies[0]
    union = shapely.union_all(pieces, grid_size=1e-5)
    assert sum(piece.area for piece in pieces) == pytest.approx(union.area, abs=0.1)
    assert outline.buffer(0.01).covers(union)
    assert union.buffer(0.25).covers(outline)
    joined = {frozenset(joint.pieces) for joint in assembly.joints}
    for i, j in itertools.combinations(range(len(pieces)), 2):
        assert frozenset((i, j)) in joined or (pieces[i].boundary & pieces[j].buffer(0.3)).length < 20
    assert len({piece.label for piece in assembly.bodies}) == len(pieces)
