import io
import re

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image

import boardwright as bw
from boardwright.symbols import contact_sheet, load_set
from boardwright.symbols.output.sheet import CAPTION, CELL, GUTTER, HEADER, PAPER, THIN_GAP, THIN_INK
from boardwright.symbols.picture import trace_picture
from support import run
from symbols.drawing import FACES, FLAG_PATH, flag_image, mismatch, saved, write_set

THIN = '<path d="M9 9V90H60" stroke="#000" fill="none"/><path d="M30 20H90V45H30ZM30 46H90V70H30Z"/>'


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_list():
    result = run("symbols", "list")
    assert re.search(r"space +7 +rocket, planet", result.out)
    assert re.search(r"numbers +25 +1, 2, 3, \.\.\., 25", result.out)


def test_new_describes_the_same_set_and_never_overwrites(tmp_path):
    folder = write_set(tmp_path / "my icons", **{"b é": FLAG_PATH, "a  #1's": THIN})
    before = load_set(folder)
    assert "b é.svg" in run("symbols", "new", folder).out
    assert load_set(folder) == before
    (folder / "set.toml").write_text("# mine", "utf-8")
    again = run("symbols", "new", folder)
    assert again.code == 2 and "already there" in again.err
    assert (folder / "set.toml").read_text("utf-8") == "# mine"


def test_new_makes_a_folder_that_takes_pictures_later(tmp_path):
    assert run("symbols", "new", "later").code == 0
    assert [symbol.name for symbol in load_set(write_set(tmp_path / "later", flag=FLAG_PATH)).symbols] == ["flag"]


def test_trace_writes_a_closed_upright_slab(tmp_path):
    write_set(tmp_path, flag=FLAG_PATH)
    assert run("symbols", "trace", "flag.svg", "--format", "STL", "--out", "out").code == 0
    mesh = trimesh.load_mesh(tmp_path / "out" / "flag.stl")
    assert mesh.is_volume and mesh.bounds[:, 2].tolist() == [0, 2]
    top = shapely.union_all(shapely.polygons(mesh.triangles[mesh.face_normals[:, 2] > 0.5][..., :2]))
    assert mismatch(top) < 0.01
    run("symbols", "trace", "flag.svg", "--format", "stl", "--out", "again")
    assert (tmp_path / "again" / "flag.stl").read_bytes() == (tmp_path / "out" / "flag.stl").read_bytes()


def test_trace_goes_on_past_bad_files_and_a_repeated_stem(tmp_path):
    write_set(tmp_path, blank="", flag=FLAG_PATH)
    (tmp_path / "Flag.png").write_bytes(saved(flag_image().rotate(90)))
    result = run("symbols", "trace", "blank.svg", "lost.svg", "flag.svg", "Flag.png", "--out", "out")
    assert result.code == 2
    assert all(words in result.err for words in ("blank.svg is empty", "lost.svg does not", "Flag.png would replace"))
    (written,) = (tmp_path / "out").iterdir()
    assert mismatch(trace_picture(written.read_bytes()).outline) < 0.01


def test_trace_never_replaces_its_input(tmp_path):
    before = (write_set(tmp_path, flag=FLAG_PATH) / "flag.svg").read_bytes()
    assert run("symbols", "trace", "flag.svg", "--out", ".").code == 2
    assert (tmp_path / "flag.svg").read_bytes() == before


def cell(sheet, place):
    left, top = GUTTER + place * (CELL + GUTTER), HEADER + CAPTION
    return np.asarray(Image.open(io.BytesIO(sheet)).crop((left, top, left + CELL, top + CELL)))


@pytest.mark.parametrize("place", range(4), ids=["picture", "outline", "tower", "marker"])
def test_the_preview_is_not_mirrored(tmp_path, place):
    symbols = load_set(write_set(tmp_path, '[[symbol]]\nfile = "a.svg"\ncolour = "black"', a=FLAG_PATH))
    rows, columns = np.nonzero(cell(contact_sheet(symbols, FACES, 0.4), place).max(axis=2) < 100)
    assert mismatch(shapely.union_all(shapely.box(columns, -rows, columns + 1, 1 - rows))) < 0.08


def test_the_preview_shows_a_piece_in_the_colours_that_the_default_kit_prints(tmp_path):
    symbols = load_set(write_set(tmp_path, '[[symbol]]\nfile = "a.svg"\ncolour = "#ff0000"', a=FLAG_PATH))
    tower = bw.plan(bw.load_preset("seven-stones"), only="tower").parts[0]
    counted = Image.fromarray(cell(contact_sheet(symbols, FACES, 0.4), 2)).getcolors(CELL * CELL)
    common = {f"#{bytes(colour).hex()}" for count, colour in counted if count > 500}
    assert common == {PAPER, tower.colour, tower.relief.colour}


def test_preview_marks_thin_places(tmp_path):
    write_set(tmp_path / "icons", wire=THIN)
    result = run("symbols", "preview", "icons", "--nozzle", "0,6 mm")
    assert result.code == 0 and result.err == "" and re.search("wire +good +good", result.out)
    outline = cell((tmp_path / "output" / "icons-symbols.png").read_bytes(), 1)
    for colour in (THIN_INK, THIN_GAP):
        assert (outline == list(bytes.fromhex(colour[1:]))).all(axis=2).sum() > 50


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["preview", "icons", "--out", "icons/sheet.png"], "would be a symbol"),
        (["preview", "icons", "--out", "sheet.pdf"], "not a PNG"),
        (["preview", "icons", "--out", "icons/a.svg/sheet.png"], "cannot be written"),
        (["preview", "icons", "--nozzle", "40"], "out of range"),
        (["preview", "icons", "--symbols", "space"], "two sets"),
        (["preview", "icons", "--set", "symbols.set=space"], "two sets"),
        (["preview", "vale", "--tower", "12"], "symbols on the tile"),
        (["preview", "icons", "--set", "marker.diamter=12"], "marker.diameter"),
        (["trace", "icons/a.svg", "--format", "dxf", "--out", "out"], "svg, stl"),
        (["trace", "icons/a.svg", "--ink", "wet", "--out", "out"], "is not an ink"),
        (["new", "icons/a.svg"], "cannot be read"),
    ],
)
def test_bad_options(tmp_path, arguments, words):
    write_set(tmp_path / "icons", a=FLAG_PATH)
    result = run("symbols", *arguments)
    assert result.code == 2 and words in result.err
