"""The top of a piece: its battlements or facets, the well for a cap, and the room that is left for a symbol."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardwright.games.seven_stones.settings import SevenStones

# The least widths in millimetres, and the shares of a diameter that a larger piece gets.
MERLON, MERLON_SHARE = 1.2, 1 / 15
WALK, WALK_SHARE = 0.8, 1 / 24
FACET_SHARE, BOLD_FACET_SHARE, SMALL_STONE = 1 / 14, 1 / 6, 6.0
"""A facet's width: a share of the diameter, or a larger share of what that has over a small stone's."""
CRENEL_OF_HEIGHT, CRENEL_OF_DIAMETER, CRENEL_OF_TURRET = 0.175, 0.15, 0.1
TURRET = 12.0
"""A piece up to this wide has low merlons, which would otherwise hide its small cap."""
CAP_FACE, SMALL_CAP_FACE = 0.8, 0.88
"""The share of its well's diameter that a cap's symbol takes. The rest shows the cap's colour, and inside a tower's
battlements parts the symbol from them."""
EDGE = 0.2
"""The margin round a raised symbol."""
SUNK_EDGE = 0.75
"""The margin round a sunken symbol, in walls."""
SMALL_FACE = 6.0
"""A sunken symbol gets no smaller than this to make room for a wall walk."""


def crenel_depth(diameter: float, height: float) -> float:
    return min(CRENEL_OF_HEIGHT * height, (CRENEL_OF_DIAMETER if diameter > TURRET else CRENEL_OF_TURRET) * diameter)


def merlon_thickness(diameter: float, wall: float) -> float:
    return max(MERLON, MERLON_SHARE * diameter, wall)


def roof_diameter(diameter: float, wall: float, *, sunk: bool) -> float:
    """The diameter of the round roof inside a tower's battlements and its wall walk."""
    roof = diameter - 2 * (merlon_thickness(diameter, wall) + max(WALK, WALK_SHARE * diameter))
    return max(roof, min(roof - 2 * EDGE, SMALL_FACE) + 2 * symbol_margin(wall, sunk=sunk))


def table_diameter(diameter: float) -> float:
    """The diameter of the largest circle on a stone's level top."""
    return diameter - 2 * max(FACET_SHARE * diameter, BOLD_FACET_SHARE * (diameter - SMALL_STONE))


def symbol_margin(wall: float, *, sunk: bool) -> float:
    return SUNK_EDGE * wall if sunk else EDGE


def well_diameter(settings: "SevenStones", role: str) -> float:
    """The diameter of the well that takes a cap. The clearance is the cap's, so any cap goes with any print."""
    diameter, wall = getattr(settings, role).diameter, settings.wall
    if settings.tower.shape == "stone":
        return round(table_diameter(diameter) - 2 * symbol_margin(wall, sunk=True), 6)
    return round(diameter - 2 * (merlon_thickness(diameter, wall) if role == "tower" else wall), 6)


def face_diameter(settings: "SevenStones", role: str) -> float:
    """The diameter of the circle that holds a symbol."""
    diameter, wall = getattr(settings, role).diameter, settings.wall
    edge = symbol_margin(wall, sunk=settings.symbols.sunk)
    if settings.symbols.style == "cap":
        well = well_diameter(settings, role)
        share = CAP_FACE if diameter > TURRET and settings.tower.shape == "tower" else SMALL_CAP_FACE
        face = min(share * well, well - 2 * (settings.print.clearance + EDGE))
    elif settings.tower.shape == "stone":
        face = table_diameter(diameter) - 2 * edge
    elif role == "marker":
        face = diameter - 2 * wall
    else:
        face = roof_diameter(diameter, wall, sunk=settings.symbols.sunk) - 2 * edge
    return round(face, 6)
