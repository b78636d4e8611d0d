"""Each format, as programs really write it, gives the same body, or says what is wrong."""

import re

import numpy as np
import pytest

from boardwright.errors import InputError
from boardwright.meshes import surface
from boardwright.meshes.model import read_model
from model_files import (
    TRAY_VOLUME,
    ascii_stl,
    binary_stl,
    block,
    corners,
    mesh_object,
    model_xml,
    obj,
    tray,
    volume,
    write_3mf,
)

TRAY = corners(tray())
BINARY, ASCII, OBJ = binary_stl(TRAY), ascii_stl(TRAY), obj(tray())
SOUP = "".join("".join(f"v {x} {y} {z}\n" for x, y, z in each) + "vn 0 0 1\nf -3//1 -2//1 -1//1\n" for each in TRAY)
SAVED = {
    "binary.stl": BINARY,
    "UPPER.STL": BINARY,
    "no-suffix": BINARY,
    "misnamed.obj": BINARY,
    "says-solid.stl": binary_stl(TRAY, b"solid tray\n facet normal 0 0 1"),
    "says-solid-padded.stl": binary_stl(TRAY, b"solid tray") + b"\r\n",
    "uncounted.stl": BINARY[:80] + bytes(4) + BINARY[84:],
    "ascii.stl": ASCII.encode(),
    "windows.stl": ASCII.replace("\n", "\r\n").encode("utf-8-sig"),
    "old-mac.stl": ASCII.replace("\n", "\r").encode(),
    "utf-16.stl": ASCII.encode("utf-16"),
    "capitals.stl": ASCII.upper().encode(),
    "commas.stl": ASCII.replace(".", ",").encode(),
    "one-line.stl": ASCII.replace("\n", " ").encode(),
    "odd-name.stl": ascii_stl(TRAY, "pièce vertex 1 2 3").encode("cp1252"),
    "two-solids.stl": (ascii_stl(TRAY[:9]) + ascii_stl(TRAY[9:])).encode(),
    "plain.obj": OBJ.encode(),
    "WINDOWS.OBJ": f"mtllib ../missing.mtl\nusemtl a\n{OBJ}".replace("\n", "\r\n").encode("utf-8-sig"),
    "commas.obj": OBJ.replace(".", ",").encode(),
    "continued.obj": OBJ.replace("f ", "f \\\n").encode(),
    "soup.obj": SOUP.encode(),
}


def read(folder, name, data, **options):
    (path := folder / name).write_bytes(data)
    return read_model(path, **options)


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_it_is_saved_is_the_same_tray(tmp_path, name):
    model = read(tmp_path, name, SAVED[name])
    (body,) = model.bodies
    assert volume(body.mesh) == pytest.approx(TRAY_VOLUME)
    assert (body.mesh.vertices.max(axis=0).tolist(), body.turned, model.warnings) == ([60, 40, 8], "", ())


def test_concave_polygons_of_an_obj_are_not_folded(tmp_path):
    ring = [(40, 10), (10, 10), (10, 30), (0, 30), (0, 0), (40, 0)]
    lines = [f"v {x} {y} {z} 1 0 0" for z in (0, 3) for x, y in ring] + ["f 6 5 4 3 2 1", "f 7 8 9 10 11 12"]
    lines += [f"f {n + 1}/1 {(n + 1) % 6 + 1}/1 {(n + 1) % 6 + 7}/1 {n + 7}/1" for n in range(6)]
    mesh = read(tmp_path, "ell.obj", "\n".join(lines).encode()).bodies[0].mesh
    area = surface.Surface(mesh.vertices.astype(float), mesh.faces).areas.sum()
    assert (volume(mesh), area) == pytest.approx((600 * 3, 2 * 600 + 140 * 3))


