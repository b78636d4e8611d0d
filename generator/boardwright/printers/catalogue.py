"""The printers known by name."""

import csv
import difflib
import functools
import re
import unicodedata

from boardwright.errors import LONGEST_QUOTE
from boardwright.printers.printer import Printer, Ring
from boardwright.printers.shapes import ellipse, rectangle
from boardwright.reading.files import QUOTES
from boardwright.resources import PRESETS


def list_printers(text: str = "") -> tuple[Printer, ...]:
    """The catalogue's printers whose id or name holds every word of `text`."""
    words = [_key(word) for word in text.split()]
    return tuple(p for p in _catalogue() if all(word in f"{_key(p.id)} {_key(p.name)}" for word in words))


def find_printer(text: str) -> Printer | None:
    """The printer with this id or name, in any letter case and spacing."""
    return next((printer for printer in _catalogue() if _key(text) in _keys(printer)), None)


def similar_ids(text: str) -> list[str]:
    """The ids that a user who typed `text` may have meant."""
    text = text[:LONGEST_QUOTE]
    holding = [printer.id for printer in list_printers(text)] if _key(text) else []
    return holding[:6] or difflib.get_close_matches(text.casefold(), [printer.id for printer in _catalogue()])


def _key(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().strip().strip(QUOTES)
    return re.sub(r"[\s_.\-‐‑–—]", "", plain).replace("+", "plus")


def _keys(printer: Printer) -> set[str]:
    # "Prusa MINI / MINI+" also answers to "Prusa MINI" and "Prusa MINI+".
    first, *others = printer.name.split(" / ")
    family = first.rpartition(" ")[0]
    return {_key(name) for name in (printer.id, printer.name, first, *(f"{family} {other}" for other in others))}


@functools.cache
def _catalogue() -> tuple[Printer, ...]:
    with (PRESETS / "printers.csv").open(encoding="utf-8", newline="") as file:
        return tuple(_printer(row) for row in csv.DictReader(file))


def _printer(row: dict[str, str]) -> Printer:
    width, depth = float(row["width"]), float(row["depth"])
    return Printer(
        name=row["name"],
        bed=ellipse(width, depth) if row["shape"] == "round" else rectangle(width, depth),
        height=float(row["height"]),
        exclude=_zones(row["exclude"]),
        id=row["id"],
        slicer=row["slicer"],
        warnings=(row["note"],) if row["note"] else (),
        unreached=_zones(row["unreached"]),
    )


def _zones(text: str) -> tuple[Ring, ...]:
    zones = filter(None, text.split("|"))
    return tuple(tuple((float(x), float(y)) for x, y in map(str.split, zone.split(";"))) for zone in zones)
