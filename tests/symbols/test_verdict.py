import re

import pytest
import shapely
from shapely import Point, box

import boardwright as bw
from boardwright.errors import Key
from boardwright.symbols import Symbol, SymbolSet, fit_set
from boardwright.symbols.fitting.verdict import survival
from boardwright.symbols.picture import trace_picture
from support import shared
from symbols.drawing import FACES, write_set

RING = Point(0, 0).buffer(4).difference(Point(0, 0).buffer(3.95))


def comb(teeth):
    return "".join(f'<rect x="{10 + 80 * n / teeth}" y="10" width="{40 / teeth}" height="80"/>' for n in range(teeth))


def fitted_icon(name):
    outline = trace_picture(shared(f"symbols/icons/{name}.svg").read_bytes(), "auto").outline
    return fit_set(SymbolSet("", "", (Symbol(name, name, "#000000", "", outline),)), FACES, 0.4)


def test_a_hairline_that_is_thickened_survives_whole():
    assert survival(RING, RING.buffer(0.19), 0.4) == 1


def test_a_filled_gap_costs_its_edges_however_little_area_it_had():
    block = box(0, 0, 10, 10)
    slits = shapely.union_all([box(x, 1, x + 0.01, 9) for x in (2, 4, 6, 8)])
    assert survival(block - slits, block, 0.4) == pytest.approx(40 / (40 + 4 * 16), abs=0.01)


def test_edges_that_were_never_drawn_count_against_it():
    block = box(0, 0, 10, 10)
    assert survival(block, block - box(2, 2, 7, 7), 0.4) == pytest.approx(40 / 60, abs=0.01)


def test_a_negative_is_not_the_picture():
    block = box(0, 0, 10, 10)
    assert survival(block, block.buffer(3) - block, 0.4) < 0.01


@pytest.mark.parametrize(
    ("name", "on_marker"),
    [("emojitwo-1f3bc", "good"), ("gameicons-dungeon-gate", "simplified"), ("gameicons-coins-pile", "lost")],
)
def test_real_icons_are_warned_of_only_where_they_are_lost(name, on_marker):
    fitted = fitted_icon(name)
    assert fitted.has_fine_detail
    assert fitted.verdicts == {"tower": ("good",), "marker": (on_marker,)}
    assert [("on the marker" in each, "tower" in each) for each in fitted.warnings] == [(True, False)] * (
        on_marker == "lost"
    )


@pytest.mark.parametrize(
    ("preset", "base", "teeth", "keys"),
    [
        ("seven-stones", {"board.size": 3}, 11, {"marker.diameter", "counterboard.pitch"}),
        ("seven-stones", {"board.size": 3, "symbols.style": "cap"}, 12, {"tower.diameter", "marker.diameter"}),
        ("vale", {}, 25, {"tile.size"}),
    ],
)
def test_each_way_out_that_is_offered_saves_the_symbol(tmp_path, preset, base, teeth, keys):
    folder = write_set(
        tmp_path, comb=comb(teeth), dot='<circle r="9" cx="50" cy="50"/>', bar='<path d="M9 9H90V30H9"/>'
    )

    def lost(**more):
        plan = bw.plan(bw.load_preset(preset, {**base, "symbols.set": str(folder), **more}))
        return [warning for warning in plan.warnings if "is lost" in warning]

    (warning,) = lost()
    larger = {run.name: run.value for run in warning.runs if isinstance(run, Key)}
    assert keys <= larger.keys()
    assert lost(**larger) == []
    assert lost(**{"print.nozzle": re.search(r"or a (\S+) mm nozzle", warning)[1]}) == []


def test_a_word_whose_letters_run_together_is_lost(tmp_path):
    toml = "".join(f'[[symbol]]\ntext = "{word}"\n' for word in ("Christopher", "WIZARD", "Emma"))
    fitted = fit_set(bw.load_symbols(write_set(tmp_path, toml)), {"marker": FACES["marker"]}, 0.4, alike=False)
    assert fitted.verdicts == {"marker": ("lost", "lost", "good")}
    assert [warning.endswith("; or fewer letters.") for warning in fitted.warnings] == [True, True]


def test_a_picture_that_nothing_would_save_is_told_so(tmp_path):
    (warning,) = fit_set(bw.load_symbols(write_set(tmp_path, comb=comb(40))), {"marker": 5}, 0.8).warnings
    assert warning.endswith("To save it, use a bolder picture.")
