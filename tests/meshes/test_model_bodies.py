"""Mending, uniting and laying flat."""

import itertools

import numpy as np
import pytest
from manifold3d import Manifold

from boardwright.errors import InputError
from boardwright.meshes.model import read_model
from model_files import (
    TRAY_VOLUME,
    binary_stl,
    block,
    closed_as_stl,
    corners,
    tray,
    volume,
)

FINE = corners(tray().refine(6))
COARSE = corners(tray())
RANDOM = np.random.default_rng(1)


@pytest.fixture
def read(tmp_path):
    def read(triangles, **options):
        (path := tmp_path / "model.stl").write_bytes(binary_stl(triangles))
        model = read_model(path, **options)
        assert all(closed_as_stl(body.mesh) and body.mesh.vertices[:, 2].min() == 0 for body in model.bodies)
        return model

    return read


def volumes(model):
    return pytest.approx([volume(body.mesh) for body in model.bodies], rel=2e-3)


def with_t_junction():
    (a, b, c), rest = COARSE[0], COARSE[1:]
    return np.concatenate([rest, [(a, (a + b) / 2, c), ((a + b) / 2, b, c)]])


DAMAGED = {
    "dropped 3 duplicate faces": np.concatenate([FINE, FINE[:3]]),
    f"dropped {len(FINE)} duplicate faces": np.stack([FINE, FINE[:, ::-1]], axis=1).reshape(-1, 3, 3),
    f"dropped {len(COARSE)} duplicate faces": np.repeat(COARSE, 2, axis=0),
    "dropped 40 duplicate faces": np.concatenate([FINE, FINE[:40, ::-1]]),
    "turned 5 reversed faces": np.concatenate([FINE[:5, ::-1], FINE[5:]]),
    "turned 1 inside-out shell": FINE[:, ::-1],
    "filled 1 hole": COARSE[1:],
    "filled 3 holes": np.delete(FINE, [0, 300, 600], axis=0),
    "Boardwright filled 1 hole": FINE[~(np.array([60, 40, 8]) == FINE).all(axis=2).any(axis=1)],
    "closed 1 crack": with_t_junction(),
    "split corners": FINE + RANDOM.uniform(-0.003, 0.003, FINE.shape),
    "dropped 1 stray face": np.concatenate([FINE, [(FINE[0, 0], FINE[0, 1], (-3, -3, 4))]]),
    "1 scrap too small or thin": np.concatenate([FINE, [[(0, 0, 20), (5, 0, 20), (0, 5, 20)]]]),
}


@pytest.mark.parametrize("told", DAMAGED)
def test_a_small_fault_is_mended_and_told(read, told):
    model = read(DAMAGED[told])
    assert volumes(model) == [TRAY_VOLUME]
    assert told in " ".join(model.warnings)


def test_degenerate_faces_are_passed_over(read):
    a, b, _ = COARSE[0]
    assert volumes(read(np.concatenate([COARSE, [(a, a, b), (a, a, a), (a, (a + b) / 2, b)]]))) == [TRAY_VOLUME]


def test_a_missing_side_is_refused_with_its_place_in_the_file(read):
    far = corners(block((60, 40, 8), (1000, 2000, 300)))
    with pytest.raises(InputError, match=r"60 × 40 × 0 round x = 1030, y = 2020, z = 308"):
        read(far[(far[:, :, 2] < 308).any(axis=1)], scale=2)


def test_a_missing_rim_is_not_filled_over_its_pocket(read):
    plate = corners(block((200, 200, 3)) + (tray().scale((0.2, 0.2, 1)).translate((50, 50, 2))))
    with pytest.raises(InputError, match="too much is missing"):
        read(plate[(plate[:, :, 2] < 10).any(axis=1)])


PLATE = block((60, 40, 4))
UNITED = {
    "overlapping": ([PLATE, block((10, 10, 6), (5, 5, 2))], [10_000]),
    "standing on it": ([PLATE, block((10, 10, 4), (5, 5, 4))], [10_000]),
    "across a hairline": ([PLATE, block((10, 10, 4), (5, 5, 4.004))], [10_000]),
    "face to face": ([PLATE, block((10, 40, 4), (60, 0, 0))], [11_200]),
    "face to mirrored face": ([PLATE, PLATE.mirror((1, 0, 0))], [19_200]),
    "sharing a corner and overlapping": ([PLATE, block((10, 10, 8))], [10_000]),
    "sharing an edge and overlapping": ([PLATE, block((10, 50, 4))], [10_000]),
    "sharing a face and overlapping": ([PLATE, block((60, 40, 5))], [12_000]),
    "given twice": ([PLATE, PLATE], [9600]),
    "buried": ([PLATE, block((2, 2, 2), (5, 5, 1))], [9600]),
    "along an edge alone": ([PLATE, block((10, 10, 4), (60, 40, 0))], [9600, 400]),
    "apart": ([PLATE, block((10, 10, 4), (5, 5, 4.15))], [9600, 400]),
    "pockets that meet at an edge": ([PLATE - block((9, 9, 9), (1, 1, 2)) - block((9, 9, 9), (10, 10, 2))], [9276]),
    "holes that meet at an edge": ([PLATE - block((9, 9, 9), (1, 1, -1)) - block((9, 9, 9), (10, 10, -1))], [8952]),
    "a sealed void": ([PLATE - block((10, 10, 2), (5, 5, 1))], [9400]),
    "a ball in a void": ([PLATE - block((10, 10, 2), (5, 5, 1)), block((1, 1, 1), (7, 7, 1.5))], [9400, 1]),
    "a letter's island": ([PLATE - block((10, 10, 9), (5, 5, -1)), block((1, 6, 4), (9, 7, 0))], [9200, 24]),
}


