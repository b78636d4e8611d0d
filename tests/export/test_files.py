import json
import os

import cadquery as cq
import pytest

from support import ROOT, command, run, tree


def test_step_files_hold_the_same_solids(built):
    kit = built("seven-stones", "--only", "tower-moon", "--format", "step")
    solid = cq.importers.importStep(str(kit.folder / "step/tower-moon.step")).val()
    assert solid.isValid()
    assert solid.Volume() == pytest.approx(kit.mesh("tower-moon").volume, rel=0.01)


def test_with_no_printer_parts_are_whole_and_the_summary_says_so():
    manifest = json.loads(run("plan", "seven-stones", "--json").out)
    assert (manifest["printer"], manifest["plates"]) == (None, [])
    assert manifest["parts"][0]["size"][:2] == [190, 190]
    assert "No printer or bed was given" in run("plan", "seven-stones").out


def test_plan_gives_the_manifest_less_its_files(mini):
    planned = json.loads(run("plan", "seven-stones", "--printer", "prusa-mini", "--json").out)
    assert {**planned, "files": mini.manifest["files"], "seal": mini.manifest["seal"]} == mini.manifest
    assert set(mini.manifest["files"]) == set(tree(mini.folder)) - {"manifest.json"}


def test_plates_are_listed_without_files_unless_3mf_is_written():
    manifest = json.loads(run("plan", "seven-stones", "--bed", "180", "--format", "STL", "--json").out)
    assert {plate["file"] for plate in manifest["plates"]} == {None}


def test_the_same_input_gives_the_same_bytes(tmp_path):
    """From other folders and processes, with the cache cold, warm and off."""
    icons = ROOT / "presets/symbols/space"
    arguments = [
        "build",
        "seven-stones",
        "--bed",
        "d130",
        "--format",
        "3mf,step,guide",
        "--only",
        "gameboard,bolt,marker-sun,marker-moon",
    ]
    kits = []
    for name, seed, extra in (("cold", "1", []), ("warm", "2", []), ("öff", "3", ["--no-cache"])):
        (tmp_path / name).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": seed, "BOARDWRIGHT_CACHE": str(tmp_path / "cache")}
        symbols = os.path.relpath(icons, tmp_path / name) if seed == "2" else icons
        result = command(*arguments, *extra, "--symbols", symbols, "--out", "kit", cwd=tmp_path / name, env=environment)
        assert result.code == 0, result.err
        kits.append(tree(tmp_path / name / "kit"))
    assert [name for name in kits[0] if not kits[0][name] == kits[1][name] == kits[2][name]] == []
    assert not any(os.fsencode(folder) in data for data in kits[0].values() for folder in (tmp_path, ROOT))
