"""`bw.replace_part`: each edit gives the right kit, a warning, or an error with a way out."""

import ast
import pickle
import re
import subprocess
import sys

import cadquery as cq
import numpy as np
import pytest
import trimesh

import boardwright as bw
from boardwright.games.seven_stones import models
from support import Kit, tree

TOWER, TILE, BOARD = "tower-planet", "tile-duke-camp", "counterboard-light"


def planned(preset="seven-stones", only=(), **overrides):
    small = {"board.size": 3, "split.mode": "quarters"} if preset == "seven-stones" else {}
    settings = bw.load_preset(preset, small | {key.replace("__", "."): value for key, value in overrides.items()})
    return bw.plan(settings, bw.load_printer("prusa-mini"), only=only)


def solid_of(plan, name):
    return cq.Workplane(obj=next(child.obj for child in bw.assembly(plan).children if child.name.startswith(name)))


def mesh_of(part):
    return trimesh.Trimesh(*bw.part_mesh(part))


def drill(x=0, y=0, diameter=3):
    return cq.Workplane().center(x, y).circle(diameter / 2).extrude(100)


def tower_like(plan, **changes):
    piece = plan.part(TOWER).recipe.description
    fields = {"diameter": piece.diameter, "height": piece.height, "symbol": piece.symbol, "relief": piece.relief}
    return models.tower(models.Piece(**fields | changes))


def new_warnings(edited, plan):
    return " ".join(line for line in edited.warnings if line not in plan.warnings)


@pytest.fixture(scope="module")
def game():
    return planned()


@pytest.fixture(scope="module")
def towers():
    return planned(only=TOWER)


@pytest.fixture(scope="module")
def tower(towers):
    return solid_of(towers, TOWER)


def test_every_file_shows_the_edit_and_the_first_plan_is_untouched(towers, tower, tmp_path):
    def build(plan, name):
        return bw.build(plan, tmp_path / name, formats="3mf,step,guide").folder

    before = tree(build(towers, "before"))
    edited = bw.replace_part(towers, TOWER, tower.cut(drill(diameter=6)))
    kit = Kit(build(edited, "edited"))
    assert [name for name, data in tree(kit.folder).items() if before[name] == data] == ["preset.toml"]
    assert kit.parts[TOWER]["edited"]
    volume = tower.cut(drill(diameter=6)).val().Volume()
    assert volume < 0.9 * tower.val().Volume()
    assert kit.mesh(TOWER).volume == pytest.approx(volume, rel=0.01)
    assert mesh_of(edited.part(TOWER)).volume == pytest.approx(volume, rel=0.01)
    for name, copies in ((TOWER, 1), ("assembly", 3)):
        read = cq.importers.importStep(str(kit.folder / f"step/{name}.step")).val()
        assert read.Volume() == pytest.approx(copies * volume)
    assert (edited.plates, edited.warnings) == (towers.plates, towers.warnings)
    assert tree(build(towers, "after")) == before


def test_a_plan_holds_a_snapshot_that_another_process_can_build(towers, tower, tmp_path):
    """Both processes share one cache, which already holds the other edit."""
    bw.part_mesh(bw.replace_part(towers, TOWER, tower.cut(drill(diameter=2))).part(TOWER))
    shape = tower.cut(drill(diameter=8)).val()
    edited = bw.replace_part(towers, TOWER, shape, cache=False)
    shape.move(cq.Location(0, 0, 5))
    script = "import pickle, sys, boardwright as bw; bw.build(pickle.load(sys.stdin.buffer), 'kit', formats='stl')"
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(edited), cwd=tmp_path, check=True)
    assert Kit(tmp_path / "kit").mesh(TOWER).volume == pytest.approx(shape.Volume(), rel=0.01)


def test_a_second_edit_replaces_the_first_with_its_warnings(towers, tower):
    plain = bw.replace_part(towers, TOWER, cq.Workplane().circle(9).extrude(30))
    assert plain.part(TOWER).relief is None
    again = bw.replace_part(plain, TOWER, tower)
    assert (again.warnings, again.plates) == (towers.warnings, towers.plates)


def test_a_larger_solid_is_measured_and_packed_afresh(towers, tmp_path):
    edited = bw.replace_part(towers, TOWER, cq.Workplane().ellipse(80, 60).extrude(5))
    assert edited.part(TOWER).size == (160, 120, 5)
    assert len(Kit(bw.build(edited, tmp_path / "kit", formats="3mf").folder).manifest["plates"]) == 3


def test_a_solid_from_the_kits_step_file_is_the_same_part(towers, tmp_path):
    folder = bw.build(towers, tmp_path / "kit", formats="step").folder
    edited = bw.replace_part(towers, TOWER, cq.importers.importStep(str(folder / f"step/{TOWER}.step")))
    assert (edited.plates, edited.warnings) == (towers.plates, towers.warnings)


