import json
import os
import re

import pytest
import typer.main

import boardwright as bw
from boardwright.cli import app
from boardwright.cli.summary import summarise
from boardwright.resources import VERSION
from support import command, plan_without_a_game, run, tree

CASES = {
    "seven-stone": ['Did you mean "seven-stones"'],
    "seven-stones --printer prusa-mni": ["prusa-mni", "prusa-mini"],
    "seven-stones --set board.pich=3": ['Did you mean "board.pitch"'],
    "seven-stones --set bord.pitch=30": ['Did you mean "board"'],
    "seven-stones --set pitch=30": ['"board.pitch" or "counterboard.pitch"'],
    "seven-stones --set board.size": ["KEY=VALUE"],
    "vale --set mix=[1,,]": ['--set "mix=[1,,]" is not a list or a table'],
    "seven-stones --set board=3": ["should be a table"],
    "seven-stones --set board.size.x=3": ["board.size"],
    "seven-stones --set board.size=26": ["board.size", "26", "from 3 to 25"],
    "seven-stones --set board.pitch=nan": ["board.pitch", "not a number"],
    "seven-stones --set tower.diameter=30": [
        "tower.diameter = 30",
        "board.pitch = 26",
        "board.pitch = 31.6 or more",
        "tower.diameter = 24.4 or less",
    ],
    "seven-stones --set split.joint=bolts": ['Did you mean "bolt"'],
    "seven-stones --set symbols.style=inlay --set print.filaments=1": ["print.filaments = 1"],
    "seven-stones --set board.size=9": ["numbers"],
    "seven-stones --set game=vale": ["preset of that game"],
    "seven-stones --symbols spase": ['--symbols: symbols.set = "spase"', 'Did you mean "space"'],
    "seven-stones --symbols space --set board.size=26": ["--set: board.size"],
    "seven-stones --bed 50x50": ["too small", "larger bed"],
    "seven-stones --bed 180 --set split.mode=never": ["190 × 190", '"auto"'],
    "seven-stones --bed 100 --set split.mode=quarters": ['"auto"'],
    "seven-stones --bed 58 --set split.joint=screw --set board.size=5": ['Use "dovetail"'],
    "seven-stones --bed 80 --set print.margin=45": ["print.margin = 45"],
    "seven-stones --bed 180 --printer prusa-mini": ["--bed", "--printer"],
}
# `plan` loads its settings by the same call as `build`, but passes these on by itself.
PASSED_ON = {
    "seven-stones --only towr": ['Did you mean "tower"'],
    "seven-stones --format stl,obj": ['"obj"', "3mf"],
    "seven-stones --slicer simplify": ["prusa, orca, bambu, cura"],
}
CASES |= PASSED_ON


@pytest.mark.parametrize(
    ("verb", "arguments"), [*(("build", case) for case in CASES), *(("plan", case) for case in PASSED_ON)]
)
def test_bad_input_gets_exit_2_a_way_out_and_an_untouched_folder(tmp_path, verb, arguments):
    result = run(verb, *arguments.split(), "--out", tmp_path / "new" / "kit")
    assert (result.code, result.out) == (2, "")
    assert [words for words in CASES[arguments] if words not in result.err] == []
    assert list(tmp_path.iterdir()) == []


