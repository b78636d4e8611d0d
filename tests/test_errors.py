"""Errors are data: Python, the command line and the studio each word them, and the library names no flag."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.cli import app
from boardwright.cli.console import as_typed
from boardwright.errors import Argument, worded
from boardwright.studio.store.draft import Draft, plan_draft
from boardwright.studio.store.user_files import Card, UserFile, UserSet
from boardwright.studio.wording import for_page
from support import run

PACKAGE = Path(bw.__file__).parent
COMMANDS = [command.callback.__name__ for command in app.registered_commands] + [g.name for g in app.registered_groups]
COMMAND_LINE = re.compile(rf"(?<![\w-])--[a-z][a-z-]*|\bboardwright (?:{'|'.join(COMMANDS)})\b")
ALLOWED = {
    # The commands that the studio shows.
    "studio/store/archive.py": {"boardwright build"},
    # The command that the guide shows.
    "export/instructions/coupon.py": {"boardwright coupon", "--set", "--box"},
    # A comment in the file that `symbols new` writes.
    "symbols/sets/starter.py": {"boardwright symbols"},
    # CSS variables.
    "studio/controls/mix_editor.py": {"--share"},
    "studio/cards/symbol_card.py": {"--size"},
}
BUNDLE = b"[printer:Small]\nbed_shape = 0x0,99x0,99x99,0x99\n[printer:Large]\ninherits = Small\n"
SQUARE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M2 2h5v5H2z"/></svg>'


def command_line_words(source):
    texts = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return {word for text in texts if isinstance(text, str) for word in COMMAND_LINE.findall(text)}


def test_the_search_finds_flags_and_commands():
    source = 'f"Give {x} with --printer-name, or run `boardwright printers list`. A boardwright kit -- a--b"'
    assert command_line_words(source) == {"--printer-name", "boardwright printers"}


def test_only_the_command_line_names_flags_and_commands():
    sources = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    found = {name: command_line_words(source) for name, source in sources.items() if not name.startswith("cli/")}
    assert found["studio/store/archive.py"]
    assert {name: strays for name, words in found.items() if (strays := words - ALLOWED.get(name, set()))} == {}


def refusal(call, *arguments, **keywords):
    """The error, after the journey that it makes from the studio's worker process."""
    with pytest.raises(bw.InputError) as caught:
        call(*arguments, **keywords)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.args == (str(caught.value),)
    return error


def three_ways(error):
    return str(error), error.worded(as_typed), "\n".join(for_page(error))


def test_the_released_form_still_works():
    error = bw.InputError("Too wide. Use less.", ["a", "b"])
    assert (str(error), error.args, error.keys) == ("Too wide. Use less.", ("Too wide. Use less.",), ("a", "b"))
    assert str(bw.InputError(ValueError("Too wide."))) == "Too wide."


def test_a_setting():
    error = refusal(bw.load_preset, "seven-stones", {"split.mode": "x"})
    assert (error.reason, error.keys) == ('split.mode = "x" is not one of the choices.', ("split.mode",))
    assert {"auto", "grid", "never"} < set(error.choices)
    assert error.hint == f"Use one of: {', '.join(error.choices)}."
    assert three_ways(error) == (
        f"`overrides`: {error.reason} {error.hint}",
        f"--set: {error.reason} {error.hint}",
        f'Split mode = "x" is not one of the choices. {error.hint}',
    )


def test_an_argument():
    error = refusal(bw.load_printer, bed="wide")
    assert (error.keys, error.choices) == (("bed",), ())
    assert "250x210x220" in error.hint
    names = ('bed = "wide"', '--bed "wide"', 'Bed size = "wide"')
    assert three_ways(error) == tuple(f"{name} is not a size. {error.hint}" for name in names)


def test_an_argument_with_no_value_stands_out_from_its_sentence():
    error = refusal(bw.load_printer, "prusa-mini", bed="200")
    assert error.reason == "`printer` and `bed` both give a bed."
    assert error.worded(as_typed).startswith("--printer and --bed both give a bed.")


