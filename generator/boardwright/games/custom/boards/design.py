"""The boards of a game of one's own, as parts and assemblies."""

import dataclasses
from collections.abc import Mapping

import shapely

from boardwright.games.custom.boards.board import Board
from boardwright.games.custom.boards.drawing import Drawing
from boardwright.games.custom.boards.layout import Layout
from boardwright.games.custom.boards.outlines import width_of
from boardwright.games.custom.boards.patterns import lattice
from boardwright.geometry.shapes import moved
from boardwright.kit import Design, Relief
from boardwright.packing.bed import Bed
from boardwright.parts.boards import BoardSpec, design_boards
from boardwright.parts.seam_costs import FIN_COST, cost_map
from boardwright.parts.slab import Boss, Recess, Slab, Sockets
from boardwright.reading.names import slugs
from boardwright.settings.tables import Print
from boardwright.splitting.costs import CostMap
from boardwright.splitting.honeycomb import Honeycomb
from boardwright.splitting.lines import Lanes
from boardwright.splitting.seam_map import SeamMap
from boardwright.splitting.settings import Split

INK_COST = 8.0
"""What a millimetre of seam costs in artwork or lettering."""
BERTH, BERTH_COST = 3.0, 0.3
"""The distance that a seam would rather keep from them, and what a millimetre of it costs any nearer."""
BURNT_LINE = 0.6
"""The width of the line that stands for the frame on a laser's sheet."""


def design_custom_boards(layouts: Mapping[str, Layout], split: Split, printing: Print, bed: Bed | None) -> Design:
    """Each board's parts and its assembly, with the bolts of them all."""
    stems = slugs(list(layouts), "number")
    specs = [_spec(layout.board, layout.drawing, stem) for layout, stem in zip(layouts.values(), stems, strict=True)]
    return design_boards(specs, specs[0].colour, split, printing, bed, level=False) if specs else Design(())


def _spec(board: Board, drawing: Drawing, stem: str) -> BoardSpec:
    slab, colour = _slab(board, drawing), board.table.colour
    what = "pattern" if drawing.pattern else "frame" if drawing.raised.is_empty else "artwork"
    return BoardSpec(
        board.name,
        slab,
        seams=_seam_map(board, drawing, slab),
        size_key=board.size_key,
        accent=Relief(board.face, board.accent_colour, what) if board.accent_colour != colour else None,
        warnings=drawing.warnings,
        credits=drawing.credits,
        colour=colour,
        called=board.name if "board" in board.name.casefold() else f"{board.name} board",
        stem=stem,
        engraving=_burnt(board, drawing),
    )


def _slab(board: Board, drawing: Drawing) -> Slab:
    """A framed board has its face sunk into it, so that the frame shares its bevel. Otherwise the pattern is raised."""
    if board.border:
        face = Recess((drawing.window - drawing.raised) | drawing.lettering, board.relief)
        slab, depth = Slab(drawing.outline, round(board.face + board.relief, 6), recesses=(face,)), board.socket_depth
    else:
        ink = drawing.raised | drawing.lettering
        slab = Slab(drawing.outline, board.face, bosses=() if ink.is_empty else (Boss(ink, board.relief),))
        depth = round(board.socket_depth - board.relief, 6)
    if not (drawing.pattern and (socket := drawing.pattern.socket)):
        return slab
    centres = _centres(drawing)
    if board.table.pattern == "sockets":
        return dataclasses.replace(slab, sockets=Sockets(centres, round(width_of(socket), 6), depth))
    cells = Recess(shapely.MultiPolygon([moved(socket, *centre) for centre in centres]), depth)
    return dataclasses.replace(slab, recesses=(*slab.recesses, cells))


def _seam_map(board: Board, drawing: Drawing, slab: Slab) -> SeamMap:
    """Seams keep between the cells of a pattern, and otherwise cross as little ink as they can."""
    pattern, wall = board.table.pattern, board.printing.wall
    if pattern == "hex":
        return Honeycomb(_centres(drawing), board.table.resolved("pitch"), cost_map(slab, board.printing))
    ink = drawing.lettering | drawing.raised if pattern == "plain" else drawing.lettering
    edges = shapely.union_all([ink.boundary, drawing.window.boundary if board.border else None])
    costs = ((ink, INK_COST), (edges.buffer(wall, quad_segs=2), FIN_COST), (ink.buffer(BERTH, quad_segs=2), BERTH_COST))
    # Joints go where the board counts as thickest, and so keep out of the sockets, the lines and the lettering.
    spared = slab.sockets.area | (ink | drawing.raised if pattern == "lines" else ink)
    anywhere = CostMap(slab.thickness, costs, ((spared, 0),))
    if pattern == "plain":
        return anywhere
    cells = lattice(board)
    (width, depth), (_, _, right, back) = cells.size, drawing.outline.bounds
    if board.table.shape == "rectangle":
        sides, ends = round(right - width / 2, 6), round(back - depth / 2, 6)
        return dataclasses.replace(cells, border=sides, end_border=ends, socket=slab.sockets.diameter)
    lines = (cells.lines(count).tolist() for count in (cells.columns, cells.rows))
    across, up = (Lanes(each[0] - wall, each[-1] + wall, tuple(each[1:-1])) for each in lines)
    return dataclasses.replace(anywhere, lanes=(across, up))


def _centres(drawing: Drawing) -> tuple[tuple[float, float], ...]:
    return tuple((place.x, place.y) for place in drawing.pattern.places.values()) if drawing.pattern else ()


def _burnt(board: Board, drawing: Drawing) -> shapely.Geometry:
    """What a laser engraves: the pattern, the lettering, and a line where the frame begins."""
    marks = [drawing.pattern.burnt if drawing.pattern else drawing.raised, drawing.lettering]
    if board.border:
        marks.append(drawing.window.buffer(BURNT_LINE, join_style="mitre") - drawing.window)
    return shapely.union_all(marks)
