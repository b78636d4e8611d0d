"""The box in the built-in games: whole and partial kits, the coupon, edits and the guide."""

import itertools
import json
import re
from collections import Counter
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.cad.kernel import make_solid
from boardwright.export.guide.filament import grams
from boardwright.export.instructions.coupon import coupon_command
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import transformed
from box.boxes import boxed, faults, token
from support import Kit, run

SMALL = {"board.size": 3, "symbols.set": "shapes", "box.include": True}


def planned(preset="seven-stones", only=(), **changes):
    given = {key.replace("__", "."): value for key, value in changes.items()}
    return bw.plan(
        bw.load_preset(preset, (SMALL if preset == "seven-stones" else {"box.include": True}) | given), only=only
    )


def listed(*arguments):
    result = run("plan", *arguments, "--json")
    assert result.code == 0, result.err
    return json.loads(result.out)


@pytest.mark.parametrize(
    ("arguments", "roles"),
    [
        (("seven-stones",), {"tower", "marker"}),
        (("seven-stones", "--set", "symbols.style=cap"), {"tower", "marker", "cap"}),
        (("vale",), {"tile", "meeple", "bag"}),
    ],
)
def test_every_loose_piece_has_a_place_and_boards_stay_outside(arguments, roles):
    manifest = listed(*arguments, "--box")
    packed = Counter(piece["part"] for box in manifest["storage"] for piece in box["contents"])
    assert packed == {part["name"]: part["quantity"] for part in manifest["parts"] if part["role"] in roles}


def test_seven_stones_has_one_light_box_with_a_row_for_each_symbol():
    plan = bw.plan(bw.load_preset("seven-stones", {"box.include": True}), only="box")
    (storage,) = plan.design.storage
    assert sorted(len(well.holds) for well in storage.wells) == [1] * 7 + [7]
    assert sum(grams(Mesh(*bw.part_mesh(part)), plan.settings.print) for part in plan.parts) < 105


def test_a_partial_kit_has_the_whole_games_box_and_names_only_its_own_parts():
    whole, some = planned(), planned(only=["boxes", "marker", "tower:1"])
    assert some.part("box-tray") == whole.part("box-tray")
    assert Counter(piece.part for piece in some.design.storage[0].contents) == {
        part.name: 1 for part in whole.parts if part.role in ("tower", "marker")
    }
    assert planned(only="box").design.storage[0].contents == ()
    assert planned(only="box-lid").design.storage == planned(only="tower").design.storage == ()


def test_asking_for_a_box_that_is_not_there_says_how_to_get_one():
    assert "box.include" in run("plan", "vale", "--only", "box-lid").err
    assert "box.include" in run("coupon", "vale").err
    assert "the kit has no box" in run("plan", "vale", "--set", "box.text=Ours").err
    assert "the lid has no words" in planned(box__text="Ours", box__lettered=False).warnings[0]


def test_a_lid_in_one_colour_needs_no_change_and_a_faint_one_is_warned_of():
    plain = planned(box__accent_colour="none")
    assert (plain.part("box-lid").coloured_relief, plain.warnings) == (None, ())
    (warning,) = planned(box__colour="#cc9900").warnings
    assert "box.accent_colour" in warning


def test_the_coupon_tries_the_slide_at_three_plays():
    vale, stones = (bw.plan_coupon(bw.load_preset(game, {"box.include": True})) for game in ("vale", "seven-stones"))
    widths = [part.size[1] for part in vale.parts if part.noun == "lid"]
    assert [round(widths[0] - width, 2) for width in widths] == [0, 0.2, 0.4]
    assert faults(vale) == []
    assert {part.name for part in vale.parts} < {part.name for part in stones.parts}
    assert planned("vale").design.rulebook.has_coupon


def test_the_coupon_command_has_the_box_and_no_list_of_tiles_or_emblem():
    for plan in (planned("vale", "box"), planned(only="box", counterboard__dark_emblem="Our side")):
        words = coupon_command(plan, Path("kit")).split()
        assert "--box" in words
        assert all(re.fullmatch(r"[\w.=-]+", word) for word in words)
        assert "side" not in words


def test_the_slide_lies_clear_of_the_other_samples_on_one_plate():
    plan = bw.plan_coupon(bw.load_preset("seven-stones", {"box.include": True}), bw.load_printer("prusa-mini"))
    (plate,) = plan.plates
    outlines = [transformed(plan.part(item.part).footprint, item.transform) for item in plate.items]
    assert min(a.distance(b) for a, b in itertools.combinations(outlines, 2)) >= 2


def test_the_box_is_fitted_afresh_to_an_edited_piece():
    import cadquery as cq

    plan = boxed([token("drum", 18, 0, 16, 2)])
    tall = cq.Workplane().circle(10).extrude(24)
    edited = bw.replace_part(plan, "drum", tall)
    assert edited.part("box-tray").height > plan.part("box-tray").height
    assert [part.name for part in edited.parts] == ["drum", "box-tray", "box-lid"]
    assert faults(edited) == []
    own_lid = bw.replace_part(plan, "box-lid", make_solid(plan.part("box-lid").recipe))
    assert any("not checked as a box" in warning for warning in own_lid.warnings)
    kept = bw.replace_part(own_lid, "drum", tall)
    assert kept.part("box-lid").edited
    assert any("The box is not fitted" in warning for warning in kept.warnings)


def test_a_box_is_built_again_from_its_folder_and_its_guide_shows_the_packing(tmp_path):
    small = [word for key, value in SMALL.items() for word in ("--set", f"{key}={value}")]
    result = run("build", "seven-stones", *small, "--set", "box.text=A<B", "--only", "box", "--out", tmp_path / "kit")
    assert result.code == 0, result.err
    assert listed(tmp_path / "kit")["storage"] == Kit(tmp_path / "kit").manifest["storage"]
    guide = (tmp_path / "kit/guide.html").read_text("utf-8")
    section = re.search(r'<section id="box">.*?</section>', guide, re.DOTALL)[0]
    assert section.count("<img") == 2
    assert re.findall(r"<text[^>]*>(\w+)<", section) == re.findall(r"<tr><th>(\w)<td>", section) != []
    assert sum(map(int, re.findall(r"(\d+) × ", section))) == 12
