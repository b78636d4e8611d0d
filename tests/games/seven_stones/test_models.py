import functools
import inspect
import math
import pydoc

import cadquery as cq
import pytest
import shapely

import boardwright as bw
from boardwright.cad.kernel import make_solid
from boardwright.games.seven_stones import models
from games.measuring import assert_same_solid
from support import ROOT

pytestmark = pytest.mark.usefixtures("shared_solids")

SIZES = {
    "gameboard": (190, 190, 3.8),
    "board_quarter": (108, 95, 7.4),
    "counterboard": (110, 214, 3.4),
    "counterboard_light_half": (110, 113.5, 8.4),
    "counterboard_dark_half": (110, 100.5, 8.4),
    "tower": (18, 18, 16.8),
    "marker": (10.5, 10.5, 10.8),
    "cap": (15.6, 15.6, 2.8),
    "bolt": (16, 3.4, 3.4),
}


@pytest.mark.parametrize("name", SIZES)
def test_each_model_is_one_call_from_a_solid(name):
    model = getattr(models, name)()
    box = model.val().BoundingBox()
    assert isinstance(model, cq.Workplane)
    assert model.solids().size() == 1
    assert model.val().isValid()
    assert (box.xlen, box.ylen, box.zlen, box.zmin) == pytest.approx((*SIZES[name], 0), abs=0.01)


def test_a_model_takes_its_description_and_can_be_cut():
    tall = models.tower(models.Piece(diameter=20, height=30))
    drilled = tall.faces(">Z").workplane().hole(4)
    assert tall.val().Volume() - drilled.val().Volume() == pytest.approx(30 * 3.1416 * 4, rel=0.001)


def test_an_inlay_fills_its_engraving():
    piece = models.Piece(18, 16, shapely.box(-3, -2, 4, 5), relief=-0.8)
    filled = models.tower(piece).union(models.inlay(piece)).val().Volume()
    assert models.inlay(piece).val().Volume() == pytest.approx(49 * 0.8)
    assert filled == pytest.approx(models.tower(models.Piece(18, 16)).val().Volume())


PRINTING = {"nozzle": 0.6, "layer": 0.3, "first_layer": 0.25}
BOARD = {"size": 3, "socket_play": 0.4, "floor": 2, "frame_height": 1.2, "clearance": 0.2, **PRINTING}
GAMEBOARD = BOARD | {"pitch": "3 cm", "border": 6, "socket_depth": 3, "tower_diameter": 20}
COUNTERBOARD = BOARD | {"pitch": 16, "border": 5, "socket_depth": 2.5, "marker_diameter": 12}
SYMBOL = {"style": "inlay", "depth": 1.2, **PRINTING}
TOWER = {"diameter": 20, "height": 24, "symbol": "dragon", **SYMBOL}
MARKER = {"diameter": 12, "height": 11, "symbol": ROOT / "presets/symbols/fantasy/shield.svg", **SYMBOL}
PRESET = {
    "print": {"clearance": 0.2, **PRINTING},
    "board": {"size": 3, "pitch": 30, "border": 6, "socket_depth": 3, "socket_play": 0.4, "floor": 2},
    "board.frame_height": 1.2,
    "counterboard": {"pitch": 16, "border": 5, "socket_depth": 2.5},
    "tower": {"diameter": 20, "height": 24},
    "marker": {"diameter": 12, "height": 11},
    "symbols": {"set": "fantasy", "style": "inlay", "depth": 1.2},
}
BOLTS = {"bolt_width": 4, "bolt_length": 12}


@functools.cache
def planned(**split):
    return bw.plan(bw.load_preset("seven-stones", PRESET | {"split": split}))


@pytest.mark.parametrize(
    ("part", "model", "keywords", "split"),
    [
        ("gameboard", models.gameboard, GAMEBOARD, {}),
        ("counterboard", models.counterboard, COUNTERBOARD, {}),
        ("gameboard-quarter", models.board_quarter, GAMEBOARD, {"joint": "dovetail"}),
        ("counterboard-light", models.counterboard_light_half, COUNTERBOARD, BOLTS),
        ("counterboard-dark", models.counterboard_dark_half, COUNTERBOARD, BOLTS),
        ("tower-dragon", models.tower, TOWER, {}),
        ("marker-shield", models.marker, MARKER, {}),
    ],
)
def test_keywords_and_a_plans_description_give_the_plans_solid(part, model, keywords, split):
    recipe = planned(**split, mode="quarters" if split else "never").part(part).recipe
    solid = make_solid(recipe)
    assert_same_solid(model(**keywords, **split), solid)
    assert_same_solid(model(**{next(iter(inspect.signature(model).parameters)): recipe.description}), solid)


