"""One splitter for any board of cells: whole if it fits, else its classic split, else the best grid."""

import dataclasses
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from boardwright.errors import InputError
from boardwright.layout import cuts
from boardwright.layout.bed import Bed
from boardwright.layout.cuts import Cells, Cut
from boardwright.layout.joinery import Joinery
from boardwright.layout.joints import Jointing, Site, jointings
from boardwright.layout.marks import mark
from boardwright.layout.partitions import grids
from boardwright.layout.shapes import centre_of
from boardwright.layout.slab import Recess, Slab, likeness, piece_of, thickness_for_joints
from boardwright.motion import IDENTITY, Matrix, move
from boardwright.settings.tables import Print

MAX_GRIDS = 6
"""Later grids have only smaller pieces, with less room for a joint."""


@dataclass(frozen=True)
class Blank:
    """A board before it is cut."""

    name: str
    slab: Slab
    cells: Cells
    classic: Cut
    pitch_key: str
    """The setting that a message points to when the cells are too large or too small."""


@dataclass(frozen=True)
class Pieces:
    """A board as it will be printed."""

    slabs: dict[str, Slab]
    """The different pieces, by part name, each centred on its own origin."""
    copies: tuple[tuple[str, Matrix], ...]
    """For each region of the cut, its part and the motion that takes the part there."""
    cut: Cut | None = None
    sites: tuple[Site, ...] = ()

    @property
    def thickness(self) -> float:
        return next(iter(self.slabs.values())).thickness


def split_board(blank: Blank, mode: str, joinery: Joinery, printing: Print, bed: Bed | None) -> Pieces:
    whole = Pieces({blank.name: blank.slab}, ((blank.name, IDENTITY),))
    if mode != "quarters" and (bed is None or bed.fits(blank.slab.outline)):
        return whole
    width, depth = blank.cells.size
    too_large = f"The {blank.name} is {width:g} × {depth:g} mm, too large for {bed}"
    if mode == "never":
        raise InputError(
            f'{too_large}, and split.mode = "never". Use "auto", or lower {blank.pitch_key}.', ["split.mode"]
        )
    pitch = blank.cells.pitch
    if bed and mode != "quarters" and not bed.fits_rectangle(2 * pitch, 2 * pitch):
        raise InputError(
            f"{too_large}, and the bed is too small to split it: a piece needs two cells by two, "
            f"{2 * pitch:g} × {2 * pitch:g} mm. Use a larger bed, or lower {blank.pitch_key} = {pitch:g}.",
            [blank.pitch_key],
        )
    cramped = False
    for cut in _cuts(blank, mode, joinery, bed):
        cramped = True
        for batch in jointings(cut, blank.cells, joinery):
            options = [_pieces(blank, cut, jointing) for jointing in batch]
            fitting = [p for p in options if bed is None or all(bed.fits(s.outline) for s in p.slabs.values())]
            if fitting:
                return _finished(min(fitting, key=lambda pieces: len(pieces.slabs)), joinery, printing)
            cramped &= not options
    if cramped:
        others = " or ".join(f'"{kind}"' for kind in ("dovetail", "bolt") if kind != joinery.kind)
        raise InputError(
            f'The pieces of the {blank.name} are too small to hold split.joint = "{joinery.kind}"'
            f"{f' on {bed}' if bed else ''}. Use {others}, a larger bed or a larger {blank.pitch_key}.",
            ["split.joint"],
        )
    if mode == "quarters":
        raise InputError(
            f'split.mode = "quarters" cuts the {blank.name} into pieces too large for {bed}. Use "auto".',
            ["split.mode"],
        )
    raise InputError(f"{too_large}, and so is its smallest corner piece. Use a larger bed or a narrower border.")


def _cuts(blank: Blank, mode: str, joinery: Joinery, bed: Bed | None) -> Iterator[Cut]:
    if mode != "grid" and (bed is None or all(bed.fits(region) for region in blank.classic.regions)):
        yield blank.classic
    if mode != "quarters" and bed:
        for widths, depths in itertools.islice(grids(blank.cells, bed, joinery.overhang), MAX_GRIDS):
            yield cuts.grid(blank.slab.outline, blank.cells, widths, depths)


def _pieces(blank: Blank, cut: Cut, jointing: Jointing) -> Pieces:
    """The cut's regions as slabs. Those that are alike, turned or not, share one part."""
    slabs: dict[str, Slab] = {}
    known: dict[object, tuple[str, int]] = {}
    copies: list[tuple[str, Matrix]] = []
    for region, label, fittings in zip(cut.regions, cut.names, jointing.fittings, strict=True):
        in_place = piece_of(blank.slab, region, fittings)
        x, y = (round(value, 6) for value in centre_of(in_place.outline))
        slab = in_place.moved(-x, -y)
        if (look := likeness(slab)) not in known:
            name = f"{blank.name}-{label.lower()}"
            if name in slabs:  # quarters differ where their joints had to give way to each other
                name += f"-{len(copies) + 1}"
            slabs[name] = slab
            known |= {likeness(slab.moved(turn=turn)): (name, turn) for turn in (270, 180, 90)} | {look: (name, 0)}
        name, turn = known[look]
        copies.append((name, move(x, y, turn=turn)))
    return Pieces(slabs, tuple(copies), cut, jointing.sites)


def _finished(pieces: Pieces, joinery: Joinery, printing: Print) -> Pieces:
    """The pieces, thick enough for their joints, and marked with their places if they are a grid."""
    slabs = dict(pieces.slabs)
    cover = max(printing.floor, printing.wall)
    least = max(joinery.least_thickness, *(thickness_for_joints(slab, cover) for slab in slabs.values()))
    if pieces.cut and pieces.cut.marked:
        depth = printing.first_layer + printing.layer
        for name, slab in slabs.items():
            places = [place for place, copy in zip(pieces.cut.names, pieces.copies, strict=True) if copy[0] == name]
            slabs[name] = dataclasses.replace(slab, mark=Recess(mark(slab, places), depth))
            least = max(least, depth + printing.floor + slab.sockets.depth)
    thickness = max(pieces.thickness, printing.boundary_above(least))
    slabs = {name: dataclasses.replace(slab, thickness=thickness) for name, slab in slabs.items()}
    return dataclasses.replace(pieces, slabs=slabs)
