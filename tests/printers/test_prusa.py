import math

import pytest
import shapely

from boardwright.errors import InputError
from boardwright.printers import read_printer_data


def square(side):
    return f"bed_shape = 0x0,{side}x0,{side}x{side},0x{side}\n"


def outline(points):
    return "bed_shape = " + ",".join(f"{x:g}x{y:g}" for x, y in points)


def circle(count, radius=90):
    return [(radius * math.cos(math.tau * i / count), radius * math.sin(math.tau * i / count)) for i in range(count)]


BUNDLE = f"[printer:MK3]\n{square(100)}[printer:MK3 big]\n{square(200)}[printer:MK3 tall]\n{square(150)}"


def test_the_last_parent_wins_with_its_own_parents_and_the_section_beats_all(profiles):
    bundle = (
        f"[printer:*a*]\n{square(100)}max_print_height = 1\n[printer:*root*]\n{square(200)}max_print_height = 2\n"
        "[printer:*b*]\ninherits = *root*\n[printer:Mine]\ninherits = *a*; *b*\nmax_print_height = 300\n"
        f"[printer_model:X]\n{square(50)}"
    )
    assert profiles.size("a.ini", bundle) == (200, 200, 300)


def test_a_missing_parent_matters_only_where_it_could_set_the_bed(profiles):
    assert profiles.size("a.ini", f"inherits = Gone\n{square(180)}") == (180, 180, None)
    assert '"Gone"' in profiles.refusal("a.ini", "inherits = Gone\n")
    assert '"Gone"' in profiles.refusal("a.ini", f"[printer:*a*]\n{square(99)}[printer:B]\ninherits = *a*; Gone\n")


@pytest.mark.parametrize(("name", "side"), [("MK3", 100), ("mk3", 100), ("“mk3  BIG”", 200), ("tall", 150)])
def test_choosing_from_a_bundle(profiles, name, side):
    assert profiles.size("a.ini", BUNDLE, name)[0] == side


@pytest.mark.parametrize("name", [None, "MK4", "MK"])
def test_no_clear_choice_lists_the_printers(name):
    with pytest.raises(InputError, match=r"(?s)Choose one with name.*MK3 big") as caught:
        read_printer_data(BUNDLE.encode(), "a.ini", name=name)
    assert caught.value.keys == ("printer_name",)


def test_another_name_than_the_files_only_printer_is_reported(profiles):
    assert "MK4" in profiles.load("a.ini", f"printer_settings_id = MINI\n{square(180)}", "MK4").warnings[0]


def test_a_comment_after_a_size(profiles):
    text = "bed_shape = 0x0,99x0,99x99,0x99 ; measured\nmax_print_height = 80 # with the lid on\n"
    assert profiles.size("a.ini", text) == (99, 99, 80)


def test_a_rectangle_need_not_start_at_the_origin(profiles):
    assert profiles.size("a.ini", "bed_shape = 5x5,215x5,215x205,5x205\nmax_print_height = 0") == (210, 200, None)


@pytest.mark.parametrize("count", [45, 60, 72, 360])
def test_a_drawn_circle_becomes_the_true_one(profiles, count):
    printer = profiles.load("a.ini", outline(circle(count)))
    assert printer.bed == profiles.load("b.ini", outline(circle(72))).bed
    assert profiles.measure(printer) == (180, 180, None)


@pytest.mark.parametrize(
    "points", [circle(6), circle(72)[7:], [(0, 0), (99, 0), (99, 50), (50, 50), (50, 99), (0, 99)]]
)
def test_other_shapes_are_kept(profiles, points):
    bed = shapely.Polygon(profiles.load("a.ini", outline(points)).bed)
    assert bed.area == pytest.approx(shapely.Polygon(points).area, rel=1e-5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("layer_height = 0.2\n", "bed_shape"),
        (f"layer_height = 0.2\n; {square(200)}", "bed_shape"),
        ("bed_shape =\n", "fewer than three"),
        ("bed_shape = 0x0,200x0,0x200,200x200", "crosses itself"),
        ("bed_shape = 0x0,220,5x0,220,5x220,0x220", "not a point"),
        (square("nan"), "not a number"),
        (square("1e30"), "limit"),
        (square(2), "20 to 5000"),
        (square(200) + "max_print_height = -5", "height"),
        (square(100) + "printer_technology = SLA", "resin"),
        ("[printer:A]\ninherits = *b*\n[printer:*b*]\ninherits = A\n", "loop"),
    ],
)
def test_refusals(profiles, text, cause):
    assert cause in profiles.refusal("a.ini", text)


def test_gcode_gives_the_printer_and_not_the_model(profiles):
    assert "bed_shape" in profiles.refusal("a.gcode", ";FLAVOR:Marlin\n;MAXX:120\n; max_z_height: 40\nG28\n")
    assert "binary" in profiles.refusal("a.bgcode", b"GCDE\1\0\0\0")


def test_a_project(profiles):
    project = profiles.zipped({"3D/3dmodel.model": "", "Metadata/Slic3r_PE.config": f"; {square(180)}"})
    assert profiles.size("a.3mf", project) == (180, 180, None)
    assert "Slic3r_PE.config" in profiles.refusal("a.3mf", profiles.zipped({"3D/3dmodel.model": ""}))


@pytest.mark.parametrize(
    ("shape", "origin"),
    [
        ("-125x-105,125x-105,125x105,-125x105", (125, 105)),
        ("3x3,228x3,228x228,3x228", (-3, -3)),
        ("200x87,150x174,50x174,0x87,50x0,150x0", (0, 0)),
        ("0x0,250x0,250x210,0x210", None),
        ("100x0,50x87,-50x87,-100x0,-50x-87,50x-87", None),
    ],
)
def test_an_unusual_origin_is_kept(profiles, shape, origin):
    assert profiles.load("a.ini", f"bed_shape = {shape}\n").origin == origin


def test_a_round_bed_that_is_given_by_its_size_has_the_usual_origin(profiles):
    printer = profiles.load(
        "a.gcode", profiles.texts["simplify3d.gcode"].replace("G28", ";   machineTypeOverride,1\nG28")
    )
    assert (len(printer.bed), printer.origin) == (72, None)
