"""The seams, joints and marks of split models, measured from the pieces' meshes."""

import dataclasses
import functools
import subprocess
import sys

import numpy as np
import pytest
import shapely

import boardwright as bw
import made_models as made
from boardwright import symbols
from boardwright.cache import NO_CACHE, Cache, digest
from boardwright.cad.kernel import make_mesh
from boardwright.errors import Key
from boardwright.games.split.settings import ModelSplit
from boardwright.geometry.shapes import centre_of, moved, polygons
from boardwright.packing.bed import Bed
from boardwright.parts.model import cutting
from boardwright.parts.model.design import design_body
from boardwright.parts.model.solids import area_of, extrude, shadow_of, solid_of
from boardwright.settings.tables import Print
from made_models import box, post, united
from support import ROOT, shared

MINI, VORON = bw.load_printer("prusa-mini"), bw.load_printer("voron-0.1")
DELTA = dataclasses.replace(MINI, bed=tuple(shapely.Point(90, 90).buffer(90).exterior.coords[:-1]))
CORNERED = dataclasses.replace(MINI, exclude=(((0, 0), (40, 0), (40, 30), (0, 30)),))


class Split:
    """A model's design, which must be sound whatever else a test asks of it."""

    def __init__(self, model, printer=MINI, joint="auto", marked=True, cache=NO_CACHE, **printing):
        self.model, bed = model, Bed(printer, 3)
        settings = ModelSplit(joint=joint), Print(**printing)
        self.design = design_body("m", made.mesh_of(model), "#888888", *settings, bed, cache, marked=marked)
        (self.assembly,) = self.design.assemblies
        solids = {part.name: solid_of(make_mesh(part.recipe)) for part in self.design.parts}
        self.placed = [solids[each.part].transform(np.array(each.transform)[:3]) for each in self.assembly.pieces]
        self.pieces = self.placed[: len(self.assembly.bodies)]
        self.shadows = [shadow_of(piece) for piece in self.pieces]
        self.kinds = {joint.kind for joint in self.assembly.joints}
        assert all(bed.fits(shapely.Polygon(shadow.exterior)) for shadow in self.shadows)
        assert all(len(piece.decompose()) == 1 for piece in self.pieces)
        assert 0.97 < sum(piece.volume() for piece in self.pieces) / model.volume() <= 1
        assert (united(self.pieces) - model).volume() < 0.5
        self._assemble()

    def _assemble(self):
        groups = {number: {number} for number in range(len(self.placed))}
        for step in self.assembly.steps:
            moving, fixed = (set().union(*(groups[each] for each in side)) for side in (step.move, step.onto))
            brought, resting = (united(self.placed[each] for each in side) for side in (moving, fixed))
            for distance in (0, 1, 6):
                assert (brought.translate(-distance * np.array(step.direction)) ^ resting).volume() < 0.1
            groups |= dict.fromkeys(moving | fixed, moving | fixed)
        assert len(groups[0]) == len(self.placed)

    def divided(self, areas):
        return sum((shapely.area(shapely.intersection(area, self.shadows)) > 0.01).sum() > 1 for area in areas)

    def holes(self, height):
        return [
            shapely.Polygon(ring) for area in polygons(area_of(self.model.slice(height))) for ring in area.interiors
        ]

    def thin_area(self, height):
        """What a 0.4 mm nozzle cannot lay, but for the tips of corners."""
        sections = [area_of(piece.slice(height)) for piece in self.pieces]
        return sum((section - section.buffer(-0.2).buffer(0.6)).area for section in sections)


