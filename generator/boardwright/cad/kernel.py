"""The door to the kernel. Importing this file does not load it; building a solid does."""

import importlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boardwright.cad.loading import load_kernel
from boardwright.cad.step_text import repeatable_step
from boardwright.errors import InputError
from boardwright.geometry.mesh import Mesh
from boardwright.kit import Part, Plan, Recipe

if TYPE_CHECKING:
    import cadquery as cq


def _follow(recipe: Recipe) -> Any:
    module, _, name = recipe.model.partition(":")
    return getattr(importlib.import_module(module), name)(recipe.description)


def make_solid(recipe: Recipe) -> "cq.Shape":
    load_kernel()
    shape: cq.Shape = _follow(recipe).val()
    return shape


def make_mesh(recipe: Recipe) -> Mesh:
    if recipe.gives_mesh:
        mesh: Mesh = _follow(recipe)
        return mesh
    solid = make_solid(recipe)
    from boardwright.cad.meshing import triangulate

    return triangulate(solid)


def make_step(recipe: Recipe, name: str) -> bytes:
    return repeatable_step(make_solid(recipe).exportStep, name)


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
    load_kernel()
    from boardwright.cad.assembly import table_assembly

    return table_assembly(plan, make_solid)


def make_assembly_step(plan: Plan, name: str) -> bytes:
    table = assembly(plan)
    # Curves in each face's own coordinates would double the file, and a reader works them out again.
    return repeatable_step(lambda path: table.export(path, write_pcurves=False), name)
