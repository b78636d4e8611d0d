"""The maps of a model, and the path across them, against answers that are worked out another way."""

import itertools

import numpy as np
import pytest
import shapely
from scipy import ndimage

from boardwright.splitting.model import rasters
from boardwright.splitting.model.cheapest_path import cheapest_path
from boardwright.splitting.model.height_map import HeightMap
from boardwright.splitting.model.layouts import Cut, Layout
from boardwright.splitting.model.routing import Router
from boardwright.splitting.model.surface_map import SurfaceMap
from boardwright.splitting.model.walls import grain_of
from made_models import askew, box, mesh_of, post, relief, ring


@pytest.mark.parametrize("share", [0, 0.01, 0.4, 0.6, 1])
def test_areas_and_distances_are_scipys(share):
    mask = np.random.default_rng(1).random((60, 45)) < share
    (labels, spans), (theirs, _) = rasters.components(mask), ndimage.label(mask)
    assert (labels == theirs).all()
    assert spans[1:].tolist() == [max(side.stop - side.start for side in at) for at in ndimage.find_objects(theirs)]
    exact = ndimage.distance_transform_edt(~mask) if mask.any() else np.inf
    assert rasters.distances(mask, 9) == pytest.approx(np.broadcast_to(np.minimum(exact, 9), mask.shape))


def test_filters_and_samples_are_scipys():
    chance = np.random.default_rng(2)
    values, (x, y) = chance.random((30, 40), np.float32), 28 * chance.random((2, 50))
    assert (rasters.closing(values, 3) == ndimage.grey_closing(values, 7, mode="nearest")).all()
    assert rasters.convolved(values, (1, 2, 5), 1) == pytest.approx(
        ndimage.correlate1d(values, (1, 2, 5), mode="nearest")
    )
    assert rasters.interpolated(values, x, y) == pytest.approx(ndimage.map_coordinates(values, [y, x], order=1))


def test_the_map_has_the_top_the_bottom_and_the_lowest_layer():
    shelf = box(40, 20, 2) + box(2, 20, 10) + box(60, 20, 2, z=8) - post(6, 20, 20, 10)
    heights = HeightMap.of(mesh_of(shelf))
    cells = heights.index(np.array([(1, 5), (10, 5), (50, 5), (20, 10), (-30, 500)]))
    columns = np.array([each.take(cells) for each in (heights.bottom, heights.base, heights.top)]).T
    assert columns == pytest.approx(np.array([(0, 10, 10), (0, 2, 10), (8, 10, 10), (0, 0, 0), (0, 0, 0)]))


def test_holes_and_shapes_on_either_face_are_features_and_hills_are_not():
    plate = box(100, 30, 4) - post(8, 9, 15, 15) - post(8, 9, 35, 15, 3) - post(8, 0.4, 55, 15) + post(8, 4.4, 75, 15)
    surface = SurfaceMap.of(HeightMap.of(mesh_of(plate)), 0.8, 174)
    assert [len(surface.damage(np.array([(0, y), (100, y)]))[0]) for y in (15, 24)] == [4, 0]
    assert not SurfaceMap.of(HeightMap.of(mesh_of(relief())), 0.8, 174).features.any()


def test_a_ridge_between_gentle_slopes_is_no_fin_and_a_thin_wall_is():
    ridge = (box(6, 40, 2, 7) + box(0.1, 40, 5, 9.95)).hull()
    surface = SurfaceMap.of(HeightMap.of(mesh_of(box(40, 40, 1) + ridge + box(0.6, 40, 5, 29.7))), 0.8, 174)
    on_ridge, on_wall = (np.array([(x, 10), (x, 30)]) for x in (10, 30))
    assert (surface.fin_length(on_ridge, 0.4), surface.damage(on_ridge)[1]) == (0, 0)
    assert surface.fin_length(on_wall, 0.4) == pytest.approx(20, abs=0.5)


def test_the_grain_is_the_heading_of_the_walls():
    assert [grain_of(mesh_of(model())) for model in (askew, ring)] == pytest.approx([23, 0], abs=1e-3)


def test_seams_that_cross_give_no_area_to_two_pieces(monkeypatch):
    paths = iter([np.array([(40, 0), (70, 50)]), np.array([(60, 0), (60, 50)])])
    monkeypatch.setattr(Router, "_route", lambda *_: next(paths))
    layout = Layout((Cut(0, 40), Cut(0, 80)), (((0, -1),), ((0, 1), (1, -1)), ((1, 1),)), ())
    outline = shapely.box(0, 0, 120, 50)
    pieces = shapely.intersection(Router(None, outline, None, None, None).regions(layout), outline)
    assert shapely.area(pieces) == pytest.approx([2750, 1000 / 3, 8750 / 3])


def path(cost, room=None, jointless=0):
    room = room or (np.zeros(cost.shape, bool),) * 2
    return cheapest_path(lambda heading: cost.astype(np.float32), room, [], 5, jointless)


def test_a_path_goes_round_obstacles_in_a_few_runs_with_no_sharp_corner():
    cost = np.ones((120, 60))
    cost[20:40, :35] = cost[70:90, 25:] = 100
    corners = path(cost)
    cells = np.concatenate([np.linspace(*run, 50) for run in itertools.pairwise(corners)]).round().astype(int)
    runs = np.diff(corners, axis=0)
    assert (cost[cells[:, 1], cells[:, 0]] > 1).mean() < 0.02
    assert corners[[0, -1], 1].tolist() == [0, 119]
    assert len(runs) == 3
    assert ((runs[1:] * runs[:-1]).sum(axis=1) >= 0).all()


@pytest.mark.parametrize("sideways", [0, 1])
def test_a_path_goes_out_of_its_way_for_a_joint_only_if_that_is_worth_it(sideways):
    cost = 1 + 0.02 * np.abs(np.arange(60) - 10) * np.ones((100, 1))
    room = np.zeros((2, *cost.shape), bool)
    room[sideways, 50, 40] = True
    assert path(cost, tuple(room), 1).tolist() == [[10, 0], [10, 99]]
    runs = np.array(list(itertools.pairwise(path(cost, tuple(room), 1000))))
    low, high = runs.min(axis=1), runs.max(axis=1)
    reach = np.array([(0, 5), (5, 0)][sideways])
    assert ((low + reach <= (40, 50)) & (high - reach >= (40, 50)) & ((low == high) == (reach == 0))).all(axis=1).any()
