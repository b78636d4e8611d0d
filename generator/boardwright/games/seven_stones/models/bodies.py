"""The bodies of the pieces, without their symbols: a tower, the turret that is its marker, and a stone."""

import functools
import math
from dataclasses import dataclass

import cadquery as cq
import shapely

from boardwright.cad.solids import OVERSHOOT, Profile, cut, extrude, polyhedron, revolve
from boardwright.games.seven_stones import tops
from boardwright.games.seven_stones.pieces import Piece
from boardwright.geometry.shapes import CHAMFER, moved

CRENELS, TURRET_CRENELS, FACETS = 8, 6, 7
CRENEL_SHARE = 0.4
"""How much of the way round the battlements is open."""
FRONT, BACK, WINDOWS = -90, 90, (-20, 90, 200)
"""Bearings in degrees."""
PLINTH, PARAPET = 0.06, 0.025  # of the piece's height
LOWEST_PLINTH, WAIST_EXTRA = 1.0, 1.2
"""In millimetres. The extra gives even a small piece a waist that fingertips can find."""
WAIST, DEEPEST_WAIST, DOOR_WIDTH, WINDOW_WIDTH, RECESS = 0.165, 0.4, 0.36, 0.14, 0.06  # of its radius
WAIST_OF_SHAFT, FOOT, DOOR_HEIGHT, WINDOW_TOP, WINDOW_HEIGHT = 0.33, 0.2, 0.75, 0.85, 0.5  # of the shaft's height
DOOR_ASPECT, WINDOW_ASPECT = 1.7, 4
TAPER, FLARE = 0.08, 0.42
"""How much wider than its neck a shaft is above its foot, and where it meets the plinth, as shares of the waist."""
BEVEL, GIRDLE = 0.36, 0.2
"""The height of a stone's facets, as a share of its height or radius, and of the band below, as a share of theirs."""
OVERHANG = 1.05
"""Rise for each unit of run under a crown or an arch: a little steeper than 45°, to need no supports."""
NARROWEST_GAP = 0.4
SLOT_WIDTH, SLOT_SHARE = 3.2, 0.35
"""The width of the slot under a cap, which takes a 3 mm blade, and the most that it may be of the well's."""


@dataclass(frozen=True)
class Side:
    """A piece's side from the bed up: the plinth, the shaft's flared foot, its neck, the corbel and the head."""

    profile: Profile
    neck: float = 0
    """The shaft's least radius."""
    plinth: float = 0
    corbel: float = 0
    """The heights between which the shaft runs."""


@functools.lru_cache(maxsize=4)
def tower(piece: Piece, roof: float) -> cq.Shape:
    """A plinth, a tapering shaft with a door and windows, and battlements round a roof of that diameter."""
    return _castle(piece, roof, tops.merlon_thickness(piece.diameter, piece.wall), CRENELS, WINDOWS)


@functools.lru_cache(maxsize=4)
def turret(piece: Piece, roof: float) -> cq.Shape:
    """A small tower with no windows. Its merlons lean on the roof, which leaves the symbol all the room there is."""
    return _castle(piece, roof, piece.wall, TURRET_CRENELS, ())


@functools.lru_cache(maxsize=4)
def stone(piece: Piece, table: float) -> cq.Shape:
    """A cut stone on a foot: seven facets round a level table of that diameter, and a hollow for the fingertips."""
    radius, top = piece.diameter / 2, piece.height
    drop = min(BEVEL * top, BEVEL * radius)
    body = revolve([*_side(piece, (1 + GIRDLE) * drop).profile, *_well(piece)])
    if (run := radius - table / 2) <= 0:
        return cut(body, _slot(piece))
    # The wedge's sloping face runs from the table's edge, at the top, to the girdle, and on past both.
    wedge = [(table / 2 - run, top + drop), (radius + run, top - 2 * drop), (radius + run, top + drop)]
    facet = polyhedron([[(x, y, z) for x, z in wedge] for y in (radius, -radius)])
    facets = [_rotated(facet, BACK + index * 360 / FACETS) for index in range(FACETS)]
    return cut(body, [*facets, *_slot(piece)])


