"""What the summary tells a person to do."""

import re
import shlex
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.cli.summary import summarise
from boardwright.export.instructions.colours import colour_name
from boardwright.export.instructions.coupon import coupon_command
from support import Kit, run

SMALL = ("seven-stones", "--set", "board.size=3", "--symbols", "shapes")
OWN_WORDS = {
    "prusa": ("PrusaSlicer", "File > Open Project", "It is in the file"),
    "orca": ("OrcaSlicer", "File > Import", "Add Pause"),
    "bambu": ("Bambu Studio", "File > Import", "Add Pause"),
    "cura": ("Cura", "File > Open File(s)", "Pause at Height"),
}


def summary(*arguments):
    result = run("plan", *arguments)
    assert result.code == 0, result.err
    return " ".join(result.out.split())


@pytest.mark.parametrize("slicer", OWN_WORDS)
def test_the_steps_are_those_of_one_slicer(slicer):
    text = summary(*SMALL, "--bed", "220x220", "--slicer", slicer)
    assert {words for each in OWN_WORDS.values() for words in each if words in text} == set(OWN_WORDS[slicer])


def test_a_change_is_given_by_its_layer_and_its_colour_by_name():
    text = summary(*SMALL, "--printer", "prusa-mini", "--set", "print.layer=0.3", "--only", "marker")
    # The face is at 0.2 + 33 × 0.3 = 10.1 mm, the top of layer 34.
    assert "3 markers ivory change to black at layer 35 (10.4 mm) for the symbols" in text
    assert "#" not in text
    assert "wipe tower. If" not in text


@pytest.mark.parametrize(
    ("arguments", "slots"),
    [
        ((*SMALL, "--only", "marker"), "slot 1: ivory, markers slot 2: black, symbols"),
        (("vale-quick", "--set", "path.style=layered"), "slot 1: beige, tiles slot 2: green, land"),
        (("vale-quick", "--set", "path.style=inlay"), "slot 1: green, tiles slot 2: beige, paths"),
    ],
)
def test_with_two_filaments_each_slot_has_its_colour_and_its_use(arguments, slots):
    text = summary(*arguments, "--printer", "bambu-p1s", "--set", "print.filaments=2")
    assert slots in text
    assert "room for a wipe tower" in text
    assert "Add Pause" not in text


@pytest.mark.parametrize("printer", [(), ("--printer", "prusa-mk4", "--set", "print.filaments=2")])
def test_an_stl_holds_neither_a_change_nor_a_slot(printer):
    text = summary(*SMALL, *printer, "--only", "marker", "--format", "stl")
    assert "change to black at layer 51 (10.2 mm)" in text
    assert "In PrusaSlicer, slice, drag" in text
    assert "ivory" in text
    assert not re.search("slot|in the file|Open Project|recess", text)


@pytest.mark.parametrize("options", [(), ("--printer", "prusa-mk4", "--format", "stl")])
def test_it_says_when_no_file_holds_the_inlays(options):
    assert "empty recess" in summary(*SMALL, "--set", "symbols.style=inlay", *options)


def test_pieces_are_called_what_they_are():
    text = summary("seven-stones", "--printer", "prusa-mini")
    for words in ("2 gameboard quarters", "1 counterboard half", "14 bolts", "49 towers", "You need: super glue"):
        assert words in text
    assert re.search(r"\d gameboard piece\b", summary("seven-stones", "--bed", "100x100"))


def test_the_only_piece_of_its_kind_is_not_plural():
    text = summary(*SMALL)
    assert "On the gameboard, change" in text
    assert "On the towers, change" in text


def test_a_plate_with_no_room_for_a_skirt_is_named():
    # The gameboard is 190 mm square, and the other plates are roomy.
    assert "Plate 1 may leave only 4 mm round the print" in summary("seven-stones", "--bed", "198x260")
    assert "skirt" not in summary("seven-stones", "--bed", "260x260")
    beside_a_tower = (*SMALL, "--bed", "100", "--only", "tower", "--set", "print.filaments=2")
    assert "Plate 1 may leave only 1 mm" in summary(*beside_a_tower)


