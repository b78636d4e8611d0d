"""From a model's file to its pieces: each separate body is split by itself."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from boardwright.cache import Cache
from boardwright.errors import Argument, Call, InputError, Key, Message, counted, shown
from boardwright.games.split.settings import ModelTable, SplitModel
from boardwright.geometry.shapes import transformed
from boardwright.joints.registry import JOINTS
from boardwright.kit import Design, Part, Placement
from boardwright.kit.assemblies import Source
from boardwright.kit.plan import ModelFile
from boardwright.meshes.model import Body, read_model
from boardwright.meshes.sizes import measures
from boardwright.packing.bed import Bed
from boardwright.parts.model.design import design_body
from boardwright.reading.names import slug

FLAT = 0.4
"""The most that a flat model's height is, as a share of its width."""
LOW = 25.0
"""A rail or a bar that is no higher than this is as good as flat."""
LEAST_OVERHANG = 5.0
"""A smaller area than this, in mm², is laid on air with no harm."""
SPREAD = 0.12
"""How much further apart the preview lays the pieces than they will be."""


def design(settings: SplitModel, bed: Bed | None, cache: Cache) -> Design:
    table = settings.model
    if not table.file:
        raise InputError((Key("model.file"), " names no model."), hint="Give it the path of one.")
    path = Path(table.file)
    if bed is None:
        raise InputError(
            "A model is split to fit a bed, and no printer was given.",
            hint=(
                "Give ",
                Argument("printer"),
                " one from ",
                Call("list_printers"),
                ", or give ",
                Argument("bed"),
                ".",
            ),
        )
    model = read_model(path, table.scale, table.underside, cache, bed.height or math.inf)
    file, name = shown(path.name), slug(path.stem, "model")
    name = f"{name}-model" if name in (*JOINTS, "piece", "coupon") else name
    designs = []
    for number, body in enumerate(model.bodies, 1):
        own = name if number == 1 else f"{name}-body-{number}"
        _require_headroom(file if len(model.bodies) == 1 else f"Body {number} of {file}", body, table, bed)
        made = design_body(
            own, body.mesh, table.colour, settings.split, settings.print, bed, cache, marked=settings.split.marked
        )
        overhang = round(body.overhang) if body.overhang >= LEAST_OVERHANG else 0
        source = Source(file, body.transform, body.mesh.to_bytes(), body.turned, overhang)
        designs.append(replace(made, assemblies=tuple(replace(each, source=source) for each in made.assemblies)))
    own_warnings = (
        *_not_flat(file, model.bodies[0]),
        *_loose(file, model.bodies),
        *_overhangs(file, designs),
        *_marks_on_top(file, designs, settings),
    )
    return Design(
        _parts(designs),
        tuple(assembly for each in designs for assembly in each.assemblies),
        tuple(_preview(model.bodies, designs)),
        warnings=tuple(
            dict.fromkeys((*model.warnings, *own_warnings, *(w for each in designs for w in each.warnings)))
        ),
        model=ModelFile(
            path, _stored_name(path), model.data, any(body.overhang >= LEAST_OVERHANG for body in model.bodies)
        ),
    )


def _stored_name(path: Path) -> str:
    """The file's name, or a plainer one where a copy of that name would not open on every system."""
    # The kit stores each body in the same folder as a .ply file, which the copy must not replace.
    name = path.name
    if shown(name) == name and len(name.encode()) <= 120 and not re.search(r'[\\:*?"<>|]|^[. ]|[. ]$|\.ply$', name):
        return name
    return f"{slug(path.stem, 'model')}.{slug(path.suffix, 'model').replace('ply', 'model')}"


def _require_headroom(name: str, body: Body, table: ModelTable, bed: Bed) -> None:
    height = float(body.mesh.vertices[:, 2].max())
    if bed.height is not None and round(height, 2) > bed.height:
        step = 10.0 ** (math.floor(math.log10(most := table.scale * bed.height / height)) - 2)
        smaller = Argument("scale", math.floor(most / step) * step)
        hint = Message("Use a taller printer, or ", smaller, ", or cut it level in your slicer first.")
        if table.underside:
            hint = Message(hint, " It may lie lower with ", Key("model.underside", "auto"), ".")
        raise InputError(
            f"{name} is {height:.4g} mm tall as it lies, and {bed.name} prints {bed.height:g} mm. "
            "Seams are upright, so splitting leaves it as tall.",
            hint=hint,
        )


