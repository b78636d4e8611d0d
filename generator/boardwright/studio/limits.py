"""How much a page may send. docs/studio.md states each figure."""

MIB = 1 << 20

MAX_ICON = 8 * MIB
MAX_ICONS = 40
MAX_PROFILE = 64 * MIB
MAX_REQUEST = MAX_PROFILE + MIB
