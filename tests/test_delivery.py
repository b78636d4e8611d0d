"""Nothing is lost: not the last good kit, and not a file of the user's."""

import hashlib
import itertools
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.geometry.mesh import Mesh
from boardwright.pipeline import meshing
from support import ROOT, Kit, command, run, tree

FORMATS = "stl,3mf"


def plan(size, **options):
    return bw.plan(bw.load_preset("seven-stones", {"board.size": size}), bw.load_printer(bed="200"), **options)


@pytest.fixture
def kit(tmp_path):
    return bw.build(plan(4), tmp_path / "kit", formats=FORMATS).folder


def test_a_rebuild_removes_its_stale_files_and_no_others(kit, tmp_path):
    mine = {"notes.txt": b"mine", "stl/my-tower.stl": b"mine too", "plates/99.3mf": b"and this"}
    for name, data in mine.items():
        (kit / name).write_bytes(data)
    bw.build(plan(3), kit, formats="stl")
    assert tree(kit) == tree(bw.build(plan(3), tmp_path / "fresh", formats="stl").folder) | mine
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fresh", "kit"]


def test_a_file_that_the_user_changed_is_kept(kit):
    (kit / "plates/01.3mf").write_bytes(b"my slicer project")
    (kit / "stl/tower-rocket_x4.stl").write_bytes(b"with my name in it")
    built = bw.build(plan(3), kit, formats=FORMATS)
    assert (kit / "edited/01.3mf").read_bytes() == b"my slicer project"
    assert (kit / "stl/tower-rocket_x4.stl").read_bytes() == b"with my name in it"
    assert "edited/01.3mf" in built.warnings[0]
    bw.check(kit)


@pytest.mark.parametrize(("old", "new"), [(b'"spares": 0', b'"spares": 1'), (b"{", b'{"for": "Ann",'), (b"seal", b"x")])
def test_an_edited_manifest_is_kept(kit, old, new):
    edited = (kit / "manifest.json").read_bytes().replace(old, new, 1)
    (kit / "manifest.json").write_bytes(edited)
    (warning,) = bw.build(plan(4), kit, formats=FORMATS).warnings
    assert "edited/manifest.json" in warning
    assert tree(kit / "edited") == {"manifest.json": edited}
    assert bw.build(plan(3), kit, formats=FORMATS).warnings == ()


def test_a_manifest_that_an_edit_broke_stops_the_build_until_that_is_undone(kit):
    sound = (kit / "manifest.json").read_bytes()
    (kit / "manifest.json").write_bytes(sound + b",")
    before = tree(kit.parent)
    with pytest.raises(bw.InputError, match=r"cannot be read as a kit's manifest\. If you changed it, undo that"):
        bw.build(plan(4), kit, formats=FORMATS)
    assert tree(kit.parent) == before
    (kit / "manifest.json").write_bytes(sound)
    assert bw.build(plan(4), kit, formats=FORMATS).warnings == ()


def test_an_edit_is_kept_though_its_hash_was_put_right(kit):
    stored = Kit(kit)
    for name in ("stl/gameboard_x1.stl", "plates/01.3mf"):
        (kit / name).write_bytes(name.encode())
        stored.manifest["files"][name] = hashlib.sha256(name.encode()).hexdigest()
    stored.save_manifest()
    bw.build(plan(3), kit, formats="stl")
    assert {b"stl/gameboard_x1.stl", b"plates/01.3mf"} <= set(tree(kit / "edited").values())


def test_the_first_releases_manifest_is_kept_as_it_may_have_been_edited(tmp_path):
    kit = shutil.copytree(ROOT / "tests/fixtures/format1/kit", tmp_path / "kit")
    manifest = (kit / "manifest.json").read_bytes()
    bw.build(plan(3), kit, formats="stl")
    assert tree(kit / "edited") == {"manifest.json": manifest}


