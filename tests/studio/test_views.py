"""What the 3D views hold."""

import base64
import dataclasses
import io
import itertools

import numpy as np
import pytest
import resvg_py
import shapely
import trimesh
from PIL import Image
from shapely import affinity

import boardwright as bw
from boardwright.kit import Relief
from boardwright.studio import arrangements, overview, props
from boardwright.studio.scene import bodies_of, compose
from support import plan_without_a_game


def small(style):
    settings = bw.load_preset("seven-stones", {"board.size": 3, "symbols.style": style, "symbols.colour": "#ff0000"})
    return bw.plan(settings, bw.load_printer("prusa-mini"))


@pytest.mark.parametrize("style", ["raised", "inlay"])
def test_a_symbol_is_on_top_in_its_own_colour(style):
    plan = small(style)
    tower = next(part for part in plan.parts if part.role == "tower")
    tops = {body.colour: body.vertices[body.faces][..., 2] for body in bodies_of(tower)}
    assert set(tops) == {tower.colour, "#ff0000"}
    assert tops["#ff0000"].max() == pytest.approx(tower.height)
    assert tops["#ff0000"].min() == pytest.approx(tower.height - 0.8)
    assert tops[tower.colour].min() == 0


def test_a_wall_that_crosses_the_change_has_both_colours():
    tower = next(part for part in small("raised").parts if part.role == "tower")
    vertices, faces = bw.part_mesh(tower)
    lower, upper = bodies_of(dataclasses.replace(tower, relief=Relief(3.3, "#ff0000")))
    assert (lower.colour, upper.colour) == (tower.colour, "#ff0000")
    assert (lower.vertices[:, 2].max(), upper.vertices[:, 2].min()) == pytest.approx((3.3, 3.3))
    area = sum(trimesh.Trimesh(body.vertices, body.faces).area for body in (lower, upper))
    assert area == pytest.approx(trimesh.Trimesh(vertices, faces).area, rel=1e-4)


def test_the_split_is_drawn_in_the_boards_colour_with_its_seams_and_joints_plain_to_see():
    plan = bw.plan(bw.load_preset("seven-stones", {"board.colour": "#101830"}), bw.load_printer("prusa-mini"))
    drawing = base64.b64decode(overview.draw(plan, {}).splits[0].partition(",")[2]).decode()
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(drawing, width=200))).convert("RGBA")
    for quarter in itertools.product((50, 150), repeat=2):
        assert image.getpixel(quarter) == (0x10, 0x18, 0x30, 255)
    assert np.asarray(image)[10:-10, 10:-10, :3].min(axis=2).max() > 200


def test_a_plate_has_each_copy_on_the_bed_and_stores_each_part_once():
    plan = small("engraved")
    plate = max(plan.plates, key=lambda plate: len(plate.items))
    names = {item.part for item in plate.items}
    bodies = {name: bodies_of(plan.part(name)) for name in names}
    model = compose(bodies, arrangements.instances_of(plate.items), props.bed(plan.printer))
    scene = trimesh.load_scene(io.BytesIO(model.glb), "glb")
    assert (len(scene.geometry), len(scene.graph.nodes_geometry)) == (len(names) + 1, len(plate.items) + 1)
    assert scene.bounds[:, :2].tolist() == [[0, 0], [180, 180]]


def test_exploded_boards_come_apart_and_show_every_bolt():
    plan = bw.plan(bw.load_preset("seven-stones"), bw.load_printer("prusa-mini"))
    pieces = arrangements.exploded(plan)
    assert len(pieces) == sum(len(assembly.pieces) for assembly in plan.design.assemblies)
    boards = [
        affinity.affine_transform(plan.part(part).footprint, [*matrix[0, :2], *matrix[1, :2], *matrix[:2, 3]])
        for part, matrix in pieces
        if part != "bolt"
    ]
    assert min(one.distance(other) for one, other in itertools.combinations(boards, 2)) > 5
    bolts = [shapely.Point(matrix[:2, 3]) for part, matrix in pieces if part == "bolt"]
    assert all(sum(board.distance(bolt) < 30 for board in boards) >= 2 for bolt in bolts)


@pytest.mark.parametrize("preset", bw.list_presets())
def test_every_game_has_its_views_and_pictures(preset):
    plan = bw.plan(bw.load_preset(preset), bw.load_printer("prusa-xl"))
    together, apart = (
        np.ptp([piece.transform[:2, 3] for piece in arrange(plan)], axis=0)
        for arrange in (arrangements.assembled, arrangements.exploded)
    )
    assert (apart > together).all()
    assert len(overview.draw(plan, {}).plates) == len(plan.plates) > 0


def test_a_plan_without_a_game_shows_every_piece():
    plan = plan_without_a_game()
    copies = sum(part.copies for part in plan.parts)
    assert len(arrangements.assembled(plan)) == len(arrangements.exploded(plan)) == copies
    assert overview.summary(plan).startswith(f"{copies} pieces on ")
    assert len(overview.draw(plan, {}).plates) == len(plan.plates) > 0
