import itertools

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from boardwright.cad.hulls import hull


def test_points_within_a_face_or_along_an_edge_leave_no_mark():
    cube = hull(np.array(list(itertools.product((0, 1.1, 3), repeat=3)) * 2, float))
    assert cube.isValid()
    assert (len(cube.Faces()), len(cube.Vertices()), cube.Volume()) == (6, 8, pytest.approx(27))


def test_the_hull_of_scattered_points_is_the_one_that_scipy_finds():
    points = np.random.default_rng(1).uniform(-10, 10, (40, 3))
    solid = hull(points)
    assert solid.isValid()
    assert solid.Volume() == pytest.approx(ConvexHull(points).volume)
