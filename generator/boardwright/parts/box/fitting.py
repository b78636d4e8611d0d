"""From a layout to a tray's walls and floors, with each piece in its place."""

from collections import Counter
from dataclasses import dataclass

import shapely

from boardwright.geometry.shapes import moved, rectangle, rotation
from boardwright.geometry.transforms import compose, transform
from boardwright.kit import Placement
from boardwright.kit.storage import Well
from boardwright.parts.box.contents import kind_of
from boardwright.parts.box.layout import Layout, Slot
from boardwright.parts.box.shell import HEADROOM, Block, Pocket, Shell, Tray
from boardwright.parts.box.wells import SCOOP, Bin, Lane
from boardwright.settings.tables import Print

NOTCH, WIDEST_NOTCH = 0.6, 22.0
"""The width of the finger's notch in a lane's end wall, in widths of the lane, and at most."""
CRACK = 4.0
"""A narrower gap beside or in front of a well is filled."""
BIN_CORNER = SCOOP + 1
BIN_INSET = 0.1
"""How much smaller a bin is cut, as its rounded corners would otherwise meet the tray's wall at a tangent."""
GRID = 1e-4


@dataclass(frozen=True)
class Fitted:
    tray: Tray
    contents: tuple[Placement, ...]
    wells: tuple[Well, ...]


def fit(layout: Layout, printing: Print) -> Fitted:
    """The lid slides along the longer side, so the layout is turned if that is its length."""
    width, length, divider = layout.width, layout.length, layout.divider
    angle = 90 if length > width else 0
    shell = Shell.around(max(width, length), min(width, length), layout.height, printing)
    inside = rectangle(width, length)
    blocks: list[Block] = []
    pockets: list[Pocket] = []
    contents: list[Placement] = []
    wells: list[Well] = []

    def placed(area: shapely.Polygon) -> shapely.Polygon:
        return shapely.set_precision(moved(area, angle=angle), GRID, mode="pointwise")

    for left, strip, slot in layout.slots():
        well = slot.well
        beside = strip.width - well.width
        x = left - width / 2 + well.width / 2 + (beside / 2 if beside < CRACK else 0)
        y = length / 2 - slot.start - well.length / 2
        floor = max(shell.floor, _boundary_below(shell.shelf - HEADROOM - well.depth, printing))
        top = min(shell.shelf - printing.layer, printing.boundary_above(floor + well.depth + HEADROOM - well.bare))
        if isinstance(well, Lane) and well.pose.kerbed:
            top = printing.boundary_above(floor + well.depth - well.bare)
        walled = rectangle(well.width + 2 * divider + beside * (beside < CRACK), well.length + 2 * divider)
        blocks.append(Block(placed(_to_the_walls(moved(walled, x, y), inside, shell.wall / 2)), round(top, 6)))
        for pocket in _pockets(slot, floor, divider, printing):
            pockets.append(Pocket(placed(moved(pocket.area, x, y)), pocket.floor, pocket.scoop))
        for piece, (pose, (dx, dy, dz)) in zip(well.pieces, well.places(), strict=True):
            motion = compose(pose, transform(x + dx, y + dy, floor + dz), transform(angle=angle))
            contents += (Placement(each.part, compose(each.transform, motion)) for each in piece)
        mouth_x, mouth_y = ((x, y) @ rotation(angle)).round(3).tolist()
        holds = tuple(Counter(map(kind_of, well.pieces)).items())
        wells.append(Well((mouth_x, mouth_y, shell.shelf), well.manner, holds))
    return Fitted(Tray(shell, tuple(blocks), tuple(pockets)), tuple(contents), tuple(wells))


def _boundary_below(height: float, printing: Print) -> float:
    return printing.boundary_above(height - printing.layer + 1e-4)


def _to_the_walls(block: shapely.Polygon, inside: shapely.Polygon, overlap: float) -> shapely.Polygon:
    """The block, carried a little way into each wall that it comes near."""
    edges = zip(block.bounds, inside.bounds, (-1, -1, 1, 1), strict=True)
    return shapely.box(*(wall + out * overlap if out * (wall - edge) < CRACK else edge for edge, wall, out in edges))


def _pockets(slot: Slot, floor: float, divider: float, printing: Print) -> list[Pocket]:
    """A well's pocket about the origin, and where its walls are high, a notch for a finger."""
    well = slot.well
    if isinstance(well, Bin):
        return [Pocket(rectangle(well.width - BIN_INSET, well.length - BIN_INSET, BIN_CORNER), floor, SCOOP)]
    pocket = Pocket(rectangle(well.width, well.length), floor)
    if well.pose.kerbed:
        return [pocket]
    notch = rectangle(min(NOTCH * well.pose.across, WIDEST_NOTCH), 2 * divider)
    sill = floor if well.manner == "stacked" else printing.boundary_above(floor + well.depth / 3)
    end = (well.length + divider) / 2
    return [pocket, Pocket(moved(notch, 0, end if slot.faces_back else -end), sill)]