def test_the_way_out_that_is_offered_works():
    for mended in ("board.pitch=31.6", "tower.diameter=24.4"):
        assert run("plan", "seven-stones", "--set", "tower.diameter=30", "--set", mended).code == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("build", "vale", "--out", ""), "--out is empty"),
        (("split", "model.stl", "--out", " "), "--out is empty"),
        (("symbols", "trace", "flag.svg", "--out", ""), "--out is empty"),
        (("symbols", "new", ""), "FOLDER is empty"),
        (("presets", "new", ""), "FILE is empty. Give it a path.\n"),
        (("coupon", ""), "neither a built-in preset"),
        (("presets", "new", "games/"), "games/ names a folder"),
        (("presets", "new", "games\\"), "my-game.toml"),
    ],
)
def test_a_name_that_was_left_out_is_not_guessed(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert words in result.err


@pytest.mark.parametrize(
    ("line", "key", "flag"),
    [
        ("plan nothing --symbols space --set Symbols.Set=shapes", "symbols.set", "--symbols"),
        ("build nothing --box --set box.include=false", "box.include", "--box"),
        ("coupon nothing --slicer cura --set printer={slicer='orca'}", "printer.slicer", "--slicer"),
        ("split nothing --scale 2 --set model.scale=3", "model.scale", "--scale"),
        ("split nothing --joint bolt --set split.joint=screw", "split.joint", "--joint"),
        ("symbols preview --preset nothing --nozzle 0.6 --set print.nozzle=0.2", "print.nozzle", "--nozzle"),
        ("symbols preview --preset nothing --no-mend --set symbols.mend=true", "symbols.mend", "--no-mend"),
    ],
)
def test_a_flag_says_that_it_replaces_a_setting(line, key, flag):
    """The warning comes before anything is read, so none of these has to run to its end."""
    assert re.match(f"Warning: {key} = .* was not used, as {flag} takes its place", run(*line.split()).err)


def test_the_flag_wins_and_one_that_agrees_is_not_remarked_on():
    line = "plan seven-stones --only marker --symbols shapes --set symbols.set=space --slicer cura --json"
    result = run(*line.split(), "--set", "printer.slicer=Cura")
    assert json.loads(result.out)["settings"]["symbols"]["set"] == "shapes"
    assert result.err == 'Warning: symbols.set = "space" was not used, as --symbols takes its place.\n'


def test_help_names_each_value_by_a_word_and_cuts_no_summary_short():
    def pages(group, *words):
        yield run(*words, "--help").out
        for word, inner in getattr(group, "commands", {}).items():
            yield from pages(inner, *words, word)

    text = "".join(pages(typer.main.get_command(app)))
    assert "Usage: boardwright symbols trace [OPTIONS] FILE...\n" in text
    assert "\n  MODEL  An STL, 3MF" in text
    assert re.findall(r"<(?:str|int|bool|list)|\bTEXT\b|\bNone\b|[{}]|[a-z,]\.\.\.", text) == []


def test_the_version_is_told():
    assert run("--version").out == f"Boardwright {VERSION}\n"


def test_out_cannot_be_a_file(tmp_path):
    (tmp_path / "file").write_bytes(b"mine")
    assert run("build", "seven-stones", "--out", tmp_path / "file" / "kit").code == 2
    assert tree(tmp_path) == {"file": b"mine"}


def test_a_missing_libgl_names_the_package(tmp_path):
    (tmp_path / "OCP.py").write_text('raise ImportError("libGL.so.1: cannot open shared object file")', "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = command("build", "seven-stones", "--no-cache", "--out", tmp_path / "kit", env=environment)
    assert result.code == 2
    assert "apt-get install libgl1" in result.err
    assert "Traceback" not in result.err
    assert not (tmp_path / "kit").exists()


def test_warnings_go_to_standard_error():
    result = run("plan", "seven-stones", "--set", "board.pitch=22", "--set", "board.size=4")
    assert (result.code, "Warning" in result.out) == (0, False)
    assert "finger" in result.err
    assert "draw" in result.err


def test_the_summary_says_what_to_print_and_what_to_do_next():
    result = run("plan", "seven-stones", "--printer", "prusa-mini")
    assert result.err == ""
    for words in ("stl/gameboard-quarter_x4.stl", "108 x 95 x 7.4", "12 + 2 spare", "layer 81 (16.2 mm)", "glue"):
        assert words in result.out


def test_a_coupons_summary_gives_the_flag_for_its_result(capsys):
    summarise(bw.plan_coupon(bw.load_preset("seven-stones")), ("stl", "guide"))
    said = capsys.readouterr().out
    assert "--set print.clearance=NUMBER" in said
    assert "rules" not in said


def test_the_summary_needs_no_game(capsys):
    summarise(plan_without_a_game(), ("stl", "guide"))
    said = capsys.readouterr().out
    assert said.startswith("Your kit, for 200 x 200 mm bed")
    assert "rules" not in said