def test_it_says_what_the_profile_gave(tmp_path):
    profile = tmp_path / "wide.ini"
    profile.write_text("bed_shape = 0x0,250x0,250x210,0x210\nnozzle_diameter = 0.6,0.6\nlayer_height = 0.3\n")
    text = summary(*SMALL, "--printer", profile, "--set", "print.first_layer=0.25")
    assert "a 0.6 mm nozzle, 0.3 mm layers (the first 0.25) and 2 filaments" in text
    assert "Your profile gave the nozzle, layer height and filaments." in text


@pytest.mark.parametrize(
    "name", re.findall(r"\w+", "red orange yellow green teal blue purple pink black grey white ivory gold silver brown")
)
def test_a_plain_colour_keeps_the_name_that_was_typed(name):
    assert colour_name(bw.load_preset("seven-stones", {"tower.colour": name}).tower.colour) == name


def test_two_colours_of_one_name_keep_their_codes():
    text = summary(*SMALL, "--bed", "220x220", "--set", "tower.colour=#0000ff", "--set", "board.colour=#0010f0")
    assert "blue (#0000ff)" in text
    assert "blue (#0010f0)" in text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--printer", "prusa-mini", "--set", "split.joint=screw"), "--set split.joint=screw"),
        (("--bed", "200x150", "--slicer", "cura", "--set", "split.joint=dovetail"), 'coupon "my kit/"'),
    ],
)
def test_the_coupon_command_makes_this_kits_coupon(options, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("build", *SMALL, *options, "--only", "marker:1", "--format", "stl", "--out", "my kit")
    line = coupon_command(bw.plan(bw.load_preset("my kit")), Path("my kit"))
    assert words in line
    assert ("--printer prusa-mini" in line) == ("prusa-mini" in options)
    assert run(*shlex.split(line)[1:], "--out", "coupon").code == 0
    kit, coupon = Kit("my kit").manifest, Kit("coupon").manifest
    assert coupon["printer"] == kit["printer"]
    assert all(coupon["settings"][table] == kit["settings"][table] for table in ("split", "print", "marker"))


@pytest.mark.parametrize(
    ("only", "is_suggested"), [((), True), ("gameboard", True), ("tower:1", False), ("gameboard:1", False)]
)
def test_the_coupon_is_suggested_for_a_kit_or_a_board_and_not_for_a_spare(only, is_suggested, capsys):
    settings = bw.load_preset("seven-stones", {"board.size": 3, "symbols.set": "shapes", "split.mode": "quarters"})
    summarise(bw.plan(settings, bw.load_printer(bed="200"), only=only), ("stl",), Path("kit"))
    assert (
        "try the fit first with a small print: boardwright coupon kit/\n" in capsys.readouterr().out
    ) == is_suggested


def test_a_coupon_is_headed_as_one(capsys):
    summarise(bw.plan_coupon(bw.load_preset("seven-stones")), ("stl",))
    assert capsys.readouterr().out.startswith("Test coupon of Seven Stones\n")


def test_a_long_list_of_settings_is_left_to_the_kits_preset():
    changes = {"board.pitch": 28, "tower.height": 20, "marker.height": 8, "split.joint": "screw", "print.layer": 0.1}
    assert coupon_command(bw.plan(bw.load_preset("seven-stones", changes)), Path()) == "boardwright coupon ."


@pytest.mark.parametrize(
    ("folder", "typed"), [("seven-stones", "seven-stones/"), ("mine", "mine/"), ("-a", "./-a/"), ("$5", "'$5/'")]
)
def test_the_coupon_command_names_the_kit_and_no_preset_of_that_name(folder, typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text('extends = "seven-stones"', "utf-8")
    run("build", *SMALL, "--bed", "200", "--only", "marker:1", "--format", "stl", f"--out={folder}")
    assert coupon_command(bw.plan(bw.load_preset(f"./{folder}/")), Path(folder)) == f"boardwright coupon {typed}"
    assert bw.load_preset(*shlex.split(typed)).board.size == 3
