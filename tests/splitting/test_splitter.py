"""The splitter alone, given an outline, the cost of seams and the material for joints."""

from unittest import mock

import numpy as np
import pytest
import shapely

import boardwright as bw
from boardwright.geometry.shapes import disc, rectangle
from boardwright.joints.registry import choose_joint
from boardwright.packing.bed import Bed
from boardwright.settings.tables import Print
from boardwright.splitting.cells import Cells
from boardwright.splitting.costs import CostMap
from boardwright.splitting.grid import grid
from boardwright.splitting.pinwheel import pinwheel
from boardwright.splitting.settings import Split
from boardwright.splitting.splitter import Workpiece, split

PLANK = rectangle(300, 100)
HEXAGON = shapely.Polygon([(90 * np.cos(angle), 90 * np.sin(angle)) for angle in np.arange(6) * np.pi / 3])


def cut(seams, joint="bolt", bed="200x110", outline=PLANK):
    settings = Split(joint=joint)
    room = Bed(bw.load_printer(bed=bed), 3)
    return split(Workpiece("plank", outline, seams), settings, choose_joint(settings, Print()), room)[0]


def test_with_nothing_in_the_way_the_pieces_are_equal():
    assert [region.area for region in cut(CostMap(10)).plan.regions] == [15000, 15000]


def test_a_seam_goes_where_it_costs_least_among_the_places_that_fit():
    # The free strip at x = 60 would leave a piece too long for the bed.
    dear = PLANK - shapely.box(-32, -50, -30, 50) - shapely.box(59, -50, 61, 50)
    (seam,) = cut(CostMap(10, costs=((dear, 1),))).plan.seams
    assert -32 <= seam.start[0] <= -30


def test_a_joint_goes_where_the_material_is_thickest():
    thin = PLANK - shapely.box(-150, 20, 150, 32)
    sites = cut(CostMap(10, thin=((thin, 3),))).joints.sites
    assert 20 + 3.8 < max(site.point[1] for site in sites) < 32 - 3.8


def test_a_strip_too_narrow_for_screws_is_refused_and_the_hint_works():
    strip, cells = rectangle(300, 10), Cells(3, 1, 10, 135, 0)
    with pytest.raises(bw.InputError) as refusal:
        cut(cells, "screw", outline=strip)
    assert (refusal.value.keys, refusal.value.choices) == (("split.joint",), ("bolt",))
    assert refusal.value.hint == 'Use "bolt", or a larger bed.'
    assert len(cut(cells, outline=strip).joints.sites) == 1


@pytest.mark.parametrize("bed", [None, "400"])
def test_a_bed_is_no_way_out_for_quarters_that_are_too_small(bed):
    def quarters(joint):
        small = {"board.size": 3, "board.pitch": 14, "tower.diameter": 10, "split.mode": "quarters"}
        settings = bw.load_preset("seven-stones", small | {"symbols.set": "numbers", "split.joint": joint})
        return bw.plan(settings, bed and bw.load_printer(bed=bed))

    with pytest.raises(bw.InputError, match="too small to hold") as refusal:
        quarters("screw")
    assert "bed" not in str(refusal.value)
    assert "a larger board.pitch" in refusal.value.hint
    assert [quarters(joint).parts[0].quantity for joint in refusal.value.choices] == [4, 4]


def test_no_seam_crosses_a_neck_that_is_too_thin_for_a_joint():
    dumbbell = disc(90, (-60, 0)) | disc(90, (60, 0)) | rectangle(60, 10)
    first, second = cut(CostMap(10), bed="120", outline=dumbbell).outlines
    assert (first & second).length > 16


def test_an_outline_that_is_all_neck_is_refused_without_trying_every_grid():
    with mock.patch("boardwright.splitting.costs.grid", wraps=grid) as tried, pytest.raises(bw.InputError):
        cut(CostMap(10, sliver=8), bed="180", outline=disc(200) - disc(186))
    assert 0 < tried.call_count < 200


def test_a_seam_across_a_hole_is_two_seams():
    plan = grid(disc(200) - disc(80), [0], [])
    assert [(seam.start, seam.length) for seam in plan.seams] == [((0, -100), 60), ((0, 40), 60)]


def test_pieces_that_could_not_slide_together_are_known():
    hook = shapely.LineString([(0, -30), (0, 20), (60, 20), (60, -30), (30, -30), (30, 45), (-30, 45), (-30, -30)])
    spiral = shapely.LineString([(40, -30), (40, 15), (0, 15), (0, -30), (-40, -30), (-40, 40), (80, 40), (80, -30)])
    assert not grid(hook.buffer(8), [], [0]).hooked
    assert grid(spiral.buffer(8), [], [0]).hooked


def test_a_sliver_stays_on_its_neighbour():
    crown = PLANK | shapely.box(-10, 0, 10, 90) | shapely.box(100, 0, 130, 63)
    plan = grid(crown, [], [60], sliver=16)
    assert [region.area for region in plan.regions] == [crown.area - 600, 600]


@pytest.mark.parametrize("outline", [HEXAGON, rectangle(182, 150), disc(180, (5, 0))])
def test_a_pinwheel_refuses_an_outline_that_its_quarters_would_not_make(outline):
    with pytest.raises(bw.InputError, match="four identical quarters"):
        pinwheel(outline, Cells(7, 7, 26, 4))


def test_a_pinwheel_keeps_a_hole():
    ring = disc(180) - disc(60)
    plan = pinwheel(ring, Cells(7, 7, 26, 4))
    assert (shapely.union_all(plan.regions) ^ ring).area < 1e-3
    assert all(ring.buffer(1e-6).covers(shapely.LineString([s.start, s.at(s.length)])) for s in plan.seams)