def test_keywords_give_the_plans_inlay_and_bolt():
    plan = planned(**BOLTS, mode="quarters")
    keywords = {key: value for key, value in MARKER.items() if key != "style"}
    assert_same_solid(models.inlay(role="marker", **keywords), make_solid(plan.part("marker-shield").inlay.recipe))
    assert_same_solid(models.bolt(width=4, length="12 mm", **PRINTING), make_solid(plan.part("bolt").recipe))


def test_keywords_give_the_plans_stone_and_caps():
    given = {"tower.shape": "stone", "symbols.style": "cap", "symbols.set": "shapes", "print.clearance": 0.25}
    plan, first = bw.plan(bw.load_preset("seven-stones", given)), bw.load_symbols("shapes").symbols[0]
    for role, model in (("tower", models.tower), ("marker", models.marker)):
        assert_same_solid(model(shape="stone", style="cap"), make_solid(plan.part(role).recipe))
        recipe = plan.part(f"cap-{role}-{first.slug}").recipe
        assert_same_solid(models.cap(role=role, shape="stone", symbol=first.name, clearance=0.25), make_solid(recipe))
        assert_same_solid(models.cap(recipe.description), make_solid(recipe))


@pytest.mark.parametrize(
    ("make", "width"),
    [
        (lambda: models.gameboard(size=9, pitch=28), 9 * 28 + 8),
        (lambda: models.gameboard(size=3, nozzle=1.2, socket_depth=6), 3 * 26 + 8),
        (lambda: models.tower(diameter=30, symbol=None), 30),
        (lambda: models.tower(diameter=8, nozzle=1.2, symbol=None), 8),
        (lambda: models.marker(diameter=20), 20),
        (lambda: models.tower(models.Piece(100, 4)), 100),
        (lambda: models.bolt(models.Bolt(10, 50)), 50),
        (lambda: models.bolt(models.Bolt(3.5, 1.21)), 1.21),
    ],
)
def test_a_lone_model_may_be_what_no_kit_could_have(make, width):
    assert make().val().BoundingBox().xlen == pytest.approx(width, abs=0.01)


@pytest.mark.parametrize(
    ("model", "description", "size", "words"),
    [
        (models.marker, models.Piece(18, 2), (18, 2), ""),
        (models.tower, models.Piece(2, 16), (2, 16), ""),
        (models.marker, models.Piece(10, 10, shapely.Point(0, 0).buffer(5)), (10, 10.8), ""),
        (models.tower, models.Piece(18, 16, shapely.Point(0, 0).buffer(7.2)), (18, 16.8), ""),
        (models.bolt, models.Bolt(2, 16), (16, 2), ""),
        (models.tower, models.Piece(18, 16, shapely.box(-9, -9, 9, 9)), (18, 16.8), "past its face"),
        (models.marker, models.Piece(10, 10, shapely.box(-6, -0.5, 6, 0.5), -0.8), (10, 10), "past its face"),
        (
            models.tower,
            models.Piece(18, 16, shapely.multipolygons(shapely.box([-2, 0], -2, [0, 2], 2))),
            (18, 16.8),
            "valid",
        ),
    ],
)
def test_an_odd_description_that_the_first_release_made_is_still_made(model, description, size, words, recwarn):
    solid = model(description).val()
    assert (solid.BoundingBox().xlen, solid.BoundingBox().zlen) == pytest.approx(size, abs=0.01)
    assert (len(solid.Solids()), solid.isValid()) == (1, True)
    assert [words in str(warning.message) for warning in recwarn] == [True] * bool(words)


def test_a_symbol_sunk_almost_through_leaves_a_piece_of_its_diameter():
    body = models.marker(models.Piece(18, 3, shapely.box(-2, -2, 2, 2), -2.2)).val()
    assert body.BoundingBox().xlen == pytest.approx(18, abs=0.01)
    assert [body.isInside((0, 0, z)) for z in (0.7, 0.9)] == [True, False]


def test_geometry_of_any_size_is_fitted_to_the_face():
    box = models.inlay(symbol=shapely.box(100, 100, 400, 500)).val().BoundingBox()
    assert (box.xmin, box.xmax, box.ymin, box.ymax) == pytest.approx((-3.84, 3.84, -5.12, 5.12), abs=0.02)


