import numpy as np
import pytest
import shapely
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from boardwright.export.render import Drawable, Instance, View, frame, render
from boardwright.export.render.lighting import sun
from boardwright.export.render.raster import COLOUR_BITS, rasterise
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.transforms import compose, roll, transform

TABLE, RED, BLUE = "#c0b090", "#d04030", "#3050c0"
VIEW = View(20, 50)


def mesh(*solids):
    return Mesh.from_triangles(np.concatenate([solid.triangles for solid in solids]))


def block(low, high):
    return trimesh.creation.box(bounds=[low, high])


CUBE = Drawable(mesh(block((-10, -10, 0), (10, 10, 20))))


def shot(copies, view=VIEW):
    """A function from a point of the scene to its pixel's colour, and the whole picture."""
    camera = frame(copies, view, 300, (300, 300))
    pixels = np.asarray(render(copies, camera, TABLE)).astype(int)

    def at(*point):
        x, y, _ = camera.project(point).ravel()
        return pixels[int(y), int(x)]

    return at, pixels


def rgb(colour):
    return pytest.approx(list(bytes.fromhex(colour[1:])), abs=6)


@given(st.floats(0, 360), st.floats(15, 90), st.floats(0, 360), st.floats(0, 360))
def test_a_convex_solid_covers_its_outline_and_nothing_else(azimuth, elevation, tilt, turn):
    copy = Instance(CUBE, (RED, RED), compose(roll(tilt), transform(3.3, -7.1, 30, turn)))
    camera = frame([copy], View(azimuth, elevation), 90, (90, 90))
    drawn = rasterise([copy], camera, TABLE).samples % (1 << COLOUR_BITS) > 0
    corners = trimesh.transform_points(CUBE.mesh.vertices, np.array(copy.transform))
    outline = shapely.MultiPoint(camera.project(corners)[:2].T).convex_hull
    x, y = np.meshgrid(np.arange(90) + 0.5, np.arange(90) + 0.5)
    assert drawn[shapely.contains_xy(outline.buffer(-0.01), x, y)].all()
    assert not drawn[~shapely.contains_xy(outline.buffer(0.01), x, y)].any()


def test_the_picture_is_not_mirrored():
    copies = [Instance(CUBE, (RED, RED)), Instance(CUBE, (BLUE, BLUE), transform(60, 60))]
    _, pixels = shot(copies, View(0, 60))
    assert pixels[:150, 150:, 0].min() < 60 < pixels[150:, :150, 0].min()


def test_level_faces_in_the_open_show_their_own_colours():
    at, pixels = shot([Instance(CUBE, (RED, BLUE))])
    assert at(0, 0, 20) == rgb(RED)
    assert pixels[0, 0] == rgb(TABLE)


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_of_two_things_is_seen_in_whichever_order(order):
    copies = [Instance(CUBE, (RED, RED)), Instance(CUBE, (BLUE, BLUE), transform(z=0.3, angle=45))]
    at, _ = shot(copies[::order])
    assert at(0, 0, 20.3) == rgb(BLUE)
    assert at(8.6, -8.6, 20)[0] > 150


def test_stamped_copies_stand_where_they_were_put():
    places = [(x * 31.7, y * 29.3, x * 2.0) for x in range(3) for y in range(3)]
    copies = [Instance(CUBE, (RED, RED), transform(*place)) for place in places]
    camera = frame(copies, VIEW, 300, (300, 300))
    buffer = rasterise(copies, camera, TABLE)
    for x, y, near in camera.project(np.add(places, (0, 0, 20))).T:
        assert buffer.nearness(buffer.samples)[int(y), int(x)] == pytest.approx(near, abs=1)


def test_a_relief_and_an_inlay_take_the_second_colour():
    base = block((-20, -20, 0), (20, 20, 4))
    raised = Drawable(mesh(base, block((-5, -5, 4), (5, 5, 5))), relief=4)
    inlaid = Drawable(mesh(base), mesh(block((-5, -5, 3), (5, 5, 4.01))))
    for model, top in ((raised, 5), (inlaid, 4.01)):
        at, _ = shot([Instance(model, (RED, BLUE))])
        assert at(0, 0, top) == rgb(BLUE)
        assert at(-14, -14, 4)[0] > 160


def test_a_part_with_both_a_relief_and_an_inlay_has_three_colours():
    body = mesh(block((-20, -20, 0), (20, 20, 4)), block((8, -5, 4), (18, 5, 5)))
    at, _ = shot([Instance(Drawable(body, mesh(block((-15, -5, 3), (-5, 5, 4.01))), 4), (RED, BLUE, "#f0f0f0"))])
    assert [at(0, -14, 4), at(13, 0, 5), at(-10, 0, 4.01)] == [rgb(RED), rgb(BLUE), rgb("#f0f0f0")]


def test_a_shadow_falls_away_from_the_sun():
    pole = Drawable(mesh(block((-3, -3, 0), (3, 3, 20))))
    at, _ = shot(
        [
            Instance(pole, (RED, RED)),
            Instance(CUBE, (RED, RED), transform(30, 50)),
            Instance(CUBE, (RED, RED), transform(-40, 0)),
        ]
    )
    x, y, z = sun(VIEW).axes[2]
    assert (at(-14 * x / z, -14 * y / z, 0) < 0.8 * at(14 * x / z, 14 * y / z, 0)).all()


