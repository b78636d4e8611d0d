"""A kit as frozen data. Every decision is in here before a solid is built. Lengths are millimetres."""

from boardwright.kit.assemblies import Assembly, Joint, Step
from boardwright.kit.parts import Artwork, Flat, Hardware, Inlay, Part, Placement, Recipe, Relief
from boardwright.kit.plan import WIPE_TOWER_BRIM, Design, Plan, Plate, plate_file
from boardwright.kit.rules import Rulebook, Section
from boardwright.kit.storage import Storage

__all__ = [
    "WIPE_TOWER_BRIM",
    "Artwork",
    "Assembly",
    "Design",
    "Flat",
    "Hardware",
    "Inlay",
    "Joint",
    "Part",
    "Placement",
    "Plan",
    "Plate",
    "Recipe",
    "Relief",
    "Rulebook",
    "Section",
    "Step",
    "Storage",
    "plate_file",
]