@pytest.mark.parametrize("name", ["manifest.json", "stl/gameboard_x1.stl", "stl"])
def test_a_strangers_file_is_never_replaced(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(b'{"format": 1}')
    with pytest.raises(bw.InputError, match="folder with `out`"):
        bw.build(plan(3), tmp_path, formats="stl")
    assert tree(tmp_path) == {name: b'{"format": 1}'}


def test_a_manifest_cannot_lead_outside_the_folder(kit, tmp_path):
    earlier = Kit(kit)
    board = kit / "stl/gameboard_x1.stl"
    for name in ("../victim.stl", str(tmp_path / "absolute.stl"), "link/linked.stl"):
        (tmp_path / Path(name).name).write_bytes(board.read_bytes())
        earlier.manifest["files"][name] = earlier.manifest["files"]["stl/gameboard_x1.stl"]
    (kit / "link").symlink_to(tmp_path)
    earlier.save_manifest()
    bw.build(plan(3), kit, formats="stl")
    assert sorted(path.name for path in tmp_path.glob("*.stl")) == ["absolute.stl", "linked.stl", "victim.stl"]


def test_a_presets_name_cannot_lead_outside_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Mine.toml").write_text('extends = "seven-stones"\nname = "../../up"\n', "utf-8")
    assert run("build", "Mine.toml", "--bed", "180", "--only", "bolt", "--format", "stl").code == 0
    assert set(tree(tmp_path / "output")) == {
        f"mine-180x180-bolt/{name}" for name in ("manifest.json", "preset.toml", "stl/bolt_x14.stl")
    }


def test_a_partial_kit_refuses_to_replace_a_fuller_one(kit, tmp_path):
    before = tree(kit)
    for partial in (plan(4, only="tower"), bw.plan_coupon(bw.load_preset("seven-stones"))):
        with pytest.raises(bw.InputError, match="fuller kit"):
            bw.build(partial, kit)
    assert tree(kit) == before
    for only in ("tower-rocket", "tower", "tower,gameboard"):
        bw.build(plan(3, only=only), tmp_path / "part", formats="stl")
    manifest = Kit(tmp_path / "part").manifest
    assert (manifest["only"], [each["name"] for each in manifest["assemblies"]]) == (
        ["gameboard", "tower"],
        ["gameboard"],
    )


def test_a_kit_that_fails_its_checks_is_not_delivered(kit, monkeypatch):
    before, real = tree(kit.parent), meshing.make_mesh

    def torn(recipe):
        mesh = real(recipe)
        return Mesh(mesh.vertices, mesh.faces[1:])

    monkeypatch.setattr(meshing, "make_mesh", torn)
    with pytest.raises(bw.CheckError, match="not a closed solid"):
        bw.build(plan(3), kit, formats="stl", cache=False)
    assert tree(kit.parent) == before


@pytest.mark.parametrize("too_large", ["the kit", "the copy of an edit"])
def test_a_full_disk_leaves_the_last_kit(kit, tmp_path_factory, too_large):
    resource = pytest.importorskip("resource")
    bw.build(plan(3), tmp_path_factory.mktemp("cached"), formats="stl")
    (kit / "stl/gameboard_x1.stl").write_bytes(bytes(3_000_000))
    before, limit = tree(kit.parent), 2_000 if too_large == "the kit" else 2_000_000
    result = command(
        *("build", "seven-stones", "--bed", "200", "--set", "board.size=3", "--format", "stl", "--out", kit),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (result.code, tree(kit.parent)) == (2, before)
    assert "File too large" in result.err


def test_an_interruption_at_any_move_leaves_the_last_kit(kit, monkeypatch):
    real, smaller = os.replace, plan(3)
    bw.build(smaller, kit.parent / "warm", formats="stl")
    before = tree(kit)
    for survived in itertools.count():
        moves = itertools.count()

        def interrupted(source, target, moves=moves, survived=survived):
            if next(moves) == survived:
                raise KeyboardInterrupt
            real(source, target)

        monkeypatch.setattr(os, "replace", interrupted)
        try:
            bw.build(smaller, kit, formats="stl")
        except KeyboardInterrupt:
            assert tree(kit) == before
        else:
            break
    assert survived > 10
    assert tree(kit) == tree(kit.parent / "warm")


def test_two_builds_at_once_leave_one_whole_kit(tmp_path):
    environment = os.environ | {"BOARDWRIGHT_CACHE": str(tmp_path / "cache")}

    def build(size, out="kit"):
        options = ("--bed", "200", "--format", "stl", "--set", f"board.size={size}", "--out", tmp_path / out)
        return command("build", "seven-stones", "--only", "marker", *options, env=environment).code

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(build, (3, 4))) == [0, 0]
        assert list(pool.map(build, (3, 4, 3, 4))) == [0] * 4
    size = Kit(tmp_path / "kit").manifest["settings"]["board"]["size"]
    alone = bw.build(plan(size, only="marker"), tmp_path / "alone", formats="stl", cache=False)
    assert tree(tmp_path / "kit") == tree(alone.folder)


# The sun is turned over and the moon moved. Each half of the checks finds only one of those.
BOTH_HALVES = {
    "marker-sun has an overhang": "mesh.vertices * [1, -1, -1] + [0, 0, mesh.vertices[:, 2].max()]",
    "marker-moon is off the usable bed": "mesh.vertices + [500, 0, 0]",
}


@pytest.mark.parametrize(
    ("faults", "cores"),
    [({"could not build it": "1 / 0"}, "every core"), (BOTH_HALVES, "every core"), (BOTH_HALVES, "no forks")],
)
def test_a_fault_is_found_in_a_fresh_process_too(tmp_path, faults, cores):
    """There, other processes plan, build the solids and run the checks. Beside a thread, as off Linux, none forks."""
    vertices = list(faults.values())
    script = f"""
import threading
if {cores == "no forks"}:
    threading.Thread(target=threading.Event().wait, daemon=True).start()
from boardwright.pipeline import meshing
from boardwright.cli import program
from boardwright.geometry.mesh import Mesh
import boardwright as bw
sun = bw.plan(bw.load_preset("seven-stones"), only="marker-sun").parts[0].recipe
real = meshing.make_mesh

def spoiled(recipe):
    mesh = real(recipe)
    return Mesh({vertices[0]} if recipe == sun else {vertices[-1]}, mesh.faces)

meshing.make_mesh = spoiled
program()
"""
    options = ("--bed", "200", "--only", "marker-sun,marker-moon", "--format", "stl", "--no-cache")
    arguments = ("build", "seven-stones", *options, "--out", tmp_path / "kit")
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, encoding="utf-8")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert all(message in done.stderr for message in faults)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(("formats", "limit"), [("stl", 20_000), ("step", 100_000)])
def test_a_file_that_the_kernel_cannot_finish_is_neither_delivered_nor_cached(tmp_path, monkeypatch, formats, limit):
    resource = pytest.importorskip("resource")
    arguments = ("build", "seven-stones", "--only", "marker-sun", "--format", formats, "--out", tmp_path / "kit")
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Python would keep a cut-off .pyc
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, usual[1]))
    try:
        result = run(*arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (result.code, (tmp_path / "kit").exists()) == (2, False)
    assert "no room" in result.err
    assert run(*arguments).code == 0
