"""manifest.json: the plan, for scripts and for the checks."""

import json
from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from boardwright.export.model import body_file
from boardwright.export.preset import kit_settings
from boardwright.geometry.shapes import polygons
from boardwright.kit import Assembly, Part, Placement, Plan, Storage, plate_file
from boardwright.kit.assemblies import Board, Seats
from boardwright.project.kit_folder import MODEL_FOLDER, SYMBOLS_FOLDER
from boardwright.reading.manifest import FORMAT, MANIFEST, file_hash
from boardwright.resources import VERSION
from boardwright.settings.describe import nested

if TYPE_CHECKING:
    from boardwright.export.job import Job

DECIMALS = 3


def manifest(plan: Plan, formats: tuple[str, ...], symbols_folder: str = "") -> dict[str, Any]:
    """All of the manifest but `files`, which needs the files."""
    symbols_folder = symbols_folder or (MODEL_FOLDER if plan.design.model else SYMBOLS_FOLDER)
    placed = Counter(piece.part for assembly in plan.design.assemblies for piece in assembly.pieces)
    # A partial kit may hold more or fewer copies than its assemblies take. In a whole kit, that is a fault to find.
    assembled = {name for name, count in placed.items() if not plan.only or count == plan.part(name).quantity}
    settings = nested(kit_settings(plan, symbols_folder))
    settings["print"]["filaments"] = plan.settings.filaments
    printer = plan.printer.as_json(plan.settings.print.margin) if plan.printer else None
    return {
        "format": FORMAT,
        "generator": VERSION,
        "game": plan.settings.game,
        "settings": settings,
        "auto": [key for key, stated in plan.settings.as_stated().items() if stated is None],
        # A bed that was given in whole numbers is spelled as it will be when read back from the kit's preset.
        "printer": json.loads(json.dumps(printer), parse_int=float),
        **({"only": plan.only} if plan.only else {}),
        "parts": [_part(part, part.name in assembled, plan) for part in plan.parts],
        "hardware": [{"name": item.name, "quantity": item.quantity} for item in plan.design.hardware],
        "assemblies": [_assembly(assembly, plan, symbols_folder) for assembly in plan.design.assemblies],
        **({"storage": [_storage(each) for each in plan.design.storage]} if plan.design.storage else {}),
        "plates": [
            {
                "file": plate_file(number) if "3mf" in formats else None,
                "filament_change": plate.filament_change,
                "change_colour": plate.change_colour,
                "colours": plate.colours,
                "wipe_tower": plate.wipe_tower,
                "items": [_placement(item) for item in plate.items],
            }
            for number, plate in enumerate(plan.plates, 1)
        ],
    }


def manifest_text(job: "Job") -> str:
    """The manifest, with the files written so far."""
    paths = (path for path in job.folder.rglob("*") if path.is_file())
    files = dict(sorted((path.relative_to(job.folder).as_posix(), file_hash(path)) for path in paths))
    return _readable({**manifest(job.plan, job.formats, job.symbols_folder), "files": files}) + "\n"


def write_manifest(job: "Job") -> dict[str, str]:
    """Write it last. Returns every file of the kit with its hash, the manifest too."""
    job.write(MANIFEST, (text := manifest_text(job)).encode())
    return {**json.loads(text)["files"], MANIFEST: file_hash(job.folder / MANIFEST)}


def _part(part: Part, assembled: bool, plan: Plan) -> dict[str, Any]:
    entry = {name: getattr(part, name) for name in ("name", "role", "file", "quantity", "spares", "size", "colour")}
    facts = {
        "inlay_colour": part.inlay and part.inlay.colour,
        "relief": (relief := part.coloured_relief) and {"start": relief.start, "colour": relief.colour},
        "artwork": part.artwork and {key: round(size, DECIMALS) for key, size in vars(part.artwork).items()},
        "fits": part.fits and _placement(part.fits),
        "fastener": part.fastener,
        "assembled": assembled,
        "edited": part.edited,
    }
    details = {key: _sockets(fact, plan) if isinstance(fact, Seats) else fact for key, fact in part.details.items()}
    return {**entry, **{key: fact for key, fact in facts.items() if fact}, **details}


def _placement(placement: Placement) -> dict[str, Any]:
    place = {"place": placement.label} if placement.label else {}
    return {"part": placement.part, "transform": placement.transform, **place}


def _assembly(assembly: Assembly, plan: Plan, model_folder: str) -> dict[str, Any]:
    source = assembly.source and {
        "file": assembly.source.file,
        "transform": assembly.source.transform,
        "body": body_file(assembly, model_folder),
        "overhang": assembly.source.overhang,
    }
    return {
        "name": assembly.name,
        "board": assembly.board and _board(assembly.board, plan),
        **({"source": source} if source else {}),
        "pieces": [_placement(piece) for piece in assembly.pieces],
        "joints": [
            {key: value for key, value in vars(joint).items() if value is not None} for joint in assembly.joints
        ],
        "steps": [vars(step) for step in assembly.steps],
    }


def _storage(storage: Storage) -> dict[str, Any]:
    return {
        "box": _placement(storage.box),
        "lid": _placement(storage.lid),
        "opens": storage.opens,
        "contents": [_placement(piece) for piece in storage.contents],
    }


def _board(board: Board, plan: Plan) -> dict[str, Any]:
    return {
        **vars(board),
        "outline": _rings(board.outline),
        "recesses": [{"height": height, "area": _rings(area)} for area, height in board.recesses],
        "bosses": [{"height": height, "area": _rings(area)} for area, height in board.bosses],
        "sockets": board.sockets and _sockets(board.sockets, plan),
    }


def _sockets(seats: Seats, plan: Plan) -> dict[str, Any]:
    return {
        **vars(seats),
        "centres": _points(seats.centres),
        "diameter": round(seats.diameter, 6),
        "parts": [part.name for part in plan.parts if {part.name, part.role} & set(seats.parts)],
    }


def _rings(area: shapely.Geometry) -> list[list[list[float]]]:
    """Each outer ring, anticlockwise, and then its holes, clockwise."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shapely.MultiPolygon(polygons(area)))))
    return [_points(shapely.get_coordinates(ring)[:-1]) for ring in rings]


def _points(points: object) -> list[list[float]]:
    return list((np.array(points, float).round(DECIMALS) + 0.0).tolist())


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