def test_solids_on_one_stack_are_fused(towers):
    stack = cq.Workplane().circle(9).extrude(4).add(cq.Workplane().circle(3).extrude(10))
    mesh = mesh_of(bw.replace_part(towers, TOWER, stack).part(TOWER))
    assert (mesh.body_count, mesh.volume) == (1, pytest.approx(np.pi * (81 * 4 + 9 * 6), rel=0.01))


def test_a_solid_hollowed_by_shell_is_a_part(towers):
    cup = cq.Workplane().circle(9).extrude(10).faces(">Z").shell(-1)
    mesh = mesh_of(bw.replace_part(towers, TOWER, cup).part(TOWER))
    assert mesh.volume == pytest.approx(np.pi * (81 * 10 - 64 * 9), rel=0.01)


def block(x=0, y=0, z=0, side=10):
    return cq.Workplane().box(side, side, side, centered=(True, True, False)).translate((x, y, z))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (cq.Workplane, "is empty"),
        (lambda: block().cut(block(z=-1, side=20)), "is empty"),
        (lambda: cq.Workplane().circle(5), "holds a Wire"),
        (lambda: block().faces(">Z"), "holds a Face"),
        (lambda: block().faces(">Z").workplane().pushPoints([(1, 1)]), "holds a Vector"),
        (lambda: cq.Sketch().circle(5), "holds a Sketch"),
        (lambda: "tower.step", "importStep"),
        (lambda: block().add(block(x=20)), "2 separate bodies"),
        (lambda: block().cut(block(z=4, side=2)), "sealed cavity"),
        (lambda: cq.Workplane().polyline([(0, 0), (9, 9), (9, 0), (0, 5)]).close().extrude(5), "not a valid solid"),
        (lambda: block().cut(block(-1, -1, 8, 2)).cut(block(1, 1, 8, 2)), "valid solid|no closed mesh"),
        (lambda: block(side=179), "too large for .* Make the solid smaller"),
        (lambda: cq.Workplane().circle(9).extrude(200), "200 mm tall.* Make the solid smaller"),
    ],
)
def test_what_cannot_be_a_part_is_refused(towers, make, words):
    with pytest.raises(bw.InputError, match=words) as error:
        bw.replace_part(towers, TOWER, make())
    assert error.value.keys == ("solid",)
    assert error.value.hint


@pytest.mark.parametrize("shift", [(0, 0, -3), (0, 0, 0.05), (2, 0, 0), (-120, 40, 7)])
def test_a_moved_solid_is_refused_with_the_move_that_brings_it_back(towers, tower, shift):
    moved = tower.translate(shift)
    with pytest.raises(bw.InputError) as error:
        bw.replace_part(towers, TOWER, moved)
    back = ast.literal_eval(re.search(r"translate\((\(.*?\))\)", error.value.hint)[1])
    edited = bw.replace_part(towers, TOWER, moved.translate(back))
    assert mesh_of(edited.part(TOWER)).bounds == pytest.approx(mesh_of(towers.part(TOWER)).bounds, abs=0.03)


def test_another_shape_off_the_middle_is_warned_of(towers):
    assert "(5, 0) mm" in new_warnings(bw.replace_part(towers, TOWER, block(x=5, side=16)), towers)


def test_names_and_roles(game, towers, tower):
    with pytest.raises(bw.InputError, match=f'Did you mean "{BOARD}"') as error:
        bw.replace_part(game, "counterbord-light", tower)
    assert error.value.choices == tuple(part.name for part in game.parts)
    with pytest.raises(bw.InputError, match="role of 3 parts") as error:
        bw.replace_part(game, "tower", tower)
    assert error.value.choices == tuple(part.name for part in game.parts if part.role == "tower")
    assert bw.replace_part(towers, "Tower", tower).part(TOWER).edited


@pytest.mark.parametrize(
    ("changes", "change"),
    [({"height": 24}, 24), ({"height": 9}, 9), ({"height": 24.1}, 24.2), ({"relief": -0.8}, None)],
)
def test_the_filament_change_follows_the_symbol(towers, changes, change):
    edited = bw.replace_part(towers, TOWER, tower_like(towers, **changes))
    assert [plate.filament_change for plate in edited.plates] == [change]
    assert ("prints all in" in new_warnings(edited, towers)) if change is None else edited.warnings == towers.warnings


def test_another_symbol_on_a_taller_tower_is_coloured(game, towers):
    other = next(part for part in game.parts if part.role == "tower" and part.name != TOWER)
    edited = bw.replace_part(towers, TOWER, tower_like(towers, height=24, symbol=other.recipe.description.symbol))
    assert edited.plates[0].filament_change == 24


