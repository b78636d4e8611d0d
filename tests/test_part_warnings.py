"""Warnings of what will not be seen or will not stand, and that their ways out work."""

import dataclasses
import itertools

import pytest
import shapely

import boardwright as bw
from boardwright.errors import Key
from boardwright.geometry.shapes import moved
from boardwright.kit import Design, Inlay, Part, Recipe, Relief
from boardwright.pipeline.planning import plan_design
from boardwright.symbols.palette import BODY, LEGIBLE, PALETTE, contrast, legible_on

SMALL = {"board.size": 3, "symbols.set": "shapes"}
INLAY = {**SMALL, "symbols.style": "inlay"}
RECIPE = Recipe("nowhere:nothing", ())


def planned(preset, given, **options):
    return bw.plan(bw.load_preset(preset, given), **options)


def ways_out(warning):
    """The values that each way out sets."""
    ways = [{}]
    for run in itertools.dropwhile(lambda run: not str(run).endswith("Use "), warning.runs):
        if isinstance(run, Key):
            ways[-1][run.name] = run.value
        elif run == ", or ":
            ways.append({})
    return ways


@pytest.mark.parametrize(
    ("first", "second", "legible"),
    [
        ("#ffffff", BODY, False),
        ("#000000", "#2b2d33", False),
        ("#000080", "#000000", False),
        ("#55585e", "#2b2d33", False),
        ("#ff0000", "#008000", False),  # to a colour-blind player
        ("#ffffff", "#c8c8c8", True),
        ("#000000", "#62626b", True),
        ("#5d8a4a", "#e8d9b0", True),
    ],
)
def test_contrast_sorts_pairs_as_their_renders_look(first, second, legible):
    assert (contrast(first, second) >= LEGIBLE) == legible


def test_every_colour_of_the_palette_shows_on_the_default_tower():
    assert [colour for colour in PALETTE if contrast(colour, BODY) < LEGIBLE] == []


def test_a_way_out_is_neither_black_nor_white_where_pieces_are_both():
    ink = legible_on(["#000000", "#ffffff"])
    assert min(contrast(ink, "#000000"), contrast(ink, "#ffffff")) >= LEGIBLE
    assert legible_on(["#000000", "#ffffff", *PALETTE]) is None


@pytest.mark.parametrize(
    ("preset", "given", "words"),
    [
        ("seven-stones", {**INLAY, "tower.colour": "white", "symbols.colour": "white"}, "level inlay"),
        ("seven-stones", {**INLAY, "print.by_colour": True, "symbols.colour": PALETTE[1]}, "print.by_colour"),
        ("seven-stones", {**SMALL, "tower.colour": "black", "symbols.colour": "#2b2d33"}, "filament change"),
        ("seven-stones", {**SMALL, "print.by_colour": True, "symbols.colour": PALETTE[1]}, "print.by_colour"),
        ("seven-stones", {**SMALL, "symbols.style": "cap", "symbols.colour": PALETTE[1]}, "symbols.style"),
        ("seven-stones", {**SMALL, "symbols.colour": "white"}, "little contrast, with"),
        ("seven-stones", {**SMALL, "tower.colour": "green", "symbols.colour": "red"}, "for colour-blind players"),
        ("vale-quick", {"path.style": "inlay", "tile.colour": "white", "path.colour": "white"}, "level inlay"),
        ("vale-quick", {"path.style": "layered", "tile.colour": "white", "path.colour": "white"}, "filament change"),
        ("vale-quick", {"path.style": "layered", "tile.colour": "navy", "path.colour": "black"}, "filament change"),
        ("vale-quick", {"meeple.duke_colour": "red", "meeple.kahn_colour": "green"}, "only by their shape"),
        ("seven-stones", {**SMALL, "tower.diameter": 8, "tower.height": 80}, "board.pitch"),
        ("seven-stones", {**SMALL, "tower.diameter": 9.3, "tower.height": 28, "print.layer": 0.28}, "towers"),
        ("seven-stones", {**INLAY, "marker.diameter": 6, "marker.height": 50}, "markers"),
        ("vale-quick", {"meeple.width": 14, "meeple.height": 40, "tile.size": 28}, "meeple.width"),
        ("vale-quick", {"meeple.width": 14, "meeple.height": 38, "print.layer": 0.28}, "meeples"),
    ],
)
def test_one_warning_for_a_kind_and_each_way_out_clears_it(preset, given, words):
    plan = planned(preset, given)
    (warning,) = plan.part_warnings
    assert words in warning
    assert warning in plan.lasting_warnings
    for way in ways_out(warning):
        assert planned(preset, given | way).part_warnings == (), way


def test_only_the_symbols_that_are_faint_are_named():
    symbols = bw.load_symbols("shapes").symbols[:4]
    (warning,) = planned("seven-stones", INLAY | {"tower.colour": PALETTE[3], "board.size": 4}).part_warnings
    assert [warning.count(f'"{symbol.name}"') for symbol in symbols] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    "given",
    [
        {"tower.colour": "white", "symbols.colour": "white"},
        {"tower.colour": "white", "symbols.colour": "white", "symbols.style": "engraved"},
        {"symbols.style": "inlay"},
        {"symbols.style": "inlay", "print.by_colour": True},
        {"symbols.style": "engraved", "tower.diameter": 10, "tower.height": 30},
    ],
)
def test_what_shows_and_stands_is_quiet(given):
    assert planned("seven-stones", SMALL | given).part_warnings == ()


def test_a_partial_kit_is_warned_only_of_its_own_parts():
    given = SMALL | {"tower.diameter": 8, "tower.height": 80}
    assert [len(planned("seven-stones", given, only=role).part_warnings) for role in ("tower", "marker")] == [1, 0]


def test_a_design_with_no_game_is_warned_in_general_words():
    # Turned, the blade's bounding box is wide both ways.
    blade = Part("blade", "pawn", RECIPE, moved(shapely.box(0, 0, 60, 5), angle=45), 20, "#ffffff")
    coin = Part("coin", "coin", RECIPE, shapely.box(0, 0, 20, 20), 2, "#ffffff")
    inlaid = dataclasses.replace(coin, inlay=Inlay("face", RECIPE, "#ffffff"))
    raised = dataclasses.replace(coin, name="chip", relief=Relief(1, "#fafafa"))
    plain = dataclasses.replace(coin, name="plain", relief=Relief(1, "#ffffff"))
    inlay, relief, topples = plan_design(Design((blade, inlaid, raised, plain)), bw.Settings()).warnings
    assert inlay.startswith("The two colours of coin have")
    assert relief.startswith("The two colours of chip have")
    assert topples.endswith("at most 15 mm tall, or at least 7 mm wide.")


@pytest.mark.parametrize(("body", "ink"), [("white", "#2b2d33"), ("black", "#ffffff"), ("#2b2d33", "#ffffff")])
def test_raised_symbols_of_no_stated_colour_show_on_their_tower(body, ink):
    plan = bw.plan(bw.load_preset("seven-stones", {"tower.colour": body}))
    assert {part.relief.colour for part in plan.parts if part.role == "tower"} == {ink}
    assert not plan.warnings
