"""Wells side by side in strips, and strips in boxes: the fewest boxes that the bed allows, and then the lightest."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from boardwright.parts.box.contents import Family
from boardwright.parts.box.wells import (
    FINGER,
    OVERSIZE,
    PINCH,
    SKINS,
    Bin,
    Lane,
    Pose,
    bin_depth,
    goes_loose,
    material,
    poses,
)

LEAST_SIDE = 32.0
"""The least width and length inside, which leaves the lid room for its grip and detents."""
LANE_COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 18, 24)
"""The numbers of lanes for a family from which a box's length is chosen."""
STACK_HEIGHTS = (12.0, 24.0, 40.0)
SQUARENESS = 0.12
MOST_TRIED = 48
"""The most lengths that are tried, and four times the most heights."""


@dataclass(frozen=True)
class Limits:
    """What the printer allows of a box's inside."""

    widest: Callable[[float], float]
    """The greatest width at a length."""
    height: float
    divider: Callable[[float], float]
    """The thickness of the walls between wells, at a height."""
    wall: float


@dataclass(frozen=True)
class Slot:
    """A well in its strip."""

    well: Lane | Bin
    start: float
    """Its distance from the back of the box."""
    faces_back: bool = False
    """Whether a lane's finger room is behind it, shared with the lane there."""


@dataclass
class Strip:
    """A run of wells from the back of a box to its front."""

    width: float
    slots: list[Slot] = field(default_factory=list)

    @property
    def length(self) -> float:
        return self._end + self._finger

    @property
    def depth(self) -> float:
        return max(slot.well.depth for slot in self.slots)

    @property
    def _end(self) -> float:
        return self.slots[-1].start + self.slots[-1].well.length if self.slots else 0

    @property
    def _finger(self) -> float:
        """The finger room that the last well needs in front of it."""
        last = self.slots[-1] if self.slots else None
        return last.well.pose.finger if last and isinstance(last.well, Lane) and not last.faces_back else 0

    def add(self, well: Lane | Bin | None, length: float, divider: float) -> bool:
        """Put the well in front of the others, if the strip is then within that length."""
        if not well or well.width > self.width:
            return False
        finger = well.pose.finger if isinstance(well, Lane) else 0
        shares = bool(finger and self._finger)
        start = self._end + max(self._finger, finger * shares) + divider * bool(self.slots)
        if start + well.length + finger * (not shares) > length + 1e-6:
            return False
        self.slots.append(Slot(well, start, shares))
        return True


@dataclass(frozen=True)
class Layout:
    """The inside of one box."""

    strips: tuple[Strip, ...]
    divider: float

    @property
    def width(self) -> float:
        return max(LEAST_SIDE, sum(strip.width + self.divider for strip in self.strips) - self.divider)

    @property
    def length(self) -> float:
        return max(LEAST_SIDE, *(strip.length for strip in self.strips))

    @property
    def height(self) -> float:
        return max(strip.depth for strip in self.strips)

    def cost(self, wall: float) -> float:
        """About how much material it takes, and more for a box that is long and narrow."""
        width, length, height = self.width, self.length, self.height
        wells = sum(material(slot.well, height, self.divider) for strip in self.strips for slot in strip.slots)
        shell = width * length * SKINS + 2 * (width + length) * wall * (height + 2 * SKINS)
        return float((shell + wells) * (max(width, length) / min(width, length)) ** SQUARENESS)

    def slots(self) -> Iterator[tuple[float, Strip, Slot]]:
        """Each well, after its strip's distance from the left. A strip's first bin takes its spare length."""
        left = 0.0
        for strip in self.strips:
            spare, shift = self.length - strip.length, 0.0
            for slot in strip.slots:
                well, start = slot.well, slot.start + shift
                if isinstance(well, Bin) and not shift:
                    well, shift = replace(well, length=well.length + spare), spare
                yield left, strip, replace(slot, well=well, start=start)
            left += strip.width + self.divider


def lay_out(families: Sequence[Family], limits: Limits) -> list[Layout]:
    """The boxes, or none if some piece fits in no box."""
    lined = {family: poses(family) for family in families if not goes_loose(family)}
    loose = [kind for family in families if goes_loose(family) for kind in family.by_kind()]
    loose.sort(key=lambda kind: -len(kind.pieces) * kind.volume)
    options = []
    for length in _lengths(lined, loose, limits):
        for height in _heights(lined, loose, limits.height):
            if strips := _strips(lined, loose, length, height, limits):
                options.append(_boxes(strips, limits.widest(length), limits.divider(height)))
    return min(options, key=lambda boxes: (len(boxes), sum(box.cost(limits.wall) for box in boxes)), default=[])


def _lengths(lined: dict[Family, list[Pose]], loose: Sequence[Family], limits: Limits) -> list[float]:
    """Lengths at which some family just fills its lanes, and round ones for the bins."""
    lengths = {LEAST_SIDE * 1.15**step for step in range(18)} if loose else {LEAST_SIDE}
    for family, pose in ((each, way) for each, ways in lined.items() for way in ways):
        for count in {1, *(math.ceil(len(family.pieces) / lanes) for lanes in LANE_COUNTS)}:
            lengths.add(max(LEAST_SIDE, Lane(pose, family.pieces[:count]).length + pose.finger))
    return _spread([length for length in sorted(lengths) if limits.widest(length) >= LEAST_SIDE], MOST_TRIED)


