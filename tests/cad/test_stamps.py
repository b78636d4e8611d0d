"""What is stamped into a face is the solid that a boolean gives."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from boardwright.cad import boards, solids
from boardwright.cad.meshing import triangulate
from boardwright.cad.stamps import stand_alone
from boardwright.geometry.shapes import EMPTY, disc, moved, rectangle
from boardwright.joints.sides import JointFeature, JointSide, Pocket
from boardwright.parts.slab import Boss, Recess, Slab, Sockets

OUTLINE = rectangle(60, 40, 3)
TARGET = shapely.union_all([disc(4), disc(12) - disc(8), rectangle(20, 20) - disc(16)])
ROW = ((-20, 0), (0, 0), (20, 0))
HOLE = JointFeature(JointSide(EMPTY, (Pocket(-1, 14, 1.5, 2.5),)), -30, 0, 0)
SLABS = {
    "rings within rings": Slab(OUTLINE, 5, recesses=(Recess(TARGET, 1),)),
    "sockets in, on and across a recess": Slab(
        OUTLINE, 5, Sockets(ROW, 8, 3), (Recess(shapely.box(-26, -10, 0, 10), 1),)
    ),
    "lips at the mouth's level and below another": Slab(
        OUTLINE,
        5,
        Sockets(ROW, 8, 3, 0.5, 1),
        (Recess(shapely.box(-27, -10, 10, 10), 1),),
        bosses=(Boss(disc(2, (15, 15)), 1),),
    ),
    "sockets that meet each other and the rim": Slab(OUTLINE, 5, Sockets(((0, 0), (6, 0), (28, 0), (-15, 0)), 8, 2)),
    "a socket in a deeper recess": Slab(OUTLINE, 5, Sockets(ROW, 8, 1), (Recess(disc(14), 2),)),
    "a recess within another": Slab(OUTLINE, 5, recesses=(Recess(disc(20), 1), Recess(disc(8) | disc(8, (20, 0)), 2))),
    "a ring round a hole, a boss and other recesses": Slab(
        OUTLINE - disc(4, (8, 0)),
        5,
        Sockets(((-8, 0),), 3, 3),
        (Recess(disc(10, (-8, 0)) - disc(7, (-8, 0)), 2), Recess(disc(34) - disc(30), 1), Recess(disc(3), 0.5)),
        bosses=(Boss(disc(4, (0, 9)), 1),),
    ),
    "a boss in the way": Slab(
        OUTLINE, 5, Sockets(ROW, 8, 2), (Recess(disc(6, (0, 12)), 1),), bosses=(Boss(rectangle(3, 30), 1),)
    ),
    "a joint and a mark beneath": Slab(
        OUTLINE, 5, Sockets(ROW, 8, 3), features=(HOLE,), mark=Recess(rectangle(3, 3), 2.5)
    ),
    "a mark within the underside, by a joint and over the rim": Slab(
        OUTLINE,
        5,
        Sockets(ROW, 8, 3),
        features=(replace(HOLE, side=JointSide(EMPTY, (Pocket(-1, 14, 1.5, 2.5, open_below=True),))),),
        mark=Recess(shapely.union_all([TARGET, disc(5, (-22, 0)), disc(5, (30, 0))]), 0.4),
    ),
    "a socket right through": Slab(OUTLINE, 5, Sockets(ROW, 8, 6), (Recess(disc(6, (0, 12)), 1),)),
}


def measures(shape):
    assert shape.isValid()
    edges = triangulate(shape).faces[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2)
    assert np.array_equal(np.unique(edges, axis=0), np.unique(edges[:, ::-1], axis=0))
    counts = [len(each) for each in (shape.Solids(), shape.Shells(), shape.Faces())]
    return [shape.Volume(), shape.Area(), *shape.Center().toTuple(), *counts]


@pytest.mark.parametrize("name", SLABS)
def test_a_board_is_the_same_as_by_booleans(name, monkeypatch):
    stamped = measures(boards.slab(SLABS[name]).val())
    monkeypatch.setattr(boards, "_inside", lambda *_: EMPTY)
    assert stamped == pytest.approx(measures(boards.slab(SLABS[name]).val()), abs=1e-4)


@pytest.mark.parametrize("carve", [solids.emboss, solids.engrave])
def test_an_outline_within_the_clear_area_needs_no_boolean(carve, monkeypatch):
    drum, outline = solids.revolve([(20, 0), (20, 5)]), TARGET | disc(3, (15, 0))
    expected = measures(carve(drum, outline, 5, 1))
    assert measures(carve(drum, outline, 5, 1, disc(30))) == pytest.approx(expected, abs=1e-6)
    monkeypatch.setattr(solids, "_boolean", lambda operation, body, tools: pytest.fail() if tools else body)
    assert measures(carve(drum, outline, 5, 1, disc(39))) == pytest.approx(expected, abs=1e-6)
    assert len(drum.Faces()) == 3


def test_an_outline_that_is_sunk_by_nothing_leaves_the_body_whole():
    drum = solids.revolve([(20, 0), (20, 5)])
    assert solids.engrave(drum, TARGET, 5, 0, disc(39)).Volume() == pytest.approx(drum.Volume())


def test_only_shapes_with_room_stand_alone():
    square = rectangle(2, 2)
    places = {0: False, 2.01: False, 6: True, 8.99: False, -10: False, 20: False}
    shapes = np.array([moved(square, x) for x in places])
    assert stand_alone(shapes, rectangle(20, 20)).tolist() == list(places.values())
