"""manifest.json: the plan, for scripts and for the checks."""

import dataclasses
import json
from typing import TYPE_CHECKING, Any

from boardwright.export import plate_file
from boardwright.kit import Assembly, Part, Placement, Plan
from boardwright.manifest_file import FORMAT, MANIFEST, file_hash
from boardwright.settings.describe import resolved

if TYPE_CHECKING:
    from boardwright.export.job import Job


def manifest(plan: Plan, formats: tuple[str, ...]) -> dict[str, Any]:
    """All of the manifest but `files`, which needs the files."""
    return {
        "format": FORMAT,
        "game": plan.settings.game,
        "settings": resolved(plan.settings),
        "printer": plan.printer.as_json(plan.settings.print.margin) if plan.printer else None,
        **({"only": plan.only} if plan.only else {}),
        "parts": [_part(part) for part in plan.parts],
        "hardware": [dataclasses.asdict(item) for item in plan.design.hardware],
        "assemblies": [_assembly(assembly) for assembly in plan.design.assemblies],
        "plates": [
            {
                "file": plate_file(number) if "3mf" in formats else None,
                "filament_change": plate.filament_change,
                "colours": plate.colours,
                "items": [_placement(item) for item in plate.items],
            }
            for number, plate in enumerate(plan.plates, 1)
        ],
    }


def manifest_text(job: "Job") -> str:
    """The manifest, with the files written so far."""
    paths = (path for path in job.folder.rglob("*") if path.is_file())
    files = dict(sorted((path.relative_to(job.folder).as_posix(), file_hash(path)) for path in paths))
    return _readable({**manifest(job.plan, job.formats), "files": files}) + "\n"


def write_manifest(job: "Job") -> dict[str, str]:
    """Write it last. Returns every file of the kit with its hash, the manifest too."""
    job.write(MANIFEST, (text := manifest_text(job)).encode())
    return {**json.loads(text)["files"], MANIFEST: file_hash(job.folder / MANIFEST)}


def _part(part: Part) -> dict[str, Any]:
    entry = {name: getattr(part, name) for name in ("name", "role", "file", "quantity", "spares", "size", "colour")}
    return {**entry, **({"inlay_colour": part.inlay.colour} if part.inlay else {}), **part.details}


def _placement(placement: Placement) -> dict[str, Any]:
    place = {"place": placement.label} if placement.label else {}
    return {"part": placement.part, "transform": placement.transform, **place}


def _assembly(assembly: Assembly) -> dict[str, Any]:
    return {
        "name": assembly.name,
        "pieces": [_placement(piece) for piece in assembly.pieces],
        "joints": [
            {key: value for key, value in vars(joint).items() if value is not None} for joint in assembly.joints
        ],
        "steps": [vars(step) for step in assembly.steps],
    }


def _readable(value: Any, indent: str = "") -> str:
    """JSON in which a matrix or a short entry stays on one line."""
    compact = json.dumps(value)
    inner = indent + "  "
    if isinstance(value, dict) and len(compact) > 200:
        lines = [f"{inner}{json.dumps(key)}: {_readable(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and len(compact) > 200 and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _readable(item, inner) for item in value) + f"\n{indent}]"
    return compact
