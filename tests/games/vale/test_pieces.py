"""Cups, figures and bags, measured on their meshes."""

import itertools
import math

import manifold3d
import numpy as np
import pytest
import shapely
import trimesh

import boardwright as bw

SIZES = {
    "cup": {"meeple.shape": "cup"},
    "small cup": {"meeple.shape": "cup", "tile.size": 28},
    "coarse cup": {"tile.size": 60, "bag.thickness": 4, "meeple.height": 20, "print.nozzle": 0.8, "print.layer": 0.4},
}
FIGURES = {
    "standard": {},
    "small": {"tile.size": 28},
    "coarse": {"tile.size": 50, "print.nozzle": 0.8, "print.layer": 0.4, "print.clearance": 0.3},
}
TOUCH = 1e-3
SIDEWAYS = [np.array([math.cos(turn), math.sin(turn), 0]) for turn in np.arange(8) * math.tau / 8]


@pytest.fixture(params=SIZES)
def solids(request, built):
    return built("vale", only=("meeple", "bag"), **SIZES[request.param]).solids


@pytest.fixture(params=["duke", "kahn"])
def meeple(request, solids):
    return solids[f"meeple-{request.param}"]


def top(solid):
    return solid.bounding_box()[5]


def clash(first, second):
    return (first ^ second).volume() > TOUCH


def lowered(piece, onto, start=None):
    """`piece`, let straight down from above until it rests."""
    z = start or top(onto)
    for step in (0.5, 0.05, 0.005):
        while z > -1 and not clash(piece.translate((0, 0, z - step)), onto):
            z -= step
    return piece.translate((0, 0, z))


def test_a_cup_sits_in_another_and_cannot_slide_off(meeple):
    upper = lowered(meeple, meeple)
    assert upper.bounding_box()[2] < top(meeple) - 2
    assert not any(clash(upper.translate(0.15 * way), meeple) for way in SIDEWAYS)
    assert all(clash(upper.translate(0.6 * way), meeple) for way in SIDEWAYS)


def test_a_stack_of_six_cups_stands_firm(meeple):
    upper = lowered(meeple, meeple)
    seat = shapely.MultiPoint(np.concatenate((upper.translate((0, 0, -0.05)) ^ meeple).project().to_polygons()))
    height = top(meeple) + 5 * upper.bounding_box()[2]
    lean = math.atan2(seat.convex_hull.exterior.distance(shapely.Point(0, 0)), height / 2)
    assert seat.convex_hull.contains(shapely.Point(0, 0))
    assert math.degrees(lean) > 10


@pytest.mark.parametrize("bag", ["bag-one", "bag-five"])
def test_a_cup_holds_two_bags_even_under_another(meeple, solids, bag):
    upper = lowered(meeple, meeple)
    first = lowered(solids[bag], meeple)
    second = lowered(solids[bag].rotate((0, 0, 100)), meeple + first)
    third = lowered(solids[bag], meeple + first + second)
    assert first.bounding_box()[2] > 0.79
    assert not clash(first + second, upper)
    assert clash(third, upper)
    assert all(clash(held.translate(3 * way), meeple) for held in (first, second) for way in SIDEWAYS)


@pytest.fixture(params=itertools.product(FIGURES, ["duke", "kahn"]), ids=" ".join)
def figure(request, built):
    """A figure, another on its shoulders, and the kit's bags."""
    size, side = request.param
    solids = (built("vale", only=("meeple", "bag"), **FIGURES[size]) if FIGURES[size] else built("vale")).solids
    meeple = solids[f"meeple-{side}"]
    return meeple, lowered(meeple, meeple, top(meeple) * 0.7), [solids["bag-one"], solids["bag-five"]]


def packed(meeple, bag):
    """Two bags on edge, let down into the pack: the outer one first."""
    back = max((part.bounds() for part in meeple.slice(top(meeple) / 3).decompose()), key=lambda box: box[1])[1]
    upright = bag.rotate((90, 0, 0)).translate((0, 0, -bag.bounding_box()[1]))
    return [lowered(upright.translate((0, back - 0.1 - place * (top(bag) + 0.1), 0)), meeple, 3) for place in (0, 1)]


