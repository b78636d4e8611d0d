"""A profile that is uploaded with its parents."""

import json

import pytest

import boardwright as bw
from boardwright.printers import describe_bed
from boardwright.printers.profiles.together import Together


def preset(name, parent="", size=0, **more):
    area = {"printable_area": ["0x0", f"{size}x0", f"{size}x{size}", f"0x{size}"]} if size else {}
    return {f"{name}.json": json.dumps({"type": "machine", "name": name, "inherits": parent, **area, **more}).encode()}


COMMON = preset("common", size=100, instantiation="false")
FAMILY = preset("family", "common", 256, instantiation="false")
MODEL = preset("Model 0.4 nozzle", "family")
FILAMENT = {"PLA.json": b'{"type": "filament", "name": "PLA"}', "notes.txt": b"words"}


def bed_of(files):
    together = Together(files)
    (profile,) = together.profiles()
    printer = together.read(profile)
    return printer.name, describe_bed(printer)


def test_the_profile_is_the_one_that_no_other_inherits_from():
    assert bed_of(COMMON | FAMILY | MODEL | FILAMENT) == ("Model 0.4 nozzle", "256 x 256 mm")
    assert bed_of(COMMON | FAMILY | MODEL | preset("Mine", "Model 0.4 nozzle")) == ("Mine", "256 x 256 mm")


def test_a_gap_in_the_family_does_not_give_an_ancestors_bed():
    with pytest.raises(bw.InputError, match=r'Add "family\.json"'):
        bed_of(COMMON | MODEL | FILAMENT)


def test_several_printers_are_offered():
    assert Together(COMMON | MODEL | preset("Other", "common")).profiles() == ["Model 0.4 nozzle.json", "Other.json"]


def test_files_that_are_no_printers_say_so():
    with pytest.raises(bw.InputError, match='has type "filament"'):
        bed_of(FILAMENT)


def test_includes_are_found_by_name_and_never_on_the_disk(tmp_path):
    axes = b"[stepper_x]\nposition_max: 300\n[stepper_y]\nposition_max: 200\n"
    (tmp_path / "axes.cfg").write_bytes(axes)
    main = {
        "printer.cfg": f"[include {tmp_path}/axes.cfg]\n[include parts/m*.cfg]\n[printer]\nkinematics: corexy".encode()
    }
    assert bed_of(main | {"Axes.cfg": axes, "macros.cfg": b"[gcode_macro A]"})[1] == "300 x 200 mm"
    with pytest.raises(bw.InputError, match="position_max"):
        bed_of(main)
