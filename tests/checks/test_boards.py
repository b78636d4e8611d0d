"""The pieces add up to the planned board, and its sockets take their pieces."""

import dataclasses
import re

import cadquery as cq
import manifold3d
import numpy as np
import pytest
import shapely
import trimesh

import boardwright as bw
from boardwright.checks.parts import area_of
from boardwright.geometry.shapes import disc, rectangle
from boardwright.kit import Design
from boardwright.packing.bed import Bed
from boardwright.parts.boards import BoardSpec, design_boards, slab_part
from boardwright.parts.slab import Boss, Recess, Slab, Sockets
from boardwright.pipeline.planning import plan_design
from boardwright.splitting.settings import Split

LIGHT, SETTINGS = "counterboard-light", bw.Settings(name="Bar")


def block(kit, low, high):
    """A box about the light half's first socket, from its floor's middle, in that part's coordinates."""
    board, piece = kit.assembly("counterboard")["board"], kit.assembly("counterboard")["pieces"][0]
    middle = [*min(board["sockets"]["centres"]), board["sockets"]["floor"]] - np.array(piece["transform"])[:3, 3]
    return trimesh.creation.box(bounds=[middle + low, middle + high])


def added(low, high):
    return lambda kit: kit.change(LIGHT, lambda mesh: mesh.union(block(kit, low, high)))


def cut(low, high):
    return lambda kit: kit.change(LIGHT, lambda mesh: mesh.difference(block(kit, low, high)))


def scaled(name, scale):
    return lambda kit: kit.change(name, lambda mesh: mesh.apply_scale((scale, scale, 1)))


def open_pocket(kit):
    assembly = kit.assembly("counterboard")
    middle = assembly["joints"][0]["position"] - np.array(assembly["pieces"][0]["transform"])[:3, 3] - (0, 8, 0)
    kit.change(
        LIGHT, lambda mesh: mesh.difference(trimesh.creation.box(bounds=np.add(middle, [(-1, -0.5, 0), (1, 0.5, 9)])))
    )


def test_the_manifest_declares_the_uncut_board(copy):
    kit = copy()
    board = kit.assembly("gameboard")["board"]
    assert shapely.Polygon(*board["outline"]).bounds == (-69, -69, 69, 69)
    sockets = board["sockets"]
    assert (len(sockets["centres"]), sockets["diameter"]) == (25, 18.8)
    assert board["recesses"][0]["height"] - sockets["floor"] == pytest.approx(2)
    assert sockets["parts"] == [name for name in kit.parts if name.startswith("tower")]


@pytest.mark.parametrize(
    ("fault", "damage"),
    [
        (r"add to the planned board at .* by piece 0 \(counterboard-light\)", added((-1, -1, -1), (1, 1, 0.2))),
        (r"marker-\w+ does not go into the socket at \(-26, -65\)$", added((4.9, -1, -1), (6, 1, 1))),
        ("does not go into the socket", added((-6, -6, -1), (6, 6, 1))),
        ("finds no floor in the socket", cut((-5, -5, -0.2), (5, 5, 1))),
        ("is not held by the socket", cut((-20, -20, 0), (3, 6.5, 9))),
        ("fall short of the planned board", cut((-20, -1, -3), (-10, 1, -2))),
        ("fall short of the planned board", open_pocket),
        ("tower-planet does not go into the socket at .* and 24 more", scaled("tower-planet", 1.06)),
        ("tower-planet is not held by the socket at .* and 24 more", scaled("tower-planet", 0.7)),
    ],
)
def test_a_board_or_a_piece_that_is_not_as_planned_is_found(copy, fault, damage):
    kit = copy()
    damage(kit)
    assert re.search(fault, kit.faults(), re.MULTILINE)


def test_a_sliver_beside_a_seam_may_be_left_out_only_if_the_nozzle_cannot_lay_it(built, copy_of):
    kit = copy_of(built("seven-stones-compact", "--bed", "150x150", "--only", "counterboard", "--format", "stl").folder)
    assert kit.faults() == ""
    kit.manifest["settings"]["print"]["nozzle"] = 0.01
    assert re.fullmatch(r"counterboard: its pieces fall short .* by piece 1 \(counterboard-dark\)", kit.faults())


def peg(diameter):
    return dataclasses.replace(slab_part("peg", "peg", Slab(disc(diameter), 8), "#ffffff"), quantity=2)


def planned(slab, bed, joint):
    printer = bw.load_printer(bed=bed)
    spec = BoardSpec("bar", slab, standing=("peg",))
    design = design_boards([spec], "#336699", Split(joint=joint), SETTINGS.print, Bed(printer, 3))
    return plan_design(dataclasses.replace(design, parts=(*design.parts, peg(39))), SETTINGS, printer)


@pytest.fixture(scope="module")
def bar(tmp_path_factory):
    """Two halves of one outline, whose seam runs through a socket, with a hole, a recess and a boss."""
    slab = Slab(
        rectangle(200, 70) - disc(10, (-50, 0)) - disc(10, (50, 0)),
        8,
        Sockets(((0, 0),), 40, 2),
        (Recess(disc(9, (-80, 20)), 0.4),),
        bosses=(Boss(disc(9, (80, 20)), 0.4),),
    )
    plan = planned(slab, "112x80", "bolt")
    assert "through 1 of its sockets" in plan.warnings[0]
    return bw.build(plan, tmp_path_factory.mktemp("bar") / "kit", formats="stl").folder


