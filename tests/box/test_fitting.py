"""Boxes for any pieces, measured on their meshes."""

import dataclasses
import functools
import itertools
from collections import Counter

import hypothesis
import manifold3d
import numpy as np
import pytest
import shapely
from hypothesis import strategies as st

import boardwright as bw
from boardwright.geometry.shapes import transformed
from boardwright.geometry.transforms import transform
from boardwright.kit import Placement
from boardwright.symbols import text_outline
from box.boxes import body, boxed, faults, solid, token

MIXED = (
    token("drum", 18, 0, 16, 3),
    token("pawn", 12, 0, 26, 2),
    token("tile-a", 30, 30, 2.4, 4, role="tile"),
    token("tile-b", 30, 30, 2.4, 3, role="tile"),
    token("penny", 12, 0, 2, 20),
    token("pound", 12, 0, 2, 5),
)
CARDS = (token("card", 60, 45, 1.2, 9),)


@functools.cache
def mixed():
    return boxed(MIXED)


def lid_of(plan):
    return plan.part(plan.design.storage[0].lid.part)


def shut_box(plan):
    (storage,) = plan.design.storage
    return storage, solid(plan, storage.box), solid(plan, storage.lid)


def test_each_shape_lies_in_the_way_that_suits_it():
    wells = [well for plan in (mixed(), boxed(MIXED[:1]), boxed(CARDS)) for well in plan.design.storage[0].wells]
    manners = {name: well.manner for well in wells for name, _ in well.holds}
    assert [manners[name] for name in ("drum", "penny", "card")] == ["upright", "loose", "stacked"]
    assert all(len(well.holds) == 1 for well in wells if well.manner == "loose")


@pytest.mark.parametrize("parts", [MIXED, CARDS], ids=["mixed", "cards"])
def test_no_piece_leaves_its_well_when_the_box_stands_on_any_edge(parts):
    plan = mixed() if parts is MIXED else boxed(parts)
    storage, box, lid = shut_box(plan)
    loose = {name for well in storage.wells if well.manner == "loose" for name, _ in well.holds}
    ceiling = lid.bounding_box()[2] + plan.settings.box.lid_play
    pieces = [(plan.part(each.part).role, solid(plan, each)) for each in storage.contents]
    for role, piece in dict(pieces).items():
        raised = piece.translate((0, 0, ceiling - piece.bounding_box()[5]))
        own = manifold3d.Manifold.batch_hull([other for name, other in pieces if name == role])
        low, high = np.reshape(own.bounding_box(), (2, 3))
        # A well is as large as its pieces, but for a bin, which has room to spare.
        spare = 20 if role in loose else 1.5
        for axis, sign in itertools.product((0, 1), (1, -1)):
            way = sign * np.eye(3)[axis]
            start = np.reshape(piece.bounding_box(), (2, 3))
            room = (high - start[1])[axis] if sign > 0 else (start[0] - low)[axis]
            swept = manifold3d.Manifold.batch_hull([raised, raised.translate(way * (room + spare))])
            assert (swept ^ box).volume() > 0.5, (role, way)
            strangers = [other for name, other in pieces if name != role]
            assert role in loose or not any((swept ^ other).volume() > 5 for other in strangers)


def test_a_bin_takes_its_pieces_poured_in_and_has_no_gap_for_one_to_slip_through():
    storage, box, lid = shut_box(mixed())
    x, y, _ = next(well.mouth for well in storage.wells if well.holds == (("penny", 20),))
    under_lid = lid.bounding_box()[2] - 0.3
    holes = (shapely.Polygon(ring) for ring in box.slice(under_lid).to_polygons())
    mouth = min((hole for hole in holes if hole.contains(shapely.Point(x, y))), key=shapely.area)
    column = manifold3d.CrossSection([shapely.get_coordinates(shapely.orient_polygons(mouth))]).extrude(under_lid)
    assert (column - box).volume() > 2 * 20 * body(MIXED[4]).solid.volume()
    others = (each.transform for each in storage.contents if each.part != "penny")
    assert not any(mouth.contains(shapely.Point(row[0][3], row[1][3])) for row in others)