def test_six_figures_stand_firm_on_each_others_shoulders(figure):
    meeple, upper, _ = figure
    pitch = upper.bounding_box()[2]
    assert pitch < top(meeple) - 6
    assert not any(clash(upper.translate(0.15 * way), meeple) for way in SIDEWAYS)
    assert all(clash(upper.translate(0.7 * way), meeple) for way in SIDEWAYS)
    mesh = meeple.to_mesh()
    *weight, height = trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts).center_mass
    seat = (upper.translate((0, 0, -0.05)) ^ meeple).project()
    for support, above, least in ((meeple.slice(0.01), 6, 9), (seat, 5, 8)):
        hull = shapely.MultiPoint(np.concatenate(support.to_polygons())).convex_hull
        reach = (height + (above - 1) / 2 * pitch) * math.tan(math.radians(least))
        assert hull.contains(shapely.Point(weight).buffer(reach)), above


def test_a_figure_carries_two_bags_even_under_another(figure):
    meeple, upper, bags = figure
    for bag in bags:
        outer, inner = packed(meeple, bag)
        assert 0.79 < inner.bounding_box()[2] < 1.7
        assert not clash(outer + inner, meeple + upper)
        assert clash(inner.translate((0, -1, 0)), meeple), "there is room for a third"
        assert all(clash((outer + inner).translate(4 * way), meeple) for way in SIDEWAYS)


@pytest.mark.parametrize("side", ["duke", "kahn"])
def test_two_fingers_reach_a_bag_and_lift_it_out(built, side):
    solids = built("vale").solids
    meeple = solids[f"meeple-{side}"]
    bag, _ = packed(meeple, solids["bag-one"])
    _, front, _, _, back, _ = bag.bounding_box()
    for sign in (1, -1):
        fingertip = manifold3d.Manifold.sphere(7, 32).translate((0, (front + back) / 2, top(bag) - 1))
        closing = (fingertip.translate((sign * x, 0, 0)) for x in np.arange(16, 0, -0.25))
        assert not clash(next(finger for finger in closing if clash(finger, bag)), meeple)
    assert not any(clash(bag.translate((0, 0, lift)), meeple) for lift in range(1, 30, 3))


def test_a_bag_is_12_mm_every_way_and_3_thick(built):
    for name in ("bag-one", "bag-five"):
        bag = built("vale").solids[name]
        assert top(bag) == pytest.approx(3)
        assert (
            min(np.ptp(np.reshape(bag.rotate((0, 0, a)).bounding_box(), (2, 3))[:, 0]) for a in range(0, 180, 5)) > 12
        )


def test_figures_have_a_neck_differ_in_shape_and_suit_their_tiles(built):
    duke, kahn = (built("vale").solids[f"meeple-{side}"] for side in ("duke", "kahn"))
    for meeple in (duke, kahn):
        assert max(np.ptp(np.reshape(meeple.bounding_box(), (2, 3)), axis=0)[:2]) <= 0.6 * 40 + 1e-4
        shoulders, neck, head = (np.ptp(meeple.slice(z).bounds()[::2]) for z in (13, 15, 19))
        assert neck + 2 < head < shoulders / 2
    assert [len(meeple.slice(top(meeple) - 0.5).decompose()) for meeple in (duke, kahn)] == [5, 1]


@pytest.mark.parametrize("count", [6, 8])
def test_no_pieces_run_into_each_other_in_the_preview(built, count):
    table, solids = bw.plan(bw.load_preset("vale", {"meeple.count": count})).design.table, built("vale").solids
    pieces = [solids[each.part].transform(each.transform[:3]) for each in table if not each.part.startswith("tile")]
    assert not any(clash(*pair) for pair in itertools.combinations(pieces, 2))


def test_no_wall_of_a_meeple_is_thinner_than_two_lines(built):
    for side in ("duke", "kahn"):
        solid = built("vale").solids[f"meeple-{side}"]
        for z in np.arange(0.1, top(solid) - 0.5, 0.2):
            layer = solid.slice(z)
            assert layer.offset(-0.395).offset(0.395).area() > 0.85 * layer.area(), (side, z)
