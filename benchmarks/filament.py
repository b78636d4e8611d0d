"""Filament and time by PrusaSlicer's defaults, with supports allowed, beside the guide's estimate.

python benchmarks/filament.py
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import boardwright as bw
from boardwright.cli.console import table
from boardwright.export.guide.filament import grams
from boardwright.geometry.mesh import Mesh

SLICER = (
    "prusa-slicer -g --dont-arrange --skirts 0 --layer-height 0.2 --first-layer-height 0.2 --filament-density 1.24 "
    "--support-material --support-material-threshold 40"
)
HOURS = {"d": 24, "h": 1, "m": 1 / 60, "s": 1 / 3600}
KITS: list[tuple[str, str, dict[str, object]]] = [
    ("seven-stones", "prusa-mini", {}),
    ("seven-stones", "prusa-mini", {"split.joint": "dovetail"}),
    ("seven-stones", "bambu-p1s", {}),
    ("seven-stones", "prusa-mini", {"tower.shape": "stone"}),
    ("seven-stones-deluxe", "prusa-mini", {}),
    ("seven-stones-compact", "prusa-mini", {}),
    ("vale", "bambu-p1s", {}),
    ("vale-quick", "prusa-mini", {}),
    ("vale-hex", "prusa-mini", {}),
    *((preset, "prusa-mini", {}) for preset in ("draughts", "go-9", "morris", "coins")),
    ("draughts", "prusa-mini", {"split.joint": "dovetail"}),
]


def slice_plate(plate: Path, printer: bw.Printer) -> tuple[float, float, bool]:
    """Grams, hours, and whether the slicer added supports."""
    gcode, bed = plate.with_suffix(".gcode"), ",".join(f"{x}x{y}" for x, y in printer.bed)
    subprocess.run([*SLICER.split(), "--bed-shape", bed, "-o", gcode, plate], check=True, capture_output=True)
    text = gcode.read_text(encoding="utf-8")
    notes = dict(re.findall(r"^; (total filament used \[g\]|estimated printing time).* = (.*)", text, re.MULTILINE))
    hours = sum(int(count) * HOURS[unit] for count, unit in re.findall(r"(\d+)(\w)", notes["estimated printing time"]))
    return float(notes["total filament used [g]"]), hours, ";TYPE:Support" in text


def measure(preset: str, printer_id: str, overrides: dict[str, object]) -> tuple[object, ...]:
    printer = bw.load_printer(printer_id)
    plan = bw.plan(bw.load_preset(preset, overrides), printer)
    with tempfile.TemporaryDirectory() as scratch:
        built = bw.build(plan, Path(scratch, "kit"), formats="3mf", slicer="prusa")
        sliced = [slice_plate(plate, printer) for plate in built.folder.glob("plates/*.3mf")]
    weight, hours, supported = map(sum, zip(*sliced, strict=True))
    estimate = sum(part.copies * grams(Mesh(*bw.part_mesh(part)), plan.settings.print) for part in plan.parts)
    kit = " ".join([preset, *(f"{key}={value}" for key, value in overrides.items())])
    print(f"Sliced {kit}", file=sys.stderr)
    return kit, printer_id, len(sliced), f"{weight:.0f}", f"{hours:.0f}", supported, f"{estimate:.0f}"


if __name__ == "__main__":
    headings = ("Kit", "Printer", "Plates", "Grams", "Hours", "With supports", "Estimate")
    table(headings, [measure(*kit) for kit in KITS])