def test_a_pointer_to_another_call():
    error = refusal(bw.load_printer, "prusa-mni")
    assert (error.keys, error.choices[0]) == (("printer",), "prusa-mini")
    assert error.hint == """See list_printers(), give a slicer profile's path, or give bed = "220x220"."""
    assert "See `boardwright printers list`" in run("printers", "show", "prusa-mni").err


def test_the_printers_of_a_bundle_are_choices():
    error = refusal(bw.read_printer_data, BUNDLE, "mine.ini")
    assert (error.reason, error.keys) == ("mine.ini holds 2 printers.", ("printer_name",))
    assert [bw.read_printer_data(BUNDLE, "mine.ini", name=name).name for name in error.choices] == ["Small", "Large"]
    assert error.worded(as_typed).endswith('Choose one with --printer-name "NAME":\n  Small\n  Large')


def test_several_faults_each_keep_their_source_and_keys(tmp_path):
    preset = tmp_path / "mine.toml"
    preset.write_text('extends = "seven-stones"\n[board]\nsize = 99\n', "utf-8")
    error = refusal(bw.load_preset, preset, {"print.filaments": 0.5})
    assert {(fault.source, fault.keys, fault.reason) for fault in error.faults} == {
        (preset, ("board.size",), "board.size = 99 is out of range."),
        (Argument("overrides"), ("print.filaments",), "print.filaments = 0.5 is out of range."),
    }
    assert set(error.keys) == {"board.size", "print.filaments"}
    assert f"{preset}: board.size = 99 is out of range. Use a whole number from 3 to 25." in str(error).splitlines()
    assert "Board size = 99 is out of range. Use a whole number from 3 to 25." in for_page(error)


def test_a_rule_across_settings_keeps_its_keys_through_validation():
    error = refusal(bw.load_preset, "seven-stones", {"tower.diameter": 30})
    assert (error.keys, error.source) == (("tower.diameter", "board.pitch"), Argument("overrides"))
    assert "--set" not in str(error) + for_page(error)[0]


def test_a_hint_names_settings_by_their_labels_on_the_page():
    error = refusal(bw.plan, bw.load_preset("seven-stones"), bw.load_printer(bed="250x250x12"))
    assert "lower tower.height" in error.hint
    assert "lower “Tower height”" in for_page(error)[0]


@pytest.mark.parametrize(
    ("call", "choices"),
    [
        (lambda: bw.load_preset("nothing"), bw.list_presets),
        (lambda: bw.load_preset("seven-stones", {"symbols.set": "nothing"}), bw.list_symbol_sets),
        (lambda: bw.load_symbols("nothing"), bw.list_symbol_sets),
        (lambda: bw.build(_plan(), formats="obj"), lambda: ("stl", "3mf", "step", "svg", "dxf", "guide")),
        (lambda: bw.build(_plan(), slicer="other"), lambda: ("prusa", "orca", "bambu", "cura")),
    ],
)
def test_what_can_be_listed_is(call, choices):
    assert refusal(call).choices == tuple(choices())


@pytest.mark.parametrize("source", ["no such set", "a\0b"])
def test_a_set_that_cannot_be_found_names_its_key(source):
    assert refusal(bw.load_symbols, source).keys == ("symbols.set",)


def _plan():
    return bw.plan(bw.load_preset("seven-stones"), only="marker")


def test_the_page_hears_of_its_icons_and_not_of_their_folder(tmp_path):
    icons = UserSet("icons").holding([Card(UserFile("a.svg", SQUARE)), Card(UserFile("b.svg", b""))])
    error = refusal(plan_draft, Draft("seven-stones", {"symbols.set": icons}), tmp_path)
    assert [fault.keys for fault in error.faults] == [("symbols.set",)] * 2
    assert for_page(error) == [
        "Your set has 2 symbols, and 7 are needed. Add 5, or change “Board size”.",
        "b.svg is an empty file. Download or export it again.",
    ]


def test_a_warning_is_worded_like_an_error():
    (warning,) = pickle.loads(pickle.dumps(bw.load_printer("prusa-mini", name="MK4"))).warnings
    assert warning.startswith('name = "MK4" was not used')
    assert worded(warning, as_typed).startswith('--printer-name "MK4" was not used')
    assert worded(warning, as_typed) in run("plan", "vale", "--printer", "prusa-mini", "--printer-name", "MK4").err