@pytest.mark.parametrize(
    ("model", "printer", "count"),
    [
        (lambda: box(174, 174, 3), MINI, 1),
        (lambda: box(210, 30, 3), MINI, 1),
        (lambda: box(450, 15, 3), MINI, 2),
        (lambda: box(348, 348, 8), MINI, 4),
        (lambda: box(343, 267, 8), VORON, 11),
        (lambda: box(230, 120, 3), DELTA, 2),
        (lambda: box(380, 268, 8), CORNERED, 6),
        (lambda: box(236, 160, 3) - box(90, 50, 3, 150, 55) - box(130, 20, 2, 30, 70, 1), MINI, 2),
        (made.ell, MINI, 3),
        (made.ring, MINI, 5),
        (made.askew, MINI, 4),
    ],
)
def test_the_fewest_pieces_are_cut_for_any_bed(model, printer, count):
    split = Split(model(), printer)
    assert len(split.pieces) == count
    assert "glue" not in split.kinds


def test_seams_bend_along_the_ribs_of_a_honeycomb_and_are_still_jointed():
    split = Split(made.honeycomb())
    assert len(split.pieces) == 4
    assert split.divided(hole.buffer(0.4) for hole in split.holes(2)) == 0
    assert split.kinds == {"dovetail"}
    assert split.thin_area(2) == 0


@pytest.mark.parametrize("height", [(2, 4), (2.4, 4), (-1, 0.6)], ids=["raised", "sunk", "underneath"])
def test_a_seam_keeps_off_lettering(height):
    words = [moved(symbols.text_outline(text, 22), 150, y) for text, y in (("HAMMERS", 60), ("and saws", 22))]
    letters, plate = extrude(shapely.union_all(words), *height), box(300, 85, 3)
    split = Split(plate + letters if height == (2, 4) else plate - letters)
    assert len(split.pieces) == 2
    assert any(
        letter.intersects(shapely.LineString([(150, 0), (150, 85)])) for letter in polygons(shapely.union_all(words))
    )
    assert split.divided(polygons(shapely.union_all(words))) == 0


def test_a_seam_lies_in_a_groove():
    split = Split(box(280, 80, 4) - box(1.2, 80, 2, 151, 0, 2))
    assert [151 < joint.position[0] < 152.2 for joint in split.assembly.joints] == [True, True]


def test_seams_lie_on_a_chessboards_lines_and_its_tabs_keep_out_of_the_sunken_squares():
    split = Split(made.chessboard())
    assert split.divided(hole.buffer(-0.3) for hole in split.holes(4.7)) == 0
    assert split.kinds == {"dovetail"}


def test_a_tray_is_cut_beside_its_thin_dividers_and_jointed_in_its_floor():
    split = Split(made.tray())
    walls = [area_of(piece.slice(10)) for piece in split.pieces]
    assert sum((wall - wall.buffer(-0.75).buffer(1.2)).area for wall in walls) == pytest.approx(0, abs=2)
    assert split.kinds == {"dovetail"}


def test_a_rib_that_is_too_thin_for_a_joint_is_cut_beside_and_not_glued():
    wells = united(box(37.5, 37, 9, 2 + 39.75 * x, 2.5 + 39.5 * y, 2) for x in range(4) for y in range(5))
    split = Split(box(161, 200, 10) - wells)
    assert split.kinds == {"dovetail"}
    assert split.divided(hole.buffer(-8.5) for hole in split.holes(5)) == 0


def test_a_seam_finds_the_few_sites_in_a_perforated_plate():
    holes = united(post(4.6, 3, 4 + 8 * x, 4 + 8 * y, sides=16) for x in range(16) for y in range(5))
    assert Split(box(128, 40, 3) - holes, VORON).kinds == {"dovetail"}


def test_a_seam_with_no_room_to_move_lies_in_a_wall_and_leaves_no_fin_of_it():
    split = Split(box(347.2, 100, 12) - box(30, 50, 4, 173.8, 25, 8))
    assert len(split.pieces) == 2
    assert split.thin_area(10) == 0


def test_a_seam_leaves_a_slanting_edge_with_no_knife_edge():
    split = Split(extrude(shapely.Polygon([(0, 0), (194, 0), (110, 175)]), 0, 3))
    tips = [tip for shadow in split.shadows for tip in polygons(shadow - shadow.buffer(-1).buffer(2.7))]
    assert len(split.pieces) == 2
    assert tips == []