def test_a_thin_symbol_is_mended_or_else_warned_of_at_the_users_call():
    line = shapely.box(-0.1, -6.4, 0.1, 6.4)
    with pytest.warns(UserWarning, match="finer than a 0.4 mm nozzle") as caught:
        widths = [models.inlay(symbol=line, mend=mend).val().BoundingBox().xlen for mend in (False, True)]
    assert widths[0] == pytest.approx(0.2, abs=0.01)
    assert widths[1] >= 0.4
    assert [warning.filename for warning in caught] == [__file__]


def test_the_inlay_of_a_raised_piece_is_warned_of():
    with pytest.warns(UserWarning, match="relief=-0.8"):
        assert models.inlay(models.Piece(18, 16, shapely.box(-2, -2, 2, 2))).val().Volume() == pytest.approx(12.8)


@pytest.mark.parametrize(
    ("model", "given", "key"),
    [
        (models.gameboard, {"pitch": 500}, "board.pitch"),
        (models.gameboard, {"pitch": 18}, "board.pitch"),
        (models.gameboard, {"size": 7.5}, "board.size"),
        (models.counterboard, {"marker_diameter": 13}, "counterboard.pitch"),
        (models.board_quarter, {"joint": "glue"}, "split.joint"),
        (models.bolt, {"width": 40}, "split.bolt_width"),
        (models.tower, {"height": math.nan}, "tower.height"),
        (models.tower, {"layer": 0.5}, "print.layer"),
        (models.tower, {"diameter": 8, "nozzle": 1.2}, "tower.diameter"),
        (models.tower, {"hieght": 20}, "hieght"),
        (models.tower, {"symbol": "dargon"}, "symbol"),
        (models.tower, {"symbol": "missing.svg"}, "symbol"),
        (models.tower, {"symbol": ROOT / "LICENSE"}, "symbol"),
        (models.tower, {"symbol": 7}, "symbol"),
        (models.tower, {"symbol": shapely.LineString([(0, 0), (1, 1)])}, "symbol"),
        (models.tower, {"piece": models.Piece(18, 16), "height": 20}, "height"),
        (models.inlay, {"symbol": None}, "symbol"),
        (models.inlay, {"role": "bolt"}, "role"),
        (models.tower, {"shape": "castle"}, "tower.shape"),
        (models.tower, {"style": "cap", "symbol": "dragon"}, "symbol"),
        (models.tower, models.Piece(18, 16, shape="castle"), "shape"),
        (models.cap, {"role": "bolt"}, "role"),
        (models.cap, {"role": "marker", "diameter": 6, "nozzle": 1}, "marker.diameter"),
        (models.cap, models.Cap(10, 0.3), "thickness"),
        (models.cap, models.Cap(10, 2, shapely.box(-6, -1, 6, 1)), "symbol"),
        (models.gameboard, 9, "board"),
        (models.tower, models.Bolt(), "piece"),
        (models.tower, models.Piece(-18, 16), "diameter"),
        (models.tower, models.Piece(18, 0.3), "height"),
        (models.tower, models.Piece(0.7, 16), "diameter"),
        (models.tower, models.Piece(18, 16, "dragon.svg"), "symbol"),
        (models.tower, models.Piece(18, 16, shapely.Polygon([(0, 0), (2, math.inf), (2, 0)])), "symbol"),
        (models.marker, models.Piece(18, 16, shapely.box(-2, -2, 2, 2), -20), "relief"),
        (models.bolt, models.Bolt(1, 16), "width"),
    ],
)
def test_nonsense_is_refused_by_name(model, given, key):
    with pytest.raises(bw.InputError) as refusal:
        model(**given) if isinstance(given, dict) else model(given)
    assert key in refusal.value.keys
    assert ". " in str(refusal.value), "no way out follows the cause"


def test_sizes_that_make_no_sound_solid_together_are_refused():
    in_the_air = shapely.Point(12, 0).buffer(0.3)
    with pytest.raises(bw.InputError, match="no sound solid"), pytest.warns(UserWarning, match="past its face"):
        models.tower(models.Piece(18, 16, in_the_air))


def test_help_shows_each_keyword_with_its_default_and_range():
    page = " ".join(pydoc.render_doc(models.board_quarter, renderer=pydoc.plaintext).split())
    assert "size: int = 7" in page
    assert "to the next. (`board.pitch`, 10 to 80 mm)" in page
