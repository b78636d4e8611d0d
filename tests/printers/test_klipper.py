import pytest


def travel(low, high):
    axes = "".join(f"[stepper_{axis}]\nposition_min: {low}\nposition_max = {high} ; far\n" for axis in "xy")
    return f"[printer]\nkinematics: cartesian # bed slinger\n{axes}"


DELTA = "[printer]\nkinematics: delta\ndelta_radius: 63\n{}\n[stepper_a]\n#position_endstop: 200\n"


@pytest.mark.parametrize(("low", "high", "side"), [(-15, 235, 235), (10, 210, 200), (-115, 110, 220)])
def test_travel(profiles, low, high, side):
    printer = profiles.load("printer.cfg", travel(low, high))
    assert profiles.measure(printer) == (side, side, None)
    assert "travel" in printer.warnings[0]


def test_includes_nest_and_glob_and_later_values_win(profiles):
    profiles.write("parts/1.cfg", travel(0, 100))
    profiles.write("parts/2.cfg", "[include more/x.cfg]\n[stepper_y]\nposition_max: 150\n")
    profiles.write("parts/more/x.cfg", "[stepper_x]\nposition_max: 250\n")
    assert profiles.size("printer.cfg", "[include parts/*.cfg]\n[stepper_y]\nposition_max: 210") == (250, 210, None)
    assert profiles.size("printer.cfg", "[include parts/1.cfg]\n[include **/x.cfg]") == (250, 100, None)


def test_a_macros_lines_are_not_options(profiles):
    macro = "[gcode_macro A]\ngcode:\n  G28\n  [stepper_x]\n  position_max: 999\n"
    assert profiles.size("printer.cfg", travel(0, 200) + macro) == (200, 200, None)


def test_missing_includes_are_named_without_their_folders(profiles):
    include = "[include /home/hunter2/steppers.cfg]\n"
    assert "steppers.cfg" in profiles.refusal("printer.cfg", include)
    assert "steppers.cfg" in profiles.load("printer.cfg", include + travel(0, 200)).warnings[1]


def test_a_delta_with_saved_calibration(profiles):
    saved = "#*# <--- SAVE_CONFIG --->\n#*# [stepper_a]\n#*# position_endstop = 125\n"
    saved += "#*#\n#*# [stepper_c]\n#*# position_endstop = 124.5\n"
    assert profiles.size("printer.cfg", DELTA.format("print_radius: 55") + saved) == (110, 110, 124.5)


def test_generic_cartesian(profiles):
    carriages = "[carriage x]\nposition_max: 250\n[carriage gantry]\naxis: y\nposition_max: 210\n"
    assert profiles.size("printer.cfg", "[printer]\nkinematics: generic_cartesian\n" + carriages) == (250, 210, None)


def test_refusals(profiles):
    assert "print_radius" in profiles.refusal("printer.cfg", DELTA.format(""))
    assert "polar" in profiles.refusal("printer.cfg", "[printer]\nkinematics: polar\n")
    assert "position_max" in profiles.refusal("printer.cfg", travel(0, "nan"))
    profiles.write("a.cfg", "[include printer.cfg]\n")
    assert "loop" in profiles.refusal("printer.cfg", "[include a.cfg]\n" + travel(0, 200))
