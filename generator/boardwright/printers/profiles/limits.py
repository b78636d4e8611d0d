"""How much a profile may ask of its reader. docs/printers.md states each figure."""

from boardwright.reading.files import MIB

MAX_TEXT = 16 * MIB
MAX_JSON = 4 * MIB
GCODE_END = 4 * MIB
MAX_NESTING = 32

MAX_MEMBERS = 10_000
MAX_ARCHIVE_INDEX = 4 * MIB

MAX_ANCESTORS = 100
MAX_INCLUDES = 500
MAX_SECTIONS = 50_000
MAX_LISTED = 50_000
MAX_SEARCHED = 64 * MIB

MAX_POINTS = 1000
MAX_CROSSINGS = 1000
FARTHEST = 100_000