def test_a_wide_sunken_floor_has_the_colour_of_the_top_beside_it():
    banks = [block((x, -20, 0), (x + 10, 20, 2.4)) for x in (-15, 5)]
    at, pixels = shot([Instance(Drawable(mesh(block((-5, -20, 0), (5, 20, 1.8)), *banks)), (RED, RED))], View(0, 90))
    assert {tuple(at(x, 0, 1.8)) for x in (-3, 0, 3)} == {tuple(at(10, 0, 2.4))}
    assert at(0, 0, 1.8) == rgb(RED)
    # No edge is picked out in a lighter colour.
    assert pixels[pixels[:, :, 0] > 2 * pixels[:, :, 1]].max(axis=0).tolist() == at(10, 0, 2.4).tolist()


@pytest.mark.parametrize("pixels_to_a_mm", [3, 10])
def test_a_shallow_step_casts_a_shadow_of_its_true_length(pixels_to_a_mm):
    view, depth = View(0, 90), 0.6
    slab = Drawable(mesh(block((-15, -15, 0), (15, 15, 1.8)), block((-5, -15, 1.8), (5, 15, 1.8 + depth))))
    pole = Drawable(mesh(block((-14, -14, 1.8), (-13, -10, 6))))
    copies = [Instance(each, (RED, RED), transform(angle=3)) for each in (slab, pole)]
    side = round(36 * pixels_to_a_mm)
    camera = frame(copies, view, side, (side, side))
    red = np.asarray(render(copies, camera, TABLE))[:, :, 0].astype(float)

    def lost(left, front, right, back):
        """The mean share of the light that this area has lost."""
        (x1, x2), (y2, y1), _ = camera.project([(left, front, 0), (right, back, 0)]).round().astype(int)
        return 1 - red[y1:y2, x1:x2].mean() / 0xD0

    x, _, z = sun(view).axes[2]
    full_shadow = lost(-11.2, -11.8, -10.6, -11)
    # Both sides have contact shade, and only one has a shadow too.
    shaded, sunny = lost(2, -8, 8, 8), lost(-8, -8, -2, 8)
    assert 6 * (shaded - sunny) / full_shadow == pytest.approx(depth * -x / z, rel=0.2)
    assert 0 < sunny < shaded / 2


@pytest.mark.parametrize("change", [3.0, 13.4])
@pytest.mark.parametrize("solid", [block((-10, -10, 0), (10, 10, 20)), trimesh.creation.cone(14, 20, sections=7)])
def test_walls_and_slopes_change_colour_at_the_height_of_the_change(solid, change):
    copies = [Instance(Drawable(mesh(solid), relief=change), (RED, BLUE))]
    buffer = rasterise(copies, frame(copies, VIEW, 300, (300, 300)), TABLE)
    heights, colours = buffer.heights(slice(None)), np.array(buffer.colours)[buffer.samples % (1 << COLOUR_BITS)]
    assert heights[colours == RED].max() == pytest.approx(change, abs=0.03)
    assert heights[colours == BLUE].min() == pytest.approx(change, abs=0.03)
    # The cut leaves no crack.
    whole = rasterise([Instance(Drawable(mesh(solid)), (RED,))], buffer.camera, TABLE)
    assert np.abs(heights - whole.heights(slice(None))).max() < 0.01


def test_a_floor_on_the_change_is_in_the_first_colour_and_a_ceiling_in_the_second():
    stem, roof = block((-2, -2, 0), (2, 2, 4)), block((-10, -10, 4), (10, 10, 6))
    at, _ = shot([Instance(Drawable(mesh(stem, roof), relief=4), (RED, BLUE), compose(roll(180), transform(z=6)))])
    assert at(-7, 7, 2) == rgb(BLUE)
    at, _ = shot([Instance(Drawable(mesh(block((-10, -10, 0), (10, 10, 4))), relief=4), (RED, BLUE))])
    assert at(0, 0, 4) == rgb(RED)


def test_forty_colours_in_one_scene_each_show():
    tile = Drawable(mesh(block((-10, -10, 0), (10, 10, 1))))
    colours = {(index % 8 * 30, index // 8 * 30): f"#{6 * index:02x}{250 - 6 * index:02x}c0" for index in range(40)}
    at, _ = shot([Instance(tile, (colour,), transform(*place)) for place, colour in colours.items()])
    assert [at(*place, 1) for place in colours] == [rgb(colour) for colour in colours.values()]


def test_round_walls_are_smooth_and_their_rims_are_sharp():
    model = Drawable(mesh(trimesh.creation.cylinder(10, 20, sections=24)))
    corners = model.mesh.triangles
    wall = np.ptp(corners[:, :, 2], axis=1) > 0
    outwards = corners[wall] * (0.1, 0.1, 0)
    assert model.surface.normals[wall] == pytest.approx(outwards, abs=0.05)
    assert np.abs(model.surface.normals[~wall]) == pytest.approx(np.broadcast_to((0, 0, 1), corners[~wall].shape))


def test_edges_are_anti_aliased():
    copies = [
        Instance(Drawable(mesh(block((-20, -20, 0), (20, 20, 0.01)))), ("#000000", "#000000"), transform(angle=10))
    ]
    _, pixels = shot(copies, View(0, 90))
    assert ((pixels[:, :, 0] > 70) & (pixels[:, :, 0] < 160)).sum() > 200
