"""How each slicer is told which filament prints which body. docs/printers.md has the evidence."""

import abc
import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from boardwright.export.threemf.archive import MODEL
from boardwright.export.threemf.bodies import Body
from boardwright.export.threemf.model import ModelDocument
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import Point
from boardwright.geometry.transforms import Matrix, compose, transform
from boardwright.kit import WIPE_TOWER_BRIM, Plate
from boardwright.settings.tables import Print


@dataclass(frozen=True)
class Item:
    """One copy of a part on the plate."""

    name: str
    bodies: tuple[Body, ...]
    transform: Matrix


class Flavour(abc.ABC):
    namespaces: ClassVar[dict[str, str]] = {}
    holds_change: ClassVar[bool] = False
    """Whether the slicer takes a filament change from a file that has no settings."""

    def __init__(self, title: str, plate: Plate, printing: Print, origin: Point) -> None:
        """`origin` is the point of the plate from which the slicer measures."""
        self.plate, self.printing, self.origin = plate, printing, origin
        self.model = ModelDocument(title, plate.colours, self.namespaces)

    def members(self, items: Sequence[Item]) -> dict[str, str]:
        """The XML files of the archive, by name."""
        extras = self.fill(items)
        texts = {f"Metadata/{name}": tostring(root, encoding="unicode") for name, root in extras.items()}
        return {MODEL: self.model.text(), **texts}

    @abc.abstractmethod
    def fill(self, items: Sequence[Item]) -> dict[str, Element]:
        """Put the items in the model. Returns the slicer's own files, by their names in Metadata/."""


class Prusa(Flavour):
    namespaces: ClassVar = {"slic3rpe": "http://schemas.slic3r.org/3mf/2017/06"}
    holds_change = True

    def fill(self, items: Sequence[Item]) -> dict[str, Element]:
        self.model.describe("slic3rpe:Version3mf", "1")
        config = Element("config")
        # An object that is placed twice makes Simple mode ask for Advanced, so each copy is an object. Its bodies are
        # runs of one mesh, because components would become separate objects.
        for item in items:
            self.model.place(identifier := self.model.add_mesh(item.name, item.bodies), item.transform)
            entry = _assign(SubElement(config, "object", id=identifier), item.name, item.bodies[0], type="object")
            first = 0
            for body in item.bodies:
                last = first + len(body.mesh.faces) - 1
                _assign(
                    SubElement(entry, "volume", firstid=str(first), lastid=str(last)), body.name, body, type="volume"
                )
                first = last + 1
        return {"Slic3r_PE_model.config": config, **self._colour_change(), **self._wipe_tower()}

    def _colour_change(self) -> dict[str, Element]:
        plate = self.plate
        if not (plate.changed_by_hand and plate.filament_change and plate.change_colour):
            return {}
        root = Element("custom_gcodes_per_print_z")
        # A change names the top of its first layer. Type 0 is the printer's own G-code for a change of colour.
        _, top = self.printing.layer_above(plate.filament_change)
        SubElement(
            root, "code", print_z=f"{top:g}", type="0", extruder="1", color=plate.change_colour.upper(), extra=""
        )
        SubElement(root, "mode", value="SingleExtruder")
        return {"Prusa_Slicer_custom_gcode_per_print_z.xml": root}

    def _wipe_tower(self) -> dict[str, Element]:
        if not self.plate.wipe_tower:
            return {}
        x, y = np.min(self.plate.wipe_tower, axis=0) + WIPE_TOWER_BRIM - self.origin
        place = {"bed_idx": "0", "position_x": f"{x:g}", "position_y": f"{y:g}", "rotation_deg": "0"}
        return {"Prusa_Slicer_wipe_tower_information.xml": Element("wipe_tower_information", place)}


class Orca(Flavour):
    """OrcaSlicer and Bambu Studio."""

    def fill(self, items: Sequence[Item]) -> dict[str, Element]:
        self.model.use_colour_groups(self.plate.colours)
        bodies = dict.fromkeys(body for item in items for body in item.bodies)
        meshes = {body: self.model.add_mesh(body.name, (body,)) for body in bodies}
        config = Element("config")
        # Each copy has a group of its own, since Orca splits up a foreign object that is placed twice.
        for item in items:
            group = self.model.add_group(item.name, [meshes[body] for body in item.bodies])
            self.model.place(group, item.transform)
            entry = _assign(SubElement(config, "object", id=group), item.name, item.bodies[0])
            for body in item.bodies:
                _assign(SubElement(entry, "part", id=meshes[body], subtype="normal_part"), body.name, body)
        return {"model_settings.config": config}


class Cura(Flavour):
    namespaces: ClassVar = {"cura": "http://software.ultimaker.com/xml/cura/3mf/2015/10"}

    def fill(self, items: Sequence[Item]) -> dict[str, Element]:
        objects = {bodies: self._add(name, bodies) for name, bodies in dict.fromkeys((i.name, i.bodies) for i in items)}
        for item in items:
            identifier, back = objects[item.bodies]
            self.model.place(identifier, compose(back, item.transform))
        return {}

    def _add(self, name: str, bodies: tuple[Body, ...]) -> tuple[str, Matrix]:
        """An object about the origin, and the motion back. Cura adds a mesh's centre to its place unturned."""
        vertices = bodies[0].mesh.vertices
        x, y, _ = ((vertices.min(axis=0) + vertices.max(axis=0)) / 2).round(3).tolist()
        meshes = []
        for body in bodies:
            centred = dataclasses.replace(
                body, mesh=Mesh(body.mesh.vertices - np.array([x, y, 0], np.float32), body.mesh.faces)
            )
            slot = {"cura:extruder_nr": str(body.slot)}
            meshes.append(self.model.add_mesh(body.name if bodies[1:] else name, (centred,), slot))
        # Cura counts the transform of a group of one twice, and can sink it under the bed.
        return self.model.add_group(name, meshes) if bodies[1:] else meshes[0], transform(x, y)


FLAVOURS: dict[str, type[Flavour]] = {"prusa": Prusa, "orca": Orca, "bambu": Orca, "cura": Cura}


def _assign(entry: Element, name: str, body: Body, **extra: str) -> Element:
    """The entry of a slicer's configuration, given that name and the body's extruder, which counts from 1."""
    for key, value in (("name", name), ("extruder", str(body.slot + 1))):
        SubElement(entry, "metadata", {**extra, "key": key, "value": value})
    return entry
