import io
import re
import subprocess
import zipfile
from xml.etree import ElementTree

import lib3mf
import numpy as np
import pytest
from PIL import Image

from support import program, shared

TITLE = 'name=<b>"Ours" & theirs</b>'


def inlaid(built, slicer):
    style = ("--set", "symbols.style=inlay", "--set", "print.filaments=3", "--set", TITLE)
    return built(
        "seven-stones", "--bed", "180", "--only", "marker-moon,marker-sun,tower-sun:2", *style, "--slicer", slicer
    )


def raised(built, slicer, filaments=1, layer=0.2):
    settings = ("--set", f"print.filaments={filaments}", "--set", f"print.layer={layer}")
    return built("seven-stones", "--bed", "250x210", "--only", "marker-moon,marker-sun", *settings, "--slicer", slicer)


def members(kit):
    with zipfile.ZipFile(kit.folder / kit.manifest["plates"][0]["file"]) as archive:
        return {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist() if "png" not in name}


def each(iterator, current):
    while iterator.MoveNext():
        yield getattr(iterator, current)()


@pytest.mark.parametrize("slicer", ["prusa", "orca", "bambu", "cura"])
@pytest.mark.parametrize("style", ["inlay", "raised"])
def test_every_flavour_passes_lib3mf_in_strict_mode(built, slicer, style):
    kit = inlaid(built, slicer) if style == "inlay" else raised(built, slicer, filaments=2)
    (plate,) = kit.manifest["plates"]
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(kit.folder / plate["file"]))
    assert reader.GetWarningCount() == 0
    names = [item.GetObjectResource().GetName() for item in each(model.GetBuildItems(), "GetCurrent")]
    assert names == [item["part"] for item in plate["items"]]
    assert all(mesh.IsManifoldAndOriented() for mesh in each(model.GetMeshObjects(), "GetCurrentMeshObject"))
    root = members(kit)["3D/3dmodel.model"]
    assert [base.get("displaycolor").lower() for base in root.iterfind(".//{*}base")] == plate["colours"]
    assert model.HasPackageThumbnailAttachment()


def test_a_title_stays_text(built):
    root = members(inlaid(built, "prusa"))["3D/3dmodel.model"]
    assert root.find("{*}metadata").text.startswith(TITLE.removeprefix("name="))


def test_orca_gets_a_wrapper_for_each_copy_with_its_parts_extruders(built):
    config = members(inlaid(built, "orca"))["Metadata/model_settings.config"]
    extruders = [
        [entry.get("value") for entry in wrapper.iterfind("part/metadata[@key='extruder']")] for wrapper in config
    ]
    assert sorted(extruders) == [["1", "2"]] * 3 + [["1", "3"]]


def test_cura_counts_its_extruders_from_zero(built):
    root = members(inlaid(built, "cura"))["3D/3dmodel.model"]
    assert {entry.text for entry in root.iterfind(".//{*}metadata[@name='cura:extruder_nr']")} == {"0", "1", "2"}


@pytest.mark.parametrize(("printer", "member"), [("prusa-mini", "Slic3r_PE_model"), ("bambu-p1s", "model_settings")])
def test_the_flavour_follows_the_printer(built, printer, member):
    assert f"Metadata/{member}.config" in members(built("seven-stones", "--printer", printer, "--only", "marker-sun"))


def test_an_inlaid_pieces_stl_is_the_engraved_piece(built):
    engraved = built("seven-stones", "--only", "tower-sun", "--set", "symbols.style=engraved")
    assert inlaid(built, "prusa").mesh("tower-sun").volume == engraved.mesh("tower-sun").volume


