"""3MF, one file a plate, with each body assigned to its extruder in the way that the chosen slicer reads."""

import io
import zipfile
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from boardwright.export import plate_file
from boardwright.export.job import Job
from boardwright.kit import Placement, Plate
from boardwright.mesh import Mesh

MODEL = "3D/3dmodel.model"
MATERIALS = "1"
_CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_NO_DATE = (1980, 1, 1, 0, 0, 0)


@dataclass(frozen=True)
class _Body:
    name: str
    mesh: Mesh
    extruder: int
    """From 0, which is also its colour's place among the materials."""


def write(job: Job) -> None:
    for number, plate in enumerate(job.plan.plates, 1):
        model = _Model(f"{job.plan.settings.name}, plate {number}", plate, job.slicer)
        for item in plate.items:
            part = job.plan.part(item.part)
            bodies = [_Body(part.name, job.meshes[part.name], plate.colours.index(part.colour))]
            if part.inlay:
                bodies.append(_Body(part.inlay.name, job.inlays[part.name], plate.colours.index(part.inlay.colour)))
            model.add(item, bodies)
        job.write(plate_file(number), _package(model.members()))


class _Model:
    def __init__(self, title: str, plate: Plate, slicer: str) -> None:
        self.slicer = slicer
        self.root = Element("model", {"unit": "millimeter", "xml:lang": "en-US", "xmlns": _CORE})
        metadata = {"Title": title, "Application": "Boardwright"}
        if slicer == "prusa":
            # Without this, the second copy of an object loses its extruders.
            self.root.set("xmlns:slic3rpe", "http://schemas.slic3r.org/3mf/2017/06")
            metadata["slic3rpe:Version3mf"] = "1"
        if slicer == "cura":
            self.root.set("xmlns:cura", "http://software.ultimaker.com/xml/cura/3mf/2015/10")
        for name, value in metadata.items():
            SubElement(self.root, "metadata", name=name).text = value
        self.resources = SubElement(self.root, "resources")
        materials = SubElement(self.resources, "basematerials", id=MATERIALS)
        for number, colour in enumerate(plate.colours, 1):
            SubElement(materials, "base", name=f"Filament {number}", displaycolor=colour.upper())
        self.build = SubElement(self.root, "build")
        self.config = Element("config")
        self._objects: dict[str, list[str]] = {}

    def add(self, item: Placement, bodies: list[_Body]) -> None:
        if self.slicer == "prusa":
            if item.part not in self._objects:
                self._objects[item.part] = [self._volumes(bodies)]
            placed = self._objects[item.part][0]
        else:
            if item.part not in self._objects:
                self._objects[item.part] = [self._mesh([body]) for body in bodies]
            placed = self._wrapper(bodies, self._objects[item.part])
        transform = " ".join(f"{cell:.9g}" for cell in np.array(item.transform)[:3].T.flat)
        SubElement(self.build, "item", objectid=placed, transform=transform)

    def members(self) -> dict[str, Element]:
        if self.slicer == "cura":
            return {MODEL: self.root}
        config = "Slic3r_PE_model" if self.slicer == "prusa" else "model_settings"
        return {MODEL: self.root, f"Metadata/{config}.config": self.config}

    def _object(self, name: str) -> Element:
        return SubElement(self.resources, "object", id=str(len(self.resources) + 1), name=name, type="model")

    def _mesh(self, bodies: list[_Body]) -> str:
        """One object, with each body's triangles in one run."""
        element = self._object(bodies[0].name)
        element.attrib |= {"pid": MATERIALS, "pindex": str(bodies[0].extruder)}
        if self.slicer == "cura":
            group = SubElement(element, "metadatagroup")
            SubElement(group, "metadata", name="cura:extruder_nr").text = str(bodies[0].extruder)
        mesh = SubElement(element, "mesh")
        vertices, triangles = SubElement(mesh, "vertices"), SubElement(mesh, "triangles")
        for body in bodies:
            colour = {} if body is bodies[0] else {"pid": MATERIALS, "p1": str(body.extruder)}
            for a, b, c in (body.mesh.faces + len(vertices)).astype(str).tolist():
                SubElement(triangles, "triangle", {"v1": a, "v2": b, "v3": c, **colour})
            for x, y, z in body.mesh.vertices.astype(str).tolist():
                SubElement(vertices, "vertex", {"x": x, "y": y, "z": z})
        return element.attrib["id"]

    def _volumes(self, bodies: list[_Body]) -> str:
        """PrusaSlicer would take components for separate objects, so its bodies are runs of one mesh."""
        identifier = self._mesh(bodies)
        entry = _configure(SubElement(self.config, "object", id=identifier), bodies[0], type="object")
        first = 0
        for body in bodies:
            last = first + len(body.mesh.faces) - 1
            _configure(SubElement(entry, "volume", firstid=str(first), lastid=str(last)), body, type="volume")
            first = last + 1
        return identifier

    def _wrapper(self, bodies: list[_Body], meshes: list[str]) -> str:
        """One for each copy, since Orca splits up a foreign object that is placed twice."""
        wrapper = self._object(bodies[0].name)
        components = SubElement(wrapper, "components")
        entry = _configure(SubElement(self.config, "object", id=wrapper.attrib["id"]), bodies[0])
        for body, mesh in zip(bodies, meshes, strict=True):
            SubElement(components, "component", objectid=mesh)
            _configure(SubElement(entry, "part", id=mesh, subtype="normal_part"), body)
        return wrapper.attrib["id"]


def _configure(entry: Element, body: _Body, **extra: str) -> Element:
    for key, value in (("name", body.name), ("extruder", str(body.extruder + 1))):
        SubElement(entry, "metadata", {**extra, "key": key, "value": value})
    return entry


def _package(members: dict[str, Element]) -> bytes:
    types = Element("Types", xmlns=f"{_PACKAGE}/content-types")
    for extension, kind in (
        ("rels", "application/vnd.openxmlformats-package.relationships+xml"),
        ("model", "application/vnd.ms-package.3dmanufacturing-3dmodel+xml"),
        ("config", "application/xml"),
    ):
        SubElement(types, "Default", Extension=extension, ContentType=kind)
    relationships = Element("Relationships", xmlns=f"{_PACKAGE}/relationships")
    kind = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
    SubElement(relationships, "Relationship", Target=f"/{MODEL}", Id="rel0", Type=kind)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, root in {"[Content_Types].xml": types, "_rels/.rels": relationships, **members}.items():
            entry = zipfile.ZipInfo(name, _NO_DATE)
            entry.create_system = 0  # otherwise it tells Windows from Unix
            text = '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode")
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED, compresslevel=3)
    return file.getvalue()
