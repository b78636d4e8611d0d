"""What becomes of a part's filament change or inlay once its solid is edited. Each comes with a warning, or ""."""

import dataclasses
from typing import TYPE_CHECKING

import numpy as np
from manifold3d import CrossSection, Manifold

from boardwright.cad.kernel import make_solid
from boardwright.checks.parts import Body, is_closed
from boardwright.checks.triangles import Triangles
from boardwright.export.instructions.colours import colour_name
from boardwright.geometry.shapes import ROUNDNESS
from boardwright.kit import Inlay, Part, Relief
from boardwright.pipeline.inspection import part_mesh
from boardwright.settings.tables import Print

if TYPE_CHECKING:
    import cadquery as cq

HAIR = 0.005
"""How far above or below a level face a section is taken."""
FACETS = 2 * ROUNDNESS
"""How far apart two meshes of one curve can lie."""
SPECK = 0.05
"""Areas up to this, in mm², are rounding."""
DEEPEST_RELIEF = 3.0
"""Anything taller that stands on a face is a part of the body, not a symbol."""
MOST = 0.7
"""The share of a face or of an inlay that must be left for it to count as the same one."""


def body_of(part: Part | Inlay, cache: bool) -> Body:
    vertices, faces = part_mesh(part, cache=cache)
    return Body(Triangles(vertices.astype(float), faces.astype("i8")))


def fitted_relief(planned: Part, before: Body, after: Body, printing: Print) -> tuple[Relief | None, str]:
    """The filament change, at the face on which the relief now stands."""
    if not (relief := planned.relief):
        return None, ""
    level = _relief_level(before, after, relief.start)
    if level is None or (start := printing.boundary_above(level)) > after.mesh.bounds[1, 2] - printing.layer / 2:
        return None, (
            f"The edited {planned.name} has no raised symbol or face for a filament change to colour, so it prints "
            f"all in {colour_name(planned.colour)}. Keep a relief on a level top for a second colour."
        )
    old, new = _above(before.solid, relief.start), _above(after.solid, level)
    taller = after.mesh.bounds[1, 2] - level > planned.height - relief.start + printing.layer / 2
    warning = (
        f"All of the edited {planned.name} above {start:g} mm prints in {colour_name(relief.colour)}, and that "
        "includes what the edit added there. Keep below that height whatever should have the body's colour."
    )
    return dataclasses.replace(relief, start=start), warning if taller or _sticks_out(new, old) else ""


def _relief_level(before: Body, after: Body, start: float) -> float | None:
    """The height of the face that carried the relief, or else of one that carries another symbol in the same way."""
    ground, top = _ground(before.solid, start), after.mesh.bounds[1, 2]
    level_faces = after.mesh.triangles[after.mesh.face_normals[:, 2] > 1 - 1e-6]
    levels = [z for z in np.unique(level_faces[:, 0, 2].round(4)).tolist()[::-1] if 0 < top - z - HAIR < DEEPEST_RELIEF]
    for level in (start, *levels):
        same_face = (_ground(after.solid, level) ^ ground).area() > MOST * ground.area()
        if same_face and level < top - HAIR:
            return level
    symbols = (level for level in levels if _is_symbol(after.solid, level))
    return next(symbols, None) if _is_symbol(before.solid, start) else None


def _ground(solid: Manifold, level: float) -> CrossSection:
    """The upward faces at that height."""
    return solid.slice(level - HAIR) - solid.slice(level + HAIR)


def _is_symbol(solid: Manifold, level: float) -> bool:
    """Whether all that is above that height stands clear of the edge of the face there."""
    return not _sticks_out(_above(solid, level), solid.slice(level - HAIR).hull().offset(-2 * FACETS))


def _above(solid: Manifold, level: float) -> CrossSection:
    return solid.trim_by_plane((0, 0, 1), level + HAIR).project()


def _sticks_out(area: CrossSection, bounds: CrossSection) -> bool:
    return bool((area - bounds.offset(FACETS)).area() > SPECK)


def fitted_inlay(planned: Part, shape: "cq.Shape", after: Body, cache: bool) -> tuple[Inlay | None, str]:
    """The inlay, in its recess: where it was or as far below the new top, and trimmed if the edit runs through it."""
    if not (inlay := planned.inlay):
        return None, ""
    from boardwright.cad.snapshots import recipe_of

    filling = body_of(inlay, cache)
    floor, top = filling.mesh.bounds[:, 2].tolist()
    area = filling.solid.project()
    for rise in (0, round(shape.BoundingBox().zmax - planned.height, 4)):
        seat = _seat(after, floor + rise, top + rise)
        if (area ^ seat).area() < MOST * area.area():
            continue
        if not _sticks_out(area, seat) and not rise:
            return inlay, ""
        solid = make_solid(inlay.recipe).translate((0, 0, rise))
        if not _sticks_out(area, seat):
            return dataclasses.replace(inlay, recipe=recipe_of(solid)), ""
        # Raised by the inlay's depth, the body fills just the space that has a floor beneath it.
        trimmed = solid.intersect(shape.translate((0, 0, top - floor))).cut(shape)
        if trimmed.Solids() and trimmed.isValid():
            smaller = dataclasses.replace(inlay, recipe=recipe_of(trimmed))
            rest = body_of(smaller, cache)
            if is_closed(rest.mesh) and not _sticks_out(rest.solid.project(), seat):
                return smaller, f"The edit to {planned.name} runs through its inlay, which has been trimmed to fit."
    return None, (
        f"The edited {planned.name} has no recess that its inlay fills, so it prints all in "
        f"{colour_name(planned.colour)}. Keep the recess as it was, in the top face, for a second colour."
    )


def _seat(body: Body, floor: float, top: float) -> CrossSection:
    """Where an inlay between those heights would rest on the body, without running into it or standing above it."""
    if top > body.mesh.bounds[1, 2] + HAIR:
        return CrossSection()
    return body.solid.slice(floor - HAIR) - _above(body.solid.trim_by_plane((0, 0, -1), HAIR - top), floor)
