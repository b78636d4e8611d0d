import numpy as np
import pytest
import shapely
from hypothesis import example, given
from hypothesis import strategies as st
from shapely import LineString, Point, affinity, box

from boardwright.cache import NO_CACHE
from boardwright.errors import InputError
from boardwright.symbols import Symbol, SymbolSet, fit_set, text_outline
from boardwright.symbols.fitting.face import fit_face
from boardwright.symbols.geometry import in_unit_circle, kernel_safe, reach, scaled
from symbols.drawing import FACES, FLAG, mismatch

FACE = {"face": 10}
DISC = Point(0, 0).buffer(5, quad_segs=32)


def set_of(**shapes):
    """Each shape is drawn in millimetres on a face of 10."""
    symbols = [Symbol(name, name, "#000000", "", scaled(shape, 1 / 5)) for name, shape in shapes.items()]
    return SymbolSet("test", "", tuple(symbols))


def fit_one(shape, nozzle=0.4, **options):
    fitted = fit_set(set_of(rune=shape), FACE, nozzle, **options)
    return fitted.outlines["face"][0], fitted.warnings


def assert_kernel_safe(outline):
    points = np.concatenate([ring.coords[:-1] for ring in shapely.get_rings(shapely.get_parts(outline))])
    assert outline.is_valid and outline.boundary.is_simple
    assert len(np.unique(points, axis=0)) == len(points)
    assert shapely.minimum_clearance(outline) >= 0.002


def width_at(shape, y):
    return shape.intersection(LineString([(-4, y), (4, y)])).length


def test_a_bold_symbol_fills_each_face_unchanged():
    fitted = fit_set(set_of(flag=scaled(in_unit_circle(affinity.scale(FLAG, 1, -1)), 5)), FACES, 0.4)
    assert fitted.warnings == ()
    for face, diameter in FACES.items():
        (outline,) = fitted.outlines[face]
        assert diameter / 2 - 0.03 < reach(outline) <= diameter / 2
        assert mismatch(outline) < 1e-6


@pytest.mark.parametrize("width", [0.03, 0.2, 0.35])
@pytest.mark.parametrize("nozzle", [0.4, 0.8])
def test_a_thin_line_is_thickened_to_the_nozzle_within_the_face(width, nozzle):
    outline, warnings = fit_one(box(-width / 2, -4.99, width / 2, 4.99), nozzle)
    assert nozzle <= width_at(outline, 0) <= 1.3 * nozzle
    assert 4.9 < reach(outline) <= 5
    assert warnings == ()


def test_a_needle_is_thickened_without_a_knob():
    outline, _ = fit_one(shapely.Polygon([(0, 4.5), (-0.4, -3), (0.4, -3)]) | box(-2, -4, 2, -3))
    assert [width_at(outline, y) for y in np.linspace(0.2, 4.2, 30)] == pytest.approx([0.45] * 30, abs=0.07)


def test_without_mending_it_is_kept_and_reported():
    outline, (warning,) = fit_one(box(-0.1, -4.9, 0.1, 4.9), mend=False)
    assert width_at(outline, 0) == pytest.approx(0.2, abs=0.01)
    assert "is lost on the face (0% survives)" in warning and "use symbols.mend = true; or a face of" in warning


def test_only_the_face_that_is_too_small_is_mended():
    line = box(-0.18, -4.9, 0.18, 4.9)
    fitted = fit_set(set_of(line=line), FACES, 0.4)
    assert width_at(fitted.outlines["tower"][0], 0) == pytest.approx(0.036 * FACES["tower"], abs=0.005)
    assert width_at(fitted.outlines["marker"][0], 0) >= 0.4 > 0.036 * FACES["marker"]


def test_a_thin_gap_is_widened():
    outline, _ = fit_one(DISC - box(-0.1, -3, 0.1, 3))
    assert 0.4 <= 8 - width_at(outline, 0) <= 0.55


def test_a_thickened_line_keeps_its_distance_from_a_block():
    outline, _ = fit_one(box(-3, -3, 0, 3) | box(0.42, -3, 0.5, 3))
    block, line = outline.geoms
    assert block.intersection(box(-4, -1, 4, 1)).distance(line) >= 0.38


def test_two_lines_get_thinner_to_keep_the_gap_between_them():
    outline, _ = fit_one(box(-0.7, -4, -0.1, 4) | box(0.1, -4, 0.7, 4))
    left, right = outline.intersection(box(-4, -3, 4, 3)).geoms
    assert min(left.distance(right), width_at(left, 0), width_at(right, 0)) >= 0.39


def test_gaps_that_have_no_room_are_filled():
    outline, (warning,) = fit_one(shapely.union_all([box(x / 2, -3, x / 2 + 0.3, 3) for x in range(-5, 5)]))
    assert width_at(outline, 0) == pytest.approx(4.9, abs=0.15)
    assert "is lost" in warning


