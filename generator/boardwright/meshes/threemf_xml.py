"""The XML in a 3MF file, read as it unpacks: a model part, and what slicers say of its volumes."""

import functools
import io
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat

import numpy as np

from boardwright.errors import Refusal, quote
from boardwright.meshes.surface import AGAIN, Points, Surface, limit_triangles

SOLID, NEGATIVE, HELPER = "solid", "negative", "helper"
"""A volume is printed, is taken from its object, or only guides the slicer."""
UNITS = {"micron": 0.001, "millimeter": 1.0, "centimeter": 10.0, "inch": 25.4, "foot": 304.8, "meter": 1000.0}
_ROLES = {"ModelPart": SOLID, "normal_part": SOLID, "NegativeVolume": NEGATIVE, "negative_part": NEGATIVE}
_CURA_HELPERS = ("cura:infill_mesh", "cura:cutting_mesh", "cura:anti_overhang_mesh", "cura:support_mesh")
_OTHER_SHAPES = {
    "beamlattice": "a beam lattice",
    "booleanshape": "a boolean shape",
    "displacementmesh": "a displacement mesh",
    "levelset": "a level set",
}


def elements(
    file: io.BufferedIOBase, start: Callable[[str, dict[str, str]], None], text: Callable[[str], None] | None = None
) -> None:
    """Call `start` with each element's name and attributes. No tree is kept, as a mesh has millions of elements."""

    def refuse_doctype(*_: object) -> None:
        raise Refusal("has a DTD, which 3MF does not allow.", AGAIN)

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler, parser.StartElementHandler = refuse_doctype, start
    parser.CharacterDataHandler = text
    with file:
        parser.ParseFile(file)


@dataclass(frozen=True)
class Reference:
    """A build item or a component."""

    id: str
    path: str
    """The part that holds the object, if that is another."""
    matrix: Points
    printable: bool

    @classmethod
    def of(cls, attributes: dict[str, str]) -> "Reference":
        matrix = np.eye(4)
        if words := attributes.get("transform", "").split():
            matrix[:3] = np.reshape([_number(word) for word in words], (4, 3)).T
        path = next((value for key, value in attributes.items() if key.endswith(":path")), "")
        return cls(attributes["objectid"], path, matrix, attributes.get("printable") not in ("0", "false"))


@dataclass
class Object:
    role: str | None = None
    points: "array[float]" = field(default_factory=lambda: array("d"))
    corners: "array[int]" = field(default_factory=lambda: array("q"))
    components: list[Reference] = field(default_factory=list)

    @functools.cached_property
    def surface(self) -> Surface:
        vertices, faces = np.array(self.points).reshape(-1, 3), np.array(self.corners, np.int64).reshape(-1, 3)
        if ((faces < 0) | (faces >= len(vertices))).any():
            raise Refusal("has a triangle that uses a vertex which it does not hold.", AGAIN)
        return Surface(vertices, faces)


class ModelPart:
    def __init__(self) -> None:
        self.unit = 1.0
        self.objects: dict[str, Object] = {}
        self.build: list[Reference] = []
        self._object = Object()
        self._asks_if_helper = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._asks_if_helper = False
        match name.rpartition(":")[2]:
            case "triangle":
                self._object.corners.extend((int(attributes["v1"]), int(attributes["v2"]), int(attributes["v3"])))
                limit_triangles(len(self._object.corners) // 3)
            case "vertex":
                self._object.points.extend(
                    (_number(attributes["x"]), _number(attributes["y"]), _number(attributes["z"]))
                )
                limit_triangles(len(self._object.points) // 9)
            case "model":
                if (unit := attributes.get("unit", "millimeter")).lower() not in UNITS:
                    raise Refusal(f"is in {quote(unit)}, which is not a unit of 3MF.", "Export it in millimetres.")
                self.unit = UNITS[unit.lower()]
            case "object":
                is_printed = attributes.get("type", "model") == "model"
                self._object = self.objects[attributes["id"]] = Object(None if is_printed else HELPER)
            case "component":
                self._object.components.append(Reference.of(attributes))
            case "item":
                self.build.append(Reference.of(attributes))
            case "metadata" | "setting":
                self._asks_if_helper = (attributes.get("name") or f"cura:{attributes.get('key')}") in _CURA_HELPERS
            case shape if shape in _OTHER_SHAPES:
                raise Refusal(f"holds {_OTHER_SHAPES[shape]}, which is not read.", "Export it as a plain mesh, or STL.")

    def text(self, text: str) -> None:
        if self._asks_if_helper and text.strip().lower() == "true":
            self._object.role = HELPER


@dataclass
class Run:
    """Some of an object's triangles, which PrusaSlicer takes as one volume."""

    faces: slice
    role: str = SOLID


class SlicerRoles:
    """From PrusaSlicer's settings, the runs of each object. From Orca's and Bambu Studio's, each component's role."""

    def __init__(self) -> None:
        self.runs: dict[str, list[Run]] = {}
        self._parts: dict[tuple[str, str], list[str]] = {}
        self._object = ""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        key, value = attributes.get("key"), attributes.get("value", "")
        if name == "object":
            self._object = attributes.get("id", "")
        elif name == "part":
            role = _ROLES.get(attributes.get("subtype", "normal_part"), HELPER)
            self._parts.setdefault((self._object, attributes.get("id", "")), []).append(role)
        elif name == "volume" and "firstid" in attributes:
            faces = slice(int(attributes["firstid"]), int(attributes["lastid"]) + 1)
            self.runs.setdefault(self._object, []).append(Run(faces))
        elif name == "metadata" and (runs := self.runs.get(self._object)):
            if key == "volume_type":
                runs[-1].role = _ROLES.get(value, HELPER)
            elif (key, value) == ("modifier", "1") and runs[-1].role == SOLID:
                runs[-1].role = HELPER

    def of_components(self, owner: str, components: list[Reference]) -> list[str | None]:
        """Copies of one mesh share an id, whatever their roles, so those are taken in order."""
        waiting = {each.id: iter(self._parts.get((owner, each.id), ())) for each in components}
        return [next(waiting[each.id], None) for each in components]


def _number(text: str) -> float:
    return float(text.replace(",", "."))
