"""3MF: what its build places, less what a slicer's project marks as not to be printed."""

import io
import itertools
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote
from xml.parsers.expat import ExpatError

import numpy as np

from boardwright.errors import Refusal, counted, quote
from boardwright.meshes.surface import AGAIN, MAX_BYTES, Contents, Item, Points, Surface, limit_triangles
from boardwright.meshes.threemf_xml import NEGATIVE, SOLID, ModelPart, Reference, SlicerRoles, elements
from boardwright.reading.files import MIB

MAX_UNPACKED = 2 * MAX_BYTES
MAX_PLACED = 10_000
MAX_DEPTH = 32
_USUAL_ROOT = "3d/3dmodel.model"
_SLICER_SETTINGS = ("metadata/slic3r_pe_model.config", "metadata/model_settings.config")


@dataclass(frozen=True)
class _Volume:
    role: str
    surface: Surface
    matrix: Points

    def placed(self) -> Surface:
        surface, linear = self.surface.compact(), self.matrix[:3, :3]
        faces = surface.faces if np.linalg.det(linear) > 0 else surface.faces[:, ::-1]
        return Surface(surface.vertices @ linear.T + self.matrix[:3, 3], faces)


def read_3mf(data: bytes) -> Contents:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Package(archive).contents()
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError):
        raise Refusal("is a ZIP archive, as a 3MF file is, but is damaged or cut short.", AGAIN) from None
    except (NotImplementedError, RuntimeError):
        raise Refusal("is locked with a password, or packed in a way that 3MF does not allow.", AGAIN) from None
    except ExpatError as error:
        raise Refusal(f"has damaged XML: {error}.", AGAIN) from None
    except (LookupError, ValueError, OverflowError):
        raise Refusal("has a vertex, a triangle or a transform that cannot be read.", AGAIN) from None


class _Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._entries = {_name(entry.filename): entry for entry in archive.infolist()}
        self._parts: dict[str, ModelPart] = {}
        self._roles = SlicerRoles()
        self._unpacked = self._placed = self._triangles = 0

    def contents(self) -> Contents:
        home = self._root()
        root = self._part(home)
        for name in filter(self._entries.__contains__, _SLICER_SETTINGS):
            elements(self._open(name), self._roles.start)
        items, left_out = [], 0
        for item in root.build:
            if not item.printable:
                left_out += 1
                continue
            volumes = list(self._volumes(item, home, np.eye(4), 0))
            left_out += sum(volume.role not in (SOLID, NEGATIVE) for volume in volumes)
            # Orca and Bambu Studio put the negative volumes last as they load a project. PrusaSlicer need not.
            items += _items(volumes if self._roles.runs else sorted(volumes, key=lambda each: each.role == NEGATIVE))
        if not items and any(name.endswith(".gcode") for name in self._entries):
            raise Refusal("is a sliced plate, with G-code and no model.", "Name the project or the model itself.")
        if not items and left_out:
            raise Refusal(
                "holds only modifiers, supports and objects that are set not to print.",
                "Make the model printable in your slicer, and save it again.",
            )
        notes = f"has {counted(left_out, 'part')} left out, as modifiers, supports and objects set not to print are."
        return Contents(tuple(items), root.unit, (notes,) if left_out else ())

    def _root(self) -> str:
        targets = []

        def relationship(_: str, attributes: dict[str, str]) -> None:
            if attributes.get("Type", "").endswith("/3dmodel"):
                targets.append(_name(attributes.get("Target", "")))

        if "_rels/.rels" in self._entries:
            elements(self._open("_rels/.rels"), relationship)
        if root := next((name for name in (*targets, _USUAL_ROOT) if name in self._entries), None):
            return root
        raise Refusal("is a ZIP archive with no 3MF model in it.", "Unpack it, and name the model's own file.")

    def _open(self, name: str) -> io.BufferedIOBase:
        if name not in self._entries:
            raise Refusal(f"lacks its part {quote(name)}.", AGAIN)
        self._unpacked += self._entries[name].file_size
        if self._unpacked > MAX_UNPACKED:
            raise Refusal(f"unpacks to more than the limit of {MAX_UNPACKED // MIB} MiB.", "Export it more coarsely.")
        return self._archive.open(self._entries[name])  # type: ignore[return-value]

    def _part(self, name: str) -> ModelPart:
        if name not in self._parts:
            self._parts[name] = part = ModelPart()
            elements(self._open(name), part.start, part.text)
        return self._parts[name]

    def _volumes(
        self, reference: Reference, home: str, outer: Points, depth: int, role: str | None = None
    ) -> Iterator[_Volume]:
        """The meshes that a build item or a component places."""
        self._placed += 1
        if depth > MAX_DEPTH or self._placed > MAX_PLACED:
            raise Refusal(
                f"has components that contain themselves, or more than the limit of {MAX_PLACED:,}.",
                "Export it as one STL file.",
            )
        home = _name(reference.path) if reference.path else home
        if not (found := self._part(home).objects.get(reference.id)):
            raise Refusal(f"places object {quote(reference.id)}, which it does not hold.", AGAIN)
        matrix = outer @ reference.matrix
        role = role or found.role
        if len((surface := found.surface).faces):
            self._triangles += len(surface.faces)
            limit_triangles(self._triangles)
            rest = np.ones(len(surface.faces), bool)
            for run in self._roles.runs.get(reference.id, ()):
                rest[run.faces] = False
                yield _Volume(run.role, surface.with_faces(surface.faces[run.faces]), matrix)
            if rest.any():
                yield _Volume(role or SOLID, surface.with_faces(surface.faces[rest]), matrix)
        roles = self._roles.of_components(reference.id, found.components)
        for component, own in zip(found.components, roles, strict=True):
            yield from self._volumes(component, home, matrix, depth + 1, role or own)


def _items(volumes: list[_Volume]) -> list[Item]:
    """A negative volume cuts the solids before it, and none after it."""
    items: list[Item] = []
    for role, run in itertools.groupby((v for v in volumes if v.role in (SOLID, NEGATIVE)), lambda v: v.role):
        placed = tuple(volume.placed() for volume in run)
        items = [*items, Item(placed)] if role == SOLID else [Item(i.solids, i.negatives + placed) for i in items]
    return items


def _name(path: str) -> str:
    """A part's name as the package compares it."""
    return posixpath.normpath("/" + unquote(path).replace("\\", "/").lstrip("/"))[1:].casefold()
