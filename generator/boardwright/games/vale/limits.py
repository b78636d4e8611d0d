"""What the sizes of Vale must allow of each other."""

import math
from typing import TYPE_CHECKING

from boardwright.errors import Key, as_message
from boardwright.games.vale.pieces import NARROWEST_BAG
from boardwright.games.vale.tiles import widest_path
from boardwright.settings.dotted import with_value
from boardwright.settings.limits import Breach, Change, Limit, key_of, less, more

if TYPE_CHECKING:
    from boardwright.games.vale.settings import Vale

MEEPLE_SHARE = 0.6
"""The most of a tile's size that a meeple's width may be."""


def round_down(millimetres: float) -> float:
    return math.floor(round(millimetres * 10, 6)) / 10


def land_at_the_corners(settings: "Vale") -> Breach | None:
    if settings.path.width <= round_down(widest_path(settings.sides, settings.tile.size, settings.wall)):
        return None
    width, size = key_of(settings, "path.width"), key_of(settings, "tile.size")
    edge = f" is too wide for the edge of a {settings.tile.shape} tile of "
    return Breach((width, edge, size, ", which needs land at its corners."), (less(width), more(size)))


def floor_under_paths(settings: "Vale") -> Breach | None:
    if settings.tile_thickness >= round(settings.path_depth + settings.floor, 6):
        return None
    thickness, depth = key_of(settings, "tile.thickness"), key_of(settings, "path.depth")
    reason = (thickness, f" leaves less than {settings.floor:g} mm of floor under ", depth, ".")
    return Breach(reason, (more(thickness), less(depth)))


def room_for_paving(settings: "Vale") -> Breach | None:
    if settings.path.width >= -round_down(-3 * settings.wall):
        return None
    width, nozzle = key_of(settings, "path.width"), key_of(settings, "print.nozzle")
    return Breach((width, " has no room for the road's paving with ", nozzle, "."), (more(width), less(nozzle)))


def floor_under_the_five(settings: "Vale") -> Breach | None:
    if settings.describe_bag().mark > 0:
        return None
    thickness = _bag_thickness(settings)
    reason = (thickness, f" leaves less than {settings.floor:g} mm of floor under the 5 on a five.")
    return Breach(reason, (more(thickness),), ("bag.thickness", "print.layer"))


def meeple_suits_the_tile(settings: "Vale") -> Breach | None:
    if not settings.meeple.width or settings.meeple.width <= MEEPLE_SHARE * settings.tile.size + 1e-9:
        return None
    width, size = key_of(settings, "meeple.width"), key_of(settings, "tile.size")
    return Breach((width, f" is more than {MEEPLE_SHARE:g} of ", size, "."), (less(width), more(size)))


def room_for_bags(settings: "Vale", side: str = "kahn") -> Breach | None:
    """A kit is held to the Kahn's cup, which is the narrower of the two."""
    if settings.has_figures or settings.empty_cup(side).widest_bag >= NARROWEST_BAG:
        return None
    wider = _wider_meeples(settings)
    nozzle, clearance = key_of(settings, "print.nozzle"), key_of(settings, "print.clearance")
    reason = (wider.start, " leaves no room for bags in a meeple with ", nozzle, " and ", clearance, ".")
    return Breach(reason, (wider, less(nozzle)))


def bag_fits_the_meeple(settings: "Vale", side: str = "kahn") -> Breach | None:
    meeple, width = settings.empty_cup(side), settings.describe_bag().width
    if settings.has_figures or width <= meeple.widest_bag + 1e-9:
        return None
    bag, misfit = Key("bag.width", width), f" does not fit in a meeple {meeple.width:g} mm wide."
    return Breach((bag, misfit), (less(bag), _wider_meeples(settings)), ("bag.width", "meeple.width"))


def meeple_is_high_enough(settings: "Vale", side: str = "kahn") -> Breach | None:
    empty = settings.empty_figure(side) if settings.has_figures else settings.empty_cup(side)
    lowest = empty.holding(settings.describe_bag(), None, settings.print.boundary_above)
    if not settings.meeple.height or settings.meeple.height >= lowest.height:
        return None
    height, thickness = key_of(settings, "meeple.height"), _bag_thickness(settings)
    if settings.has_figures:
        narrower = less(Key("meeple.width", lowest.width))
        return Breach((height, " is too low for a figure with its head above its bags."), (more(height), narrower))
    reason = (height, " is too low to stack and to hold two bags of ", thickness, ".")
    return Breach(reason, (more(height), less(thickness)))


def figure_is_in_proportion(settings: "Vale", side: str = "kahn") -> Breach | None:
    if not settings.has_figures or (figure := settings.lowest_figure(side)).in_proportion:
        return None
    wider, bag = _wider_meeples(settings), settings.describe_bag()
    width, nozzle = Key("bag.width", bag.width), key_of(settings, "print.nozzle")
    reason = (
        f"A figure {figure.width:g} mm wide has no room for its walls and its pack, with ",
        *(width, ", ", _bag_thickness(settings), " and ", nozzle, "."),
    )
    changes = (wider, less(width), less(_bag_thickness(settings)), less(nozzle))
    return Breach(reason, changes, ("meeple.shape", wider.start.name, "bag.width", "bag.thickness"))


def meeples_are_figures(settings: "Vale") -> Breach | None:
    """Cups play as well as figures do, so this is only a warning."""
    if settings.has_figures or settings.meeple.shape == "cup":
        return None
    asked = with_value(settings, "meeple.shape", "figure")
    breach = figure_is_in_proportion(asked) or meeple_is_high_enough(asked)
    assert breach
    reason = ("The meeples are low cups, as with ", Key("meeple.shape", "cup"), ". ", as_message(breach.reason))
    return Breach(reason, breach.changes)


def five_is_legible(settings: "Vale") -> Breach | None:
    """A five without its 5 is still known by its corners, so this is only a warning."""
    bag = settings.describe_bag(5)
    if not settings.bag.fives or not bag.numeral.is_empty:
        return None
    nozzle = key_of(settings, "print.nozzle")
    reason = (f"A five of {bag.width:g} mm is too small for its 5 with ", nozzle, ", and is left plain.")
    wider = more(Key("bag.width", bag.width)), _wider_meeples(settings)
    return Breach(reason, (*wider, less(nozzle)))


def _bag_thickness(settings: "Vale") -> Key:
    return Key("bag.thickness", settings.bag.thickness or settings.describe_bag().thickness)


def _wider_meeples(settings: "Vale") -> Change:
    return more(key_of(settings, "meeple.width" if settings.meeple.width else "tile.size"))


TILE_LIMITS: "list[Limit[Vale]]" = [land_at_the_corners, floor_under_paths]
MEEPLE_LIMITS = (figure_is_in_proportion, room_for_bags, bag_fits_the_meeple, meeple_is_high_enough)
LIMITS: "list[Limit[Vale]]" = [
    *TILE_LIMITS,
    room_for_paving,
    floor_under_the_five,
    meeple_suits_the_tile,
    *MEEPLE_LIMITS,
]
