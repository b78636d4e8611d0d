"""What validation accepts, builds."""

import tempfile

import hypothesis
import pytest
from hypothesis import strategies as st

import boardwright as bw
from games.hints import mended

DECLARED = [setting for setting in bw.describe_settings(bw.load_preset("seven-stones")) if "." in setting.key]
A_STUD_A_HAIR_OFF_A_SEAM = {
    "board.size": 6,
    "split.joint": "dovetail",
    "counterboard.pitch": 20.404541528247474,
    "marker.diameter": 6,
}
A_PIECE_WITH_NO_FRAME = {"board.size": 5, "counterboard.pitch": 20.1}
A_FINE_LANE_LINE_ACROSS_A_SEAM = {"board.size": 3, "counterboard.pitch": 12.1, "split.mode": "quarters"}
A_DOVETAIL_IN_A_THIN_FLOOR = {
    "print.layer": 0.12,
    "print.first_layer": 0.12,
    "print.clearance": 0.4,
    "marker.diameter": 7,
    "counterboard.pitch": 10.1,
    "board.floor": 0.4,
    "split.mode": "quarters",
    "split.joint": "dovetail",
}


def values(setting):
    if setting.kind == "number":
        near = st.floats(max(setting.low, 0.6 * setting.default), min(setting.high, 1.5 * setting.default))
        return st.one_of(near, st.floats(setting.low, setting.high), st.sampled_from([setting.low, setting.high]))
    if setting.kind == "count":
        return st.integers(setting.low, min(setting.high, setting.low + 3))
    return st.sampled_from(setting.choices or (True, False))


@st.composite
def requests(draw):
    varied = [setting for setting in DECLARED if setting.kind in ("number", "count", "choice", "flag")]
    overrides = {
        "board.size": draw(st.integers(3, 5)),
        "split.joint": draw(st.sampled_from(["bolt", "screw", "dovetail"])),
    }
    overrides |= {setting.key: draw(values(setting)) for setting in draw(st.sets(st.sampled_from(varied), max_size=7))}
    # Pieces that grew need a wider pitch, or most examples would be refused; the tightest one is the hardest to build.
    for piece, board, default in (("tower", "board", 18), ("marker", "counterboard", 10.5)):
        if draw(st.booleans()):
            play = overrides.get("print.clearance", 0.15) + overrides.get("board.socket_play", 0.25)
            rib = max(0.8, 2 * overrides.get("print.nozzle", 0.4)) + draw(st.sampled_from([0, 0.3, 2, 8]))
            pitch = next(setting for setting in DECLARED if setting.key == f"{board}.pitch")
            tightest = overrides.get(f"{piece}.diameter", default) + 2 * play + rib
            overrides[pitch.key] = min(max(tightest, pitch.low), pitch.high)
    return overrides, draw(st.sampled_from(["66", "d100", "90x140", "180", "400"]))


def planned(overrides, bed, only=()):
    """The plan once any refusal is mended, on a large bed if that one is too small."""
    settings = bw.load_preset("seven-stones", mended("seven-stones", overrides))
    try:
        return settings, bw.plan(settings, bw.load_printer(bed=bed), only=only)
    except bw.InputError as error:
        assert "larger" in error.hint or error.choices
    settings = bw.load_preset("seven-stones", mended("seven-stones", overrides | {"split.mode": "auto"}))
    return settings, bw.plan(settings, bw.load_printer(bed="600"), only=only)


def assert_builds(plan):
    with tempfile.TemporaryDirectory() as scratch:
        built = bw.build(plan, f"{scratch}/kit", formats="stl")
    assert set(built.files) == {"manifest.json", "preset.toml", *(part.file for part in plan.parts)}


@hypothesis.settings(max_examples=hypothesis.settings().max_examples // 6, phases=[hypothesis.Phase.generate])
@hypothesis.given(requests())
def test_any_settings_give_a_kit_that_passes_once_their_refusals_are_mended(request):
    settings, plan = planned(*request)
    assert_builds(plan)
    assert_builds(bw.plan_coupon(settings, plan.printer))


@pytest.mark.parametrize(
    ("overrides", "bed", "only"),
    [
        (A_STUD_A_HAIR_OFF_A_SEAM, "66", "counterboard"),
        (A_PIECE_WITH_NO_FRAME, "66", "counterboard,bolt"),
        (A_FINE_LANE_LINE_ACROSS_A_SEAM, "180", "counterboard,bolt"),
        (A_DOVETAIL_IN_A_THIN_FLOOR, "180", "gameboard,counterboard"),
    ],
)
def test_an_awkward_board_passes_its_checks(overrides, bed, only):
    assert_builds(planned(overrides, bed, only)[1])
