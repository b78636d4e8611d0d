"""The models as a CadQuery user calls them."""

import dataclasses
import math

import pytest
import shapely

import boardwright as bw
from boardwright.cad.kernel import make_solid
from boardwright.games.vale import models
from boardwright.games.vale.models import Bag, Meeple, Tile
from games.measuring import assert_same_solid
from support import ROOT

pytestmark = pytest.mark.usefixtures("shared_solids")

FANTASY = ROOT / "presets/symbols/fantasy"
COARSE = {"nozzle": 0.6, "layer": 0.3, "first_layer": 0.25}
PRESET = {f"print.{key}": value for key, value in COARSE.items()} | {
    "tile.size": 50,
    "tile.shape": "hex",
    "tile.thickness": 3,
    "tile.trees": False,
    "path.width": 12,
    "path.depth": 0.9,
    "path.style": "inlay",
    "meeple.width": 24,
    "meeple.height": 30,
    "bag.width": 13,
    "bag.thickness": 2.5,
    "print.clearance": 0.3,
}
TILE = {"size": "5 cm", "shape": "hex", "thickness": 3, "trees": False, "path_width": 12, "path_depth": 0.9}
MEEPLE = {"width": 24, "height": 30, "bag_width": 13, "bag_thickness": 2.5, "clearance": 0.3}
BAG = {"width": 13, "thickness": 2.5}


@pytest.fixture(scope="module")
def plan():
    return bw.plan(bw.load_preset("vale", PRESET))


@pytest.mark.parametrize(
    ("part", "model", "keywords"),
    [
        ("tile-curve", models.tile, TILE),
        ("tile-fork-left", models.tile, TILE | {"exits": (3, 0, 1)}),
        ("tile-node-straight", models.tile, TILE | {"exits": "0 3", "kind": "node"}),
        ("tile-duke-camp", models.duke_camp, TILE),
        ("tile-kahn-camp", models.kahn_camp, TILE),
        ("tile-ritual-site", models.ritual_site, TILE),
        ("tile-road", models.road, TILE),
        ("tile-node-dead-end", models.node, TILE),
        ("meeple-duke", models.meeple, MEEPLE),
        ("meeple-kahn", models.kahn_meeple, MEEPLE),
        ("bag-one", models.bag, BAG),
        ("bag-five", models.bag_of_five, BAG),
    ],
)
def test_keywords_and_a_plans_description_give_the_plans_solid(plan, part, model, keywords):
    recipe = plan.part(part).recipe
    planned = make_solid(recipe)
    assert_same_solid(model(**keywords, **COARSE), planned)
    assert_same_solid(model(description=recipe.description), planned)


def test_an_inlay_is_named_as_its_tile_is(plan):
    planned = make_solid(plan.part("tile-kahn-camp").inlay.recipe)
    assert_same_solid(models.inlay(kind="kahn-camp", **TILE, **COARSE), planned)


def test_a_picture_gives_the_emblem_that_it_would_in_a_kit():
    kit = bw.plan(bw.load_preset("vale", {"symbols.set": "fantasy"}))
    assert_same_solid(models.duke_camp(symbol="dragon"), make_solid(kit.part("tile-duke-camp").recipe))
    assert_same_solid(models.kahn_camp(symbol=FANTASY / "shield.svg"), make_solid(kit.part("tile-kahn-camp").recipe))


@pytest.mark.parametrize("model", [models.duke_camp, models.kahn_camp, models.ritual_site, models.road, models.node])
def test_a_named_tile_of_another_size_is_still_that_tile(model):
    assert_same_solid(model(Tile(size=50, sides=6)), model(size=50, shape="hex"))


def test_a_named_tile_keeps_the_exits_and_emblem_that_it_is_given():
    assert_same_solid(models.node(Tile(exits=(0, 1))), models.node(exits=(0, 1)))
    plain, marked = models.duke_camp(symbol=None), models.duke_camp(Tile(emblem=shapely.box(-6, -7, 6, 7)))
    assert marked.val().Volume() - plain.val().Volume() == pytest.approx(168 * 0.6, abs=0.01)


@pytest.mark.parametrize("model", [models.meeple, models.kahn_meeple])
def test_a_meeple_is_a_cup_by_its_description_or_its_shape(model):
    heights = [each.val().BoundingBox().zlen for each in (model(Meeple()), model(shape="cup"))]
    assert heights == pytest.approx([11, 10.4], abs=0.01)


def test_a_kahn_and_a_five_of_another_width_are_still_those():
    assert models.kahn_meeple(Meeple(width=24)).val().BoundingBox().xlen == pytest.approx(0.88 * 24, abs=0.01)
    five = models.bag_of_five(Bag(width=14))
    assert five.val().BoundingBox().xlen == pytest.approx(14 * math.cos(math.radians(18)), abs=0.01)
    assert_same_solid(five, models.bag(worth=5, width=14, thickness=2))


@pytest.mark.parametrize(("sides", "exits"), [(4, (1, 0)), (4, [3, 0]), (6, (5, 1)), (6, (3, 0))])
def test_the_order_of_exits_does_not_matter(sides, exits):
    tile = Tile(sides=sides, exits=exits)
    assert_same_solid(models.tile(tile), models.tile(dataclasses.replace(tile, exits=tuple(sorted(exits)))))


def test_a_side_path_of_a_camp_is_not_paved():
    body = models.duke_camp(Tile(exits=(0, 1), trees=False)).val()
    assert body.isInside((-16, 6.7, 2.3))
    assert not body.isInside((16, 6.7, 2.3))