def _castle(piece: Piece, roof: float, merlon: float, crenels: int, windows: tuple[float, ...]) -> cq.Shape:
    radius, top = piece.diameter / 2, piece.height
    sill, inside = top - tops.crenel_depth(piece.diameter, top), radius - merlon
    side = _side(piece, top - sill + PARAPET * top)
    if piece.well:
        crown, crenel_start = _well(piece), piece.well.diameter / 4
    elif roof > 0 and inside - roof / 2 >= NARROWEST_GAP:
        crown = [(inside, top), (inside, sill), (roof / 2, sill), (roof / 2, top)]
        crenel_start = roof / 2 + NARROWEST_GAP / 4
    else:
        crown, crenel_start = [], max(roof, radius) / 2
    tools = [*_openings(side, radius, windows), *_slot(piece)]
    if radius - crenel_start >= NARROWEST_GAP:
        spread = math.tan(CRENEL_SHARE * math.pi / crenels)
        near, far = ([(x, -spread * x), (x, spread * x)] for x in (crenel_start, radius + OVERSHOOT))
        crenel = shapely.Polygon([*far, *near[::-1]])
        ring = shapely.MultiPolygon([moved(crenel, angle=BACK + index * 360 / crenels) for index in range(crenels)])
        tools += extrude(ring, sill, top + OVERSHOOT)
    return cut(revolve([*side.profile, *crown]), tools)


def _side(piece: Piece, head: float) -> Side:
    """The side under a full-width head of that height, or higher where a sunken symbol or a well needs it."""
    radius, top = piece.diameter / 2, piece.height
    head = max(head, top - piece.well.floor if piece.well else CHAMFER - piece.relief)
    plinth = max(PLINTH * top, LOWEST_PLINTH, piece.floor)
    foot = [(radius - CHAMFER, 0), (radius, CHAMFER)]
    if (shaft := top - head - plinth) < CHAMFER:
        return Side([*foot, (radius, top)])
    waist = min(WAIST * radius + WAIST_EXTRA, DEEPEST_WAIST * radius, WAIST_OF_SHAFT * shaft)
    neck, corbel = radius - waist, top - head - OVERHANG * waist
    flare = [(neck + FLARE * waist, plinth), (neck + TAPER * waist, plinth + FOOT * (corbel - plinth))]
    profile = [*foot, (radius, plinth), *flare, (neck, corbel), (radius, top - head), (radius, top)]
    return Side(profile, neck, plinth, corbel)


def _openings(side: Side, radius: float, windows: tuple[float, ...]) -> list[cq.Shape]:
    """A door at the front and windows at those bearings, as recesses in a shaft that has room for them."""
    shaft, back = side.corbel - side.plinth, side.neck - RECESS * radius
    door, window = DOOR_WIDTH * radius, WINDOW_WIDTH * radius
    if shaft < door:
        return []
    lintel = side.plinth + min(DOOR_HEIGHT * shaft, DOOR_ASPECT * door)
    apex = side.plinth + WINDOW_TOP * shaft
    slit = _arch(window, apex - min(WINDOW_HEIGHT * shaft, WINDOW_ASPECT * window), apex, back, radius)
    return [_rotated(_arch(door, side.plinth, lintel, back, radius), FRONT), *(_rotated(slit, way) for way in windows)]


def _arch(width: float, bottom: float, top: float, back: float, radius: float) -> cq.Solid:
    """A pointed arch that faces +X, from `back` out past the piece's radius."""
    half, spring = width / 2, top - OVERHANG * width / 2
    outline = [(-half, bottom), (half, bottom), (half, spring), (0, top), (-half, spring)]
    return polyhedron([[(x, y, z) for y, z in outline] for x in (back, radius + OVERSHOOT)])


def _well(piece: Piece) -> Profile:
    well = piece.well
    return [(well.diameter / 2, piece.height), (well.diameter / 2, well.floor)] if well else []


def _slot(piece: Piece) -> list[cq.Shape]:
    """The way in for a blade: through the wall at the back, and under the cap by as much as it is wide."""
    if not (well := piece.well):
        return []
    width = min(SLOT_WIDTH, SLOT_SHARE * well.diameter)
    slot = shapely.box(well.diameter / 2 - width, -width / 2, piece.diameter / 2 + OVERSHOOT, width / 2)
    return extrude(moved(slot, angle=BACK), well.slot_floor, piece.height + OVERSHOOT)


def _rotated(shape: cq.Shape, angle: float) -> cq.Shape:
    return shape.rotate((0, 0, 0), (0, 0, 1), angle)