def test_prusaslicer_changes_tools_for_the_inlay_alone(built, tmp_path):
    kit, gcode = inlaid(built, "prusa"), tmp_path / "plate.gcode"
    options = "-g --dont-arrange --nozzle-diameter 0.4,0.4,0.4 --layer-height 0.2 --first-layer-height 0.2 --skirts 0"
    slicer = [program("prusa-slicer"), *options.split(), "-o", gcode, kit.folder / "plates/01.3mf"]
    subprocess.run(slicer, check=True, capture_output=True)
    heights, tool, z, copies = {}, 0, 0.0, set()
    for line in gcode.read_text("utf-8").splitlines():
        if re.fullmatch(r"T\d", line):
            tool = int(line[1])
        elif line.startswith(";Z:"):
            z = round(float(line[3:]), 2)
        elif move := re.match(r"G1 X(\S+) Y(\S+) E", line):
            heights.setdefault(tool, set()).add(z)
            if tool:
                copies.add(nearest(kit, float(move[1]), float(move[2])))
    assert heights[1] == {9.4, 9.6, 9.8, 10, 15.4, 15.6, 15.8, 16}
    assert heights[2] == {9.4, 9.6, 9.8, 10}
    assert len(copies) == 4


def nearest(kit, x, y):
    places = [(item["transform"][0][3], item["transform"][1][3]) for item in kit.manifest["plates"][0]["items"]]
    return min(places, key=lambda place: (place[0] - x) ** 2 + (place[1] - y) ** 2)


def changes(kit, tmp_path):
    """Each change of filament or tool after the first layer, with its layer's top, as PrusaSlicer slices it."""
    (plate,), printing, gcode = kit.manifest["plates"], kit.manifest["settings"]["print"], tmp_path / "plate.gcode"
    options = f"-g --dont-arrange --layer-height {printing['layer']} --first-layer-height {printing['first_layer']}"
    nozzles = ("--nozzle-diameter", ",".join(["0.4"] * len(plate["colours"])))
    slicer = [program("prusa-slicer"), *options.split(), *nozzles, "-o", gcode, kit.folder / plate["file"]]
    subprocess.run(slicer, check=True, capture_output=True)
    layers = gcode.read_text("utf-8").split("\n;Z:")[2:]
    return [(float(text.split()[0]), code) for text in layers for code in re.findall(r"(?m)^(M600|T\d)", text)]


@pytest.mark.parametrize(
    ("filaments", "layer", "wanted"), [(1, 0.2, (10.2, "M600")), (1, 0.3, (10.4, "M600")), (4, 0.2, (10.2, "T1"))]
)
def test_prusaslicer_changes_colour_once_on_the_symbols_first_layer(built, tmp_path, filaments, layer, wanted):
    assert changes(raised(built, "prusa", filaments, layer), tmp_path) == [wanted]


@pytest.mark.parametrize(("filaments", "code"), [(1, "M600"), (2, "T1")])
def test_a_layered_tile_changes_colour_above_its_paths(built, tmp_path, filaments, code):
    settings = ("--set", "path.style=layered", "--set", f"print.filaments={filaments}")
    assert changes(built("vale", "--bed", "200", "--only", "tile-crossing", *settings), tmp_path) == [(2, code)]


def test_prusaslicer_gets_an_object_for_each_copy_and_no_settings(built):
    files = members(inlaid(built, "prusa"))
    placed = [item.get("objectid") for item in files["3D/3dmodel.model"].iterfind(".//{*}item")]
    assert len(set(placed)) == len(placed) == 4
    assert {each.get("key") for each in files["Metadata/Slic3r_PE_model.config"].iter("metadata")} == {
        "name",
        "extruder",
    }


@pytest.mark.parametrize(
    ("printer", "origin"),
    [
        ("printer.id=prusa-mk4", 0),
        ("printer.id=flsun-q5", 100),
        ("printer.bed=[[-90, -90], [90, -90], [90, 90], [-90, 90]]", 90),
    ],
)
def test_prusaslicer_is_given_the_wipe_towers_place_in_its_own_coordinates(built, printer, origin):
    kit = built("seven-stones", "--set", printer, "--only", "marker-sun", "--set", "print.filaments=2")
    tower = members(kit)["Metadata/Prusa_Slicer_wipe_tower_information.xml"]
    corner = [float(tower.get(f"position_{axis}")) + origin for axis in "xy"]
    assert corner == pytest.approx(np.min(kit.manifest["plates"][0]["wipe_tower"], axis=0) + 3, abs=0.01)


