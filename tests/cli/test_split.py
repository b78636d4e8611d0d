"""`boardwright split`, and what its kit does as any other does."""

import json
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pytest
from manifold3d import Manifold

import boardwright as bw
from model_files import binary_stl, block, corners, tray
from support import Kit, run, shared, tree

BED = ("--bed", "100x100x50")
QUICK = (*BED, "--format", "stl")
BOARD = block((150, 60, 4)) - block((20, 20, 3), (20, 20, 2))


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(path, *solids):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(binary_stl(corners(*solids)))
    return path


def test_a_model_on_its_edge_gives_a_kit_that_builds_itself_again(tmp_path):
    model = save(tmp_path / "Zoë & co.STL", BOARD.scale((0.5,) * 3).rotate((90, 0, 0)))
    result = run("split", model, *BED, "--scale", "2", "--joint", "dovetail", "--slicer", "orca", "--out", "kit")
    assert (result.code, "Warning" in result.err) == (0, False)
    assert "was turned by 90°" in result.out and "It is split into 2 pieces, with" in result.out
    kit = Kit(tmp_path / "kit")
    (assembly,) = kit.manifest["assemblies"]
    assert (kit.manifest["game"], assembly["source"]["file"]) == ("split", model.name)
    assert {part["role"] for part in kit.parts.values()} == {"piece"}
    original = BOARD.scale((0.5,) * 3).rotate((90, 0, 0)).transform(np.array(assembly["source"]["transform"])[:3])
    kept = sum((piece ^ original).volume() for piece in kit.pieces(assembly["name"]))
    assert 0.99 * BOARD.volume() < kept < BOARD.volume()
    guide = (kit.folder / "guide.html").read_text("utf-8")
    assert all(words in guide for words in ("Which piece goes where", "Step 1 of 1", "&amp; co"))
    assert "Rules" not in guide

    model.unlink()
    assert run("check", "kit").code == run("build", "kit", "--out", "again").code == 0
    assert tree(tmp_path / "again") == tree(kit.folder)
    spare = assembly["pieces"][0]["part"]
    assert run("build", "kit", "--only", f"{spare}:1", "--format", "stl", "--out", "spare").code == 0
    assert list(Kit(tmp_path / "spare").parts) == [spare]

    coupon = next(line for line in result.out.splitlines() if "boardwright coupon" in line).partition("boardwright ")[2]
    assert run(*shlex.split(coupon), "--format", "stl", "--out", "coupon").code == 0
    assert len(Kit(tmp_path / "coupon").parts) == 6


def test_a_model_that_fits_is_plated_whole(tmp_path):
    result = run("split", save(tmp_path / "tray.stl", tray()), "--printer", "prusa-mini", "--format", "3mf")
    assert "It fits the bed, so it is plated whole." in result.out and "coupon" not in result.out
    kit = Kit(tmp_path / "output/tray-prusa-mini")
    assert [len(each["pieces"]) for each in kit.manifest["assemblies"]] == [len(kit.manifest["plates"])] == [1]
    assert kit.solid("tray").volume() == pytest.approx(tray().volume())


def test_every_body_has_an_assembly_and_they_share_their_bolts(tmp_path):
    slab = block((150, 60, 10)) - block((20, 20, 11), (10, 10, 0))
    model = save(tmp_path / "a.stl", slab, block((150, 40, 10), (0, 70, 0)), block((5, 5, 10), (17, 17, 0)))
    result = run("split", model, *QUICK, "--joint", "bolt", "--json")
    manifest = json.loads(result.out)
    bolts = sum(len(each["joints"]) for each in manifest["assemblies"])
    assert [len(each["steps"]) > 0 for each in manifest["assemblies"]] == [True, True, False]
    assert [part["quantity"] for part in manifest["parts"] if part["role"] == "bolt"] == [bolts]
    assert "3 bodies that do not touch" in result.err and "1 lies within the outline" in result.err


def test_the_users_own_overhangs_thin_walls_and_voids_pass_and_are_told(tmp_path):
    odd = BOARD + block((0.2, 30, 9), (5, 5, 0)) + block((4, 4, 9), (130, 5, 0)) + block((20, 20, 2), (125, 5, 9))
    odd -= block((10, 10, 2), (120, 40, 1))
    result = run("split", save(tmp_path / "a.stl", odd), *QUICK, "--out", "kit")
    assert result.code == 0, result.err
    assert "484 mm² of its own overhangs" in result.err and "with no supports" not in result.out
    assert sum(piece.volume() for piece in Kit(tmp_path / "kit").pieces("a")) < odd.volume()


def test_a_glued_seam_is_in_the_guide(tmp_path):
    result = run("split", save(tmp_path / "a.stl", block((150, 2, 2))), *BED, "--format", "guide", "--out", "kit")
    assert "1 glued seam" in result.out
    assert "has no joint. Glue it" in (tmp_path / "kit/guide.html").read_text("utf-8")