def test_a_socket_that_a_seam_cuts_is_tried_too(bar, copy_of):
    kit = copy_of(bar)
    scaled("peg", 1.04)(kit)
    assert "bar: peg does not go into the socket at (0, 0)" in kit.faults()


def test_a_missing_piece_is_found_though_the_counts_agree(bar, copy_of):
    kit = copy_of(bar)
    kit.manifest["only"] = ["bar"]
    kit.assembly("bar").update(pieces=kit.assembly("bar")["pieces"][:1], joints=[], steps=[])
    short, *sockets = kit.faults().splitlines()
    assert short.startswith("bar: its pieces fall short of the planned board")
    assert sockets == [f"bar: peg {words} the socket at (0, 0)" for words in ("finds no floor in", "is not held by")]


def test_pieces_that_are_swapped_and_turned_are_found_though_they_fit_together(bar, copy_of):
    kit = copy_of(bar)
    assembly = kit.assembly("bar")
    for piece in assembly["pieces"]:
        piece["transform"] = (np.diag([-1, -1, 1, 1]) @ piece["transform"]).tolist()
    for entry, key in [
        *((joint, "position") for joint in assembly["joints"]),
        *((s, "direction") for s in assembly["steps"]),
    ]:
        entry[key] = np.multiply(entry[key], (-1, -1, 1)).tolist()
    found = sorted(line.partition(" the planned")[0] for line in kit.faults().splitlines())
    assert found == ["bar: its pieces add to", "bar: its pieces fall short of"]


def test_a_dovetail_may_take_its_clearance_and_no_more(copy):
    kit = copy("dovetail")
    assembly = kit.assembly("counterboard")
    joint = assembly["joints"][0]
    piece = assembly["pieces"][joint["pieces"][0]]
    tip = joint["position"] + 3.5 * np.array(joint["axis"]) - np.array(piece["transform"])[:3, 3]
    kit.change(
        piece["part"], lambda mesh: mesh.difference(trimesh.creation.box(bounds=np.add(tip, [(-1, -1, -9), (1, 1, 9)])))
    )
    assert "fall short of the planned board" in kit.faults()


def test_a_part_that_is_in_no_board_can_have_its_sockets_tried(tmp_path):
    def design(diameter):
        tray = slab_part("tray", "tray", Slab(disc(30), 4, Sockets(((0, 0),), 20, 2)), "#ffffff", standing=("peg",))
        return plan_design(Design((tray, peg(diameter))), SETTINGS)

    bw.build(design(20), tmp_path / "kit", formats="stl")
    with pytest.raises(bw.CheckError, match="tray: peg does not go into the socket"):
        bw.build(design(20.4), tmp_path / "kit", formats="stl")


def test_an_edited_piece_is_not_judged_by_the_plan_and_its_neighbours_still_are(tmp_path, copy_of):
    plan = bw.plan(bw.load_preset("seven-stones", {"board.size": 3, "split.mode": "quarters"}))
    dark = plan.part("counterboard-dark")
    plain = cq.Workplane(obj=next(child.obj for child in bw.assembly(plan).children if child.name == dark.name))
    plugged = plain.union(cq.Workplane().center(0, 12).rect(30, 12).extrude(dark.height + 2))
    edited = bw.replace_part(plan, dark.name, plugged.cut(cq.Workplane().center(24, 22).circle(6).extrude(20)))
    kit = copy_of(bw.build(edited, tmp_path / "kit", formats="stl").folder)
    cut((-5, -5, -0.2), (5, 5, 9))(kit)
    assert [line.split()[1:5] for line in kit.faults().splitlines()] == [
        ["its", "pieces", "fall", "short"],
        ["marker-rocket", "finds", "no", "floor"],
    ]


def test_a_seam_inside_a_hole_needs_a_joint(tmp_path):
    frame, pane = rectangle(80, 80) - rectangle(40, 40), rectangle(40, 40)
    design = design_boards(
        [BoardSpec("frame", Slab(frame, 4)), BoardSpec("pane", Slab(pane, 4))], "#336699", Split(), SETTINGS.print, None
    )
    first, second = design.assemblies
    both = dataclasses.replace(first, pieces=first.pieces + second.pieces, board=None)
    with pytest.raises(bw.CheckError, match=r"no joint holds the seam between piece 0 \(frame\) and piece 1"):
        bw.build(
            plan_design(dataclasses.replace(design, assemblies=(both,)), SETTINGS), tmp_path / "kit", formats="stl"
        )


def test_an_area_keeps_its_holes_and_the_islands_in_them():
    squares = [manifold3d.CrossSection.square((side, side), center=True) for side in (8, 6, 4, 2)]
    assert area_of(squares[0] - squares[1] + squares[2] - squares[3]).area == pytest.approx(64 - 36 + 16 - 4)
