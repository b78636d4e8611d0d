import numpy as np
import pytest
import shapely
from PIL import Image

import boardwright as bw
from boardwright.symbols.model import RIM
from boardwright.symbols.output.sheet import CAPTION, CELL, GUTTER, HEADER
from support import ROOT, run
from symbols.drawing import FLAG_PATH, write_set

COMB = "".join(f'<rect x="{10 + 8 * n}" y="10" width="4" height="80"/>' for n in range(10))


@pytest.fixture(autouse=True)
def _a_set_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_set(tmp_path / "mine", a=FLAG_PATH, comb=COMB, dot='<circle r="9" cx="50" cy="50"/>')


def first_row(place):
    left, top = GUTTER + place * (CELL + GUTTER), HEADER + CAPTION
    return np.asarray(Image.open("sheet.png").crop((left, top, left + CELL, top + CELL)))


def share_in(cell, colour):
    return (np.abs(cell - np.array(list(bytes.fromhex(colour[1:])))).max(axis=2) < 12).mean()


@pytest.mark.parametrize(
    "values",
    [
        {"print.nozzle": 0.6},
        {"symbols.style": "cap", "tower.shape": "stone"},
        {"symbols.style": "inlay", "tower.colour": "#102040", "marker.diameter": 9},
        {"print.by_colour": True, "symbols.colour": "#000000", "symbols.mend": False},
    ],
    ids=str,
)
def test_it_has_the_builds_warnings_sizes_and_colours(values):
    values |= {"board.size": 3}
    sets = [f"--set={key}={value}" for key, value in values.items()]
    result = run("symbols", "preview", "seven-stones", "--symbols", "mine", *sets, "--out", "sheet.png")
    plan = bw.plan(bw.load_preset("seven-stones", {**values, "symbols.set": "mine"}))
    lost = [f"Warning: {warning}" for warning in plan.warnings if "is lost" in warning]
    assert result.code == 0 and lost and result.err.splitlines() == lost
    parts = [part for part in plan.parts if part.details.get("symbol") == "a"]
    page = (parts[0].artwork.diameter * RIM * (1 + 2 / CELL)) ** 2
    for place, part in enumerate(parts, 2):
        cell, symbol = first_row(place), part.recipe.description.symbol
        assert share_in(cell, (part.inlay or part.relief).colour) == pytest.approx(symbol.area / page, abs=0.02)
        face = shapely.Point(0, 0).buffer(part.artwork.diameter * RIM / 2)
        assert share_in(cell, part.colour) == pytest.approx((face.area - symbol.area) / page, abs=0.04)


def test_a_nozzle_changes_the_faces_as_it_does_in_a_build():
    faces = bw.load_preset("seven-stones", {"print.nozzle": 0.6}).faces
    result = run("symbols", "preview", "shapes", "--nozzle", "0.6")
    assert f"Marker, {faces['marker']:.3g} mm" in result.out and faces["marker"] < 8.5


def test_a_preset_file_gives_its_own_symbols_or_only_its_pieces(tmp_path):
    preset = 'extends = "seven-stones-compact"\n[board]\nsize = 3\n[symbols]\nset = "mine"\n'
    (tmp_path / "gift.toml").write_text(preset, "utf-8")
    own, other = run("symbols", "preview", "gift.toml"), run("symbols", "preview", "shapes", "--preset", "gift.toml")
    assert "comb" in own.out and "heart" in other.out
    heading = f"Marker, {bw.load_preset('seven-stones-compact').faces['marker']:.3g} mm"
    assert heading in own.out and heading in other.out


def test_a_folder_with_a_presets_name_is_still_a_set(tmp_path):
    write_set(tmp_path / "vale", flag=FLAG_PATH)
    assert "flag" in run("symbols", "preview", "vale").out


def test_vale_shows_its_emblems_in_the_colours_of_a_tile():
    result, settings = run("symbols", "preview", "vale", "--out", "sheet.png"), bw.load_preset("vale")
    assert [line.split()[0] for line in result.out.splitlines()[1:5]] == ["duke", "kahn", "ritual", "node"]
    assert min(share_in(first_row(2), colour) for colour in (settings.tile.colour, settings.path.colour)) > 0.15


def test_one_icon_needs_no_comma_but_a_folder_of_its_name_wins(tmp_path):
    assert run("symbols", "preview", "cat").out.splitlines()[1].split() == ["cat", "good", "good"]
    write_set(tmp_path / "cat", flag=FLAG_PATH)
    assert "flag" in run("symbols", "preview", "cat").out


def test_the_oldest_kit_is_a_kit_and_icons_with_a_manifest_are_not(tmp_path):
    (tmp_path / "mine" / "manifest.json").write_text('{"name": "My icons"}', "utf-8")
    assert "comb" in run("symbols", "preview", "mine").out
    assert "rocket" in run("symbols", "preview", ROOT / "tests/fixtures/format1/kit").out


def test_a_kit_whose_manifest_cannot_be_read_is_not_a_folder_of_pictures(tmp_path):
    (tmp_path / "mine" / "manifest.json").write_text('{"format": 99}', "utf-8")
    (tmp_path / "mine" / "preset.toml").write_text('game = "seven-stones"', "utf-8")
    assert "newer Boardwright" in run("symbols", "preview", "mine").err