def _heights(lined: dict[Family, list[Pose]], loose: Sequence[Family], most: float) -> list[float]:
    heights = {bin_depth(family) for family in loose}
    for pose in (pose for each in lined.values() for pose in each):
        heights |= {pose.rise + OVERSIZE, *STACK_HEIGHTS} if pose.manner == "stacked" else {pose.rise}
    return _spread(sorted({min(height, most) for height in heights}), MOST_TRIED // 4)


def _spread(values: list[float], most: int) -> list[float]:
    """At most so many of the values, evenly chosen, with the first and the last."""
    return values if len(values) <= most else [values[n * (len(values) - 1) // (most - 1)] for n in range(most)]


def _strips(
    lined: dict[Family, list[Pose]], loose: Sequence[Family], length: float, height: float, limits: Limits
) -> list[Strip]:
    """Strips that hold everything within that length and height, or none."""
    lanes, widest = [], limits.widest(length)
    for family, ways in lined.items():
        if not (own := _lanes(family, ways, length, height, limits)):
            return []
        lanes += own
    strips = _lined_up(lanes, length, limits.divider(height))
    waiting = list(loose)
    while waiting:
        family = waiting.pop(0)
        if any(
            strip.add(Bin.of_width(family, strip.width, height), length, limits.divider(height)) for strip in strips
        ):
            continue
        if strip := _for_bins([family, *waiting], length, height, limits):
            strips.append(strip)
            waiting = []
        elif strip := _for_bins([family], length, height, limits):
            strips.append(strip)
        elif (half := len(family.pieces) // 2) and family.size[0] + PINCH <= widest and family.size[2] <= height:
            waiting += [replace(family, pieces=some) for some in (family.pieces[:half], family.pieces[half:])]
        else:
            return []
    return strips


def _lined_up(lanes: Sequence[Lane], length: float, divider: float) -> list[Strip]:
    """Each lane in the first strip that has room for it, the widest lanes first."""
    strips: list[Strip] = []
    full: Counter[tuple[Pose, float]] = Counter()  # how many strips are known to have no room for such a lane
    for lane in sorted(lanes, key=lambda lane: -lane.width):
        like = lane.pose, lane.length
        while full[like] < len(strips) and not strips[full[like]].add(lane, length, divider):
            full[like] += 1
        if full[like] == len(strips):
            strips.append(Strip(max(FINGER, lane.width), [Slot(lane, 0)]))
    return strips


def _lanes(family: Family, ways: Sequence[Pose], length: float, height: float, limits: Limits) -> list[Lane]:
    """The family in even lanes, lying in the way that takes the least material."""

    def cost(pose: Pose) -> float:
        full, rest = divmod(len(family.pieces), most := pose.most(length, height))
        return full * lane_cost(Lane(pose, family.pieces[:most])) + (
            rest and lane_cost(Lane(pose, family.pieces[:rest]))
        )

    def lane_cost(lane: Lane) -> float:
        return lane.width * (lane.length + lane.pose.finger) * SKINS + material(lane, height, limits.divider(height))

    fitting = [pose for pose in ways if pose.most(length, height) and Lane(pose, ()).width <= limits.widest(length)]
    if not fitting:
        return []
    pose = min(fitting, key=cost)
    count = len(family.pieces)
    lanes = math.ceil(count / pose.most(length, height))
    ends = [math.ceil(count * lane / lanes) for lane in range(lanes + 1)]
    return [Lane(pose, family.pieces[start:end]) for start, end in itertools.pairwise(ends)]


def _for_bins(families: Sequence[Family], length: float, height: float, limits: Limits) -> Strip | None:
    """The narrowest strip that has a bin for each of the families."""
    width = max(family.size[0] for family in families) + PINCH
    while width <= min(limits.widest(length), 2 * length):
        strip = Strip(width)
        if all(strip.add(Bin.of_width(family, width, height), length, limits.divider(height)) for family in families):
            return strip
        width *= 1.08
    return None


def _boxes(strips: list[Strip], widest: float, divider: float) -> list[Layout]:
    """The strips in as few boxes as will hold them, and those as near to one width as they can be."""

    def filled(width: float) -> list[Layout]:
        boxes: list[list[Strip]] = []
        room: list[float] = []
        for strip in strips:
            number = next((number for number, left in enumerate(room) if strip.width <= left), len(room))
            if number == len(room):
                boxes.append([])
                room.append(width)
            boxes[number].append(strip)
            room[number] -= strip.width + divider
        return [Layout(tuple(box), divider) for box in boxes]

    fewest = filled(widest)
    if len(fewest) == 1:
        return fewest
    even = sum(box.width for box in fewest) / len(fewest)
    tries = (filled(even + (widest - even) * share) for share in (0.1, 0.3, 0.6))
    return next((boxes for boxes in tries if len(boxes) <= len(fewest)), fewest)