def test_a_model_that_is_not_flat_is_said_to_be(tmp_path):
    dome = Manifold.sphere(20, 16).trim_by_plane((0, 0, 1), 0)
    plan = bw.plan_split(save(tmp_path / "a.stl", dome), bw.load_printer("prusa-mini"))
    assert "a.stl is not flat" in plan.warnings[0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "no printer was given. Give --printer"),
        (
            ("--bed", "100x100x3"),
            "prints 3 mm. Seams are upright, so splitting leaves it as tall. Use a taller printer, or --scale 0.75,",
        ),
        ((*BED, "--scale", "0"), "Error: --scale"),
        ((*BED, "--scale", "big"), "is not a number"),
        ((*BED, "--scale", "100"), "at --scale 100, and its longest side must be at most 2,000 mm"),
        ((*BED, "--joint", "dovtail"), 'Did you mean "dovetail"?'),
        ((*BED, "--set", "board.size=9"), '"board.size" is not a known key'),
        ((*BED, "--set", "box.include=true"), "a split model has none"),
        ((*BED, "--set", "model.underside=left"), 'It may lie lower with model.underside = "auto"'),
        ((*BED, "--set", "model.file=b.stl"), "names a second model"),
        ((*BED, "--format", "step"), "Leave step out of --format"),
        ((*BED, "--format", "svg"), "Leave svg and dxf out of --format"),
    ],
)
def test_a_bad_request_has_a_way_out(tmp_path, arguments, words):
    result = run("split", save(tmp_path / "a.stl", BOARD), *arguments)
    assert (result.code, words in result.err) == (2, True), result.err
    assert not (tmp_path / "output").exists()


def test_build_sends_a_model_to_split(tmp_path):
    assert "`boardwright split`" in run("build", save(tmp_path / "a.stl", BOARD)).err


@pytest.mark.parametrize("place", ["a.stl", "model/a.stl", "stl/a.stl"])
def test_a_model_inside_the_kits_folder_is_left_alone(tmp_path, place):
    before = (model := save(tmp_path / "kit" / place, tray())).read_bytes()
    for each in (model, model, save(tmp_path / "other.stl", tray())):
        assert run("split", each, *QUICK, "--out", "kit").code == 0
        assert model.read_bytes() == before
    assert place not in Kit(tmp_path / "kit").manifest["files"]


def test_a_kit_is_not_replaced_by_the_split_of_its_own_piece(tmp_path):
    run("split", save(tmp_path / "a.stl", tray()), *QUICK, "--out", "kit")
    before = tree(tmp_path / "kit")
    result = run("split", "kit/stl/a_x1.stl", *QUICK, "--out", "kit")
    assert (result.code, tree(tmp_path / "kit")) == (2, before)
    assert "is the model" in result.err
    assert run("split", "kit/model/a.stl", *QUICK, "--scale", "1.1", "--out", "kit").code == 0


def test_a_model_put_among_a_kits_files_outlives_that_kit(tmp_path):
    run("split", first := save(tmp_path / "a.stl", tray()), *QUICK, "--out", "kit")
    before = (model := save(tmp_path / "kit/model/mine.stl", block((30, 30, 3)))).read_bytes()
    assert "kept as edited/mine.stl" in run("split", model, *QUICK, "--out", "kit").err
    assert "edited/" not in run("split", model, *QUICK, "--out", "kit").err
    assert run("split", first, *QUICK, "--out", "kit").code == 0
    assert (tmp_path / "kit/edited/mine.stl").read_bytes() == before


def test_a_real_mesh_is_split_without_the_kernel(tmp_path):
    shutil.copy(shared("models/nas-panel.stl"), tmp_path)
    code = (
        "import sys, boardwright as bw\n"
        "bw.build(bw.plan_split('nas-panel.stl', bw.load_printer('voron-0.1')), 'kit', formats='stl', cache=False)\n"
        "assert not {'cadquery', 'OCP', 'trimesh'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    subprocess.run([sys.executable, shared("tools/check-kit"), "kit"], check=True)


def test_marks_are_told_of_for_any_body_that_is_turned_over_and_only_if_they_are_cut(tmp_path):
    model = save(tmp_path / "a.stl", block((90, 90, 9), (0, 10, 0)), BOARD.rotate((180, 0, 0)))
    assert "a-body-2 is turned over to print" in run("split", model, *QUICK).err
    result = run("split", model, *BED, "--set", "split.marked=false", "--format", "guide", "--out", "kit")
    assert (result.code, "is cut into" in (tmp_path / "kit/guide.html").read_text("utf-8")) == (0, False)


def test_a_scale_may_be_a_percentage_and_is_told(tmp_path):
    result = run("split", save(tmp_path / "a.stl", tray()), *QUICK, "--scale", "150%", "--out", "kit")
    assert Kit(tmp_path / "kit").parts["a"]["size"] == [90, 60, 12]
    assert "It is scaled to 1.5 times its size." in result.out


def test_models_named_in_another_alphabet_keep_their_kits_apart(tmp_path):
    for name in ("棋盘", "棋子", "Zoë"):
        assert run("split", save(tmp_path / f"{name}.stl", tray()), *QUICK).code == 0
    folders = sorted(path.name for path in (tmp_path / "output").iterdir())
    assert [name.split("-")[0] for name in folders] == ["model", "model", "zoe"]