def test_nothing_that_overhangs_is_cut_loose():
    hooks = united(box(4, 6, 12, x, y) + box(30, 6, 2, x, y, 10) for x, y in ((128, 10), (140, 30), (116, 50)))
    assert len(Split(box(300, 70, 3) + hooks).pieces) == 2


def test_a_roof_that_no_seam_can_keep_on_is_refused_with_its_place():
    with pytest.raises(bw.InputError, match=r"cuts loose something that overhangs, \d+ mm from its left"):
        Split(box(130, 12, 14) - box(124, 12, 8, 3, 0, 3), bw.load_printer(bed="50"))


@pytest.mark.parametrize(
    ("thickness", "joint", "kind"),
    [
        (1, "auto", "dovetail"),
        (6.4, "auto", "dovetail"),
        (6.6, "auto", "bolt"),
        (10, "dovetail", "dovetail"),
        (10, "screw", "screw"),
    ],
)
def test_the_joint_suits_the_thickness_and_a_long_seam_has_several(thickness, joint, kind):
    split = Split(box(300, 160, thickness), joint=joint)
    assert split.kinds == {kind}
    assert len(split.assembly.joints) == (2 if kind == "screw" else 4)
    assert np.ptp([each.position[1] for each in split.assembly.joints]) > 80
    assert split.design.warnings == ()


@pytest.mark.parametrize("joint", ["bolt", "screw"])
def test_hidden_joints_keep_clear_of_pockets_and_the_face(joint):
    pockets = united(post(14, 9, x, y, 2) for x in range(30, 290, 30) for y in range(20, 150, 30))
    split = Split(box(300, 160, 10) - pockets, joint=joint)
    taken = split.model - united(split.pieces)
    hollows = area_of(taken.slice(3.5)).buffer(-0.1)
    assert split.kinds == {joint}
    assert hollows.distance(area_of(pockets.project())) > 0.8
    assert area_of(taken.slice(9.3)).buffer(-0.1).is_empty


@pytest.mark.parametrize("joint", ["bolt", "screw"])
def test_a_joint_that_has_no_room_gives_way_with_a_warning(joint):
    split = Split(box(500, 100, 3) + box(250, 100, 10), joint=joint)
    assert {each.pieces in ((0, 1), (1, 0)): each.kind for each in split.assembly.joints} == {
        True: joint,
        False: "dovetail",
    }
    (warning,) = split.design.warnings
    assert f"dovetails in place of {joint}s between B1 and C1" in warning


@pytest.mark.parametrize("model", [made.frame, lambda: post(260, 10, sides=60) - post(210, 10, sides=60)])
def test_a_closed_loop_with_bolts_can_be_put_together(model):
    assert "bolt" in Split(model(), VORON).kinds


@pytest.mark.parametrize("clearance", [0, 0.15, 0.4])
def test_a_dovetail_in_a_narrow_bar_holds_and_has_its_clearance(clearance):
    split = Split(box(400, 7, 3), clearance=clearance)
    (joint,) = split.assembly.joints
    tail, socket = (split.pieces[side] for side in joint.pieces)
    gap = shadow_of(split.model) - shapely.union_all(split.shadows)
    assert (tail ^ socket.translate(1.5 * np.array(joint.axis))).volume() > 0.3
    assert gap.buffer(-clearance / 2 - 0.08).is_empty
    assert not gap.buffer(-clearance / 2).is_empty
    assert split.thin_area(1.5) == 0


def test_glue_is_the_last_resort_and_is_warned_of():
    split = Split(box(400, 3, 3))
    assert split.kinds == {"glue"}
    assert [item.name for item in split.design.hardware] == ["glue"]
    assert "between A1 and B1 of m has no room for a joint" in split.design.warnings[0]
    assert "A1, B1 of m have no flat underside" in split.design.warnings[1]


def test_a_further_piece_is_cut_where_the_bed_leaves_no_room_for_tabs():
    split = Split(box(347, 172, 3))
    assert (len(split.pieces), split.kinds) == (3, {"dovetail"})
    assert "3 pieces, since the 2 of an even grid leave no room for joints" in split.design.warnings[0]
    assert Key("print.margin") in split.design.warnings[0].runs


