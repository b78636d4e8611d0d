"""Symbols through the CAD kernel."""

import functools
import json
import shutil

import pytest
import shapely
import trimesh

from boardwright.cad.meshing import triangulate
from boardwright.cad.solids import emboss, engrave, revolve
from boardwright.games.seven_stones import models
from boardwright.geometry.shapes import EMPTY, disc
from boardwright.symbols import fit_set, load_set
from support import ROOT, run, shared
from symbols.drawing import FACES, FLAG_PATH, mismatch, write_set

ICONS = sorted(path.name for path in (ROOT.parent / "shared" / "symbols" / "icons").glob("*.svg"))


def on_a_tower(outline, relief):
    return models.tower(models.Piece(20, 16, outline, relief)).val()


def on_a_drum(outline, relief):
    """The same face and the same carving as a tower's, without the battlements and windows that are slow to mesh."""
    drum = revolve([(9, 0), (9, 16)])
    return (emboss if relief > 0 else engrave)(drum, outline, 16, abs(relief), disc(17))


def mesh_of(solid):
    mesh = triangulate(solid)
    return trimesh.Trimesh(mesh.vertices, mesh.faces)


@functools.cache
def plain_volume(model, relief):
    return mesh_of(model(EMPTY, relief)).volume


def assert_makes_closed_solids(model, picture, folder, mend):
    shutil.copyfile(picture, folder / picture.name)
    (outline,) = fit_set(load_set(folder), {"tower": FACES["tower"]}, 0.4, mend=mend).outlines["tower"]
    for relief in (0.8, -0.8):
        mesh = mesh_of(model(outline, relief))
        assert mesh.is_volume and mesh.body_count == 1
        assert mesh.volume - plain_volume(model, relief) == pytest.approx(relief * outline.area, rel=0.01)


@pytest.mark.parametrize("name", ICONS or ["missing"])
def test_every_real_icon_makes_one_closed_solid_raised_and_engraved(tmp_path, name):
    model = on_a_tower if name in ICONS[::12] else on_a_drum
    assert_makes_closed_solids(model, shared(f"symbols/icons/{name}"), tmp_path, mend=True)


@pytest.mark.parametrize("name", ["repeated-points", "stroked-pixel-rows", "tiny-self-crossing"])
def test_outlines_that_touch_themselves_close_without_mending(tmp_path, name):
    picture = ROOT / "tests" / "symbols" / "reported" / f"{name}.svg"
    assert_makes_closed_solids(on_a_tower, picture, tmp_path, mend=False)


@pytest.mark.parametrize("style", ["raised", "engraved"])
def test_a_symbol_is_not_mirrored_on_a_tower_or_a_marker(tmp_path, style):
    toml = '[[symbol]]\nfile = "flag.svg"\n[[symbol]]\ntext = "A"\n[[symbol]]\ncolour = "teal"'
    folder, out = write_set(tmp_path / "icons", toml, flag=FLAG_PATH), tmp_path / "kit"
    options = ["--set", "board.size=3", "--set", f"symbols.style={style}", "--only", "tower", "--only", "marker"]
    result = run("build", "seven-stones", "--symbols", folder, *options, "--out", out)
    assert result.code == 0, result.err
    files = {part["name"]: part["file"] for part in json.loads((out / "manifest.json").read_bytes())["parts"]}
    assert len(files) == 6
    for name in ("tower-flag", "marker-flag"):
        mesh = trimesh.load_mesh(out / files[name])
        level = mesh.bounds[1, 2] - (0.8 if style == "engraved" else 0)
        flat = mesh.triangles[(mesh.face_normals[:, 2] > 0.99) & (abs(mesh.triangles_center[:, 2] - level) < 0.01)]
        assert mismatch(shapely.union_all(shapely.polygons(flat[..., :2]))) < 0.02
