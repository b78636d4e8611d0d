"""Each plate: its parts lie flat on the usable bed and apart, and its 3MF holds them where the manifest says."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import trimesh
from defusedxml import ElementTree

from boardwright.checks.parts import MAX_FILE, TOUCH, Array, Placed, is_closed
from boardwright.checks.schema import Printer

GAP = 2.0


def plate_faults(printer: Printer, items: list[Placed], file: Path | None) -> Iterator[str]:
    if tilted := [item for item in items if not item.upright or abs(item.bounds[0, 2]) > TOUCH]:
        yield f"{tilted[0].part} does not lie on the bed as it prints"
        return
    bed = shapely.Polygon(printer.bed).buffer(0)
    zones = shapely.union_all([shapely.Polygon(zone).buffer(0) for zone in printer.exclude])
    usable = (bed.buffer(-printer.margin, join_style="mitre") - zones).buffer(TOUCH)
    shadows = [item.shadow for item in items]
    for item, within in zip(items, shapely.covers(usable, shadows), strict=True):
        if not within:
            yield f"{item.part} is off the usable bed"
        if printer.height is not None and item.bounds[1, 2] > printer.height + TOUCH:
            yield f"{item.part} is taller than the printer"
    for i, j in shapely.STRtree(shadows).query(shadows, "dwithin", GAP - TOUCH).T.tolist():
        if i < j:
            yield f"{items[i].part} and {items[j].part} are less than {GAP:g} mm apart"
    if file and items:
        group = shapely.GeometryCollection(shadows)
        shift = (np.reshape(bed.bounds, (2, 2)) - np.reshape(group.bounds, (2, 2))).mean(axis=0)
        if not shapely.covers((bed - zones).buffer(TOUCH), shapely.transform(shadows, lambda xy: xy + shift)).all():
            yield "its parts leave the printable bed once a slicer centres them"
        yield from _file_faults(file, items)


def _file_faults(path: Path, items: list[Placed]) -> Iterator[str]:
    try:
        meshes, placed = _read_3mf(path)
    except (OSError, KeyError, ValueError, SyntaxError, IndexError, RuntimeError, zipfile.BadZipFile, zlib.error):
        yield f"{path.name} cannot be read as a 3MF file"
        return
    if not all(map(is_closed, meshes)):
        yield f"{path.name} holds a mesh that is not closed"
    if len(placed) != len(items):
        yield f"{path.name} holds {len(placed)} parts, and {len(items)} are listed"
    elif not np.allclose(placed, [item.bounds for item in items], rtol=0, atol=TOUCH):
        yield f"{path.name} does not hold its parts where the manifest puts them"


def _read_3mf(path: Path) -> tuple[list[trimesh.Trimesh], list[Array]]:
    """Its meshes, and the bounds of each item on the plate."""
    with zipfile.ZipFile(path) as archive, archive.open("3D/3dmodel.model") as member:
        root = ElementTree.fromstring(member.read(MAX_FILE))
    objects = {element.get("id"): element for element in root.iterfind("{*}resources/{*}object")}
    meshes = {key: _mesh(element) for key, element in objects.items() if element.find("{*}mesh") is not None}
    placed = []
    for item in root.iterfind("{*}build/{*}item"):
        key = item.get("objectid")
        members = [part.get("objectid") for part in objects[key].iterfind("{*}components/{*}component")] or [key]
        matrix = np.array(item.attrib["transform"].split(), float).reshape(4, 3)
        points = np.concatenate([meshes[member].vertices for member in members]) @ matrix[:3] + matrix[3]
        placed.append(np.array([points.min(axis=0), points.max(axis=0)]))
    return list(meshes.values()), placed


def _mesh(element: Element) -> trimesh.Trimesh:
    def rows(path: str, names: tuple[str, str, str]) -> list[list[str]]:
        return [[row.attrib[name] for name in names] for row in element.findall(f"{{*}}mesh/{{*}}{path}/*")]

    vertices = np.array(rows("vertices", ("x", "y", "z")), float)
    faces = np.array(rows("triangles", ("v1", "v2", "v3")), int)
    if faces.max() >= len(vertices):
        raise IndexError("a triangle names a vertex that is not there")
    return trimesh.Trimesh(vertices, faces, process=False)