def test_a_long_tail_does_not_take_the_room_that_the_next_seam_needs():
    split = Split(box(334, 60, 3) - box(2, 60, 1, 112, 0, 2) - box(2, 60, 1, 220, 0, 2), VORON)
    assert (len(split.pieces), split.kinds) == (3, {"dovetail"})


def test_places_run_from_the_front_left_and_read_from_below():
    split = Split(box(300, 300, 3))
    places = {piece.label: np.array(piece.transform)[:2, 3] > 150 for piece in split.assembly.pieces}
    assert {place: at.tolist() for place, at in places.items()} == {
        "A1": [0, 0],
        "B1": [1, 0],
        "A2": [0, 1],
        "B2": [1, 1],
    }
    for piece, solid in zip(split.assembly.pieces, split.pieces, strict=True):
        cut = area_of(solid.slice(0.5) - solid.slice(0.3))
        seen = shapely.transform(moved(cut, *np.negative(centre_of(cut))), lambda points: points * (-1, 1))
        assert (seen ^ symbols.text_outline(piece.label, 5)).area < 0.1 * seen.area


def test_marks_can_be_left_off_a_face_that_lies_on_the_bed(tmp_path):
    split = Split(box(300, 100, 3), marked=False)
    assert [(piece.slice(1) - piece.slice(0.1)).area() for piece in split.pieces] == pytest.approx([0, 0], abs=0.01)
    panel = made.mesh_of(box(300, 100, 2, z=10) + box(4, 100, 11))
    lines = [f"v {x} {y} {z}" for x, y, z in panel.vertices] + [f"f {a} {b} {c}" for a, b, c in panel.faces + 1]
    (tmp_path / "panel.obj").write_text("\n".join(lines), "utf-8")
    plan = functools.partial(bw.plan_split, tmp_path / "panel.obj", MINI, cache=False)
    assert any("use split.marked = false" in warning for warning in plan().warnings)
    assert not any("split.marked" in warning for warning in plan(overrides={"split.marked": False}).warnings)


def test_too_many_pieces_are_refused():
    with pytest.raises(bw.InputError, match="more than 100 pieces on Voron"):
        Split(box(1200, 1150, 5), VORON)


def test_the_cache_gives_the_same_design_without_cutting_again(tmp_path, monkeypatch):
    first = Split(box(300, 100, 8), cache=Cache(tmp_path)).design
    assert Split(box(300, 100, 8), cache=Cache(tmp_path), clearance=0.3).design != first
    monkeypatch.delattr(cutting, "cut_body")
    assert Split(box(300, 100, 8), cache=Cache(tmp_path)).design == first


def test_another_process_gives_the_same_bytes_and_loads_no_kernel():
    script = (
        "import sys, boardwright as bw; from boardwright.cache import digest\n"
        "plan = bw.plan_split(sys.argv[1], bw.load_printer('voron-0.1'), cache=False)\n"
        "print(digest([part.recipe for part in plan.parts]), {'cadquery', 'scipy'} & set(sys.modules))"
    )
    model = shared("models/toy-puzzle-board.stl")
    there = subprocess.run([sys.executable, "-c", script, model], capture_output=True, text=True, check=True).stdout
    here = digest([part.recipe for part in bw.plan_split(model, VORON, cache=False).parts])
    assert there == f"{here} set()\n"


def test_the_benchmark_finds_a_keyboard_plate_cut_between_its_holes():
    command = [
        sys.executable,
        ROOT / "benchmarks/splitting.py",
        shared("models/qaz-plate.stl"),
        "--printer",
        "voron-0.1",
    ]
    row = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[1].split()
    pieces, grid, seams, jointed, _, crossed, by_grid = row[2:9]
    assert (pieces, grid, seams, jointed, crossed, by_grid) == ("2", "2", "1", "1", "0", "3")
