"""A split board's pieces as slabs: which are alike, how thick they are, and what is marked under them."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from boardwright.geometry.shapes import centre_of
from boardwright.geometry.transforms import transform
from boardwright.joints.kind import JointKind
from boardwright.kit import Placement
from boardwright.parts.fins import without_fins
from boardwright.parts.slab import Recess, Slab, fingerprint, piece_of, thickness_for_joints, thickness_for_seams
from boardwright.settings.tables import Print
from boardwright.splitting.labels import mark
from boardwright.splitting.splitter import JointedSplit


@dataclass(frozen=True)
class BoardPieces:
    split: JointedSplit
    slabs: dict[str, Slab]
    """The different pieces, by part name, each centred on its own origin."""
    placements: tuple[Placement, ...]
    """The part for each region of the split."""
    tag: str = ""
    """What names the board in the marks."""

    @property
    def thickness(self) -> float:
        return next(iter(self.slabs.values())).thickness


def board_pieces(
    name: str, board: Slab, splits: list[JointedSplit], kind: JointKind, printing: Print, tag: str = ""
) -> BoardPieces:
    """The pieces of whichever split has the fewest different ones. A mark names the board by `tag`."""
    pieces = min((_cut(name, board, split) for split in splits), key=lambda pieces: len(pieces.slabs))
    slabs = {part: without_fins(slab, printing.nozzle) for part, slab in pieces.slabs.items()}
    least = max(kind.least_thickness, *(thickness_for_joints(slab, kind.cover) for slab in slabs.values()))
    least = max(least, *(thickness_for_seams(slab, printing.floor) for slab in slabs.values()))
    if pieces.split.plan.marked:
        depth = printing.first_layer + printing.layer
        slabs = {part: _marked(slab, part, pieces.placements, tag, depth) for part, slab in slabs.items()}
        least = max(least, depth + printing.floor + board.deepest)
    thickness = max(board.thickness, printing.boundary_above(least))
    slabs = {part: dataclasses.replace(slab, thickness=thickness) for part, slab in slabs.items()}
    return dataclasses.replace(pieces, slabs=slabs, tag=tag)


def _cut(name: str, board: Slab, split: JointedSplit) -> BoardPieces:
    """Regions that are alike, turned or not, share one part."""
    slabs: dict[str, Slab] = {}
    known: dict[object, tuple[str, int]] = {}
    placements: list[Placement] = []
    regions = zip(split.outlines, split.plan.names, split.joints.features, _may_match(split.outlines), strict=True)
    for outline, label, features, may_match in regions:
        x, y = (round(value, 6) for value in centre_of(outline))
        slab = piece_of(board, outline, features).moved(-x, -y)
        if (look := fingerprint(slab) if may_match else len(placements)) not in known:
            part = f"{name}-{label.lower()}"
            if part in slabs:  # regions of one name differ where their joints had to give way to each other
                part += f"-{len(placements) + 1}"
            slabs[part] = slab
            known |= {fingerprint(slab.moved(angle=angle)): (part, angle) for angle in (270, 180, 90) if may_match}
            known[look] = (part, 0)
        part, angle = known[look]
        placements.append(Placement(part, transform(x, y, angle=angle), label if split.plan.marked else ""))
    return BoardPieces(split, slabs, tuple(placements))


def _may_match(outlines: Sequence[shapely.Polygon]) -> list[bool]:
    """Whether each has about the area of another. Only then is it worth its fingerprints, which are slow."""
    areas = shapely.area(outlines)
    return list(np.isclose(areas[:, None], areas, rtol=0.01).sum(axis=1) > 1)


def _marked(slab: Slab, part: str, placements: tuple[Placement, ...], tag: str, depth: float) -> Slab:
    places = [placement.label for placement in placements if placement.part == part]
    return dataclasses.replace(slab, mark=Recess(mark(slab.outline, slab.features, places, tag), depth))