TANGLED = ("sharing a face and overlapping", "shuffled")
POSED = itertools.product(UNITED, ["as drawn", "inside out", "tilted", "shuffled"])


def test_bodies_whose_shared_faces_cannot_be_told_apart_are_refused(read):
    with pytest.raises(InputError, match="faces that lie on one another, and cannot be mended, near x = "):
        read(np.random.default_rng(2).permutation(corners(*UNITED[TANGLED[0]][0])))


@pytest.mark.parametrize(("case", "pose"), [each for each in POSED if each != TANGLED])
def test_bodies_are_one_where_they_touch(read, case, pose):
    solids, expected = UNITED[case]
    triangles = corners(*(solid.rotate((20, 30, 40)) if pose == "tilted" else solid for solid in solids))
    if pose == "shuffled":
        triangles = np.random.default_rng(2).permutation(triangles)
    model = read(triangles[:, ::-1] if pose == "inside out" else triangles)
    assert volumes(model) == expected
    assert len({body.turned for body in model.bodies}) == 1


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        ((0, 0, 0), ""),
        ((180, 0, 0), "turned over, onto its top (+Z in the file)"),
        ((90, 0, 0), "turned by 90°, onto its back (+Y in the file)"),
        ((0, 90, 0), "turned by 90°, onto its left (-X in the file)"),
        ((0.3, 0, 0), "tilted by 0.3°"),
        ((0, 0, 30), "turned by -30° about Z to lie square"),
        ((140, 25, 70), "tilted by 134°"),
    ],
)
def test_a_tray_lies_on_its_floor_wherever_it_was(read, turn, words):
    triangles = corners(tray().rotate(turn).translate((3000, -500, 152)))
    (body,) = read(triangles, scale=2).bodies
    assert body.turned.startswith(words) and bool(body.turned) == bool(words)
    assert sorted(body.mesh.vertices.max(axis=0)) == pytest.approx([16, 80, 120], abs=0.01)
    assert (body.overhang, body.mesh.vertices[:, 2].max()) == pytest.approx((0, 16), abs=0.01)
    matrix = np.array(body.transform)
    moved = triangles.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3]
    assert np.linalg.norm(moved[:, None] - body.mesh.vertices, axis=2).min(axis=1).max() < 0.01
    assert np.linalg.det(matrix) == pytest.approx(8)


def test_a_stencil_saved_with_y_up_lies_face_up(read):
    (body,) = read(corners((PLATE - block((10, 5, 4), (5, 5, 0))).rotate((-90, 0, 0)))).bodies
    assert body.turned == "turned by 90°, onto its front (-Y in the file)"


def test_a_plate_with_bosses_on_both_sides_lies_flat_and_owns_to_its_overhang(read):
    (body,) = read(corners((PLATE + block((10, 10, 8), (5, 5, -2))).rotate((90, 0, 0)))).bodies
    assert (body.mesh.vertices[:, 2].max(), body.overhang) == pytest.approx((8, 2300))


def test_a_body_that_is_too_tall_as_it_stands_is_laid_down(read):
    post = corners(Manifold.cylinder(100, 20, 20, 24))
    heights = [read(post, headroom=room).bodies[0].mesh.vertices[:, 2].max() for room in (100, 99)]
    assert heights == pytest.approx([100, 40], abs=0.4)


def test_a_carved_face_that_lies_on_the_bed_is_told_with_the_way_to_turn_it(read):
    carved = PLATE - Manifold.cylinder(3, 0, 2.5, 4).scale((8, 1, 1)).translate((30, 20, 1.01))
    triangles = corners(carved.rotate((180, 0, 0)))
    (warning,) = read(triangles).warnings
    assert "may be upside down" in warning and 'model.underside = "top"' in warning
    chamfered = Manifold.batch_hull([block((58, 38, 4), (1, 1, 0)), block((60, 40, 3), (0, 0, 1))])
    assert read(triangles, underside="top").warnings == read(corners(carved)).warnings == ()
    assert read(corners(chamfered)).warnings == ()


def test_the_underside_can_be_named(read):
    (body,) = read(COARSE, underside="top").bodies
    assert body.overhang == pytest.approx(1500)


def test_a_lid_that_stands_beside_its_tray_is_laid_flat_too(read):
    model = read(corners(tray(), block((60, 2, 40), (0, 50, 0))))
    assert [body.mesh.vertices[:, 2].max() for body in model.bodies] == pytest.approx([8, 2])


def test_too_many_bodies_are_refused(read):
    cubes = (Manifold.cube((2, 2, 2)).translate((3 * x, 3 * y, 0)) for x, y in itertools.product(range(15), repeat=2))
    with pytest.raises(InputError, match="225 separate bodies, and the limit is 200"):
        read(corners(*cubes))
