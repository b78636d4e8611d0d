"""What is sunk into the counterboard's border, drawn as for the half at the front."""

import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError, Key, Message
from boardwright.games.seven_stones import frame
from boardwright.games.seven_stones.settings import CounterboardTable, SevenStones
from boardwright.geometry.shapes import EMPTY, disc, moved
from boardwright.parts.slab import BEVEL
from boardwright.splitting.cells import Cells
from boardwright.symbols.emblem import Emblem, read_emblem
from boardwright.symbols.geometry import centred, reach, scale_within
from boardwright.symbols.inscription import SHORTEST_CAPITAL, engraving, line_of

NUMERAL = 0.42
"""The most that a step number's height may be, as a share of the pitch."""
SMALLEST_EMBLEM = 10
"""The least width of a picture, in nozzle widths."""
EMBLEM_SHARE = 0.95
"""The share of a corner's room that its emblem takes."""
LARGER_IN_THE_MIDDLE = 0.85
"""A single emblem between the corners is taken if it is at least this share of the size of one in each."""


def step_numbers(cells: Cells, field: float, nozzle: float, cache: Cache) -> shapely.Geometry:
    """The number of each row between the middle and the end, on both sides of a field that is 2 × `field` wide."""
    inner, outer = field + frame.RIM * nozzle, cells.size[0] / 2 - BEVEL - frame.RIM * nozzle
    lines = {step: line_of(str(step), cache) for step in range(1, cells.columns)}
    height = round(min(scale_within(line, outer - inner, NUMERAL * cells.pitch) for line in lines.values()), 2)
    if height < SHORTEST_CAPITAL * nozzle:
        return EMPTY
    numerals = {step: engraving(line, height, nozzle, cache).outline for step, line in lines.items()}
    return shapely.union_all(
        [
            moved(numeral, side * (inner + outer) / 2, -step * cells.pitch)
            for step, numeral in numerals.items()
            for side in (-1, 1)
        ]
    )


def end_emblems(settings: SevenStones, name: str, cells: Cells, cache: Cache) -> Emblem:
    """The emblem of that key in both corners of the end, or if it is long, once between them, in millimetres."""
    setting, nozzle = Key(f"counterboard.{name}", getattr(settings.counterboard, name)), settings.print.nozzle
    emblem = read_emblem(setting, cache)
    if emblem.outline.is_empty:
        return Emblem(EMPTY)
    chosen = setting.value != CounterboardTable.model_fields[name].default
    (x, y), radius = _corner(cells, settings.print.wall)
    middle, length, breadth = _strip(cells, settings.print.wall)
    outline, places, scale = emblem.outline, [(-x, y), (x, y)], EMBLEM_SHARE * radius / reach(emblem.outline)
    if (along := scale_within(outline, length, breadth)) >= LARGER_IN_THE_MIDDLE * scale:
        outline, places, scale = centred(outline), [(0, middle)], min(along, breadth) if emblem.is_text else along
    if scale < (SHORTEST_CAPITAL if emblem.is_text else SMALLEST_EMBLEM / 2) * nozzle:
        if chosen:
            raise _no_room(setting, cells, emblem.is_text)
        return Emblem(EMPTY)
    cut = engraving(outline, round(scale, 3), nozzle, cache)
    hint = Message("To save it, use a wider ", Key("counterboard.border"), ", a finer nozzle or a bolder picture.")
    notes = [Message(setting, f" {note} ", hint) for note in cut.notes if chosen and not emblem.is_text]
    placed = shapely.union_all([moved(cut.outline, *place) for place in places])
    return Emblem(placed, emblem.is_text, (*emblem.warnings, *notes), emblem.credits)


def _corner(cells: Cells, wall: float) -> tuple[tuple[float, float], float]:
    """The centre and the radius of the largest circle in the front right corner, short of the first step number."""
    right, front = cells.size[0] / 2, -cells.size[1] / 2
    x, y = cells.centres[cells.columns - 1]
    room = frame.outline_of(cells).buffer(-BEVEL - wall) & shapely.box(
        x - cells.pitch / 2, front, right, y + cells.pitch / 2 - wall
    )
    if (room := room - disc(cells.socket + 2 * wall, (x, y))).is_empty:
        return (x, y), 0
    radius = shapely.maximum_inscribed_circle(room, 0.01)
    x, y = radius.coords[0]
    return (round(x, 2), round(y, 2)), round(radius.length, 2)


def _strip(cells: Cells, wall: float) -> tuple[float, float, float]:
    """The middle, length and breadth of the room between the end row and the front edge."""
    front, back = BEVEL + wall - cells.size[1] / 2, cells.centres[0][1] - cells.socket / 2 - wall
    return (front + back) / 2, cells.columns * cells.pitch - 2 * wall, back - front


def _no_room(setting: Key, cells: Cells, is_text: bool) -> InputError:
    border = Key("counterboard.border")
    return InputError(
        (setting, f" would be too small to print in a border of {cells.borders[1]:g} mm."),
        [setting.name],
        hint=("Use ", "fewer letters, " * is_text, "a wider ", border, ", or ", Key(setting.name, "none"), "."),
    )
