"""From recipes to solids, meshes and STEP. Importing this file does not load the kernel; building a solid does."""

import importlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boardwright.cache import digest
from boardwright.cad.loading import load_kernel
from boardwright.cad.step_text import repeatable_step
from boardwright.errors import InputError
from boardwright.geometry.mesh import Mesh
from boardwright.kit import Part, Plan, Recipe

if TYPE_CHECKING:
    import cadquery as cq


def _call_model(recipe: Recipe) -> Any:
    module, _, name = recipe.model.partition(":")
    return getattr(importlib.import_module(module), name)(recipe.description)


def make_solid(recipe: Recipe) -> "cq.Shape":
    load_kernel()
    shape: cq.Shape = _call_model(recipe).val()
    return shape


def make_mesh(recipe: Recipe) -> Mesh:
    if recipe.gives_mesh:
        mesh: Mesh = _call_model(recipe)
        return mesh
    solid = make_solid(recipe)
    from boardwright.cad.meshing import triangulate

    return triangulate(solid)


def read_step(text: str) -> tuple[list[Mesh], list[Mesh], bool]:
    load_kernel()
    from boardwright.cad.step_reading import step_meshes

    return step_meshes(text)


def mesh_only(parts: Iterable[Part]) -> str | None:
    """The name of the first part that is a mesh, or has one for an inlay, and so has no solid."""
    return next(
        (part.name for part in parts if any(body and body.recipe.gives_mesh for body in (part, part.inlay))), None
    )


def assembly(plan: Plan) -> "cq.Assembly":
    """The game on its table, named and coloured. A partial kit, or one that is no game, is laid out in rows.

    A child is named after its part, and numbered if there are several: `counterboard-light`, `tower-moon_3`,
    `tower-moon_3_inlay`. Its `obj` is the part's solid as it prints, and its `loc` is its place on the table.
    """
    if name := mesh_only(plan.parts):
        raise InputError(
            f"{name} is a mesh, and a CadQuery assembly holds only solids.",
            ["plan"],
            hint="Use part_mesh for its triangles, and plan.table for their places.",
        )
    return Solids().assembly(plan)


class Solids:
    """Builds each solid once, for all the STEP files and assemblies that hold it."""

    def __init__(self) -> None:
        self._built: dict[str, cq.Shape] = {}

    def step(self, recipe: Recipe, name: str) -> bytes:
        return repeatable_step(self._solid(recipe).exportStep, name)

    def assembly(self, plan: Plan) -> "cq.Assembly":
        load_kernel()
        from boardwright.cad.assembly import table_assembly

        # A model may keep its result for the next call, and `Shape.move` changes a shape in place.
        return table_assembly(plan, lambda recipe: self._solid(recipe).copy())

    def assembly_step(self, plan: Plan, name: str) -> bytes:
        table = self.assembly(plan)
        # Curves in each face's own coordinates would double the file, and a reader works them out again.
        return repeatable_step(lambda path: table.export(path, write_pcurves=False), name)

    def _solid(self, recipe: Recipe) -> "cq.Shape":
        if (key := digest(recipe)) not in self._built:
            self._built[key] = make_solid(recipe)
        return self._built[key]
