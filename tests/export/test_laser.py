"""The sheets, read back by svgelements and by a plain reading of DXF's group codes."""

import itertools
import json
import os
import subprocess
import sys
from collections import Counter

import ezdxf
import numpy as np
import pytest
import shapely
import svgelements
import trimesh
from defusedxml import ElementTree

import boardwright as bw
from support import run

NAME = '<b>Tom & "Zoë\'s"</b><script>'
KERF, WIDTH, HEIGHT, MARGIN, GAP = 0.3, 250, 180, 6, 2.5
SETTINGS = {
    "name": NAME,
    "laser": {"kerf": KERF, "sheet_width": WIDTH, "sheet_height": HEIGHT, "margin": MARGIN, "gap": GAP},
}


@pytest.fixture(scope="module", params=["vale-quick", "vale-hex"])
def kit(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("laser") / "kit"
    bw.build(bw.plan(bw.load_preset(request.param, SETTINGS)), folder, formats="svg,dxf")
    return folder


def parts(kit):
    return json.loads((kit / "manifest.json").read_text("utf-8"))["parts"]


def read_svg(path):
    """By layer, each path's part and closed outlines, in millimetres with y up."""
    document = svgelements.SVG.parse(str(path), ppi=25.4)
    assert (document.width, document.height) == pytest.approx((WIDTH, HEIGHT), abs=1e-3)
    layers = {}
    for layer in (group for group in document if isinstance(group, svgelements.Group)):
        for shape in layer:
            assert (shape.stroke.hex, shape.fill.hex) == (("#ff0000", None) if layer.id == "cut" else (None, "#000000"))
            outlines = [list(outline) for outline in shape.as_subpaths()]
            assert all(isinstance(outline[-1], svgelements.Close) for outline in outlines)
            rings = [shapely.Polygon([(s.end.x, HEIGHT - s.end.y) for s in outline]) for outline in outlines]
            layers.setdefault(layer.id, []).append((shape.values["class"], rings))
    return layers


def read_dxf(path):
    """By layer, the closed outlines. This shares no code with the library that wrote them."""
    lines = [line.strip() for line in path.read_text("ascii").splitlines()]
    assert lines[lines.index("$INSUNITS") + 2] == "4"
    entities = []
    for code, value in zip(lines[::2], lines[1::2], strict=True):
        if code == "0":
            entities.append({})
        entities[-1].setdefault(code, []).append(value)
    layers = {}
    for entity in (entity for entity in entities if entity["0"] == ["LWPOLYLINE"]):
        (layer,) = entity["8"]
        assert (entity["70"], entity["62"]) == (["1"], ["1" if layer == "CUT" else "5"])
        layers.setdefault(layer.lower(), []).append(shapely.Polygon(np.array([entity["10"], entity["20"]], float).T))
    return layers


def sheets(kit):
    return [read_svg(path) for path in sorted(kit.glob("laser/*.svg"))]


def test_every_part_is_cut_as_often_as_the_manifest_says(kit):
    cut = Counter(name for sheet in sheets(kit) for name, _ in sheet["cut"])
    assert cut == {part["name"]: part["quantity"] + part["spares"] for part in parts(kit)}


def test_what_the_beam_leaves_is_the_outline_of_the_solid(kit):
    cuts = {name: ring for sheet in sheets(kit) for name, (ring,) in sheet["cut"]}
    for part in parts(kit):
        mesh = trimesh.load_mesh(kit / part["file"])
        shadow = shapely.union_all([face for face in shapely.polygons(mesh.triangles[:, :, :2]) if face.area > 1e-9])
        left = cuts[part["name"]].buffer(-KERF / 2, join_style="mitre")
        if part["role"] == "meeple":  # a flat one is a token: a disc as wide as the figure, or a square to match
            width = (shadow.bounds[2] - shadow.bounds[0]) * (1 if part["name"] == "meeple-duke" else 0.88)
            assert np.ptp(shapely.get_coordinates(left), axis=0) == pytest.approx([width] * 2, abs=0.03)
            continue
        assert left.area == pytest.approx(shadow.area, abs=0.02 * shadow.length), part["name"]
        assert left.length == pytest.approx(shadow.length, abs=0.1), part["name"]


def test_cuts_keep_inside_the_margin_and_apart(kit):
    room = shapely.box(MARGIN, MARGIN, WIDTH - MARGIN, HEIGHT - MARGIN).buffer(0.01)
    for sheet in sheets(kit):
        cuts = [ring for _, (ring,) in sheet["cut"]]
        assert all(cut.is_valid and room.covers(cut) for cut in cuts)
        assert min(a.distance(b) for a, b in itertools.combinations(cuts, 2)) > GAP - 0.01


def test_engraving_lies_on_its_part_and_reaches_the_edge_at_each_exit(kit):
    exits = {part["name"]: len(part["tile"]["exits"]) for part in parts(kit) if part["role"] == "tile"}
    engraved = set()
    for sheet in sheets(kit):
        assert list(sheet) == ["engrave", "cut"]
        for name, rings in sheet["engrave"]:
            marks = shapely.union_all(rings)
            (cut,) = [ring for part, (ring,) in sheet["cut"] if part == name and ring.covers(marks)]
            at_edge = cut.buffer(-KERF / 2 - 0.02).exterior & marks
            assert at_edge.length == pytest.approx(8 * exits.get(name, 0), abs=0.02), name
            engraved.add(name)
    assert engraved == {part["name"] for part in parts(kit)} - {"bag-one"}


def test_the_dxf_holds_the_same_outlines_as_the_svg(kit):
    files = sorted(kit.glob("laser/*.dxf"))
    assert not ezdxf.readfile(files[0]).audit().has_errors
    for drawing, sheet in zip(map(read_dxf, files), sheets(kit), strict=True):
        assert list(drawing) == list(sheet)
        for layer, outlines in drawing.items():
            rings = [ring for _, rings in sheet[layer] for ring in rings]
            assert len(rings) == len(outlines)
            assert shapely.hausdorff_distance(rings, outlines).max() < 0.005


def test_nothing_is_mirrored(tmp_path):
    # Seen from above with its exit to the east, the left fork's side path leaves to the north-east.
    plan = bw.plan(bw.load_preset("vale-hex", SETTINGS | {"tile.trees": False}), only="tile-fork-left")
    bw.build(plan, tmp_path / "kit", formats="svg")
    (sheet,) = sheets(tmp_path / "kit")
    (_, (cut,)), (_, rings) = sheet["cut"][0], sheet["engrave"][0]
    paths = shapely.union_all(rings)
    ends = shapely.get_parts(shapely.line_merge(cut.buffer(-1).exterior & paths))
    angles = sorted(np.degrees(np.arctan2(e.centroid.y - cut.centroid.y, e.centroid.x - cut.centroid.x)) for e in ends)
    steps = [round(step) for step in np.diff([*angles, angles[0] + 360])]
    assert steps in ([60, 120, 180], [120, 180, 60], [180, 60, 120])


def test_a_name_stays_text(kit):
    root = ElementTree.parse(kit / "laser/01.svg").getroot()
    assert root.findtext("{*}title").startswith(NAME)
    assert {element.tag.rpartition("}")[2] for element in root.iter()} == {"svg", "title", "g", "path"}


def test_the_same_input_gives_the_same_bytes_in_any_process(tmp_path):
    command = [sys.executable, "-m", "boardwright", "build", "vale", "--only", "bag-five", "--format", "svg,dxf"]
    assert run(*command[3:], "--out", tmp_path / "here").code == 0
    for seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([*command, "--out", tmp_path / seed], env=environment, check=True, capture_output=True)
        for name in ("laser/01.svg", "laser/01.dxf"):
            assert (tmp_path / seed / name).read_bytes() == (tmp_path / "here" / name).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["seven-stones"], "no flat parts"),
        (["vale", "--set", "laser.sheet_height=50"], "mm with its kerf, too large for a sheet"),
        (["vale", "--set", "laser.margin=100"], "laser.margin = 100 leaves no room"),
    ],
)
@pytest.mark.parametrize("extension", ["svg", "dxf"])
def test_what_cannot_be_cut_is_refused_in_planning(arguments, words, extension):
    result = run("plan", *arguments, "--format", extension)
    assert result.code == 2
    assert words in result.err
