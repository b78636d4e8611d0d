"""What users have stored. Add to these; never take away."""

import json
import shutil
import tomllib

import pytest

import boardwright as bw
from support import ROOT, Kit, run

FORMAT_1 = ROOT / "tests/fixtures/format1"


def leaves(table, prefix=""):
    """Each value by its dotted key."""
    nested = (leaves(value, f"{prefix}{key}.") for key, value in table.items() if isinstance(value, dict))
    own = {prefix + key: value for key, value in table.items() if not isinstance(value, dict)}
    return own | {key: value for each in nested for key, value in each.items()}


def key_paths(value, prefix=""):
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, prefix)}
    if isinstance(value, dict) and prefix != ".files":
        return {path for key, item in value.items() for path in key_paths(item, f"{prefix}.{key}")}
    return {prefix}


@pytest.mark.parametrize("name", ["seven-stones.toml", "gift.toml", "custom/preset.toml"])
def test_a_format_1_preset_opens_whole(name):
    path = FORMAT_1 / name
    stored = leaves(tomllib.loads(path.read_text("utf-8")))
    stored.pop("extends", None)
    files = {key: str(path.parent / value) for key, value in stored.items() if (path.parent / str(value)).is_file()}
    opened = bw.plan(bw.load_preset(path), bw.load_printer(bed="200")).settings
    assert (stored | files).items() <= {each.key: each.value for each in bw.describe_settings(opened)}.items()


@pytest.mark.parametrize("name", ["boxed", "split"])
def test_a_stored_game_of_ones_own_or_split_model_passes_its_checks_and_is_built_again(name, tmp_path):
    stored = Kit(FORMAT_1 / name)
    bw.check(stored.folder)
    result = run("build", stored.folder, "--out", tmp_path)
    assert result.code == 0, result.err
    again = Kit(tmp_path)
    assert {each: part["quantity"] for each, part in again.parts.items()} == {
        each: part["quantity"] for each, part in stored.parts.items()
    }
    assert leaves(stored.manifest["settings"]).items() <= leaves(again.manifest["settings"]).items()
    assert key_paths(stored.manifest) <= key_paths(again.manifest)


def test_a_format_1_kit_passes_its_checks_and_can_be_rebuilt(tmp_path):
    stored = Kit(shutil.copytree(FORMAT_1 / "kit", tmp_path / "kit"))
    bw.check(stored.folder)
    built = bw.build(bw.plan(bw.load_preset("seven-stones", {"board.size": 3})), stored.folder, formats="stl")
    assert built.warnings == ()
    assert not any((stored.folder / name).exists() for name in stored.manifest["files"])


def test_a_format_1_preset_gives_its_own_printer():
    stored = tomllib.loads((FORMAT_1 / "printer.toml").read_text("utf-8"))["printer"]
    plan = bw.plan(bw.load_preset(FORMAT_1 / "printer.toml"), only="marker")
    stored["id"] = stored.pop("short_name")
    assert stored.items() <= json.loads(json.dumps(vars(plan.printer))).items()
    printing = plan.settings.print
    assert (printing.nozzle, printing.layer, printing.first_layer, printing.margin) == (0.6, 0.3, 0.25, 8)


def test_a_format_1_kit_is_its_own_preset():
    stored = Kit(FORMAT_1 / "spare")
    again = json.loads(run("plan", stored.folder, "--json").out)
    assert (again["only"], again["printer"]) == (["marker-wedge:2"], stored.manifest["printer"])
    assert [(part["name"], part["quantity"]) for part in again["parts"]] == [("marker-wedge", 2)]
    for table in ("board", "marker", "symbols", "print"):
        assert stored.manifest["settings"][table].items() <= again["settings"][table].items()


def test_a_manifest_keeps_the_keys_of_format_1(mini):
    assert key_paths(Kit(FORMAT_1 / "kit").manifest) - key_paths(mini.manifest) == {".only"}
