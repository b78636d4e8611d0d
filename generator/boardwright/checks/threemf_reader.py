"""Reading a 3MF file as a slicer would: through its relationships, to each body with its place and its filament."""

import functools
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

import numpy as np
from defusedxml import ElementTree
from numpy.typing import NDArray

from boardwright.checks.parts import MAX_FILE, Array, Body
from boardwright.checks.triangles import Triangles

MOST_MEMBERS = 64
"""The most objects that one item may be made of. A group that holds itself ends here."""

_CORE = "{http://schemas.microsoft.com/3dmanufacturing/core/2015/02}"
_START = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
_RELATIONSHIPS, _CONTENT_TYPES = "_rels/.rels", "[Content_Types].xml"
_RELATIONSHIPS_TYPE = "application/vnd.openxmlformats-package.relationships+xml"
_MODEL_TYPE = "application/vnd.ms-package.3dmanufacturing-3dmodel+xml"
_PRUSA, _ORCA = "Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"
_CHANGES = "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml"
_NO_MOTION = "1 0 0 0 1 0 0 0 1 0 0 0"
_BARE_MESH = re.compile(rb'(?:\s*+</?(?:vert|triangle)[\w\s="./+-]*+>)++\s*+')
_SET_ASIDE = "set-aside"
_ARCHIVE_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
_CONTENT_ERRORS = (SyntaxError, LookupError, ValueError, OverflowError)


class Unreadable(Exception):
    """What is wrong with the file, as it follows the file's name."""


@dataclass(frozen=True)
class Volume:
    """A body that is printed in one filament."""

    body: Body
    matrix: Array
    colours: frozenset[str]
    """The colours that its triangles are shown in."""
    slot: int
    """The extruder that the slicer is told to use, from 0."""


@dataclass(frozen=True)
class Item:
    name: str
    volumes: list[Volume]


@dataclass(frozen=True)
class Contents:
    items: list[Item]
    filaments: list[str]
    changes: list[tuple[float, str]]
    """PrusaSlicer's colour changes: the top of the first layer in the new colour, and that colour."""


@dataclass(frozen=True, eq=False)
class _Mesh:
    vertices: Array
    faces: NDArray[np.int64]
    paints: list[tuple[str | None, str | None]]
    """Each triangle's own property group and index."""


def read_threemf(path: Path) -> Contents:
    """What a slicer would find in the file. Raises Unreadable."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE:
                raise Unreadable("unpacks to more than can be checked")
            members = {name: archive.read(name) for name in archive.namelist()}
        return _Model(members).contents()
    except (*_ARCHIVE_ERRORS, *_CONTENT_ERRORS):
        raise Unreadable("cannot be read as a 3MF file") from None


def _model_name(members: dict[str, bytes]) -> str:
    """The member that the package gives as its model."""
    links = [link.attrib for link in _document(members, _RELATIONSHIPS).iterfind("{*}Relationship")]
    targets = {link["Type"]: link["Target"].lstrip("/") for link in links}
    if _START not in targets:
        raise Unreadable("has no relationship that leads to its model")
    if lacking := [target for target in targets.values() if target not in members]:
        raise Unreadable(f"lacks {lacking[0][:80]}, which its relationships name")
    types = {
        entry.get("PartName", entry.get("Extension", "")).lower(): entry.get("ContentType")
        for entry in _document(members, _CONTENT_TYPES)
    }
    for name, wanted in ((_RELATIONSHIPS, _RELATIONSHIPS_TYPE), (targets[_START], _MODEL_TYPE)):
        if types.get(f"/{name.lower()}", types.get(name.lower().rpartition(".")[2])) != wanted:
            raise Unreadable(f"does not give the content type of {name[:80]}")
    return targets[_START]


def _document(members: dict[str, bytes], name: str) -> Element:
    """An XML member, or an empty element if there is none."""
    return ElementTree.fromstring(members.get(name, b"<none/>"))


def _outline(document: bytes) -> tuple[Element, list[bytes]]:
    """The document, and the different meshes that were set aside from it. A plate repeats one up to a hundred times.

    Only a run of bare vertex and triangle tags is set aside, which can neither open nor close a comment.
    """
    head, *rests = document.split(b"<mesh>")
    is_bare = functools.cache(_BARE_MESH.fullmatch)
    numbers: dict[bytes, int] = {}
    outline = [head]
    for rest in rests:
        text, end, tail = rest.partition(b"</mesh>")
        if end and is_bare(text):
            outline.append(b'<mesh %b="%d"/>%b' % (_SET_ASIDE.encode(), numbers.setdefault(text, len(numbers)), tail))
        else:
            outline.append(b"<mesh>" + rest)
    return ElementTree.fromstring(b"".join(outline)), list(numbers)


class _Model:
    def __init__(self, members: dict[str, bytes]) -> None:
        self._root, texts = _outline(members[_model_name(members)])
        resources = self._root.findall(f"{_CORE}resources/*")
        self._resources = {element.attrib["id"]: element for element in resources}
        if self._root.tag != f"{_CORE}model" or len(self._resources) < len(resources):
            raise ValueError("it is no model, or two resources share an id")
        self._prusa, self._orca = (
            {entry.get("id"): entry for entry in _document(members, name).iterfind("object")}
            for name in (_PRUSA, _ORCA)
        )
        self._changes = _document(members, _CHANGES).findall("code")
        self._mesh = functools.cache(functools.partial(_read_mesh, texts))
        self._run = functools.cache(_run)

    def contents(self) -> Contents:
        if (unit := self._root.get("unit", "millimeter")) != "millimeter":
            raise Unreadable(f'has the unit "{unit[:20]}", not "millimeter"')
        bases = self._root.iterfind("{*}resources/{*}basematerials/{*}base")
        return Contents(
            [self._item(item) for item in self._root.iterfind(f"{_CORE}build/{_CORE}item")],
            [_colour(base) for base in bases],
            [(float(code.attrib["print_z"]), _colour(code)) for code in self._changes],
        )

    def _item(self, item: Element) -> Item:
        top = self._resources[item.attrib["objectid"]]
        volumes: list[Volume] = []
        members = [(top, _matrix(item))]
        for element, matrix in members:
            if len(members) > MOST_MEMBERS:
                raise ValueError("an object holds itself")
            if element.get("type", "model") != "model" or item.get("printable", "1") != "1":
                raise Unreadable("holds an object that would not be printed as a part")
            if (mesh := element.find(f"{_CORE}mesh")) is not None:
                volumes += self._volumes(top, element, self._mesh(mesh.get(_SET_ASIDE, mesh)), matrix)
            for component in element.iterfind(f"{_CORE}components/{_CORE}component"):
                members.append((self._resources[component.attrib["objectid"]], matrix @ _matrix(component)))
        if not volumes:
            raise ValueError("an item has no mesh")
        return Item(top.get("name", ""), volumes)

    def _volumes(self, top: Element, element: Element, mesh: _Mesh, matrix: Array) -> Iterator[Volume]:
        """A mesh's volumes: runs of its triangles for PrusaSlicer, and the whole mesh for the other slicers."""
        key, none = element.attrib["id"], Element("none")
        prusa, orca = self._prusa.get(key, none), self._orca.get(top.attrib["id"], none)
        slot = int(element.findtext("{*}metadatagroup/*[@name='cura:extruder_nr']", "0"))
        for entry in (prusa, orca, *(part for part in orca.iterfind("part") if part.get("id") == key)):
            slot = _slot(entry, slot)
        runs = [
            (int(run.attrib["firstid"]), int(run.attrib["lastid"]) + 1, _slot(run, slot))
            for run in prusa.iterfind("volume")
        ] or [(0, len(mesh.faces), slot)]
        if [0, *(end for _, end, _ in runs)] != [*(start for start, _, _ in runs), len(mesh.faces)]:
            raise ValueError("the volumes are not the mesh")
        for start, end, own_slot in runs:
            body, paints = self._run(mesh, start, end)
            used = ((group or element.get("pid"), index or element.get("pindex")) for group, index in paints)
            colours = (_colour(self._resources[group][int(index or 0)]) for group, index in used if group)
            yield Volume(body, matrix, frozenset(colours), own_slot)


