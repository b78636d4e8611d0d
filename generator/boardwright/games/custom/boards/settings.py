"""A [boards.NAME] table."""

from typing import Any, ClassVar, Literal

from pydantic import ValidationInfo, field_validator

from boardwright.errors import BadValue, listed, quote
from boardwright.reading.names import fold
from boardwright.settings import declare
from boardwright.settings.declare import Table, choice, count, flag, length, picture
from boardwright.symbols.sets.set_file import read_ink

PATTERN_KEYS: dict[str, dict[str, Any]] = {
    "plain": {"artwork": declare.NONE, "ink": "auto", "width": 200.0, "depth": None},
    "checker": {"columns": 8, "rows": 8, "pitch": 32.0, "coordinates": False},
    "lines": {"columns": 9, "rows": 9, "pitch": 22.0, "coordinates": False, "line_width": None, "star_points": True},
    "sockets": {"columns": 7, "rows": 7, "pitch": 26.0, "coordinates": False, "socket_size": None, "socket_depth": 1.6},
    "hex": {"radius": 3, "pitch": 26.0, "coordinates": False, "socket_size": None, "socket_depth": 1.6},
}
"""The keys that only some patterns use, with what "auto" stands for. None is worked out from the other keys."""
SHAPES = ("rectangle", "round", "hexagon")
LARGEST = 1000.0
"""The greatest width or depth of a board."""
_SYNONYMS = {"square": "rectangle", "rectangular": "rectangle", "circle": "round", "circular": "round"}
_SYNONYMS |= {"hex": "hexagon", "hexagonal": "hexagon"} | {shape: shape for shape in SHAPES}


class BoardTable(Table):
    """A board. Its pattern and frame stand above its face, so one filament change colours them."""

    used_when: ClassVar = {
        key: ("pattern", tuple(pattern for pattern, used in PATTERN_KEYS.items() if key in used))
        for keys in PATTERN_KEYS.values()
        for key in keys
    }

    pattern: Literal["plain", "checker", "lines", "sockets", "hex"] = choice(
        "plain",
        "plain: bare, or with artwork. checker: squares of two colours. lines: a grid, played on its crossings. "
        "sockets: a grid of round sockets. hex: hexagonal sockets.",
    )
    columns: int | None = count(
        None, 1, 25, "Squares, lines or sockets from left to right. Auto: as rows, or 8 squares, 9 lines or 7 sockets."
    )
    rows: int | None = count(None, 1, 25, "Squares, lines or sockets from front to back. Auto: as columns.")
    pitch: float | None = length(
        None, 10, 100, "Distance from one place to the next. Auto: 32 for checker, 22 for lines, 26 for sockets or hex."
    )
    radius: int | None = count(None, 1, 12, "For hex: rings round the middle cell. Auto: 3, which gives 37 sockets.")
    artwork: str | None = picture(
        None, "For plain: a picture's file, an icon's name or words, raised on the face as large as it fits."
    )
    ink: str = declare.text(
        "auto", "For plain: which paint is the artwork: auto, woodcut, all, dark, light or a colour."
    )
    width: float | None = length(None, 30, LARGEST, "For plain: the outline's width. Auto: 200.")
    depth: float | None = length(
        None, 30, LARGEST, "For a plain rectangle: its size from front to back. Auto: to suit the artwork, or square."
    )
    outline: str | None = picture(
        None,
        "rectangle, round, hexagon, or a picture's file or an icon's name for its silhouette. "
        "Auto: hexagon for hex, otherwise rectangle.",
    )
    colour: str = declare.colour("#e8d9b5", "Filament for the board.")
    accent_colour: str = declare.second_colour("#5a3a22", 'Filament for the pattern and the frame. "none": one colour.')
    border: float = length(5, 0, 60, "Least width of the frame, which grows to hold its lettering. 0: no frame.")
    coordinates: bool | None = flag(None, "Letter the columns and number the rows, from a1 at the near left. Auto: no.")
    text: str = declare.text("", "Words on the front of the frame.")
    thickness: float = length(
        2, 0.8, 20, "Thickness under the pattern and the frame. It grows where sockets or joints need more."
    )
    relief: float = length(0.6, 0.2, 3, "How far the pattern and the frame stand above the face, in whole layers.")
    line_width: float | None = length(
        None, 0.4, 6, "For lines: their width. Auto: 1, or twice the nozzle if that is more."
    )
    star_points: bool | None = flag(None, "For lines: mark the points that a Go board of that size has. Auto: yes.")
    socket_size: float | None = length(
        None, 5, 98, "For sockets, their diameter; for hex, their width across the flats. Auto: the pitch less a wall."
    )
    socket_depth: float | None = length(None, 0.6, 10, "For sockets and hex: how deep a token stands. Auto: 1.6.")

    def resolved(self, key: str) -> Any:
        """The value of one of `PATTERN_KEYS`, with "auto" filled in."""
        stated = getattr(self, key)
        if stated is None and key in ("columns", "rows"):
            stated = self.columns or self.rows
        return PATTERN_KEYS[self.pattern].get(key) if stated is None else stated

    @property
    def shape(self) -> str:
        """One of `SHAPES`, or the picture whose silhouette the board has."""
        return self.outline or ("hexagon" if self.pattern == "hex" else "rectangle")

    @field_validator(*{key for keys in PATTERN_KEYS.values() for key in keys})
    @classmethod
    def _pattern_uses_it(cls, value: Any, info: ValidationInfo) -> Any:
        key, pattern = str(info.field_name), info.data.get("pattern")
        is_off = value is None or value is False or value in ("", declare.NONE) or declare.is_auto(value)
        if is_off or pattern is None or key in PATTERN_KEYS[pattern]:
            return value
        users = [quote(name) for name, keys in PATTERN_KEYS.items() if key in keys]
        raise BadValue(
            f"is not used by the pattern {quote(pattern)}, only by {listed(users)}.",
            'Remove it or set it to "auto", or change the pattern.',
            ["auto"],
        )

    @field_validator("ink")
    @classmethod
    def _names_an_ink(cls, value: str) -> str:
        return read_ink(value or "auto")

    @field_validator("outline")
    @classmethod
    def _names_a_shape(cls, value: str | None) -> str | None:
        return None if value is None or fold(value) in ("", declare.NONE) else _SYNONYMS.get(fold(value), value)
