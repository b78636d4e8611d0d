"""A box's tray and its sliding lid."""

import cadquery as cq
import shapely

from boardwright.cad.solids import OVERSHOOT, cut, emboss, extrude, loft, polyhedron, workplane
from boardwright.geometry.shapes import CHAMFER, COINCIDENT
from boardwright.parts.box.shell import DETENT_WIDTH, GROOVE, GROOVE_WALL, Lid, Pocket, Shell, Tray

DETENT_CREST = (0.35, 0.5)
"""Where a detent's top starts and ends, as shares of its length: the lid shuts more easily than it opens."""
UNDER_SHELF = 0.4
"""How far below the shelf the rim has its full width."""


def tray(description: Tray) -> cq.Workplane:
    """Thin walls, which flare to a rim that is wide enough for the lid's groove."""
    shell = description.shell
    flare = shell.rim - shell.wall
    rim = max(shell.shelf - UNDER_SHELF, 2 * CHAMFER + flare)
    walls = [(flare + CHAMFER, 0), (flare, CHAMFER), (flare, rim - flare), (0, rim), (0, shell.top - CHAMFER)]
    body: cq.Shape = loft(shell.outline, [*walls, (CHAMFER, shell.top)])
    body = cut(body, [*extrude(shell.inside, shell.floor, shell.shelf), _slide(shell)])
    blocks = [solid for block in description.blocks for solid in extrude(block.area, shell.floor / 2, block.top)]
    body = body.fuse(*blocks, *(_detent(shell, y) for y in shell.detent_lines), tol=COINCIDENT)
    return workplane(cut(body, [_pocket(pocket, shell.shelf) for pocket in description.pockets]).clean())


def lid(description: Lid) -> cq.Workplane:
    """A plate with three edges sloped to suit the groove. Its name, border and grip stand on its face."""
    face = description.shell.lid
    left, side, front, _ = description.outline.bounds

    def ring(inset: float, front_inset: float, z: float) -> list[tuple[float, float, float]]:
        return _ring(left + inset, front - front_inset, -side - inset, z)

    slope = face - GROOVE_WALL
    rings = [ring(CHAMFER, CHAMFER, 0), ring(0, 0, CHAMFER), ring(0, 0, GROOVE_WALL), ring(slope, 0, face)]
    channels = extrude(description.channels, -OVERSHOOT, description.channel)
    body = cut(polyhedron(rings), [*channels, *extrude(description.vaults, -OVERSHOOT, description.vault)])
    clear, grip = shapely.Polygon([corner[:2] for corner in rings[-1]]), description.grip
    body = emboss(body, grip, face, description.grip_height, clear)
    return workplane(emboss(body, description.border | description.lettering, face, description.relief, clear - grip))


def _ring(back: float, front: float, side: float, z: float) -> list[tuple[float, float, float]]:
    return [(back, -side, z), (front, -side, z), (front, side, z), (back, side, z)]


def _slide(shell: Shell) -> cq.Solid:
    """The lid's way: a groove in three walls, and the fourth cut down to the shelf."""
    roof = shell.shelf + GROOVE_WALL
    levels = [(GROOVE, shell.shelf), (GROOVE, roof), (0, roof + GROOVE), (0, shell.top + OVERSHOOT)]
    x, y = shell.length / 2, shell.width / 2
    return polyhedron([_ring(-x - reach, x + shell.rim + OVERSHOOT, y + reach, z) for reach, z in levels])


def _detent(shell: Shell, y: float) -> cq.Solid:
    start, length = shell.length / 2, shell.front - shell.length / 2
    crest = [(start + share * length, shell.shelf + shell.detent) for share in DETENT_CREST]
    ramp = [(start, shell.shelf), *crest, (shell.front, shell.shelf)]
    return polyhedron([[(x, y + side * DETENT_WIDTH / 2, z) for x, z in ramp] for side in (-1, 1)])


def _pocket(pocket: Pocket, top: float) -> cq.Shape:
    if not (scoop := min(pocket.scoop, (top - pocket.floor) / 2)):
        return extrude(pocket.area, pocket.floor, top)[0]
    return loft(pocket.area, [(scoop, pocket.floor), (0, pocket.floor + scoop), (0, top)])
