"""From a game's boards to their parts, bolts, hardware and order of assembly."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from boardwright.kit import Assembly, Design, Hardware, Joint, Part, Placement, Recipe, Step
from boardwright.layout.bed import Bed
from boardwright.layout.joinery import Bolt, Joinery, choose_joinery
from boardwright.layout.shapes import rectangle
from boardwright.layout.slab import Slab
from boardwright.layout.splitting import Blank, Pieces, split_board
from boardwright.motion import Vector, chain, move, roll
from boardwright.settings.tables import Print, Split

BOLT = "bolt"
DOWN = (0.0, 0.0, -1.0)


def design_boards(blanks: Sequence[Blank], colour: str, split: Split, printing: Print, bed: Bed | None) -> Design:
    """Each board's role and assembly take its name."""
    joinery = choose_joinery(split, printing)
    bolt = Bolt(split.bolt_width, split.bolt_length)
    parts, assemblies, advice = [], [], [joinery.advice]
    warnings: list[str] = []
    for blank in blanks:
        pieces = split_board(blank, split.mode, joinery, printing, bed)
        quantities = Counter(name for name, _ in pieces.copies)
        parts += [slab_part(name, blank.name, slab, colour, quantities[name]) for name, slab in pieces.slabs.items()]
        assemblies.append(_assembly(blank.name, pieces, joinery, bolt))
        warnings += _warnings(blank, pieces, printing)
        advice += [pieces.cut.advice] if pieces.cut else []
    joints = sum(len(assembly.joints) for assembly in assemblies)
    if not joints:
        return Design(tuple(parts), tuple(assemblies))
    if joinery.kind == BOLT:
        parts.append(bolt_part(BOLT, BOLT, bolt, colour, joints, split.spare_bolts))
    hardware = (*(Hardware(item.name, item.quantity * joints) for item in joinery.bought), *joinery.tools)
    return Design(
        tuple(parts),
        tuple(assemblies),
        hardware,
        advice=tuple(dict.fromkeys(filter(None, advice))),
        warnings=tuple(warnings),
    )


def slab_part(name: str, role: str, slab: Slab, colour: str, quantity: int = 1) -> Part:
    return Part(name, role, Recipe("boardwright.cad.boards:slab", slab), slab.outline, slab.height, colour, quantity)


def bolt_part(name: str, role: str, bolt: Bolt, colour: str, quantity: int = 1, spares: int = 0) -> Part:
    recipe = Recipe("boardwright.cad.boards:bolt", bolt)
    return Part(name, role, recipe, rectangle(bolt.length, bolt.width), bolt.width, colour, quantity, spares)


def _warnings(blank: Blank, pieces: Pieces, printing: Print) -> Iterator[str]:
    if not pieces.cut:
        return
    wall = (blank.cells.pitch - blank.slab.sockets.diameter) / 2
    if wall < printing.wall - 1e-6:
        yield (
            f"The {blank.name}'s seams pass {wall:.2g} mm from its sockets, which is less than two lines. "
            f"Raise {blank.pitch_key} to {blank.slab.sockets.diameter + 2 * printing.wall:g} for sturdier edges."
        )
    if pieces.cut.marked and (bare := [name for name, slab in pieces.slabs.items() if slab.mark.area.is_empty]):
        yield f"There is no room for a mark under {', '.join(bare)}. The guide shows where each goes."


def _assembly(name: str, pieces: Pieces, joinery: Joinery, bolt: Bolt) -> Assembly:
    cut = pieces.cut
    labels = cut.names if cut and cut.marked else [""] * len(pieces.copies)
    placed = [Placement(part, motion, label) for (part, motion), label in zip(pieces.copies, labels, strict=True)]
    joints = []
    for site in pieces.sites:
        position = (*site.point, joinery.axis_height or pieces.thickness / 2)
        dx, dy = site.seam.across
        number = None
        if joinery.kind == BOLT:
            number = len(placed)
            on_its_corner = chain(move(z=-bolt.width / 2), roll(45))
            placed.append(Placement(BOLT, chain(on_its_corner, move(*position, turn=math.degrees(math.atan2(dy, dx))))))
        joints.append(
            Joint(joinery.kind, (site.seam.first, site.seam.second), position, (dx + 0.0, dy + 0.0, 0.0), number)
        )
    steps = [step for fixed, moving in (cut.merges if cut else ()) for step in _steps(fixed, moving, joints)]
    return Assembly(name, tuple(placed), tuple(joints), tuple(steps))


def _steps(fixed: tuple[int, ...], moving: tuple[int, ...], joints: list[Joint]) -> Iterator[Step]:
    """Any bolts go into the fixed group, and then the other group is brought to it."""
    between = [j for j in joints if set(j.pieces) & set(fixed) and set(j.pieces) & set(moving)]
    sign = 1 if between[0].pieces[1] in fixed else -1
    x, y, _ = between[0].axis
    inwards: Vector = (sign * x + 0.0, sign * y + 0.0, 0.0)
    if bolts := tuple(joint.bolt for joint in between if joint.bolt is not None):
        yield Step(bolts, fixed, inwards)
    yield Step(moving, fixed, DOWN if between[0].kind == "dovetail" else inwards)