@pytest.mark.parametrize("slicer", ["orca", "bambu", "cura"])
def test_a_change_that_the_slicer_cannot_be_told_is_in_the_objects_names(built, slicer):
    root = members(raised(built, slicer))["3D/3dmodel.model"]
    names = {each.get("id"): each.get("name") for each in root.iterfind(".//{*}object")}
    placed = [names[item.get("objectid")] for item in root.iterfind(".//{*}item")]
    assert len(placed) == 2
    assert all(name.endswith(" (change filament above 10 mm, at layer 51 = 10.2 mm)") for name in placed)


def vertices(element):
    return np.array([[float(each.get(axis)) for axis in "xyz"] for each in element.iterfind(".//{*}vertex")])


@pytest.mark.parametrize("slicer", ["orca", "bambu", "cura"])
def test_with_a_slot_for_it_a_raised_symbol_is_a_body_in_its_own_colour(built, slicer):
    files = members(raised(built, slicer, filaments=2))
    root, spans = files["3D/3dmodel.model"], set()
    groups = {each.get("id"): each[0].get("color") for each in root.iterfind(".//{*}colorgroup")}
    assert list(groups.values()) == ([] if slicer == "cura" else ["#E8E0CCFF", "#2B2D33FF"])
    for body in root.iterfind(".//{*}object[{*}mesh]"):
        if slicer == "cura":
            slot = 1 + int(body.find(".//{*}metadata[@name='cura:extruder_nr']").text)
        else:
            entry = f".//part[@id='{body.get('id')}']/metadata[@key='extruder']"
            slot = int(files["Metadata/model_settings.config"].find(entry).get("value"))
            assert body.get("pid") == list(groups)[slot - 1]
        heights = vertices(body)[:, 2].round(1)
        spans.add((slot, heights.min(), heights.max()))
    assert spans == {(1, 0, 10), (2, 10, 10.8)}


def test_cura_gets_lone_meshes_unwrapped_and_about_their_origin(built):
    root = members(built("vale-quick", "--bed", "200", "--only", "bag", "--slicer", "cura"))["3D/3dmodel.model"]
    assert root.find(".//{*}component") is None
    for points in map(vertices, root.iterfind(".//{*}object")):
        assert (points.min(axis=0) + points.max(axis=0))[:2] == pytest.approx(0, abs=0.002)


def test_the_real_cura_stands_turned_and_two_coloured_parts_on_its_bed(built):
    program("cura")
    # All in the markers' colour, they share a plate, and Cura takes seconds over each.
    colours = ("--set", "board.colour=#e8e0cc", "--set", "board.accent_colour=none", "--set", "print.filaments=2")
    parts = ("--only", "gameboard-quarter:2,marker", *colours)
    kit = built("seven-stones", "--printer", "ultimaker-s3", *parts)
    assert any(abs(item["transform"][0][0]) < 0.5 for plate in kit.manifest["plates"] for item in plate["items"])
    opened = subprocess.run([shared("tools/open-in-cura"), kit.folder], capture_output=True, encoding="utf-8")
    assert opened.returncode == 0, opened.stdout


def test_the_thumbnail_shows_the_plate_in_its_colours(built):
    kit = raised(built, "prusa")
    with zipfile.ZipFile(kit.folder / "plates/01.3mf") as archive:
        pixels = np.array(Image.open(io.BytesIO(archive.read("Metadata/thumbnail.png")))).reshape(-1, 3).astype(int)
    ivory, dark = pixels[:, 0] - pixels[:, 2] > 12, pixels.max(axis=1) < 80
    assert 0.03 < ivory.mean() < 0.8
    assert 0.005 < dark.mean() < ivory.mean()