@pytest.mark.parametrize("play", [0.1, 0.4])
def test_the_lid_has_its_play_and_a_detent_that_outlasts_it(play):
    plan = boxed(MIXED[:1], lid_play=play)
    storage, box, lid = shut_box(plan)
    assert plan.part("box-tray") == boxed(MIXED[:1]).part("box-tray")

    def meets(*shift):
        return (lid.translate(shift) ^ box).volume() > 1e-3

    assert not meets(0, play - 0.02, 0.001)
    assert meets(0, play + 0.05, 0)
    assert not meets(0, 0, play - 0.02)
    assert meets(0, 0, play + 0.05)
    assert storage.opens == (1, 0, 0)
    assert meets(2, 0, play - 0.02)
    assert not any(meets(out, 0, 0.001) for out in (8, 20, 40))


def test_the_long_bridges_under_a_lid_have_no_open_end():
    """A slicer may lay a long bridge aslant, and then puts supports under an end that nothing holds."""
    section = body(lid_of(boxed(MIXED[:1]))).solid.slice(0.7)
    assert (len(section.decompose()), section.num_contour()) == (1, 3)


@pytest.mark.parametrize("layer", [0.1, 0.16, 0.2, 0.25, 0.28, 0.3])
def test_the_detents_are_about_as_high_whatever_the_layer(layer):
    assert 0.5 <= lid_of(boxed(MIXED[:1], printing={"layer": layer})).recipe.description.shell.detent <= 0.65


@pytest.mark.parametrize(("nozzle", "layer", "first_layer"), [(0.4, 0.28, 0.2), (1.2, 0.6, 0.6)])
def test_a_box_prints_and_works_with_any_nozzle(nozzle, layer, first_layer):
    assert faults(boxed(MIXED[2:5], "d200", "Go", {"nozzle": nozzle, "layer": layer, "first_layer": first_layer})) == []


sizes = st.floats(5, 50).map(lambda size: round(size, 1))
shapes = st.tuples(sizes, st.just(0) | sizes, st.floats(1, 40).map(lambda size: round(size, 1)), st.integers(1, 25))


@hypothesis.settings(max_examples=hypothesis.settings.default.max_examples // 8)
@hypothesis.given(st.lists(shapes, min_size=1, max_size=3), st.sampled_from(["120x120x120", "d150", "200x110x50"]))
def test_every_piece_has_one_place_in_boxes_that_fit_the_bed(kinds, bed):
    parts = [token(f"token-{number}", *kind) for number, kind in enumerate(kinds)]
    try:
        plan = boxed(parts, bed)
    except bw.InputError as error:
        assert error.keys == ("box.include",)
        return
    packed = Counter(piece.part for storage in plan.design.storage for piece in storage.contents)
    assert packed == {part.name: part.quantity for part in parts}
    usable = shapely.Polygon(plan.printer.bed).buffer(0.01 - plan.settings.print.margin)
    for item in (item for plate in plan.plates for item in plate.items):
        assert usable.contains(transformed(plan.part(item.part).footprint, item.transform))
        assert plan.part(item.part).height <= (plan.printer.height or np.inf)


def test_an_excluded_zone_or_a_low_gantry_changes_the_box():
    tiles, printer = [token("tile", 40, 40, 2.4, 70)], bw.load_printer(bed="130x130x100")
    zoned = dataclasses.replace(printer, exclude=(((0, 0), (40, 0), (40, 40), (0, 40)),))
    assert len(boxed(tiles, printer).design.storage) == 1
    assert len(boxed(tiles, zoned).design.storage) > 1
    assert max(part.height for part in boxed(tiles, "130x130x30").parts) <= 30


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (token("slab", 70, 70, 30, 1), "No box for the slabs"),
        (token("brick", 30, 30, 30, 90), "the most is 12"),
        (token("bead", 6, 0, 6, 3001), "this kit has 3,001"),
    ],
)
def test_pieces_that_cannot_be_boxed_are_refused_with_a_way_out(part, words):
    with pytest.raises(bw.InputError, match=words) as caught:
        boxed([part], "80x80x60")
    assert "box.include = false" in caught.value.hint


