"""What users script against. Add to these; never take away."""

import importlib
import inspect
import json

import pytest
import typer.main

import boardwright as bw
from boardwright.cli import app
from support import ROOT, run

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
    "InputError": "message keys * hint choices",
    "Part": "name role recipe footprint height colour * quantity spares inlay relief",
    "Placement": "part transform * label",
    "Plan": "settings printer design plates only * from_printer",
    "Plate": "items colours * filament_change change_colour wipe_tower",
    "Printer": "name bed height exclude id slicer warnings * unreached nozzle layer first_layer filaments origin",
    "Setting": "key kind description default value unit low high choices * auto",
    "Settings": "",
    "Symbol": "name slug colour credit outline",
    "SymbolSet": "name credit symbols * warnings",
}
MODELS = json.loads((ROOT / "tests/fixtures/models.json").read_text("utf-8"))
PRINTER = "--printer --printer-name --bed"
BUILD = f"{PRINTER} --symbols --set --only --format --slicer --no-cache --out"
FLAGS = {
    "": "--version",
    "build": f"{BUILD} --box",
    "plan": f"{BUILD} --box --json",
    "split": f"{PRINTER} --scale --joint --set --format --slicer --no-cache --out --json",
    "check": "",
    "coupon": f"{PRINTER} --box --set --format --slicer --no-cache --out",
    "presets list": "",
    "presets show": "",
    "presets new": "--from",
    "printers list": "",
    "printers show": "--printer-name --json",
    "symbols list": "",
    "symbols new": "",
    "symbols preview": "--out --nozzle --tower --marker --no-mend --mend --preset --symbols --set --printer",
    "symbols search": "--all",
    "symbols trace": "--format --out --ink",
    "simulate": "--games --seed --misfits --json --set",
    "studio": "preset --port --no-browser",
}


def test_the_public_names_are_these():
    assert sorted(bw.__all__) == sorted(CALLS)
    for game, names in MODELS.items():
        assert sorted(importlib.import_module(f"boardwright.games.{game}.models").__all__) == sorted(names)


SIGNATURES = [
    *(("boardwright", name, promised) for name, promised in CALLS.items()),
    *((f"boardwright.games.{game}.models", *model) for game, models in MODELS.items() for model in models.items()),
]


@pytest.mark.parametrize(("module", "name", "promised"), SIGNATURES, ids=[each[1] for each in SIGNATURES])
def test_a_call_keeps_its_parameters(module, name, promised):
    parameters = inspect.signature(getattr(importlib.import_module(module), name)).parameters
    positional, _, keywords = (words.split() for words in promised.partition("*"))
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
    assert {"seven-stones-deluxe", "draughts", "go-9", "morris", "coins"} <= set(bw.list_presets())
    assert {"space", "fantasy", "shapes", "letters", "colours", "numbers"} <= set(bw.list_symbol_sets())


def test_settings_keep_their_derived_values():
    settings = bw.load_preset("seven-stones")
    assert (settings.play, settings.filaments, settings.inlaid) == (pytest.approx(0.4), 1, False)