def _not_flat(file: str, body: Body) -> Iterator[str]:
    size = body.mesh.vertices.max(axis=0).astype(float)
    if size[2] > FLAT * size[:2].min() and size[2] > min(LOW, FLAT * size[:2].max()):
        yield (
            f"{file} is not flat: it measures {measures(size)} as it lies. Splitting is for boards, trays, signs and "
            "plates, and its seams are all upright. Look at the pieces before you print them."
        )


def _loose(file: str, bodies: Sequence[Body]) -> Iterator[str]:
    if not (others := bodies[1:]):
        return
    points = [np.array(_into(bodies[0], body)) @ (*body.mesh.vertices.max(axis=0) / 2, 1) for body in others]
    outline = shapely.linestrings(bodies[0].mesh.vertices[:, :2]).convex_hull
    words = f"{file} has {len(bodies)} bodies that do not touch, and each is printed by itself."
    if within := int(shapely.contains_xy(outline, np.array(points)[:, :2]).sum()):
        words += (
            f" {within} {'lies' if within == 1 else 'lie'} within the outline of the largest, as the islands of "
            "letters do, with nothing to hold them. Glue those in where the guide shows them, or join them in "
            "the model."
        )
    yield words


def _overhangs(file: str, designs: Sequence[Design]) -> Iterator[str]:
    areas = {each.name: each.source.overhang for made in designs for each in made.assemblies if each.source}
    if hanging := [name for name, area in areas.items() if area]:
        which = "" if hanging == list(areas)[:1] else f", in {hanging[0]}"
        which += f" and {counted(len(hanging) - 1, 'other')}" if hanging[1:] else ""
        yield (
            f"{file} has {sum(areas.values()):,} mm² of its own overhangs and ceilings as it lies{which}, so it may "
            "need supports. Look at those in your slicer: short ones are bridged. The joints need none."
        )


def _marks_on_top(file: str, designs: Sequence[Design], settings: SplitModel) -> Iterator[Message]:
    """The warning for a panel that prints face down, and so would get its marks on its face."""
    for number, (assembly,) in enumerate(made.assemblies for made in designs):
        turned_over = assembly.source and (up := assembly.source.transform[2][:3])[2] < -0.5 * math.hypot(*up)
        if settings.split.marked and turned_over and len(assembly.pieces) > 1:
            yield Message(
                f"{assembly.name if number else file} is turned over to print, so the pieces' places are cut into the "
                "side that the file has on top. If that is its face, use ",
                Key("split.marked", False),
                ".",
            )


def _parts(designs: Sequence[Design]) -> tuple[Part, ...]:
    """The bodies' pieces, and then the fasteners that they share."""
    parts = [part for each in designs for part in each.parts]
    fasteners: dict[str, Part] = {}
    for part in (part for part in parts if part.fastener):
        before = fasteners[part.name].quantity if part.name in fasteners else 0
        fasteners[part.name] = replace(part, quantity=before + part.quantity)
    return (*(part for part in parts if not part.fastener), *fasteners.values())


def _into(first: Body, body: Body) -> np.ndarray:
    """The motion from a body's coordinates to the first's, which puts it where the file has it."""
    return np.array(first.transform) @ np.linalg.inv(body.transform)


def _preview(bodies: Sequence[Body], designs: Sequence[Design]) -> Iterator[Placement]:
    """The model as its file has it, with its pieces drawn apart. A body that is whole goes with the piece under it."""
    corners = [
        np.c_[body.mesh.vertices, np.ones(len(body.mesh.vertices))] @ _into(bodies[0], body)[2] for body in bodies
    ]
    lift = -min(each.min() for each in corners)
    hosts: list[tuple[shapely.Geometry, np.ndarray]] = []
    for body, made in zip(bodies, designs, strict=True):
        footprints, motion = {part.name: part.footprint for part in made.parts}, _into(bodies[0], body)
        middle = motion @ (*body.mesh.vertices.max(axis=0) / 2, 1)
        pieces = made.assemblies[0].bodies
        for piece in pieces:
            outline = transformed(footprints[piece.part], piece.transform)
            if len(pieces) > 1:
                shift = (
                    SPREAD * motion[:3, :2] @ (outline.centroid.coords[0] - body.mesh.vertices[:, :2].max(axis=0) / 2)
                )
                hosts += [(outline, shift)] if body is bodies[0] else []
            else:
                spot = shapely.Point(middle[:2])
                shift = min(hosts, key=lambda host: host[0].distance(spot), default=(None, np.zeros(3)))[1]
            matrix = motion @ np.array(piece.transform)
            matrix[:3, 3] += shift + np.array([0, 0, lift])
            yield replace(piece, transform=tuple(map(tuple, (matrix.round(9) + 0.0).tolist())))
