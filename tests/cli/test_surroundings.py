"""The command among awkward names, folders, streams and signals."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import boardwright as bw
from support import ROOT, Kit, command, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, /dev/full and names of any bytes")

SMALL = ("--set", "board.size=3", "--bed", "200", "--only", "marker", "--format", "stl")
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\ud800-\udfff]")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("odd", ["\udcff", "\x1b[2J\x9b\x07\u202e\r\nforged"], ids=["not UTF-8", "controls"])
def test_any_name_works_and_none_controls_the_terminal(odd):
    home = Path(f"a{odd}").absolute()
    (icons := home / "icons").mkdir(parents=True)
    (home / "kit").mkdir()
    for name in ("moon", "sun", "rocket"):
        shutil.copy(ROOT / f"presets/symbols/space/{name}.svg", icons / f"{name}{odd}.svg")
    (preset := home / f"{odd}.toml").write_text(
        'extends = "seven-stones"\nboard.size = 3\nsymbols.set = "icons"', "utf-8"
    )
    (profile := home / f"{odd}.ini").write_text("bed_shape = 0x0,200x0,200x200,0x200", "utf-8")
    cases = [
        (0, "symbols", "new", icons),
        (0, "symbols", "trace", icons / f"moon{odd}.svg", "--out", home),
        (0, "printers", "show", profile),
        (0, "plan", preset, "--printer", profile, "--out", home),
        (0, "build", preset, *SMALL, "--out", home / "kit"),
        (0, "build", home / "kit", "--out", home / "kit"),
        (0, "check", home / "kit"),
        (2, "presets", "new", "elsewhere.toml", "--from", preset),
        (2, "presets", "new", preset),
        (2, "symbols", "trace", preset, "--out", home),
        (2, "check", home),
        (2, "plan", profile),
        (2, "plan", "vale", "--set", f"{odd}=1"),
        (2, "plan", "vale", "--only", odd),
        (2, "build", "seven-stones", *SMALL, "--out", preset),
    ]
    assert CONTROL.findall(run("printers", "show", preset).err) == []
    for code, *arguments in cases:
        result = run(*arguments)
        said = result.out + result.err
        assert (result.code, CONTROL.findall(said), "\nforged" in said) == (code, [], False), (arguments, said)


def test_a_path_that_no_system_can_spell_is_bad_input():
    with pytest.raises(bw.InputError, match="is not a path"):
        bw.build(bw.plan(bw.load_preset("seven-stones"), only="marker"), "\ud800")


@pytest.mark.parametrize("out", ["/proc/none/kit", "/proc", "loop/kit", "new/" + "x" * 300 + "/kit", "x" * 300])
def test_an_out_that_cannot_be_made_is_refused_before_the_work(out):
    Path("loop").symlink_to("loop")
    result = command("build", "seven-stones", *SMALL, "--out", out, timeout=120)
    assert (result.code, "--out" in result.err, "Building" in result.err) == (2, True, False)
    assert [path.name for path in Path().iterdir()] == ["loop"]


def test_the_longest_name_of_a_folder_will_do():
    assert run("build", "seven-stones", *SMALL, "--out", "x" * 255).code == 0
    assert [path.name for path in Path().iterdir()] == ["x" * 255]


def test_a_deleted_working_folder_stops_only_what_needs_it(tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    for arguments in ("plan vale", "build seven-stones", "presets new a.toml", "symbols new a", "check .", "coupon"):
        result = run(*arguments.split())
        assert (result.code, result.out, "no longer exists" in result.err) == (2, "", True), arguments
    with pytest.raises(bw.InputError, match="no longer exists"):
        bw.build(bw.plan(bw.load_preset("seven-stones"), only="marker"))
    options = ("--printer", "prusa-mini", "--symbols", "shapes", "--only", "marker-star", "--format", "stl")
    assert run("build", "seven-stones", *options, "--out", tmp_path / "kit").code == 0


def test_colors_is_the_built_in_set_unless_it_is_a_folder():
    assert run("plan", "seven-stones", "--set", "symbols.set=Colors").code == 0
    assert run("build", "seven-stones", *SMALL, "--symbols", "Colors", "--out", "kit").code == 0
    assert Kit("kit").manifest["settings"]["symbols"]["set"] == "colours"
    Path("colors").mkdir()
    assert "has no pictures" in run("plan", "seven-stones", "--symbols", "colors").err


@pytest.mark.parametrize(
    ("arguments", "redirection", "code", "error"),
    [
        ("presets show vale", ">/dev/full", 2, "Error: Standard output cannot be written: No space left.*\n"),
        ("--help", ">/dev/full", 2, "Error: Standard output cannot be written: No space left.*\n"),
        ("plan nothing", "2>/dev/full", 2, ""),
        ("plan nothing", "2>&-", 2, ""),
        (f"build seven-stones {' '.join(SMALL)} --out kit", "2>/dev/full >/dev/null", 0, ""),
        (f"build seven-stones {' '.join(SMALL)} --out kit", "<&- >&- 2>&-", 0, ""),
    ],
)
def test_a_closed_or_full_stream(built, arguments, redirection, code, error):
    built("seven-stones", *SMALL)  # into the cache
    line = f'"$0" -m boardwright {arguments} {redirection}'
    done = subprocess.run(["sh", "-c", line, sys.executable], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (code, "")
    assert re.fullmatch(error, done.stderr)
    assert Path("kit/manifest.json").exists() == (code == 0)


def test_a_reader_that_has_gone_is_no_failed_check():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "boardwright", "symbols", "list"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


PRESSING = """
import os, signal, sys
from importlib.machinery import ExtensionFileLoader

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it

def press():
    signal.raise_signal(signal.SIGINT)

def terminate():
    signal.raise_signal(signal.SIGTERM)

def turned_into_an_error():
    try:
        press()
    except KeyboardInterrupt:
        pass
    raise ImportError("initialization failed")

def in_a_finaliser():
    type("Doomed", (), {"__del__": lambda self: press()})()

def in_a_native_module(self=ExtensionFileLoader("native", "")):
    try:
        press()
    except KeyboardInterrupt:
        os.abort()  # as VTK does, if a module that it imports as it starts is interrupted

module, moment = sys.argv.pop(1), globals()[sys.argv.pop(1)]

class Finder:
    def find_spec(self, name, *_):
        if name == module:
            sys.meta_path.remove(self)
            moment()

sys.meta_path.insert(0, Finder())
from boardwright.cli import program
program()
"""


@pytest.mark.parametrize(
    ("loading", "moment"),
    [
        ("typer", "press"),
        ("typer", "terminate"),
        ("shapely", "turned_into_an_error"),
        ("shapely", "in_a_finaliser"),
        ("OCP", "turned_into_an_error"),
        ("cadquery", "in_a_native_module"),
    ],
)
def test_ctrl_c_while_a_library_loads(loading, moment):
    arguments = ("build", "seven-stones", *SMALL, "--no-cache", "--out", "new/kit")
    done = subprocess.run([sys.executable, "-c", PRESSING, loading, moment, *arguments], capture_output=True)
    assert (done.returncode, done.stdout, list(Path().iterdir())) == (130, b"", [])
    assert re.fullmatch(rb"(Building, .*\n)?", done.stderr)


def test_a_script_gets_its_keyboard_interrupt_back_from_the_kernel():
    Path("OCP.py").write_text("raise ImportError('initialization failed') from KeyboardInterrupt()", "utf-8")
    script = "import boardwright as bw; bw.assembly(bw.plan(bw.load_preset('seven-stones'), only='marker'))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert done.stderr.splitlines()[-1] == "KeyboardInterrupt"