def test_a_speck_is_dropped_and_a_dot_enlarged():
    outline, _ = fit_one(box(-3, -3, 3, 0) | Point(-2, 2).buffer(0.07) | Point(2, 2).buffer(0.16))
    assert not outline.intersects(Point(-2, 2).buffer(0.5))
    assert outline.contains(Point(2, 2).buffer(0.19))


def test_a_short_hairline_between_two_blocks_is_found():
    outline, _ = fit_one(box(-2, 0.5, 2, 3) | box(-2, -3, 2, -0.5) | box(-0.03, -1, 0.03, 1))
    assert width_at(outline, 0) >= 0.4


def test_corners_are_not_thin_places():
    assert not fit_set(set_of(spike=shapely.Polygon([(0, 5), (-2.5, -4), (2.5, -4)])), FACE, 0.4).has_fine_detail


def test_a_symbol_with_nothing_left_is_refused():
    with pytest.raises(InputError, match=r'"rune".*nothing larger'):
        fit_one(Point(0, 0).buffer(0.03), mend=False)


def test_look_alikes_are_found_at_any_angle_but_a_mirror_image_is_not_one():
    flag = scaled(in_unit_circle(FLAG), 5)
    symbols = set_of(flag=flag, turned=affinity.rotate(flag, 137, (0, 0)), mirrored=affinity.scale(flag, -1), disc=DISC)
    (warning,) = fit_set(symbols, FACE, 0.4).warnings
    assert warning.startswith('"flag" and "turned" will be hard to tell apart')
    assert fit_set(symbols, FACE, 0.4, alike=False).warnings == ()


def test_a_bare_six_and_nine_look_alike():
    six, nine = (scaled(in_unit_circle(text_outline(digit, 8)), 5) for digit in "69")
    assert '"six" and "nine"' in fit_set(set_of(six=six, nine=nine), FACE, 0.4).warnings[0]


def test_plain_colours_that_colour_blind_players_confuse():
    colours = {"red": "#cc3300", "green": "#557700", "blue": "#2244ff"}
    symbols = tuple(Symbol(name, name, colour, "", shapely.Polygon()) for name, colour in colours.items())
    fitted = fit_set(SymbolSet("plain", "", symbols), FACE, 0.4)
    assert all(outline.is_empty for outline in fitted.outlines["face"])
    assert [warning[:17] for warning in fitted.warnings] == ['"red" and "green"']


def test_squares_that_meet_at_corners_are_welded():
    squares = shapely.union_all([box(x, y, x + 1, y + 1) for x in range(8) for y in range(8) if (x + y) % 2])
    outline = kernel_safe(squares)
    assert_kernel_safe(outline)
    assert outline.symmetric_difference(squares).area < 0.02 * squares.area


POINTS = st.tuples(*[st.integers(-7, 7).map(lambda step: step / 2)] * 2)
STROKES = st.tuples(st.lists(POINTS, min_size=2, max_size=4, unique=True), st.sampled_from([0.001, 0.05, 0.2, 0.25, 1]))


@given(st.lists(STROKES, min_size=1, max_size=4), st.sampled_from([0.2, 0.4, 1.0]), st.booleans())
@example([([(-1, 0), (-3, 0.5), (3, -3.5), (2, -0.5)], 0.05), ([(2, -0.5), (3, -3.5)], 0.2)], 0.2, False)
def test_any_drawing_ends_safe_and_inside_its_face(strokes, nozzle, mend):
    shape = box(-1, -1, 1, 1)
    for points, width in strokes:
        shape ^= LineString(points).buffer(width, cap_style="flat", join_style="bevel")
    outline = fit_face(in_unit_circle(shape), 10, nozzle, mend, NO_CACHE).outline
    assert_kernel_safe(outline)
    assert reach(outline) <= 5


@pytest.mark.parametrize("bold", [True, False])
def test_text_has_capitals_of_the_height_asked_and_is_centred(bold):
    left, bottom, right, top = text_outline("HE 14", 4, bold=bold).bounds
    assert (bottom, top, left) == pytest.approx((-2, 2, -right), abs=0.01)


def test_text_reads_left_to_right_and_keeps_its_holes():
    ell, bee = sorted(text_outline("LB", 5).geoms, key=lambda part: part.bounds[0])
    assert (len(ell.interiors), len(bee.interiors)) == (0, 2)
    assert ell.centroid.x < ell.envelope.centroid.x and ell.centroid.y < 0


@given(st.text("AÇgjW17&%.-éØ\u0301", min_size=1, max_size=5), st.floats(1.5, 20), st.booleans())
def test_any_text_is_safe(text, height, bold):
    assert_kernel_safe(text_outline(text, height, bold=bold))


def test_text_that_the_font_lacks_is_refused():
    assert text_outline(" ", 4).is_empty
    with pytest.raises(InputError, match='has no "龍"'):
        text_outline("龍", 4)
