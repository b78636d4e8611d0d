"""The model document that every flavour shares: materials, meshes, groups of them, and the build."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from boardwright.export.threemf.bodies import Body
from boardwright.geometry.transforms import Matrix

CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
MATERIAL = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
_EMPTY_MESH = "<mesh />"


class ModelDocument:
    def __init__(self, title: str, colours: Sequence[str], namespaces: Mapping[str, str]) -> None:
        prefixes = {f"xmlns:{prefix}": address for prefix, address in namespaces.items()}
        self._root = Element("model", {"unit": "millimeter", "xml:lang": "en-US", "xmlns": CORE, **prefixes})
        self._resources, self._build = SubElement(self._root, "resources"), SubElement(self._root, "build")
        self._meshes: list[tuple[Body, ...]] = []
        self.describe("Title", title)
        self.describe("Application", "Boardwright")
        materials = self._resource("basematerials")
        for number, colour in enumerate(colours, 1):
            SubElement(materials, "base", name=f"Filament {number}", displaycolor=colour.upper())
        self._paints = [(materials.attrib["id"], str(slot)) for slot in range(len(colours))]

    def describe(self, name: str, value: str) -> None:
        entry = Element("metadata", name=name)
        entry.text = value
        self._root.insert(list(self._root).index(self._resources), entry)

    def use_colour_groups(self, colours: Sequence[str]) -> None:
        """Colour the meshes by the materials extension. Each colour has a group, since Orca keeps one a group."""
        self._root.set("xmlns:m", MATERIAL)
        groups = [self._resource("m:colorgroup") for _ in colours]
        for group, colour in zip(groups, colours, strict=True):
            SubElement(group, "m:color", color=f"{colour.upper()}FF")
        self._paints = [(group.attrib["id"], "0") for group in groups]

    def add_mesh(self, name: str, bodies: tuple[Body, ...], metadata: Mapping[str, str] | None = None) -> str:
        """One object, with each body's triangles in one run. Returns its id."""
        group, index = self._paints[bodies[0].slot]
        element = self._resource("object", name=name, type="model", pid=group, pindex=index)
        if metadata:
            entries = SubElement(element, "metadatagroup")
            for key, value in metadata.items():
                SubElement(entries, "metadata", name=key).text = value
        SubElement(element, "mesh")
        self._meshes.append(bodies)
        return element.attrib["id"]

    def add_group(self, name: str, members: Sequence[str]) -> str:
        """An object made of others. Returns its id."""
        element = self._resource("object", name=name, type="model")
        components = SubElement(element, "components")
        for member in members:
            SubElement(components, "component", objectid=member)
        return element.attrib["id"]

    def place(self, identifier: str, transform: Matrix) -> None:
        cells = " ".join(f"{cell:.9g}" for cell in np.array(transform)[:3].T.flat)
        SubElement(self._build, "item", objectid=identifier, transform=cells)

    def text(self) -> str:
        # A plate can hold a mesh a hundred times, so each is spelled out once, and not as a tree of elements.
        spelled = {bodies: self._mesh_text(bodies) for bodies in set(self._meshes)}
        head, *tails = tostring(self._root, encoding="unicode").split(_EMPTY_MESH)
        return head + "".join(spelled[bodies] + tail for bodies, tail in zip(self._meshes, tails, strict=True))

    def _resource(self, tag: str, **attributes: str) -> Element:
        return SubElement(self._resources, tag, {"id": str(len(self._resources) + 1), **attributes})

    def _mesh_text(self, bodies: tuple[Body, ...]) -> str:
        vertices, triangles, first = "", "", 0
        for body in bodies:
            mesh = body.mesh
            paint = "" if body is bodies[0] else ' pid="{}" p1="{}"'.format(*self._paints[body.slot])
            # Finding a number's shortest spelling is slow, and most of a mesh's numbers come many times.
            numbers, which = np.unique(mesh.vertices.ravel(), return_inverse=True)
            vertices += _repeated('<vertex x="%s" y="%s" z="%s"/>', numbers.astype(str).astype(object)[which])
            triangles += _repeated(f'<triangle v1="%d" v2="%d" v3="%d"{paint}/>', mesh.faces.ravel() + first)
            first += len(mesh.vertices)
        return f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"


def _repeated(element: str, values: np.ndarray) -> str:
    """The element once for each three values."""
    return element * (len(values) // 3) % tuple(values.tolist())
