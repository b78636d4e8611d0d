"""What the 3D views and the flat pictures hold."""

import dataclasses
import functools
import io
import itertools
import math

import numpy as np
import pytest
import shapely
import trimesh
from shapely import affinity

import boardwright as bw
from boardwright.export.instructions.trials import trials
from boardwright.geometry.shapes import transformed
from boardwright.kit import Relief
from boardwright.studio.kit import arrangements, overview, props
from boardwright.studio.kit.coupon import coupon_draft, plan_coupon
from boardwright.studio.kit.result import formats_for
from boardwright.studio.kit.scene import bodies_of, compose
from boardwright.studio.kit.sheets import draw_sheets
from boardwright.studio.kit.views import ASSEMBLED, BOX, EXPLODED, PLATES, view_of, views_of
from boardwright.studio.pictures.drawings import BED, plate_picture
from boardwright.studio.pictures.seams import JOINT_COLOURS
from boardwright.studio.pictures.top_views import top_view
from boardwright.studio.store.draft import Draft, PrinterChoice, model_draft, plan_draft
from boardwright.studio.store.user_files import UserFile
from browsing import drawn, share_in
from support import plan_without_a_game


@functools.cache
def small(style, printer="prusa-mini"):
    settings = bw.load_preset("seven-stones", {"board.size": 3, "symbols.style": style, "symbols.colour": "#ff0000"})
    return bw.plan(settings, bw.load_printer(printer))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The draft and the plan of a slab that stands on its edge, and that the bed needs in four."""
    slab = UserFile("slab.stl", trimesh.creation.box((260, 4, 220)).export(file_type="stl"))
    draft = dataclasses.replace(model_draft(slab), choice=PrinterChoice(bw.load_printer("prusa-mini")))
    return draft, plan_draft(draft, tmp_path_factory.mktemp("model"))


def corners(plan, pieces):
    """The least and the greatest corner of each piece."""
    meshes = (trimesh.transform_points(bw.part_mesh(plan.part(part))[0], matrix) for part, matrix in pieces)
    return np.array([(points.min(axis=0), points.max(axis=0)) for points in meshes])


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
    image = drawn(overview.draw(plan, {}).splits[0], 200)
    for quarter in itertools.product((50, 150), repeat=2):
        assert image.getpixel(quarter) == (0x10, 0x18, 0x30)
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


@pytest.mark.parametrize(("style", "printer"), [("raised", "prusa-mini"), ("inlay", "prusa-xl"), ("cap", "prusa-mini")])
def test_a_flat_plate_has_its_second_colour_where_it_will_print(style, printer):
    plan = small(style, printer)
    part = next(part for part in plan.parts if part.artwork and part.role != "counterboard")
    plate = next(plate for plate in plan.plates if part.name in {item.part for item in plate.items})
    item = next(item for item in plate.items if item.part == part.name)
    alone = dataclasses.replace(plate, items=(item,), wipe_tower=None)
    image = drawn(plate_picture(plan.printer, alone, {part.name: top_view(part)}), 1448)
    width = np.ptp(plan.printer.bed, axis=0)[0] + 2

    ink = next(body for body in bodies_of(part) if body.colour == "#ff0000")
    faces = shapely.polygons(trimesh.transform_points(ink.vertices, item.transform)[ink.faces][..., :2])
    symbol = shapely.union_all(faces[shapely.area(faces) > 1e-6])
    near = math.dist((255, 0, 0), bytes.fromhex(part.colour[1:])) / 2
    rows, columns = np.nonzero(np.linalg.norm(np.asarray(image, float) - (255, 0, 0), axis=2) < near)
    x, y = (np.array([columns, image.height - 1 - rows]) + 0.5) * width / image.width - 1
    assert len(x) * (width / image.width) ** 2 == pytest.approx(symbol.area, rel=0.25)
    assert shapely.contains_xy(symbol.buffer(0.3), x, y).all()
    assert share_in(image, part.colour) > 0


def test_a_wipe_tower_is_shown_in_its_plates_filaments():
    plan = small("inlay", "prusa-xl")
    number, plate = next(each for each in enumerate(plan.plates, 1) if each[1].wipe_tower)
    image = drawn(plate_picture(plan.printer, dataclasses.replace(plate, items=()), {}), 400)
    assert all(share_in(image, colour) > 0 for colour in plate.colours)
    stripes = [body for body in view_of(plan, PLATES, plate=number).props if body.colour != BED]
    assert {body.colour for body in stripes} == set(plate.colours)
    room = shapely.Polygon(plate.wipe_tower)
    assert all(room.contains(shapely.multipoints(body.vertices[:, :2])) for body in stripes)


@pytest.mark.parametrize(("printer", "several"), [("prusa-mini", False), ("voron-0.1", True)])
def test_a_box_is_shut_or_shows_all_that_it_holds(printer, several):
    plan = bw.plan(bw.load_preset("seven-stones-deluxe"), bw.load_printer(printer))
    assert (len(plan.design.storage) > 1, BOX in views_of(plan)) == (several, True)
    held = sum(len(storage.contents) for storage in plan.design.storage)

    def outlines(pieces):
        return [transformed(plan.part(name).footprint, at) for name, at in pieces if plan.part(name).role == "box"]

    shut, opened = (view_of(plan, BOX, shut=shut).pieces for shut in (True, False))
    assert len(opened) - held == len(shut) == 2 * len(plan.design.storage)
    assert len(shapely.get_parts(shapely.union_all(outlines(shut)))) == len(shut) / 2
    assert len(shapely.get_parts(shapely.union_all(outlines(opened)))) == len(shut)
    trays = shapely.union_all(outlines(opened)[::2])
    assert sum(trays.contains(shapely.Point(at[:2, 3])) for _, at in opened) == held + len(shut) / 2


def test_only_the_views_that_a_kit_has_are_offered():
    assert views_of(bw.plan(bw.load_preset("vale"))) == [ASSEMBLED, EXPLODED]
    assert views_of(small("raised")) == [ASSEMBLED, EXPLODED, PLATES]


def test_a_model_is_assembled_with_no_gap_in_shades_that_differ_and_with_a_pin_in_each_joint(model):
    _, plan = model
    (assembly,), view = plan.design.assemblies, view_of(plan, ASSEMBLED)
    whole = corners(plan, view.pieces)
    assert sorted(whole[:, 1].max(axis=0) - whole[:, 0].min(axis=0)) == pytest.approx([4, 220, 260], abs=0.01)
    assert len(assembly.bodies) == 4
    for joint, pin in zip(assembly.joints, view.props, strict=True):
        assert len({view.shades[assembly.pieces[number].part] for number in joint.pieces}) == 2
        assert pin.colour == JOINT_COLOURS[joint.kind]
        assert pin.vertices[:, :2].mean(axis=0) == pytest.approx(joint.position[:2], abs=0.5)
        assert pin.vertices[:, 2].max() > 4
    assert view.props
    assert view_of(plan, PLATES).shades == {}


def test_a_models_picture_has_a_dot_on_each_joint(model):
    _, plan = model
    (assembly,), (address,) = plan.design.assemblies, overview.draw(plan, {}).splits
    image, margin = drawn(address, 600), 260 / 60
    scale = image.width / (np.ptp(corners(plan, arrangements.assembled(plan))[..., 0]) + 2 * margin)
    for joint in assembly.joints:
        x, y = (np.array(joint.position[:2]) + margin) * scale
        assert image.getpixel((int(x), int(image.height - y))) == tuple(bytes.fromhex(JOINT_COLOURS[joint.kind][1:]))
    assert assembly.joints


def test_a_models_coupon_has_its_joint_and_its_zip_has_no_step_or_sheets(model, tmp_path):
    draft, plan = model
    coupon = plan_coupon(coupon_draft(draft, plan), tmp_path)
    assert coupon.settings.split.joint == plan.design.assemblies[0].joints[0].kind
    assert formats_for(plan, ("dxf", "step", "svg")) == ()


@pytest.mark.parametrize(
    ("preset", "values", "keys"),
    [
        ("seven-stones", {"print.clearance": 0.37}, ["print.clearance"]),
        ("seven-stones-deluxe", {}, ["print.clearance", "box.lid_play"]),
        ("vale-quick", {"box.include": True, "box.lid_play": 0.1}, ["box.lid_play"]),
        ("vale-quick", {}, []),
    ],
)
def test_the_numbers_to_pick_from_are_those_of_the_coupons_samples(preset, values, keys, tmp_path):
    draft = Draft(preset, values)
    draft = coupon_draft(draft, plan_draft(draft, tmp_path))
    coupon = draft and plan_coupon(draft, tmp_path)
    assert [trial.key for trial in (trials(coupon) if coupon else ())] == keys
    for trial in trials(coupon) if coupon else ():
        printed = [float(part.name.rpartition("-")[2]) for part in coupon.parts if part.called == trial.sample]
        assert list(trial.values) == printed


def test_a_sheet_shows_what_is_engraved_the_right_way_up():
    plan = bw.plan(bw.load_preset("vale-quick"))
    sheet, address = draw_sheets(plan)[-1]
    ours = np.asarray(drawn(address, 900)).max(axis=2) < 60
    engraved = shapely.union_all([cutout.engrave for cutout in sheet.cutouts])
    rows, columns = np.nonzero(ours)
    assert shapely.contains_xy(engraved.buffer(0.4), (columns + 0.5) / 3, sheet.height - (rows + 0.5) / 3).all()
    assert ours.sum() / 9 == pytest.approx(engraved.area, rel=0.25)
