import math

import pytest
import shapely


def definition(parent="fdmprinter", field="default_value", **settings):
    overrides = {f"machine_{key}": {field: value} for key, value in settings.items()}
    return {"version": 2, "name": "Mine", "inherits": parent, "overrides": overrides}


def test_a_parents_value_beats_a_childs_default(profiles):
    profiles.write("Base.DEF.json", definition(field="value", width="200"))
    assert profiles.size("a.def.json", definition("base", width=300, depth=150)) == (200, 150, None)


def test_the_roots_cube_is_never_a_bed(profiles):
    children = definition(width=100, depth=100, height=100)["overrides"]
    root = {"version": 2, "settings": {"machine_settings": {"children": children}}}
    assert "machine_width" in profiles.refusal("fdmprinter.def.json", root)
    assert "machine_depth" in profiles.refusal("a.def.json", definition(width=200))
    assert profiles.size("a.def.json", definition(width=200, depth=200)) == (200, 200, None)


@pytest.mark.parametrize(
    "areas", [[[[-120, 50], [-90, 50], [-90, 45], [-120, 45]]], "[[(-120,50),(-90,45),(-90,50),(-120,45)]]"]
)
def test_disallowed_areas_are_about_the_centre_with_y_towards_the_front(profiles, areas):
    printer = profiles.load("a.def.json", definition(field="value", width=200, depth=100, disallowed_areas=areas))
    assert profiles.excluded(printer).equals(shapely.box(0, 0, 10, 5))


def test_an_ellipse(profiles):
    printer = profiles.load("a.def.json", definition(field="value", width=200, depth=100, shape="'elliptic'"))
    assert shapely.Polygon(printer.bed).area == pytest.approx(math.pi * 100 * 50, rel=0.002)


@pytest.mark.parametrize("key", ["width", "shape", "disallowed_areas"])
def test_a_formula_is_never_worked_out(profiles, key):
    settings = {"width": 200, "depth": 200, key: "100 + 100"}
    assert f"machine_{key}" in profiles.refusal("a.def.json", definition(field="value", **settings))


def test_missing_and_looping_parents(profiles):
    assert '"base"' in profiles.refusal("a.def.json", definition("base"))
    assert '"base"' in profiles.load("a.def.json", definition("base", width=200, depth=200)).warnings[0]
    profiles.write("base.def.json", definition("a"))
    assert "loop" in profiles.refusal("a.def.json", definition("base"))