BAD = {
    "empty.stl": (b"", "is empty"),
    "cut.stl": (BINARY[:-70], f"should hold {len(TRAY)} triangles, and has {len(TRAY) - 2}"),
    "cut-says-solid.stl": (binary_stl(TRAY, b"solid tray")[:-70], "is cut short"),
    "cut-ascii.stl": (ASCII[:900].encode(), "is cut short"),
    "none.stl": (binary_stl(TRAY[:0]), "holds no triangles"),
    "nan.stl": (binary_stl(np.where(TRAY == 60, np.nan, TRAY)), "not at any place"),
    "word.stl": (ASCII.replace("0.000000e+00", "1.#QNAN", 1).encode(), '"1.#qnan" on line 4'),
    "sheet.stl": (binary_stl(np.array([[(0, 0, 0), (50, 0, 0), (0, 50, 0)]])), "nothing with any thickness"),
    "page.stl": (b"\n<!DOCTYPE html><html>" + b"x" * 200, "is a web page"),
    "pointer.stl": (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    "sliced.gcode": (b"; sliced\nG1 X1 Y2\n", "is G-code"),
    "photo.png": (b"\x89PNG\r\n" + bytes(200), "is a picture"),
    "game.toml": (b'extends = "vale"\n', "is a preset"),
    "source.scad": (b"cube([1, 2, 3]);", "STL, 3MF, OBJ or STEP"),
    "far.obj": (f"{OBJ}f 1 2 99\n".encode(), "uses vertex 99"),
    "short.obj": (f"v 1 2\n{OBJ}".encode(), "line 1"),
    "cut.3mf": (b"PK\3\4" + bytes(60), "damaged or cut short"),
    "cut.step": (b"ISO-10303-21;\nHEADER;", "is cut short"),
    "metres.stl": (binary_stl(TRAY / 1000), "If it is in metres, use scale = 1000, which makes it 60 × 40 × 8 mm"),
    "microns.stl": (binary_stl(TRAY * 1000), "scale = 0.001"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_by_name_with_its_cause(tmp_path, name):
    with pytest.raises(InputError) as caught:
        read(tmp_path, name, BAD[name][0])
    assert name in str(caught.value) and BAD[name][1] in str(caught.value) and caught.value.hint


@pytest.mark.parametrize("name", ["binary.stl", "ascii.stl", "plain.obj", "soup.obj", "tray.3mf"])
def test_too_many_triangles_are_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(surface, "MAX_TRIANGLES", len(TRAY) - 1)
    data = SAVED.get(name) or write_3mf(tmp_path / name, model_xml(mesh_object(1, tray()))).read_bytes()
    with pytest.raises(InputError, match=f"limit of {len(TRAY) - 1} triangles"):
        read(tmp_path, name, data)


def test_a_size_that_suggests_inches_gets_a_hint_that_works(tmp_path):
    data = binary_stl(TRAY / 25.4)
    assert "scale = 25.4, which makes it 60 × 40 × 8 mm" in read(tmp_path, "a.stl", data).warnings[0]
    model = read(tmp_path, "a.stl", data, scale=25.4)
    assert (volume(model.bodies[0].mesh), model.warnings) == (pytest.approx(TRAY_VOLUME, rel=1e-5), ())


def test_a_3mf_has_its_unit_components_and_transforms(tmp_path):
    halves = '<component objectid="1"/><component objectid="1" transform="-1 0 0 0 1 0 0 0 1 0 0 0"/>'
    objects = mesh_object(1, block((2, 3, 0.25))) + f'<object id="2"><components>{halves}</components></object>'
    build = '<item objectid="2" transform="0 1 0 -2 0 0 0 0 1 7 7 7"/>'
    model = read_model(write_3mf(tmp_path / "A.3MF", model_xml(objects, build, "inch"), root="3D/other.model"))
    (body,) = model.bodies
    assert body.mesh.vertices.max(axis=0) == pytest.approx(25.4 * np.array([6, 4, 0.25]))
    assert np.array(body.transform) @ (1, 5, 7, 1) == pytest.approx((0, 0, 0, 1))
    assert not model.warnings


VOLUMES = (block((60, 40, 8)), block((50, 30, 7), (5, 5, 2)), block((20, 20, 20), (50, 30, 0)))


def prusa_project(path, last="ParameterModifier", solids=VOLUMES):
    kinds = ("ModelPart", "NegativeVolume", last)
    volumes = "".join(
        f'<volume firstid="{12 * n}" lastid="{12 * n + 11}"><metadata type="volume" key="volume_type" value="{kind}"/>'
        "</volume>"
        for n, kind in enumerate(kinds)
    )
    config = f'<config><object id="1">{volumes}</object></config>'
    return write_3mf(path, model_xml(mesh_object(1, *solids)), {"Metadata/Slic3r_PE_model.config": config})


def orca_project(path):
    kinds = ("normal_part", "negative_part", "support_blocker")
    meshes = "".join(
        mesh_object(n, each, attributes=f'type="{"other" if n else "model"}"') for n, each in enumerate(VOLUMES)
    )
    components = "".join(f'<component p:path="/3D/Objects/a%20b.model" objectid="{n}"/>' for n in range(3))
    parts = "".join(f'<part id="{n}" subtype="{kind}"/>' for n, kind in enumerate(kinds))
    others = {
        "3D/Objects/a b.model": model_xml(meshes, ""),
        "Metadata/model_settings.config": f'<config><object id="4">{parts}</object></config>',
    }
    root = model_xml(f'<object id="4"><components>{components}</components></object>', '<item objectid="4"/>')
    return write_3mf(path, root, others)


def cura_project(path):
    setting = '<metadatagroup><metadata name="cura:anti_overhang_mesh">True</metadata></metadatagroup>'
    objects = mesh_object(1, tray()) + mesh_object(2, VOLUMES[2], before=setting)
    return write_3mf(path, model_xml(objects, '<item objectid="1"/><item objectid="2"/>'))


def with_an_object_switched_off(path):
    objects = mesh_object(1, tray()) + mesh_object(2, VOLUMES[2]) + mesh_object(3, VOLUMES[0])
    return write_3mf(path, model_xml(objects, '<item objectid="1"/><item objectid="2" printable="0"/>'))


@pytest.mark.parametrize("project", [prusa_project, orca_project, cura_project, with_an_object_switched_off])
def test_a_slicers_project_gives_only_what_it_would_print(tmp_path, project):
    model = read_model(project(tmp_path / "project.3mf"))
    assert [volume(body.mesh) for body in model.bodies] == pytest.approx([TRAY_VOLUME])
    assert "1 part left out" in model.warnings[0]


def test_a_negative_volume_spares_the_parts_after_it_as_prusaslicer_does(tmp_path):
    path = prusa_project(tmp_path / "a.3mf", "ModelPart", (*VOLUMES[:2], block((10, 10, 6), (20, 15, 2))))
    assert [volume(body.mesh) for body in read_model(path).bodies] == pytest.approx([TRAY_VOLUME + 600])


def test_a_sliced_plate_is_said_to_be_one(tmp_path):
    with pytest.raises(InputError, match="is a sliced plate"):
        read_model(write_3mf(tmp_path / "a.gcode.3mf", model_xml("", ""), {"Metadata/plate_1.gcode": "G28"}))


def test_copies_of_one_mesh_in_an_orca_project_keep_their_own_roles(tmp_path):
    places = ("6 0 0 0 4 0 0 0 0.8 0 0 0", "5 0 0 0 3 0 0 0 1 5 5 2", "1 0 0 0 1 0 0 0 1 55 35 0")
    components = "".join(f'<component objectid="1" transform="{place}"/>' for place in places)
    objects = mesh_object(1, block((10, 10, 10))) + f'<object id="2"><components>{components}</components></object>'
    parts = "".join(f'<part id="1" subtype="{kind}_part"/>' for kind in ("normal", "negative", "modifier"))
    settings = {"Metadata/model_settings.config": f'<config><object id="2">{parts}</object></config>'}
    model = read_model(write_3mf(tmp_path / "a.3mf", model_xml(objects, '<item objectid="2"/>'), settings))
    assert [volume(body.mesh) for body in model.bodies] == pytest.approx([TRAY_VOLUME])


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (model_xml('<object id="1"><components><component objectid="1"/></components></object>'), "contain themselves"),
        (model_xml(""), "which it does not hold"),
        (model_xml("", ""), "holds no triangles"),
        (model_xml(mesh_object(1, tray()), '<item objectid="1" printable="0"/>'), "set not to print"),
        (model_xml(mesh_object(1, tray()).replace("<vertex x", "<vertex y='0' z='0'/><vertex x", 1)), "has a vertex"),
        (model_xml(mesh_object(1, tray()), unit="cubit"), "not a unit"),
        (model_xml(mesh_object(1, tray()).replace('v1="0"', 'v1="-1"')), "uses a vertex"),
        (model_xml(mesh_object(1, tray()))[:-20], "damaged XML"),
        ('<!DOCTYPE model [<!ENTITY a "b">]><model/>', "has a DTD"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_3mf_is_refused(tmp_path, model, words):
    with pytest.raises(InputError, match=words):
        read_model(write_3mf(tmp_path / "bad.3mf", model))


def test_step_is_read_in_millimetres_and_its_solids_united(tmp_path, capfd):
    import cadquery as cq

    solids = [cq.Solid.makeBox(60, 40, 5), cq.Solid.makeCylinder(5, 3, (20, 20, 5))]
    cq.Compound.makeCompound(solids).exportStep(str(path := tmp_path / "A.STP"))
    text = path.read_text(encoding="utf-8")
    capfd.readouterr()
    for unit, factor in ((".MILLI.", 1), (".CENTI.", 10)):
        (body,) = read(tmp_path, path.name, text.replace(".MILLI.", unit).encode("utf-8-sig")).bodies
        assert volume(body.mesh) == pytest.approx((60 * 40 * 5 + np.pi * 25 * 3) * factor**3, rel=1e-3)
    with pytest.raises(InputError, match="STEP file"):
        read(tmp_path, "bad.step", b"ISO-10303-21;\nnonsense(;\nEND-ISO-10303-21;")
    assert capfd.readouterr().out == ""


def test_a_step_in_inches_is_read_in_millimetres_whatever_was_last_exported(tmp_path):
    import cadquery as cq

    box = cq.Solid.makeBox(4, 2, 1)
    box.exportStep(str(path := tmp_path / "a.step"), unit="INCH")
    try:
        assert read_model(path).bodies[0].mesh.vertices.max(axis=0) == pytest.approx([101.6, 50.8, 25.4])
    finally:
        box.exportStep(str(path))  # the kernel keeps the unit


def test_a_step_that_lacks_a_line_loses_no_body_in_silence(tmp_path):
    import cadquery as cq

    solids = [cq.Solid.makeBox(60, 40, 5), cq.Solid.makeCylinder(5, 3, (20, 20, 5))]
    cq.Compound.makeCompound(solids).exportStep(str(path := tmp_path / "a.step"))
    text = path.read_text(encoding="utf-8")

    def without(entity):
        *_, last = re.finditer(rf"#\d+ = {entity}\([^;]*;", text)
        return read(tmp_path, "b.step", text.replace(last[0], "").encode())

    for entity in ("LINE", "CLOSED_SHELL", "ADVANCED_FACE"):
        with pytest.raises(InputError, match="lines that are missing"):
            without(entity)
    assert "see that no body is missing" in without("MANIFOLD_SOLID_BREP").warnings[0]


def test_a_steps_loose_faces_are_sewn_and_an_open_surface_is_told(tmp_path):
    import cadquery as cq

    faces = [face.copy() for face in cq.Solid.makeCylinder(20, 3, (100, 0, 0)).Faces()]
    shapes = [cq.Solid.makeBox(60, 40, 5), *faces, cq.Face.makePlane(30, 30, (0, 0, 50))]
    cq.Compound.makeCompound(shapes).exportStep(str(path := tmp_path / "a.step"))
    model = read_model(path)
    assert [volume(body.mesh) for body in model.bodies] == pytest.approx([12_000, np.pi * 400 * 3], rel=3e-3)
    assert model.warnings == ("a.step has 1 open surface with no thickness, left out.",)
