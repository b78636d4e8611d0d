"""A plan in which one part is the user's own solid."""

import contextlib
import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import shapely

from boardwright.cad.loading import load_kernel
from boardwright.checks.collisions import Collisions
from boardwright.checks.layers import layer_faults
from boardwright.checks.parts import TOUCH, Body, Placed, is_closed
from boardwright.errors import Argument, InputError, did_you_mean
from boardwright.geometry.shapes import ROUNDNESS, polygons
from boardwright.kit import Design, Part, Plan
from boardwright.kit.storage import BOX_ROLE
from boardwright.parts.box.design import with_boxes, without_boxes
from boardwright.pipeline import planning
from boardwright.pipeline.part_warnings import with_part_warnings
from boardwright.pipeline.plating import bed_of, with_plates
from boardwright.pipeline.second_colour import body_of, fitted_inlay, fitted_relief
from boardwright.reading.names import fold

if TYPE_CHECKING:
    import cadquery as cq

SOLID = Argument("solid")
SAME_PLACE = 0.1
"""Outlines this close in millimetres are the same outline, drawn with other facets."""
CLASH = 1.0
"""The least overlap in mm³ between two parts on the table that is worth a warning."""


@dataclass(frozen=True, kw_only=True)
class EditedPart(Part):
    """A part that remembers what it replaced, so that a second edit starts afresh."""

    planned: Part
    warnings: tuple[str, ...] = ()


def replace_part(plan: Plan, name: str, solid: "cq.Workplane | cq.Shape", *, cache: bool = True) -> Plan:
    """A new plan in which every copy of the named part is `solid`, measured and packed afresh.

    The solid lies as the part prints: on z = 0, in the part's own coordinates. What the edit does to the part's
    second colour, its printing or its fit on the table is in the new plan's `warnings`.
    """
    current = _named(plan, name)
    planned, outdated = (current.planned, current.warnings) if isinstance(current, EditedPart) else (current, ())
    load_kernel()
    from boardwright.cad.snapshots import one_solid, recipe_of

    shape = one_solid(solid)
    box = shape.BoundingBox()
    extent = shapely.box(box.xmin, box.ymin, box.xmax, box.ymax)
    _require_in_place(planned, extent, box.zmin)
    part = dataclasses.replace(
        planned, recipe=recipe_of(shape), height=round(box.zmax, 4), size_keys=(), height_keys=(), edited=True
    )
    before, after = body_of(planned, cache), body_of(part, cache)
    if not is_closed(after.mesh):
        raise InputError(
            (SOLID, " has no closed mesh, as happens where it touches itself along an edge."),
            hint="Move the new feature a little, so that it either overlaps or stands clear.",
        )
    relief, relief_warning = fitted_relief(planned, before, after, plan.settings.print)
    inlay, inlay_warning = fitted_inlay(planned, shape, after, cache)
    warnings = (
        _shift_warning(planned, extent),
        relief_warning,
        inlay_warning,
        *_layer_warnings(plan, planned, after),
        _clash_warning(plan, planned.name, before, after, cache),
        _joint_warning(plan, planned.name, cache),
        _box_warning(plan, planned),
    )
    measured = {"footprint": _footprint(planned, before, after, extent), "relief": relief, "inlay": inlay}
    edited = EditedPart(**(vars(part) | measured), planned=planned, warnings=tuple(filter(None, warnings)))
    design = dataclasses.replace(
        plan.design,
        parts=tuple(edited if each is current else each for each in plan.parts),
        warnings=(*(line for line in plan.design.warnings if line not in outdated), *edited.warnings),
    )
    if _boxes_follow(plan) and planned.role != BOX_ROLE:
        design = _boxed_again(design, plan, planned.name)
    try:
        return with_part_warnings(with_plates(dataclasses.replace(plan, design=design)))
    except InputError as error:
        raise InputError(
            ("The edited ", error.reason), [SOLID.name], hint="Make the solid smaller, or plan for a larger printer."
        ) from None


def _boxes_follow(plan: Plan) -> bool:
    """Whether the plan has boxes that can be fitted afresh: it has all their pieces, and none is the user's own."""
    edited = any(part.edited for part in plan.parts if part.role == BOX_ROLE)
    return bool(plan.design.storage) and not plan.only and not edited


def _boxed_again(design: Design, plan: Plan, name: str) -> Design:
    bed = bed_of(plan.settings, plan.printer, plan.slicer) if plan.printer else None
    try:
        return with_boxes(without_boxes(design), plan.settings, bed)
    except InputError as error:
        reason = (f"The box cannot be fitted to the edited {name}. ", error.reason)
        raise InputError(reason, [SOLID.name], hint=error.hint) from None


def _box_warning(plan: Plan, planned: Part) -> str:
    storage = plan.design.storage
    if any(planned.name in (each.box.part, each.lid.part) for each in storage):
        return f"The edited {planned.name} is not checked as a box. See that the lid slides and the pieces go in."
    if _boxes_follow(plan) or not any(piece.part == planned.name for each in storage for piece in each.contents):
        return ""
    return (
        f"The box is not fitted to the edited {planned.name}. "
        "For one that is, edit the whole kit's plan, and its pieces before its box."
    )


