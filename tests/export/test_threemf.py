import re
import subprocess
import zipfile
from xml.etree import ElementTree

import lib3mf
import pytest

from support import program

TITLE = 'name=<b>"Ours" & theirs</b>'


def inlaid(built, slicer):
    style = ("--set", "symbols.style=inlay", "--set", "print.filaments=3", "--set", TITLE)
    return built(
        "seven-stones", "--bed", "180", "--only", "marker-moon,marker-sun,tower-sun", *style, "--slicer", slicer
    )


def members(kit):
    with zipfile.ZipFile(kit.folder / kit.manifest["plates"][0]["file"]) as archive:
        return {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}


def each(iterator, current):
    while iterator.MoveNext():
        yield getattr(iterator, current)()


@pytest.mark.parametrize("slicer", ["prusa", "orca", "bambu", "cura"])
def test_every_flavour_passes_lib3mf_in_strict_mode(built, slicer):
    kit = inlaid(built, slicer)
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
    assert root.find("{*}metadata").text.startswith(TITLE.removeprefix("name="))


def test_orca_gets_a_wrapper_for_each_copy_with_its_parts_extruders(built):
    config = members(inlaid(built, "orca"))["Metadata/model_settings.config"]
    extruders = [
        [entry.get("value") for entry in wrapper.iterfind("part/metadata[@key='extruder']")] for wrapper in config
    ]
    assert sorted(extruders) == [["1", "2"]] * 8 + [["1", "3"]]


def test_cura_counts_its_extruders_from_zero(built):
    root = members(inlaid(built, "cura"))["3D/3dmodel.model"]
    assert {entry.text for entry in root.iterfind(".//{*}metadata[@name='cura:extruder_nr']")} == {"0", "1", "2"}


@pytest.mark.parametrize(("printer", "member"), [("prusa-mini", "Slic3r_PE_model"), ("bambu-p1s", "model_settings")])
def test_the_flavour_follows_the_printer(built, printer, member):
    assert f"Metadata/{member}.config" in members(built("seven-stones", "--printer", printer))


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
    assert len(copies) == 9


def nearest(kit, x, y):
    places = [(item["transform"][0][3], item["transform"][1][3]) for item in kit.manifest["plates"][0]["items"]]
    return min(places, key=lambda place: (place[0] - x) ** 2 + (place[1] - y) ** 2)
