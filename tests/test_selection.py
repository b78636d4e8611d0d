"""A partial kit lists what it holds, and what that needs."""

import pytest

import boardwright as bw


def plan(only, **changes):
    settings = bw.load_preset("seven-stones", {key.replace("__", "."): value for key, value in changes.items()})
    return bw.plan(settings, bw.load_printer("prusa-mini"), only=only)


def plated(plan):
    names = [item.part for plate in plan.plates for item in plate.items]
    return {name: names.count(name) for name in names}


def test_a_spare_is_plated_with_its_inlay():
    spare = plan("Tower Dragon: 1", symbols__set="fantasy", symbols__style="inlay")
    assert (plated(spare), spare.only, len(spare.plates[0].colours)) == ({"tower-dragon": 1}, ("tower-dragon:1",), 2)


def test_a_parts_count_wins_over_its_roles():
    counts = plated(plan("towers:2,tower-moon:9,bolt:1"))
    assert (counts.pop("tower-moon"), counts.pop("bolt"), list(counts.values())) == (9, 1, [2] * 6)


@pytest.mark.parametrize("only", ["bolt:0", "bolt:", "bolt:-1", "bolt:1.5", "bolt:501", "bolt:1:2", "bolt,bolt:1"])
def test_a_bad_count_is_refused(only):
    with pytest.raises(bw.InputError, match="count") as caught:
        plan(only)
    assert caught.value.keys == ("only",)


@pytest.mark.parametrize(
    ("only", "screws"),
    [
        ("gameboard", 8),
        ("gameboard:1", 4),
        ("gameboard:3", 8),
        ("gameboard:9", 20),
        ("counterboard-dark", 2),
        ("tower", None),
    ],
)
def test_screws_are_for_the_joints_of_the_pieces(only, screws):
    bought = {item.name: item.quantity for item in plan(only, split__joint="screw").design.hardware}
    assert bought.get("M3 x 12 socket head screw") == bought.get("M3 nut") == screws


def test_a_whole_board_brings_its_bolts(built):
    kit = built("seven-stones", "--printer", "prusa-mini", "--only", "gameboard")
    joints = len(kit.assembly("gameboard")["joints"])
    assert (kit.parts["bolt"]["quantity"], kit.parts["bolt"]["spares"], kit.manifest["only"]) == (
        joints,
        2,
        ["gameboard"],
    )


def test_a_spare_piece_says_how_many_bolts_it_takes():
    spare = plan("gameboard:1")
    assert (list(plated(spare).values()), spare.design.assemblies) == ([1], ())
    none, two = spare.design.advice[-1], plan("gameboard,bolt:2").design.advice[-1]
    assert none.endswith("take 4 printed bolts, and it has none. Reuse old ones, or ask for bolt:4 too.")
    assert two.endswith("take 8 printed bolts, and it has 2. Reuse old ones, or ask for bolt:8 too.")
    assert not any("printed bolts, and it has" in line for line in plan("gameboard:1,bolt:4").design.advice)


def test_the_end_of_a_parts_name_is_enough_for_a_suggestion():
    with pytest.raises(bw.InputError, match='Did you mean "gameboard-a1"'):
        plan("A1", split__mode="grid")


@pytest.mark.parametrize(("only", "bolts"), [("gameboard:8", 16), ("gameboard,counterboard-dark", 12)])
def test_the_bolts_are_enough_for_every_piece(only, bolts):
    assert plan(only).part("bolt").quantity == bolts


def test_vales_tiles_keep_their_colour_advice():
    whole, tiles = (bw.plan(bw.load_preset("vale"), only=only).design.advice for only in ((), "tile"))
    assert [line for line in tiles if "filament" in line] == [line for line in whole if "filament" in line] != []


def test_a_spare_does_not_replace_all_copies_of_its_part(tmp_path):
    for only in ("bolt:2", "bolt:1", "bolt"):
        bw.build(plan(only), tmp_path, formats="stl")
    with pytest.raises(bw.InputError, match="fuller kit"):
        bw.build(plan("bolt:1"), tmp_path, formats="stl")
