import json
import math
import random
from collections import Counter

import numpy as np
import pytest
import shapely

import boardwright as bw
from boardwright.games.vale.game import GAME
from boardwright.games.vale.simulation import Explorer, Options
from support import run

PRESETS = pytest.mark.parametrize("preset", ["vale", "vale-quick", "vale-hex"])


def figures(*arguments):
    result = run("simulate", *arguments, "--json")
    assert result.code == 0, result.err
    return json.loads(result.out)


def tiny(*tiles):
    """Two road tiles, whose side paths lead to two spaces that do not touch."""
    return bw.load_preset("vale", {"road.length": 1, "mix": list(tiles)})


def assert_paths_match(tiles, sides, pitch):
    """Each tile is a centre and the headings of its exits in degrees."""
    centres = np.array([centre for centre, _ in tiles])
    for centre, exits in tiles:
        distances = np.hypot(*(centres - centre).T)
        assert (distances < 0.99 * pitch).sum() == 1
        for other in np.flatnonzero(np.abs(distances - pitch) < 0.02 * pitch):
            x, y = centres[other] - centre
            heading = round(math.degrees(math.atan2(y, x)))
            assert heading % (360 // sides) == 0
            assert (heading % 360 in exits) == ((heading + 180) % 360 in tiles[other][1])


@PRESETS
def test_each_built_in_mix_finds_all_its_nodes_in_most_games(preset):
    returned = figures(preset, "--games", 600)
    assert (returned["games"], returned["nodes_in_bag"]) == (600, 8)
    assert returned["all_nodes_found"] >= 0.8
    assert figures(preset, "--games", 300, "--misfits", "discard")["all_nodes_found"] < 0.5
    plan = bw.plan(bw.load_preset(preset))
    assert plan.warnings == () and not plan.design.has_fine_detail


def test_a_bag_of_dead_ends_agrees_with_counting():
    # Two of four tiles are laid, and one of the four is the node: it comes first in 1 of 4 games, and second in 1 of 4.
    found = GAME.simulation.run(
        tiny({"exits": [0], "count": 3}, {"kind": "node", "exits": [0]}), 6000, 1, Options(misfits="return")
    )
    assert found["all_nodes_found"] == pytest.approx(1 / 2, abs=0.025)
    assert found["mean_tiles"] == pytest.approx(1 / 4 * 1 + 3 / 4 * 2, abs=0.025)


@pytest.mark.parametrize(("misfits", "share", "tiles"), [("return", 1, 2), ("discard", 1 / 4, 5 / 4)])
def test_misfits_agree_with_counting(misfits, share, tiles):
    # Hexagons. A space beside the road touches two of its tiles, so the node, with six exits, never fits there. Once a
    # straight is laid, the node fits beyond it and nowhere else.
    settings = bw.load_preset(
        "vale-hex",
        {"road.length": 1, "mix": [{"exits": [0, 3]}, {"kind": "node", "exits": [0, 1, 2, 3, 4, 5]}]},
    )
    # Returned: the straight is always laid, and then the node. Discarded: the straight must be drawn first (1 in 2),
    # and the end beyond it be picked before the other side path (1 in 2).
    found = GAME.simulation.run(settings, 6000, 2, Options(misfits=misfits))
    assert found["all_nodes_found"] == pytest.approx(share, abs=0.025)
    assert found["mean_tiles"] == pytest.approx(tiles, abs=0.025)


def test_the_table_is_measured_round_the_tiles():
    # Five tiles of road, and the node beside it.
    found = GAME.simulation.run(tiny({"kind": "node", "exits": [0]}), 20, 0, Options(misfits="return"))
    assert found["mean_table_mm"] == found["roomy_table_mm"] == [200, 80]


@PRESETS
def test_every_simulated_tile_matches_its_neighbours_and_came_from_the_kit(preset):
    settings = bw.load_preset(preset)
    plan, sides, chance = bw.plan(settings), settings.sides, random.Random(5)
    axes = np.array([(1, 0), (math.cos(math.tau / sides), math.sin(math.tau / sides))])
    for _ in range(10):
        laid = Explorer(settings.in_bag, sides, 3).play(chance)
        exits = [plan.part(f"tile-{tile.name}").details["tile"]["exits"] for tile in laid]
        headings = [
            {(s + tile.steps) * 360 // sides % 360 for s in ways} for tile, ways in zip(laid, exits, strict=True)
        ]
        assert_paths_match([(tile.cell @ axes, ways) for tile, ways in zip(laid, headings, strict=True)], sides, 1)
        assert all(n <= plan.part(f"tile-{name}").quantity for name, n in Counter(t.name for t in laid).items())


@PRESETS
def test_the_preview_shows_a_position_that_follows_the_rules(preset):
    plan = bw.plan(bw.load_preset(preset))
    tiles, land, others, nodes = [], [], [], 0
    for placement in plan.design.table:
        part, matrix = plan.part(placement.part), np.array(placement.transform)
        if part.role != "tile":
            others.append(shapely.Point(matrix[:2, 3]))
            continue
        tile, turn = part.details["tile"], round(math.degrees(math.atan2(matrix[1, 0], matrix[0, 0])))
        tiles.append((matrix[:2, 3], {(turn + side * 360 // tile["sides"]) % 360 for side in tile["exits"]}))
        land.append(shapely.Point(matrix[:2, 3]).buffer(20))
        nodes += tile["kind"] == "node"
    assert_paths_match(tiles, tile["sides"], 40.3)
    used = Counter(placement.part for placement in plan.design.table)
    assert all(count <= plan.part(name).quantity for name, count in used.items())
    assert nodes >= 2
    assert used["bag-one"] == 3 * sum(range(nodes + 1))
    assert used["meeple-duke"] == used["meeple-kahn"] == 6
    assert shapely.union_all(land).covers(shapely.MultiPoint(others))


def test_the_seed_decides_the_games():
    first, again, other = (figures("vale", "--games", 40, "--seed", seed)["mean_tiles"] for seed in (1, 1, 2))
    assert first == again != other


def test_a_poor_mix_is_warned_of():
    result = run("plan", "vale", "--set", "counts.junction=0", "--set", "counts.dead-end=20")
    assert result.code == 0
    assert "all 8 nodes were found in only" in result.err


def test_the_figures_are_printed_for_people_too():
    assert "all nodes found" in run("simulate", "vale", "--games", 5, "--misfits", "Discard").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["seven-stones"], "Seven Stones has no simulation"),
        (["vale", "--games", 0], "from 1 to 100000"),
        (["vale", "--games", 10**9], "from 1 to 100000"),
        (["vale", "--misfits", "retrun"], 'Did you mean "return"'),
    ],
)
def test_a_bad_request_is_refused(arguments, words):
    result = run("simulate", *arguments)
    assert (result.code, result.out) == (2, "")
    assert words in result.err
