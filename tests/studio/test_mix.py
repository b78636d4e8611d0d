"""What Vale tells a form of its mix."""

import pytest

import boardwright as bw
from boardwright.games import load_game
from boardwright.games.vale.grid import as_bits
from boardwright.games.vale.simulation import VERDICT_GAMES, Options, simulate
from boardwright.studio.controls.edits import Edits
from boardwright.studio.store.draft import Draft

MIX = load_game("vale").mix


def typed(preset, draft=()):
    return Edits(bw.describe_settings(bw.load_preset(preset)), lambda: Draft(preset, dict(draft)), None).values


@pytest.mark.parametrize(("preset", "sides"), [("vale", 4), ("vale-quick", 4), ("vale-hex", 6)])
def test_every_tile_that_can_be_is_offered_once_and_all_go_together(preset, sides):
    kinds = MIX.kinds(typed(preset))
    mix = bw.load_preset(preset, {"mix": [{**kind.entry, "count": 1} for kind in kinds]}).mix
    turned = {(entry.kind, as_bits(entry.exits, sides, steps)) for entry in mix for steps in range(sides)}
    assert len(turned) == 2 * (2**sides - 1)
    assert len({kind.title for kind in kinds}) == len({kind.picture[1:] for kind in kinds}) == len(kinds)


@pytest.mark.parametrize(
    "stored",
    [
        {"counts": {"Dead_End": 9, "curve": 0}},
        {"mix": [{"exits": [1, 3]}, {"name": "Curve", "kind": "node", "exits": [0]}], "counts": {"path-1-3": 20}},
        {"tile.shape": "hex", "mix": [{"exits": [0, 1], "count": 9}, {"kind": "node", "exits": [0, 2]}]},
    ],
)
def test_a_stored_mix_with_counts_keeps_its_meaning_as_one_list(stored):
    listed = [
        {**kind.entry, "count": kind.count} for kind in MIX.kinds(typed("vale", stored)) if kind.count is not None
    ]
    assert bw.load_preset("vale", stored | {"mix": listed, "counts": {}}).mix == bw.load_preset("vale", stored).mix


def test_the_verdict_is_the_simulations_whatever_else_is_wrong():
    draft = {"counts": {"junction": 4}, "road.length": "2"}
    share = simulate(bw.load_preset("vale", draft), VERDICT_GAMES, 0, Options())["all_nodes_found"]
    verdict = MIX.verdict(typed("vale", draft | {"tile.size": "", "tile.colour": "gr"}))
    assert verdict.share == share
    assert verdict.finding == f"All 8 nodes are found in {share:.0%} of games"


@pytest.mark.parametrize("draft", [{"counts": {"curve": ""}}, {"road.length": "x"}, {"mix": [{"exits": [0]}]}])
def test_a_mix_that_cannot_be_played_is_still_drawn(draft):
    assert MIX.verdict(typed("vale", draft)) is None
    assert len(MIX.kinds(typed("vale", draft))) == 10