@pytest.mark.parametrize(
    ("make", "width"),
    [
        (lambda: models.meeple(width=24), 24),
        (lambda: models.meeple(width=12), 12),
        (lambda: models.tile(size=28, path_width=4, nozzle=1.2), 28),
        (lambda: models.bag(width=30, thickness=1, layer=0.3), 0.912 * 30),
        (lambda: models.tile(Tile(size=20, path_width=3, thickness=0.9, path_depth=0.2)), 20),
        (lambda: models.tile(Tile(sides=8, exits=(0, 3))), 40),
        (lambda: models.tile(Tile("node", ())), 40),
        (lambda: models.tile(Tile(trees=None)), 40),
        (lambda: models.meeple(Meeple(width=45, ledge=12)), 45),
        (lambda: models.meeple(Meeple(well_depth=0, play=-0.05)), 20),
    ],
)
def test_a_lone_model_may_be_what_no_kit_could_have(make, width):
    assert make().val().BoundingBox().xlen == pytest.approx(width, abs=0.05)


@pytest.mark.parametrize(
    ("model", "description", "words"),
    [
        (models.node, Tile(emblem=shapely.box(-15, -2, 2, 2)), "lies on the land"),
        (models.meeple, Meeple(well_depth=8), "no floor"),
        (models.bag_of_five, Bag(thickness=0.5), "cut right through"),
    ],
)
def test_a_sound_solid_that_may_be_a_mistake_comes_with_a_warning(model, description, words):
    with pytest.warns(UserWarning, match=words):
        assert model(description).val().isValid()


@pytest.mark.parametrize(
    ("description", "words", "volume"),
    [
        (Tile(exits=(0, 0, 1)), r"taken as \(0, 1\)", 3613.0),
        (Tile(exits=(-1, 0)), r"taken as \(0, 3\)", 3613.0),
        (Tile("road", (0,)), "do not follow its road", 3407.9),
        (Tile(sides=6, exits=(0, 3), path_width=24), "round the corners", 2737.3),
        (Tile(path_depth=2.4), "right through", 2984.8),
        (Tile("node", (0,), emblem=shapely.box(-30, -1, 30, 1)), "past its edge", 3510.8),
    ],
)
def test_an_odd_tile_that_the_first_release_made_is_still_made(description, words, volume):
    with pytest.warns(UserWarning, match=words):
        assert models.tile(description).val().Volume() == pytest.approx(volume, abs=1.5)


@pytest.mark.parametrize(
    ("model", "given", "key"),
    [
        (models.tile, {"size": 5}, "tile.size"),
        (models.tile, {"shape": "round"}, "tile.shape"),
        (models.tile, {"path_width": 39}, "path.width"),
        (models.tile, {"exits": (0, 4)}, "exits"),
        (models.tile, {"exits": ()}, "exits"),
        (models.tile, {"kind": "lake"}, "kind"),
        (models.tile, {"symbol": "dragon"}, "symbol"),
        (models.road, {"path_width": 4, "nozzle": 1.2}, "print.nozzle"),
        (models.kahn_meeple, {"width": 12}, "meeple.width"),
        (models.meeple, {"height": 6}, "meeple.height"),
        (models.meeple, {"bag_width": 19}, "bag.width"),
        (models.meeple, {"side": "king"}, "side"),
        (models.meeple, {"shape": "figure", "height": 20}, "meeple.height"),
        (models.bag, {"worth": 3}, "worth"),
        (models.bag_of_five, {"thickness": 1, "layer": 0.3}, "bag.thickness"),
        (models.tile, Meeple(), "description"),
        (models.tile, Tile(size=-40), "size"),
        (models.tile, Tile(size=math.nan), "size"),
        (models.tile, Tile(sides=2), "sides"),
        (models.tile, Tile(kind="lake"), "kind"),
        (models.tile, Tile(exits=(0, 4)), "exits"),
        (models.tile, {"exits": (1, 1)}, "exits"),
        (models.tile, Tile(exits=None), "exits"),
        (models.tile, Tile(path_depth=3), "path_depth"),
        (models.tile, Tile(path_width=40), "path_width"),
        (models.inlay, Tile(path_depth=0), "path_depth"),
        (models.tile, {"kind": "road", "exits": (0, 1)}, "exits"),
        (models.tile, Tile(sides=6, exits=(0, 2, 4), path_width=24), "path_width"),
        (models.tile, Tile(trees="no"), "trees"),
        (models.node, Tile(emblem="gem.svg"), "emblem"),
        (models.meeple, Meeple("king"), "side"),
        (models.meeple, Meeple(width=14), "width"),
        (models.meeple, Meeple(ledge=3), "ledge"),
        (models.meeple, Meeple(play=-3), "play"),
        (models.bag, Bag(worth=3), "worth"),
        (models.bag, Bag(thickness=0.3), "thickness"),
    ],
)
def test_nonsense_is_refused_by_name(model, given, key):
    with pytest.raises(bw.InputError) as refusal:
        model(**given) if isinstance(given, dict) else model(given)
    assert key in refusal.value.keys
    assert str(refusal.value).count(". ") >= 1, "no way out follows the cause"


def test_walls_that_just_fill_the_dukes_crown_leave_it_solid():
    duke = models.meeple(shape="figure", width=24, nozzle=1.2, clearance=0).val()
    assert duke.BoundingBox().xlen == pytest.approx(24, abs=0.05)