def _read_mesh(texts: list[bytes], source: Element | str) -> _Mesh:
    # Bare tags declare no entity, so the quicker parser is safe for them.
    element = fromstring(b"<mesh>%b</mesh>" % texts[int(source)]) if isinstance(source, str) else source
    corners, triangles = (
        [row.attrib for rows in element.iterfind(path) for row in rows] for path in ("{*}vertices", "{*}triangles")
    )
    vertices = _numbers(chain.from_iterable(map(itemgetter("x", "y", "z"), corners))).reshape(-1, 3)
    numbers = map(int, chain.from_iterable(map(itemgetter("v1", "v2", "v3"), triangles)))
    faces = np.fromiter(numbers, np.int64).reshape(-1, 3)
    if faces.min() < 0 or faces.max() >= len(vertices):
        raise IndexError("a triangle names a vertex that is not there")
    return _Mesh(vertices, faces, [(row.get("pid"), row.get("p1")) for row in triangles])


def _run(mesh: _Mesh, start: int, end: int) -> tuple[Body, set[tuple[str | None, str | None]]]:
    """Some of the mesh's triangles as a body, and their different paints."""
    if not 0 <= start < end <= len(mesh.faces):
        raise ValueError("a volume has no triangles")
    used, faces = np.unique(mesh.faces[start:end], return_inverse=True)
    return Body(Triangles(mesh.vertices[used], faces.reshape(-1, 3))), set(mesh.paints[start:end])


def _numbers(texts: Iterable[str]) -> Array:
    numbers = np.fromiter(map(float, texts), float)
    if not (np.abs(numbers) < 1e5).all():
        raise ValueError("a number is out of range")
    return numbers


def _matrix(element: Element) -> Array:
    return np.vstack([_numbers(element.get("transform", _NO_MOTION).split()).reshape(4, 3).T, (0, 0, 0, 1)])


def _colour(element: Element) -> str:
    """The element's colour, without its opacity."""
    return element.get("displaycolor", element.get("color", ""))[:7].lower()


def _slot(entry: Element, inherited: int) -> int:
    """In a slicer's configuration, extruders count from 1, and 0 leaves the choice to the parent."""
    setting = entry.find("metadata[@key='extruder']")
    extruder = 0 if setting is None else int(setting.attrib["value"])
    return extruder - 1 if extruder else inherited