def test_each_cap_is_packed_on_a_host_of_its_own_and_one_left_over_by_itself():
    seat = Placement("drum", transform(z=16))
    caps = [token(name, 12, 0, 3, count, role="cap", fits=seat) for name, count in (("red", 2), ("blue", 2))]
    plan = boxed([MIXED[0], *caps])
    contents = plan.design.storage[0].contents
    assert Counter(piece.part for piece in contents) == {"drum": 3, "red": 2, "blue": 2}
    seats = [np.array(piece.transform) @ seat.transform for piece in contents if piece.part == "drum"]
    assert [sum(np.allclose(piece.transform, each) for piece in contents) for each in seats] == [1, 1, 1]
    assert faults(plan) == []


def test_a_ridge_holds_pieces_whose_caps_stand_proud_even_without_them():
    cap = token("cap", 12, 0, 2, 9, fits=Placement("stone", transform(z=8)))
    plan = boxed([token("stone", 30, 0, 8, 9), cap, token("drum", 18, 0, 10, 4)], "150x150x20")
    assert {well.manner for well in plan.design.storage[0].wells} == {"upright"}
    assert faults(plan) == []


def test_a_finger_reaches_a_piece_by_its_cap():
    cap = token("cap", 6, 0, 2.8, 2, fits=Placement("peg", transform(z=10)))
    plan = boxed([token("peg", 9.6, 9.9, 10, 2), cap], printing={"nozzle": 1, "layer": 0.5, "first_layer": 0.5})
    assert plan.design.storage[0].wells[0].manner == "on edge"
    assert faults(plan) == []


def test_a_partial_kit_may_hold_only_a_piece_from_the_middle_of_a_row():
    pegs = [token(f"peg-{number}", 8, 0, 10, 1, role="peg") for number in range(9)]
    plan = boxed([token("drum", 18, 0, 16, 12), *pegs], only=["box", "drum", "peg-4"])
    assert faults(plan) == []


def test_the_name_stands_on_the_lid_above_its_filament_change():
    lid = lid_of(boxed([token("drum", 18, 0, 16, 12)], name="Zoë"))
    raised = body(lid).solid.slice(lid.relief.start + 0.1).decompose()
    middle = [each for each in raised if np.abs(each.bounds()).max() < lid.size[0] / 2 - 9 and each.area() > 1]
    letters = lid.recipe.description.lettering
    assert len(shapely.get_parts(letters)) == len(shapely.get_parts(text_outline("Zoë", 10))) == 5
    assert sum(each.area() for each in middle) >= 0.99 * letters.area
    assert body(lid).solid.slice(lid.relief.start - 0.1).num_contour() == 1
    assert lid.relief.colour != lid.colour


@pytest.mark.parametrize(
    "words",
    [
        "Семь камней",
        "Για τη Ζωή",
        "שלום 7",
        "مرحبا",
        "q\u0323\u0307",
        "<b>&amp; {{ x }}",
        "I ♥️ you",
        "Été pour Ágnes, " * 4,
    ],
)
def test_words_keep_clear_of_the_border_and_the_grip(words):
    plan = boxed([token("drum", 18, 0, 16, 36)], text=words)
    lid = lid_of(plan).recipe.description
    assert plan.warnings == ()
    assert lid.lettering.distance(lid.border | lid.grip) > 1
    assert lid.border.convex_hull.contains(lid.lettering)


@pytest.mark.parametrize("words", ["七つの石", "नमस्ते", "W" * 60, "ab " * 50])
def test_words_that_would_not_read_are_never_drawn(words):
    with pytest.raises(bw.InputError) as caught:
        boxed(MIXED[:1], text=words)
    assert caught.value.keys == ("box.text",)
    named = boxed(MIXED[:1], name=words)
    assert lid_of(named).recipe.description.lettering.is_empty
    assert ["no words on box-lid" in warning for warning in named.warnings] == [True]
    assert boxed(MIXED[:1], name=words, lettered=False).warnings == ()
