"""Custom boards, measured on their meshes."""

import math

import hypothesis
import numpy as np
import pytest
import shapely
from hypothesis import strategies as st
from manifold3d import Manifold, Mesh, OpType

import boardwright as bw
from boardwright.games.custom.boards.design import design_custom_boards
from boardwright.games.custom.boards.layout import layout_of
from boardwright.games.custom.boards.settings import BoardTable
from boardwright.geometry.shapes import transformed
from boardwright.packing.bed import Bed
from boardwright.parts.boards import slab_part
from boardwright.parts.slab import Slab, edges
from boardwright.parts.tips import with_tips
from boardwright.pipeline.planning import plan_design
from boardwright.settings.validate import validate
from boardwright.splitting.settings import Split
from support import shared

SETTINGS = bw.Settings(name="Boards")
FLAG = '<path d="M10 10H70V35H30V90H10Z"/>'
"""A pole at the left, with its flag at the top."""


def picture(tmp_path, body, name="art.svg"):
    (path := tmp_path / name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>')
    return str(path)


def planned_all(boards, bed=None, joint="bolt"):
    printer = bw.load_printer(bed=bed) if bed else None
    layouts = {name: layout_of(name, validate(BoardTable, keys), SETTINGS.print) for name, keys in boards.items()}
    room = printer and Bed(printer, SETTINGS.print.margin)
    design = design_custom_boards(layouts, Split(joint=joint), SETTINGS.print, room)
    return plan_design(design, SETTINGS, printer)


def planned(bed=None, joint="bolt", **keys):
    return planned_all({"main": keys}, bed, joint)


def pieces(plan):
    return [(plan.part(piece.part), piece.transform) for piece in plan.design.assemblies[0].bodies]


def solid(plan):
    solids = []
    for part, transform in pieces(plan):
        vertices, faces = bw.part_mesh(part)
        solids.append(Manifold(Mesh(vertices.copy(), faces.astype("u4"))).transform(np.array(transform, float)[:3]))
    return Manifold.batch_boolean(solids, OpType.Add)


def section(body, height):
    area = shapely.Polygon()
    for ring in body.slice(height).to_polygons():
        area ^= shapely.Polygon(ring).buffer(0)
    return area


def accent(plan):
    """What is printed after the filament change, seen from above."""
    (start,) = {part.relief.start for part, _ in pieces(plan)}
    return section(solid(plan), start + 0.1)


def seams(plan):
    shadows = [transformed(part.footprint, transform) for part, transform in pieces(plan)]
    return shapely.union_all(shapely.boundary(shadows)) - plan.design.assemblies[0].board.outline.boundary.buffer(0.01)


def areas(geometry):
    return list(shapely.get_parts(geometry))


@pytest.mark.parametrize(("colour", "second", "bed"), [("ivory", "sienna", None), ("navy", "gold", "100")])
def test_a_checker_has_32_dark_squares_with_one_at_the_near_left(colour, second, bed):
    plan = planned(bed, pattern="checker", pitch=20, colour=colour, accent_colour=second)
    raised, field = accent(plan), shapely.box(-80, -80, 80, 80)
    dark = field & raised if second == "sienna" else field - raised
    squares = areas(dark.buffer(-0.2, join_style="mitre"))
    assert [square.area for square in squares] == pytest.approx([19.6**2] * 32, rel=1e-3)
    assert dark.contains(shapely.Point(-70, -70))
    assert not dark.contains(shapely.Point(70, -70))
    burnt = shapely.union_all([transformed(part.flat.engrave, transform) for part, transform in pieces(plan)])
    assert ((burnt & field) ^ dark).area < 1


def test_nine_lines_make_81_crossings_on_which_stones_lie_level():
    raised = accent(planned(pattern="lines"))
    xs, ys = np.meshgrid(*[np.arange(-88, 88.1, 0.5)] * 2)
    on = [shapely.contains_xy(raised, xs + dx, ys + dy) for dx, dy in ((3, 0), (-3, 0), (0, 3), (0, -3))]
    meets = shapely.contains_xy(raised, xs, ys) & (on[0] | on[1]) & (on[2] | on[3])
    crossings = areas(shapely.multipoints(np.c_[xs[meets], ys[meets]]).buffer(2))
    assert {(round(each.centroid.x / 22), round(each.centroid.y / 22)) for each in crossings} == {
        (x, y) for x in range(-4, 5) for y in range(-4, 5)
    }
    assert len(crossings) == 81
    for crossing in crossings:
        assert (raised & crossing.centroid.buffer(7)).convex_hull.contains(crossing.centroid.buffer(3))


@pytest.mark.parametrize(
    ("lines", "stars"),
    [(9, "c3 g3 e5 c7 g7"), (13, "d4 k4 g7 d10 k10"), (19, "d4 k4 q4 d10 k10 q10 d16 k16 q16")],
)
def test_star_points_are_where_go_has_them_and_no_column_is_called_i(lines, stars):
    keys = {"pattern": "lines", "columns": lines}
    (part,) = planned(**keys).parts
    places = layout_of("main", BoardTable(**keys), SETTINGS.print).places
    assert [name for name, at in places.items() if shapely.contains_xy(part.flat.engrave, at.x + 1.3, at.y + 1.3)] == (
        stars.split()
    )


@pytest.mark.parametrize(("bed", "joint"), [(None, "bolt"), ("180", "screw")])
def test_three_rings_make_37_hexagonal_sockets(bed, joint):
    plan = planned(bed, joint, pattern="hex")
    body = solid(plan)
    top = body.bounding_box()[5]
    holes = areas(section(body, top - 1.7) - section(body, top - 1.5))
    sockets = [hole.simplify(0.01) for hole in holes if hole.area > 1]
    assert [len(socket.exterior.coords) - 1 for socket in sockets] == [6] * 37
    assert [socket.area for socket in sockets] == pytest.approx([24**2 * math.sqrt(3) / 2] * 37, rel=1e-3)
    assert not shapely.dwithin(seams(plan), sockets, 0.9).any()


@pytest.mark.parametrize(
    "keys",
    [
        {"pattern": "checker"},
        {"pattern": "lines", "border": 0},
        {"pattern": "sockets"},
        {"pattern": "hex", "radius": 1},
    ],
)
def test_tokens_rest_at_the_height_that_the_layout_gives(keys):
    keys = keys if "radius" in keys else {**keys, "columns": 3, "rows": 2, "pitch": 30}
    plan = planned("80", **keys)
    body, layout = solid(plan), layout_of("main", BoardTable(**keys), SETTINGS.print)
    assert len(pieces(plan)) > 1
    for name, place in layout.places.items():
        above = body ^ Manifold.cube((0.2, 0.2, 50)).translate((place.x, place.y, 0))
        assert above.bounding_box()[5] == pytest.approx(layout.rest(name, plan.design.assemblies[0]), abs=1e-4)
    assert min(layout.places, key=lambda name: (layout.places[name].y, layout.places[name].x)) == "a1"


@pytest.mark.parametrize("bed", [None, "100"])
def test_artwork_is_not_mirrored_and_a_rectangle_takes_its_proportions(tmp_path, bed):
    plan = planned(bed, artwork=picture(tmp_path, FLAG), width=120)
    (flag,) = (area for area in areas(accent(plan).buffer(0.01)) if not area.interiors)
    left, front, right, back = flag.bounds
    drawn = shapely.Polygon([(0, 80), (60, 80), (60, 55), (20, 55), (20, 0), (0, 0)])
    drawn = shapely.transform(drawn, lambda points: points * (right - left) / 60 + (left, front))
    assert (flag ^ drawn).area < 0.01 * drawn.area
    _, _, half_width, half_depth = plan.design.assemblies[0].board.outline.bounds
    assert (half_width, half_width - right, half_depth - back) == pytest.approx((60, 9.2, 9.2), abs=0.2)


@pytest.mark.parametrize(("ink", "share"), [("auto", 0.11), ("light", 0.96)])
def test_a_drawing_cropped_to_its_outer_line_is_not_reversed_unless_its_ink_says_so(tmp_path, ink, share):
    lines = '<path d="M1 1H99V99H1ZM30 30H70V70H30Z" fill="none" stroke="black" stroke-width="2"/>'
    art = picture(tmp_path, f'<rect width="100" height="100" fill="white"/>{lines}')
    artwork = layout_of("main", BoardTable(artwork=art, ink=ink), SETTINGS.print).drawing.raised
    assert artwork.area / artwork.envelope.area == pytest.approx(share, abs=0.01)


def test_a_silhouette_is_not_mirrored_and_holds_its_pattern(tmp_path):
    flag = picture(tmp_path, FLAG)
    (part,) = planned(outline=flag, width=120).parts
    assert part.size[:2] == pytest.approx((120, 160), abs=0.5)
    assert shapely.contains_xy(part.footprint, [50, -50, 50], [70, -70, -70]).tolist() == [True, True, False]
    (part,) = planned(outline=flag, pattern="checker", columns=4, rows=2, pitch=20).parts
    assert part.footprint.contains(shapely.box(-40, -20, 40, 20).buffer(6))
    assert part.size[0] < 130


def test_a_narrow_band_is_split(tmp_path):
    hook = picture(tmp_path, '<path d="M2 10H98V14H30V38H2Z"/>')
    plan = planned("120", outline=hook, width=300)
    assert len(pieces(plan)) == 3


@pytest.mark.parametrize("outline", ["rectangle", "round", "hexagon", "heart"])
@pytest.mark.parametrize(("pattern", "count"), [("checker", 6), ("lines", 7)])
def test_seams_keep_between_the_cells(pattern, count, outline):
    plan = planned("120", pattern=pattern, columns=count, pitch=20, outline=outline)
    inner = shapely.box(*np.repeat([-10 * count + 1, 10 * count - 1], 2))
    points = shapely.get_coordinates((seams(plan) & inner).segmentize(3))
    assert len(points) > 50
    assert (abs((points + 10 * count + 10) % 20 - 10).min(axis=1) < 1e-4).all()


def test_a_seam_goes_round_artwork_where_it_can(tmp_path):
    art = picture(tmp_path, '<path d="M0 30H57V60H0ZM65 30H100V60H65Z"/>')
    plan = planned("150", artwork=art, width=200)
    artwork = layout_of("main", BoardTable(artwork=art, width=200), SETTINGS.print).drawing.raised
    assert seams(plan).distance(artwork) > 0.8


def test_cells_too_small_for_a_joint_are_cut_through_with_a_warning():
    plan = planned("80", pattern="hex", pitch=11)
    assert "run straight through" in plan.warnings[0]


def test_boards_keep_their_own_colours_and_share_their_bolts():
    boards = {"Red field": {"width": 150, "colour": "red"}, "盤": {"width": 150}, "bolt": {"width": 50}}
    plan = planned_all(boards, "100")
    assert [assembly.name for assembly in plan.design.assemblies] == list(boards)
    assert {part.colour for part in plan.parts if part.name.startswith("board-red-field")} == {"#ff0000"}
    assert plan.part("bolt").quantity == sum(len(assembly.joints) for assembly in plan.design.assemblies)
    assert plan.part("board-bolt").height == pytest.approx(2.6)


@pytest.mark.parametrize(
    ("keys", "key", "words"),
    [
        ({"pattern": "lines", "columns": 1}, "columns", "2 or more"),
        ({"pattern": "lines", "line_width": 0.4}, "line_width", "too fine"),
        ({"pattern": "hex", "socket_size": 25}, "socket_size", "pitch = 26.6"),
        ({"pattern": "checker", "columns": 25, "pitch": 50}, "pitch", "limit is 1000"),
        ({"outline": "rectangel"}, "outline", "neither a shape"),
        ({"outline": "round", "depth": 100}, "depth", "for a rectangle"),
        ({"width": 40, "border": 18}, "width", "no face"),
        ({"width": 60, "text": "A very long dedication indeed"}, "text", "too long"),
    ],
)
def test_what_cannot_be_made_names_its_table_and_key(keys, key, words):
    with pytest.raises(bw.InputError, match=words) as caught:
        planned(**keys)
    assert caught.value.keys[0] == f"boards.main.{key}"


def test_a_key_that_the_pattern_does_not_use_is_refused_until_it_is_auto():
    with pytest.raises(bw.InputError, match=r'boards\.main\.columns = 8 is not used by the pattern "hex"'):
        bw.load_preset("draughts", {"boards.main.pattern": "hex"})
    changes = {"pattern": "hex", "columns": "auto", "rows": "auto"}
    settings = bw.load_preset("draughts", {f"boards.main.{key}": value for key, value in changes.items()})
    assert settings.boards["main"].pattern == "hex"


def test_artwork_too_fine_for_the_nozzle_is_refused_with_a_width_that_works(tmp_path):
    comb = picture(tmp_path, "".join(f'<rect x="{x}" y="45" width="0.5" height="4"/>' for x in range(20, 80)))
    with pytest.raises(bw.InputError, match=r"finer than a 0\.4 mm nozzle") as caught:
        planned(artwork=comb, width=36)
    assert caught.value.keys == ("boards.main.artwork",)
    (wider,) = (run.value for run in caught.value.hint.runs if not isinstance(run, str))
    (part,) = planned(artwork=comb, width=wider).parts
    assert len(areas(part.flat.engrave)) == 60 + 1


@st.composite
def tables(draw):
    pattern = draw(st.sampled_from(["checker", "hex", "lines", "sockets", "plain"]))
    keys = {
        "pattern": pattern,
        "outline": draw(st.sampled_from(["round", "rectangle", "hexagon", "shield"])),
        "border": draw(st.sampled_from([5, 0, 1, 13.7])),
        "text": draw(st.sampled_from(["", "Jo"])),
        "thickness": draw(st.sampled_from([2, 0.8, 9])),
        "relief": draw(st.sampled_from([0.6, 0.2, 3])),
    }
    if pattern == "plain":
        return keys | {"width": draw(st.integers(80, 150)), "artwork": draw(st.sampled_from(["moon", "none"]))}
    keys |= {"pitch": draw(st.integers(200, 300)) / 10, "coordinates": draw(st.booleans())}
    if pattern == "hex":
        return keys | {"radius": 1}
    return keys | {"columns": draw(st.integers(2, 4)), "rows": draw(st.integers(2, 3))}


@hypothesis.settings(max_examples=max(10, hypothesis.settings().max_examples // 10))
@hypothesis.given(tables(), st.sampled_from(["100", "d130", None]), st.sampled_from(["dovetail", "bolt", "screw"]))
def test_any_board_builds_and_passes_its_checks(tmp_path_factory, keys, bed, joint):
    plan = planned(bed, joint, **keys)
    built = bw.build(plan, tmp_path_factory.mktemp("kit") / "kit", formats="stl")
    bw.check(built.folder)
    assert not any("through" in warning and joint == "bolt" for warning in plan.warnings)


@pytest.mark.parametrize("turn", [1, -1])
def test_a_sharp_corner_is_not_undercut_by_its_chamfer(turn):
    wedge = shapely.Polygon([(0, 0), (60, 0), (60, 25), (30, 14)][::turn])
    vertices, faces = bw.part_mesh(slab_part("wedge", "board", Slab(wedge, 3, seams=(0,)), "#ffffff"))
    body = Manifold(Mesh(vertices.copy(), faces.astype("u4")))
    assert section(body, 0.1).buffer(0.38).covers(section(body, 0.3))
    assert section(body, 0.5).area == pytest.approx(wedge.area)
    assert not section(body, 0.1).contains(shapely.Point(30, 0.2))


@pytest.mark.parametrize("turn", [1, -1])
@pytest.mark.parametrize("again", [(0, 0), (1e-9, -1e-9)])
def test_a_repeated_point_neither_hides_a_tip_nor_lengthens_it(turn, again):
    def tip_length(*start):
        outline, _, is_on_tip = with_tips(shapely.Polygon([*start, (60, 0), (60, 25), (30, 14)][::turn]))
        return shapely.length(shapely.linestrings(edges(outline)))[is_on_tip].sum()

    assert 0 < tip_length((0, 0)) == pytest.approx(tip_length((0, 0), again))


def test_no_seam_grazes_the_edge_of_a_star():
    plan = planned("100", "dovetail", pattern="hex", outline="star", border=1, pitch=18, coordinates=True)
    for part in plan.parts:
        thin = part.footprint - part.footprint.buffer(-0.2).buffer(0.25)
        assert max((area.length / 2 for area in areas(thin)), default=0) < 3, part.name


def test_a_honeycomb_is_split_in_an_outline_too_narrow_in_places_for_a_cell():
    outline = str(shared("symbols/awkward/pale-on-white-a.jpg"))
    assert len(pieces(planned("100", "dovetail", pattern="hex", radius=1, pitch=27.2, outline=outline))) > 1
