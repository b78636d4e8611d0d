"""Following a hint mends its error."""

import hypothesis
import pytest
from hypothesis import strategies as st

import boardwright as bw
from boardwright.errors import Key
from games.hints import mended, refusal, ways_out

BOARDS = "gameboard,counterboard"
REFUSED = [
    ("seven-stones", {"tower.diameter": 60}),
    ("seven-stones", {"board.pitch": 10, "tower.diameter": 8, "board.socket_play": 1.5}),
    ("seven-stones", {"counterboard.pitch": 7}),
    ("seven-stones", {"board.socket_depth": 6, "tower.height": 6}),
    ("seven-stones", {"marker.diameter": 6, "print.nozzle": 0.8}),
    ("seven-stones", {"print.layer": 0.5}),
    ("seven-stones", {"symbols.style": "inlay", "print.filaments": 1}),
    ("seven-stones-compact", {"print.nozzle": 0.8}),
    ("vale", {"meeple.width": 12}),
    ("vale", {"meeple.width": 14, "tile.size": 28, "print.nozzle": 0.8}),
    ("vale", {"meeple.width": 40}),
    ("vale", {"meeple.height": 6}),
    ("vale", {"meeple.shape": "figure", "meeple.height": 20}),
    ("vale", {"meeple.shape": "figure", "bag.thickness": 5}),
    ("vale", {"tile.size": 28, "print.nozzle": 0.8}),
    ("vale", {"bag.width": 30}),
    ("vale", {"bag.thickness": 1, "print.layer": 0.3}),
    ("vale", {"path.width": 100}),
    ("vale", {"path.width": 4, "print.nozzle": 0.8}),
    ("vale", {"path.depth": 3, "tile.thickness": 1}),
]


def kind(error):
    """What an error says, whatever its figures."""
    return error and "".join(filter(str.isalpha, str(error.reason)))


def assert_every_way_works(preset, overrides):
    error = refusal(preset, overrides)
    assert ways_out(error), error
    for way in ways_out(error):
        after = refusal(preset, overrides | way)
        assert kind(after) != kind(error), (way, error)
        assert after is None or "range" not in str(after)
        mended(preset, overrides | way)


@pytest.mark.parametrize(("preset", "overrides"), REFUSED, ids=str)
def test_every_way_out_mends_its_error(preset, overrides):
    assert_every_way_works(preset, overrides)


def test_a_finer_nozzle_is_offered_only_where_it_helps():
    assert ways_out(refusal("vale", {"meeple.width": 12})) == [{"meeple.width": 12.2}]
    assert {"print.nozzle": 0.6} in ways_out(refusal("vale", {"tile.size": 28, "print.nozzle": 0.8}))


@st.composite
def extremes(draw):
    preset = draw(st.sampled_from(["seven-stones", "vale", "vale-hex"]))
    lengths = [each for each in bw.describe_settings(bw.load_preset(preset)) if each.kind == "number"]
    chosen = draw(st.lists(st.sampled_from([each for each in lengths if "laser" not in each.key]), min_size=3))
    anywhere = (st.sampled_from([each.low, each.high]) | st.floats(each.low, each.high) for each in chosen)
    return preset, {each.key: round(draw(values), 2) for each, values in zip(chosen, anywhere, strict=True)}


@hypothesis.settings(max_examples=hypothesis.settings().max_examples // 2, phases=[hypothesis.Phase.generate])
@hypothesis.given(extremes())
def test_hints_lead_from_any_sizes_to_ones_that_are_accepted(request):
    hypothesis.assume(refusal(*request))
    assert_every_way_works(*request)


@pytest.mark.parametrize(
    ("overrides", "bed"),
    [
        ({"split.mode": "never"}, "180"),
        ({"split.mode": "quarters"}, "100"),
        ({"split.joint": "screw", "board.size": 5}, "58"),
    ],
)
def test_each_choice_that_the_splitter_offers_can_be_planned(overrides, bed):
    def plan(changes):
        return bw.plan(bw.load_preset("seven-stones", overrides | changes), bw.load_printer(bed=bed), only=BOARDS)

    with pytest.raises(bw.InputError) as refused:
        plan({})
    assert refused.value.choices
    assert all(plan(way).plates for way in ways_out(refused.value))


def test_a_five_that_is_too_small_for_its_numeral_says_what_would_do():
    small = {"bag.width": 6, "print.nozzle": 0.6}

    def warnings(changes):
        return [each for each in bw.plan(bw.load_preset("vale", small | changes)).warnings if "left plain" in each]

    (warning,) = warnings({})
    ways = [{run.name: run.value} for run in warning.runs if isinstance(run, Key)][1:]
    assert ways == [{"bag.width": 6.8}, {"print.nozzle": 0.5}]
    assert not any(map(warnings, ways))


@pytest.mark.parametrize(
    ("preset", "overrides", "part", "bed", "key"),
    [
        ("vale", {"meeple.width": 40, "tile.size": 70}, "meeple", "40x40x100", "meeple.width"),
        ("seven-stones", {"tower.height": 80, "board.size": 3}, "tower", "120x120x50", "tower.height"),
    ],
)
def test_a_piece_that_is_too_large_names_only_the_size_that_is_at_fault(preset, overrides, part, bed, key):
    with pytest.raises(bw.InputError) as refused:
        bw.plan(bw.load_preset(preset, overrides), bw.load_printer(bed=bed), only=part)
    assert list(refused.value.keys) == [key]