def _named(plan: Plan, name: str) -> Part:
    """The part of that name, or the only part of that role."""
    word, names = fold(str(name)), [part.name for part in plan.parts]
    found = [part for part in plan.parts if fold(part.name) == word]
    found = found or [part for part in plan.parts if fold(part.role) in (word, word.removesuffix("s"))]
    if len(found) == 1:
        return found[0]
    if found:
        names = [part.name for part in found]
    fault = f"is a role of {len(found)} parts." if found else f"is not a part of this plan.{did_you_mean(word, names)}"
    raise InputError((Argument("name", name), f" {fault}"), hint=f"Use one of {', '.join(names)}.", choices=names)


def _edge_shifts(planned: Part, extent: shapely.Polygon) -> np.ndarray:
    """How far the low edges and the high edges of the bounding box have moved, each in X and Y."""
    return np.subtract(extent.bounds, planned.footprint.bounds).reshape(2, 2)


def _require_in_place(planned: Part, extent: shapely.Polygon, bottom: float) -> None:
    """Assemblies and the table place a part by its coordinates, so a solid that has left them is not guessed at."""
    low, high = _edge_shifts(planned, extent)
    same_size = np.abs(high - low).max() < SAME_PLACE
    moved = np.abs(low).max() > SAME_PLACE if same_size else not extent.intersects(planned.footprint)
    if not moved and abs(bottom) < TOUCH / 2:
        return
    back = tuple(round(-float(step), 3) + 0.0 for step in (*(moved * (low + high) / 2), bottom))
    fault = f"has been moved from where {planned.name} lies" if moved else f"starts at z = {bottom:.4g}"
    trim = ", or cut off what is below z = 0" if bottom < 0 and not moved else ""
    raise InputError(
        (SOLID, f" {fault}. A part keeps its own coordinates, and rests on z = 0."),
        hint=f"Move it with translate({back}){trim}.",
    )


def _shift_warning(planned: Part, extent: shapely.Polygon) -> str:
    low, high = _edge_shifts(planned, extent)
    if not ((low * high > 0) & (np.minimum(abs(low), abs(high)) > SAME_PLACE)).any():
        return ""
    x, y = (round(float(step), 1) + 0.0 for step in (low + high) / 2)
    return (
        f"The middle of the edited {planned.name} is ({x:g}, {y:g}) mm from the planned part's, and it will stand that "
        "far off on the table. Move it back unless that is meant."
    )


def _footprint(planned: Part, before: Body, after: Body, extent: shapely.Polygon) -> shapely.Polygon:
    old, new = (shapely.MultiLineString([each.exterior for each in polygons(body.shadow)]) for body in (before, after))
    if shapely.hausdorff_distance(old, new) < 2 * ROUNDNESS and planned.footprint.buffer(TOUCH / 2).covers(new):
        return planned.footprint  # an edit within the outline leaves the plates as they were
    # Facets lie inside a curve by up to ROUNDNESS.
    grown = after.shadow.buffer(ROUNDNESS, join_style="mitre").simplify(ROUNDNESS / 5) & extent
    return shapely.orient_polygons(shapely.Polygon(max(polygons(grown), key=shapely.area).exterior))


def _layer_warnings(plan: Plan, planned: Part, after: Body) -> Iterator[str]:
    """What would fail a planned part's checks. The user may mean to print with supports, so it stops no build."""
    printing = plan.settings.print
    artwork = (planned.artwork.diameter, planned.artwork.start) if planned.artwork else None
    for fault in layer_faults(after, printing.nozzle, printing.layer, printing.first_layer, artwork):
        yield f"The edited {planned.name} {fault}. Look at that place in the slicer before you print."


def _clash_warning(plan: Plan, name: str, before: Body, after: Body, cache: bool) -> str:
    """Whether the edit runs into its neighbours in play, as a wider tower does into its socket."""
    clashes = sorted(set(_clashes(plan, name, before, after, cache)))
    return (
        f"With the game set up, the edited {name} runs into {', '.join(clashes)}. Check that they still fit together."
        if clashes
        else ""
    )


def _clashes(plan: Plan, name: str, before: Body, after: Body, cache: bool) -> Iterator[str]:
    table, collisions = plan.design.table, Collisions()
    copies = [piece for piece in table if piece.part == name]
    bodies = {name: after}
    for other in table if copies else ():
        if other.part not in bodies:
            bodies[other.part] = body_of(plan.part(other.part), cache)
        fixed = Placed(other.part, bodies[other.part], np.array(other.transform))
        for copy in (copy for copy in copies if copy is not other):
            now, then = (Placed(*state, np.array(copy.transform)) for state in ((name, after), ("", before)))
            overlap = collisions.volumes(now, fixed)[0]
            if overlap > CLASH and (other.part == name or overlap > collisions.volumes(then, fixed)[0] + CLASH):
                yield other.part


def _joint_warning(plan: Plan, name: str, cache: bool) -> str:
    """A partial kit leaves out an assembly that it does not hold whole, and with it the checks of its joints."""
    if not plan.only or plan.design.is_coupon or not plan.design.rulebook or _is_joined(plan, name):
        return ""
    with contextlib.suppress(InputError):
        if _is_joined(planning.plan(plan.settings, plan.printer, cache=cache), name):
            return (
                f"The joints of the edited {name} are not checked, since this partial kit lacks parts that it joins. "
                "Edit the whole kit's plan to have them checked."
            )
    return ""


def _is_joined(plan: Plan, name: str) -> bool:
    return any(piece.part == name for each in plan.design.assemblies if each.joints for piece in each.pieces)
