"""What users script against and what they have stored. Add to these; never take away."""

import importlib
import inspect
import json
import shutil
import tomllib

import pytest
import typer.main

import boardwright as bw
from boardwright.cli import app
from support import ROOT, Kit, run

FORMAT_1 = ROOT / "tests/fixtures/format1"

# Before the star, parameters keep their order too.
CALLS = {
    "assembly": "plan",
    "build": "plan out * formats slicer cache progress",
    "check": "folder",
    "describe_settings": "settings",
    "list_presets": "",
    "list_printers": "text",
    "list_symbol_sets": "",
    "load_preset": "preset overrides * printer",
    "load_printer": "printer * name bed",
    "load_symbols": "source * cache",
    "part_mesh": "part * cache",
    "plan": "settings printer * only slicer cache",
    "plan_coupon": "settings printer * slicer",
    "plan_split": "model printer * scale joint overrides only slicer cache",
    "preset_toml": "settings",
    "read_printer_data": "data filename * name",
    "Assembly": "name pieces * joints steps",
    "replace_part": "plan name solid * cache",
    "Built": "folder files warnings",
    "CheckError": "faults",
    "Inlay": "name recipe colour",
    "InputError": "message keys",
    "Part": "name role recipe footprint height colour * quantity spares inlay relief",
    "Placement": "part transform * label",
    "Plan": "settings printer design plates only * from_printer",
    "Plate": "items colours * filament_change",
    "Printer": "name bed height exclude id slicer warnings",
    "Setting": "key kind description default value unit low high choices * auto",
    "Settings": "",
    "Symbol": "name slug colour credit outline",
    "SymbolSet": "name credit symbols * warnings",
}
MODELS = {
    "seven_stones": "Bolt Cap Piece board_quarter bolt cap counterboard counterboard_dark_half "
    "counterboard_light_half gameboard inlay marker tower",
    "vale": "Bag Meeple Tile bag bag_of_five duke_camp inlay kahn_camp kahn_meeple meeple node ritual_site road tile",
}
PRINTER = "--printer --printer-name --bed"
BUILD = f"{PRINTER} --symbols --set --only --format --slicer --no-cache --out"
FLAGS = {
    "build": f"{BUILD} --box",
    "plan": f"{BUILD} --box --json",
    "split": f"{PRINTER} --scale --joint --set --format --slicer --no-cache --out --json",
    "check": "",
    "coupon": f"{PRINTER} --set --format --slicer --no-cache --out",
    "presets list": "",
    "presets show": "",
    "presets new": "--from",
    "printers list": "",
    "printers show": "--printer-name --json",
    "symbols list": "",
    "symbols new": "",
    "symbols preview": "--out --nozzle --tower --marker --no-mend",
    "symbols search": "--all",
    "symbols trace": "--format --out --ink",
    "simulate": "--games --seed --misfits --json --set",
    "studio": "--port --no-browser",
}


def test_the_public_names_are_these():
    assert sorted(bw.__all__) == sorted(CALLS)
    for game, names in MODELS.items():
        assert sorted(importlib.import_module(f"boardwright.games.{game}.models").__all__) == names.split()


@pytest.mark.parametrize("name", CALLS)
def test_a_call_keeps_its_parameters(name):
    parameters = inspect.signature(getattr(bw, name)).parameters
    positional, _, keywords = (words.split() for words in CALLS[name].partition("*"))
    assert list(parameters)[: len(positional)] == positional
    assert set(keywords) <= set(parameters)
    newer = [each for key, each in parameters.items() if key not in positional and each.kind != each.VAR_KEYWORD]
    assert all(parameter.default is not parameter.empty for parameter in newer)


@pytest.mark.parametrize("words", FLAGS)
def test_a_command_keeps_its_flags(words):
    command = typer.main.get_command(app)
    for word in words.split():
        command = command.commands[word]
    flags = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
    assert set(FLAGS[words].split()) <= flags
    assert run(*words.split(), "--help").code == 0


def test_the_built_in_names_stay():
    assert {"seven-stones", "seven-stones-compact", "vale", "vale-quick", "vale-hex"} <= set(bw.list_presets())
    assert "seven-stones-deluxe" in bw.list_presets()
    assert {"space", "fantasy", "shapes", "letters", "colours", "numbers"} <= set(bw.list_symbol_sets())


def test_a_format_1_preset_opens_whole():
    stored = tomllib.loads((FORMAT_1 / "seven-stones.toml").read_text("utf-8"))
    opened = json.loads(run("plan", FORMAT_1 / "seven-stones.toml", "--bed", "200", "--json").out)["settings"]
    assert opened["name"] == stored["name"]
    for table, values in stored.items():
        if isinstance(values, dict):
            assert values.items() <= opened[table].items()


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
    def paths(value, prefix=""):
        if isinstance(value, list):
            return {path for item in value for path in paths(item, prefix)}
        if isinstance(value, dict) and prefix != ".files":
            return {path for key, item in value.items() for path in paths(item, f"{prefix}.{key}")}
        return {prefix}

    assert paths(Kit(FORMAT_1 / "kit").manifest) - paths(mini.manifest) == {".only"}


def test_settings_keep_their_derived_values():
    settings = bw.load_preset("seven-stones")
    assert (settings.play, settings.filaments, settings.inlaid) == (pytest.approx(0.4), 1, False)
