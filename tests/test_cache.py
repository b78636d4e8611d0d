"""The causes of speed. The times themselves are the benchmark's."""

import os
import shutil
import subprocess
import sys

import pytest

import boardwright as bw
from boardwright.cache import Cache
from support import ROOT, tree

FEW = "bolt,marker-rocket"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def written(folder):
    """Each entry with its file's number, which changes when the entry is made again."""
    return {path.name: path.stat().st_ino for path in folder.iterdir()}


def build(out, overrides=None, only=(), **options):
    plan = bw.plan(
        bw.load_preset("seven-stones", overrides or {"board.size": 3}), bw.load_printer(bed="100"), only=only, **options
    )
    return tree(bw.build(plan, out, formats="stl", **options).folder)


def loaded_by(*arguments):
    script = "import sys; from boardwright.cli import app; app(standalone_mode=False); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)], capture_output=True, encoding="utf-8", check=True
    )
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("preset", ["seven-stones", "vale"])
def test_plan_loads_no_kernel(preset):
    modules = loaded_by("plan", preset, "--printer", "prusa-mini", "--no-cache")
    assert "shapely" in modules
    assert not modules & {"cadquery", "OCP", "trimesh", "scipy", "nicegui", "matplotlib"}


def test_pythons_xml_parser_is_loaded_before_the_kernel_can_be():
    subprocess.run([sys.executable, "-c", "import sys, boardwright; assert 'pyexpat' in sys.modules"], check=True)


def test_a_build_from_the_cache_loads_neither_kernel_nor_checks(folder, tmp_path):
    build(tmp_path / "first")
    arguments = (
        "build",
        "seven-stones",
        "--bed",
        "100",
        "--set",
        "board.size=3",
        "--format",
        "stl",
        "--out",
        tmp_path / "second",
    )
    assert not loaded_by(*arguments) & {"cadquery", "OCP", "trimesh"}
    assert tree(tmp_path / "second") == tree(tmp_path / "first")


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs a core to fork on")
def test_a_first_build_plans_while_the_kernel_loads_and_leaves_out_vtks_windows(folder, tmp_path):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import boardwright.cli as c; c.program()"
    )
    options = ("--bed", "100", "--set", "board.size=3", "--only", FEW, "--format", "stl", "--out", tmp_path / "kit")
    said = subprocess.check_output([sys.executable, "-c", script, "build", "seven-stones", *options], text=True)
    modules = set(said.splitlines()[-1].split())
    assert "cadquery" in modules
    assert not modules & {"boardwright.packing.nesting", "vtkmodules.vtkRenderingOpenGL2"}
    assert tree(tmp_path / "kit") == build(tmp_path / "in one process", only=FEW, cache=False)


def test_changing_one_symbol_rebuilds_only_its_tower_and_marker(folder, tmp_path):
    icons = tmp_path / "icons"
    icons.mkdir()
    for name in ("moon", "rocket", "planet"):
        shutil.copy(ROOT / f"presets/symbols/space/{name}.svg", icons)
    overrides = {"board.size": 3, "symbols.set": icons}
    first, kept = build(tmp_path / "kit", overrides), written(folder)
    shutil.copy(ROOT / "presets/symbols/space/sun.svg", icons / "moon.svg")
    second = build(tmp_path / "kit", overrides)
    assert kept.items() < written(folder).items()
    assert second == build(tmp_path / "afresh", overrides, cache=False)
    changed = [name for name in second if name.endswith(".stl") and second[name] != first[name]]
    assert sorted(changed) == ["stl/marker-moon_x1.stl", "stl/tower-moon_x3.stl"]
    planned, store = bw.plan(bw.load_preset("seven-stones", overrides), bw.load_printer(bed="100")), Cache(folder)
    for name in kept:
        (folder / name).unlink()
    assert [part.name for part in planned.parts if store.get(part.recipe)] == ["tower-moon", "marker-moon"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + bytes([data[-1] ^ 1]), None]
)
def test_a_damaged_entry_is_rebuilt(folder, tmp_path, damage):
    sound = build(tmp_path / "sound", only=FEW)
    entries = tree(folder)
    for index, (name, data) in enumerate(entries.items()):
        (folder / name).write_bytes(damage(data) if damage else list(entries.values())[index - 1])
    assert build(tmp_path / "again", only=FEW) == sound
    assert tree(folder) == entries


def test_kept_plates_are_those_of_the_same_parts_printer_and_slicer(folder):
    base = {"board.size": 3, "symbols.set": "shapes", "print.filaments": 2}
    changes = {"print.filaments": 1, "print.margin": 42, "tower.colour": "red", "symbols.colour": "red"}
    changes |= {"tower.diameter": 15, "tower.height": 20, "symbols.style": "inlay", "print.by_colour": True}
    requests = [({key: value}, "140", {}) for key, value in changes.items()]
    requests += [({}, "140", {}), ({}, "250", {}), ({}, "140", {"slicer": "orca"}), ({}, "140", {"only": "tower:2"})]

    def plates():
        return [
            bw.plan(
                bw.load_preset("seven-stones", base | change),
                bw.load_printer(bed=bed),
                **{"only": "tower"} | options,
            ).plates
            for change, bed, options in requests
        ]

    first = plates()
    assert len(set(first)) == len(requests)
    kept = written(folder)
    assert plates() == first
    assert written(folder) == kept


def test_entries_from_other_code_are_not_used(folder, tmp_path):
    package = shutil.copytree(ROOT / "generator/boardwright", tmp_path / "boardwright")

    def remembered(word):
        script = f"from boardwright.cache import Cache; print(Cache.open().remember('key', lambda: b'{word}').decode())"
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip()

    assert [remembered("first"), remembered("second")] == ["first", "first"]
    for source in ("cad/solids.py", "joints/screws.csv", "export/guide/templates/guide.html.j2"):
        with (package / source).open("ab") as file:
            file.write(b"\n")
        assert remembered(source) == source


def test_a_full_disk_leaves_no_half_of_an_entry(folder):
    pytest.importorskip("resource")
    script = """
import resource
from boardwright.cache import Cache
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
print(len(Cache.open().remember("key", lambda: bytes(1000))))
"""
    assert subprocess.check_output([sys.executable, "-B", "-c", script]).strip() == b"1000"
    assert list(folder.iterdir()) == []


def test_no_cache_writes_nothing_and_an_unusable_cache_is_no_obstacle(folder, tmp_path):
    without = build(tmp_path / "without", only=FEW, cache=False)
    assert not folder.exists()
    folder.write_bytes(b"a file where the folder should be")
    assert build(tmp_path / "blocked", only=FEW) == without


def test_the_limit_drops_what_was_unused_longest_and_only_entries(tmp_path):
    store = Cache(tmp_path, limit=2500)
    (tmp_path / "diary.entry").write_bytes(bytes(9000))
    for key in "abc":
        store.put(key, bytes(1000))
    for path in tmp_path.iterdir():
        os.utime(path, (1000, 1000))
    store.get("a"), store.get("c")
    store.trim()
    assert [store.get(key) is not None for key in "abc"] == [True, False, True]
    assert (tmp_path / "diary.entry").exists()
