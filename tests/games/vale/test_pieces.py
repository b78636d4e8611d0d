"""Meeples and bags, measured on their meshes."""

import math

import numpy as np
import pytest
import shapely

SIZES = {
    "standard": {},
    "small": {"tile.size": 28},
    "coarse": {"tile.size": 60, "bag.thickness": 4, "meeple.height": 20, "print.nozzle": 0.8, "print.layer": 0.4},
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


def lowered(piece, onto):
    """`piece`, let straight down from above until it rests."""
    z = top(onto)
    for step in (0.5, 0.05, 0.005):
        while z > -1 and not clash(piece.translate((0, 0, z - step)), onto):
            z -= step
    return piece.translate((0, 0, z))


def test_a_meeple_sits_in_another_and_cannot_slide_off(meeple):
    upper = lowered(meeple, meeple)
    assert upper.bounding_box()[2] < top(meeple) - 2
    assert not any(clash(upper.translate(0.15 * way), meeple) for way in SIDEWAYS)
    assert all(clash(upper.translate(0.6 * way), meeple) for way in SIDEWAYS)


def test_a_stack_of_six_stands_firm(meeple):
    upper = lowered(meeple, meeple)
    seat = shapely.MultiPoint(np.concatenate((upper.translate((0, 0, -0.05)) ^ meeple).project().to_polygons()))
    height = top(meeple) + 5 * upper.bounding_box()[2]
    lean = math.atan2(seat.convex_hull.exterior.distance(shapely.Point(0, 0)), height / 2)
    assert seat.convex_hull.contains(shapely.Point(0, 0))
    assert math.degrees(lean) > 10


@pytest.mark.parametrize("bag", ["bag-one", "bag-five"])
def test_a_meeple_holds_two_bags_even_under_another(meeple, solids, bag):
    upper = lowered(meeple, meeple)
    first = lowered(solids[bag], meeple)
    second = lowered(solids[bag].rotate((0, 0, 100)), meeple + first)
    third = lowered(solids[bag], meeple + first + second)
    assert first.bounding_box()[2] > 0.79
    assert not clash(first + second, upper)
    assert clash(third, upper)
    assert all(clash(held.translate(3 * way), meeple) for held in (first, second) for way in SIDEWAYS)


def test_the_sides_differ_in_shape_and_are_within_half_a_tile(built):
    solids = built("vale").solids
    fullness = []
    for side in ("duke", "kahn"):
        shadow = shapely.MultiPoint(np.concatenate(solids[f"meeple-{side}"].project().to_polygons())).convex_hull
        assert max(np.ptp(shapely.get_coordinates(shadow), axis=0)) <= 20
        fullness.append(shadow.area / shadow.envelope.area)
    assert fullness[0] == pytest.approx(math.pi / 4, abs=0.01)
    assert fullness[1] > 0.95


def test_no_wall_of_a_meeple_is_thinner_than_two_lines(built):
    for side in ("duke", "kahn"):
        solid = built("vale").solids[f"meeple-{side}"]
        for z in np.arange(0.1, top(solid), 0.2):
            layer = solid.slice(z)
            assert layer.offset(-0.395).offset(0.395).area() > 0.85 * layer.area(), (side, z)
