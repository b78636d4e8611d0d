"""How much a page may send. docs/studio.md states each figure."""

MIB = 1 << 20

MAX_PICTURE = 8 * MIB
MAX_SYMBOLS = 40
MAX_ZONE, MAX_ZONE_FILES = 64 * MIB, 1000
"""One drop on a panel's own zone."""
MAX_MODEL = 256 * MIB
MAX_DROP = MAX_MODEL
"""All the files that are opened together."""
MAX_UNPACKED = 512 * MIB
MAX_FILES = 2000
MAX_REQUEST = MAX_DROP + 2 * MIB
