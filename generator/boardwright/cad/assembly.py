"""A plan's table as a cq.Assembly."""

from collections import Counter
from collections.abc import Callable, Container

import cadquery as cq
from OCP.BRepAlgoAPI import BRepAlgoAPI_Section
from OCP.gp import gp_Trsf

from boardwright.geometry.levels import FLUSH
from boardwright.geometry.transforms import Matrix
from boardwright.kit import Part, Plan, Recipe
from boardwright.reading.names import slug


def table_assembly(plan: Plan, solid: Callable[[Recipe], cq.Shape]) -> cq.Assembly:
    """One child for each copy of a part, and one for each copy's inlay. The copies of a part share its solid."""
    table = plan.table
    totals, seen = Counter(piece.part for piece in table), Counter[str]()
    bodies = {name: _bodies(plan.part(name), solid) for name in totals}
    root = cq.Assembly(name=_unique(slug(plan.settings.name, "kit"), totals))
    for piece in table:
        seen[piece.part] += 1
        name = f"{piece.part}_{seen[piece.part]}" if totals[piece.part] > 1 else piece.part
        for suffix, body in bodies[piece.part].items():
            root.add(body, name=_unique(name + suffix, root.objects), loc=_location(piece.transform))
    return root


def _bodies(part: Part, solid: Callable[[Recipe], cq.Shape]) -> dict[str, cq.Assembly]:
    """The part's coloured solids, by what each adds to the name of a copy."""
    shape = solid(part.recipe)
    if part.relief:
        shape = _scored(shape, part.relief.start)
    body = cq.Assembly(shape, color=_colour(part.colour))
    if part.relief:
        second = _colour(part.relief.colour)
        for face in shape.Faces():
            if _is_above(face, part.relief.start):
                body.addSubshape(face, color=second)
    if not part.inlay:
        return {"": body}
    return {"": body, "_inlay": cq.Assembly(solid(part.inlay.recipe), color=_colour(part.inlay.colour))}


def _colour(code: str) -> cq.Color:
    """CadQuery 2.6 takes no hex code."""
    red, green, blue = (level / 255 for level in bytes.fromhex(code[1:]))
    return cq.Color(red, green, blue)


def _scored(shape: cq.Shape, level: float) -> cq.Shape:
    """The same solid, with every face that crosses the level divided there."""
    boxes = ((face, face.BoundingBox()) for face in shape.Faces())
    crossing = [face for face, box in boxes if box.zmin + FLUSH < level < box.zmax - FLUSH]
    if not crossing:
        return shape
    section = BRepAlgoAPI_Section(cq.Compound.makeCompound(crossing).wrapped, cq.Plane((0, 0, level)).toPln())
    scored = shape.split(*cq.Shape.cast(section.Shape()).Edges())
    return scored.Solids()[0] if len(scored.Solids()) == 1 else scored


def _is_above(face: cq.Face, level: float) -> bool:
    """A face that lies on the level belongs to the plastic behind it."""
    rise = face.Center().z - level
    return rise > FLUSH or (rise > -FLUSH and face.normalAt().z < 0)


def _unique(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "_"
    return name


def _location(transform: Matrix) -> cq.Location:
    motion = gp_Trsf()
    motion.SetValues(*(cell for row in transform[:3] for cell in row))
    return cq.Location(motion)