def test_what_is_added_above_a_filament_change_is_warned_of(towers, tower):
    edited = bw.replace_part(towers, TOWER, tower.union(cq.Workplane().circle(1).extrude(30)))
    assert "includes what the edit added" in new_warnings(edited, towers)


def test_a_layered_tile_keeps_its_change_at_the_floor_of_its_paths():
    plan = planned("vale", TILE, path__style="layered")
    tile = solid_of(plan, TILE)
    thicker = tile.translate((0, 0, 1)).union(cq.Workplane().rect(39, 39).extrude(1))
    for solid, rise in ((tile.cut(drill(14, 14)), 0), (thicker, 1)):
        edited = bw.replace_part(plan, TILE, solid)
        assert edited.plates[0].filament_change == pytest.approx(plan.plates[0].filament_change + rise)
        assert edited.warnings == plan.warnings


def test_an_inlay_stays_rises_is_trimmed_or_goes(tmp_path):
    plan = planned(only=TOWER, symbols__style="inlay")
    tower, filling = solid_of(plan, TOWER), solid_of(plan, f"{TOWER}_1_inlay")
    whole = filling.val().Volume()
    cases = (
        (tower.cut(cq.Workplane().circle(1.4).extrude(2)), whole, "^$"),
        (tower_like(plan, height=24), whole, "^$"),
        (tower.cut(drill(diameter=2)), filling.cut(drill(diameter=2)).val().Volume(), "trimmed"),
    )
    for solid, volume, warning in cases:
        edited = bw.replace_part(plan, TOWER, solid)
        assert re.search(warning, new_warnings(edited, plan))
        body, inlay = (child.obj for child in bw.assembly(edited).children[:2])
        assert inlay.Volume() == pytest.approx(volume, rel=0.005)
        assert inlay.intersect(body).Volume() == pytest.approx(0, abs=1e-3)
        assert inlay.translate((0, 0, -0.1)).intersect(body).Volume() == pytest.approx(volume / 8, rel=0.01)
        bw.build(edited, tmp_path / "kit", formats="3mf")
    for solid in (tower_like(plan, relief=0.8), tower_like(plan, relief=-2), block()):
        edited = bw.replace_part(plan, TOWER, solid)
        assert (edited.part(TOWER).inlay, len(edited.plates[0].colours)) == (None, 1)
        assert "no recess" in new_warnings(edited, plan)


@pytest.mark.parametrize("sheet", ["svg", "dxf"])
def test_a_laser_sheet_refuses_an_edited_part(sheet, tmp_path):
    plan = planned("vale", "bag-one")
    edited = bw.replace_part(plan, "bag-one", solid_of(plan, "bag-one").cut(drill()))
    with pytest.raises(bw.InputError, match="would not show the edit to bag-one"):
        bw.build(edited, tmp_path / "kit", formats=sheet)


def test_a_tower_too_wide_for_its_socket_is_warned_of(game):
    assert "runs into gameboard" in new_warnings(bw.replace_part(game, TOWER, tower_like(game, diameter=20)), game)
    assert bw.replace_part(game, TOWER, tower_like(game, height=24)).warnings == game.warnings


def test_an_edit_that_needs_supports_is_warned_of_and_builds(tmp_path):
    plan = planned(only=TOWER)
    slotted = solid_of(plan, TOWER).cut(cq.Workplane().box(30, 8, 2).translate((0, 0, 6)))
    edited = bw.replace_part(plan, TOWER, slotted)
    assert "has an overhang that needs supports" in new_warnings(edited, plan)
    assert edited.part(TOWER).file in bw.build(edited, tmp_path / "kit", formats="stl").files


def test_an_edit_that_will_topple_is_warned_of(game):
    assert "will topple" in new_warnings(bw.replace_part(game, TOWER, tower_like(game, height=70)), game)


def test_an_edit_that_spoils_a_joint_fails_the_checks(game, tmp_path):
    partial = planned(only=BOARD)
    part, board = game.part(BOARD), solid_of(partial, BOARD)
    plugged = board.union(cq.Workplane().rect(*part.size[:2]).extrude(part.height / 2))
    with pytest.raises(bw.CheckError, match="overlap"):
        bw.build(bw.replace_part(game, BOARD, plugged), tmp_path / "kit", formats="stl")
    notched = board.cut(cq.Workplane().center(0, part.size[1] / 2).rect(part.size[0] - 4, 20).extrude(20))
    with pytest.raises(bw.CheckError, match="does not hold"):
        bw.build(bw.replace_part(game, BOARD, notched), tmp_path / "kit", formats="stl")
    assert "not checked" in new_warnings(bw.replace_part(partial, BOARD, plugged), partial)
