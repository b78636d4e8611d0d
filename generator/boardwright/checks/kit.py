"""All the checks of an output folder."""

import enum
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from boardwright.checks.assemblies import assembly_faults
from boardwright.checks.boards import board_faults
from boardwright.checks.caps import cap_faults
from boardwright.checks.colours import colour_faults
from boardwright.checks.files import absence_faults, document_faults, hash_faults
from boardwright.checks.layers import layer_faults
from boardwright.checks.parts import Body, Placed, part_faults, read_mesh
from boardwright.checks.plates import plate_faults
from boardwright.checks.schema import Assembly, Manifest, Part, Plate, Sockets, load_manifest
from boardwright.checks.sections import Sections
from boardwright.checks.sockets import socket_faults
from boardwright.checks.source import source_faults
from boardwright.checks.storage import packing_faults, storage_faults
from boardwright.checks.threemf import threemf_faults
from boardwright.errors import CheckError, quote
from boardwright.reading.files import find_path


class Share(enum.Flag):
    """The two halves of the checks, which two cores can run at once. Together they find every fault."""

    FIT = enum.auto()
    """The files, and how the parts go together and lie on their plates."""
    LAYERS = enum.auto()
    """Each part, layer by layer."""
    ALL = FIT | LAYERS


def check(folder: str | os.PathLike[str]) -> None:
    """Read a kit back and prove it again. Raises CheckError with every fault found."""
    path = find_path(folder)
    if found := faults(path, load_manifest(path)):
        raise CheckError(found)


def faults(folder: Path, manifest: Manifest, share: Share = Share.ALL) -> list[str]:
    """A file that differs is still looked into, so that its owner learns whether it would print."""
    found = [*hash_faults(folder, manifest), *document_faults(folder, manifest)] if Share.FIT in share else []
    found += _mesh_faults(folder, manifest, share)
    return list(dict.fromkeys("".join(c if c.isprintable() else "?" for c in fault) for fault in found))


def _mesh_faults(folder: Path, manifest: Manifest, share: Share) -> list[str]:
    """Each stage relies on the one before, so a stage with faults is the last."""
    if found := [*absence_faults(folder, manifest), *_count_faults(manifest), *packing_faults(manifest)]:
        return found
    meshes = {part.name: read_mesh(folder / part.file) for part in manifest.parts}
    if found := [fault for part in manifest.parts for fault in part_faults(part, meshes[part.name])]:
        return found
    bodies = {name: Body(mesh) for name, mesh in meshes.items() if mesh is not None}
    return [
        *(_arrangement_faults(folder, manifest, bodies) if Share.FIT in share else ()),
        *(_printing_faults(manifest, bodies) if Share.LAYERS in share else ()),
    ]


def _printing_faults(manifest: Manifest, bodies: dict[str, Body]) -> Iterator[str]:
    """0.1.0 did not measure layers, and whoever edits a part is warned then of what will not print."""
    printing = manifest.settings.print
    for part in (
        part for part in manifest.parts if manifest.generator and not (part.edited or _is_users(manifest, part))
    ):
        artwork = (part.artwork.diameter, part.artwork.start) if part.artwork else None
        found = layer_faults(bodies[part.name], printing.nozzle, printing.layer, printing.first_layer, artwork)
        yield from (f"{part.name} {fault}" for fault in found)


def _is_users(manifest: Manifest, part: Part) -> bool:
    return manifest.game == "split" and part.of_model


def _source_faults(folder: Path, manifest: Manifest, assembly: Assembly, pieces: list[Placed]) -> Iterator[str]:
    parts = {part.name: part for part in manifest.parts}
    own = [piece for piece in pieces if not parts[piece.part].fastener]
    if not assembly.source:
        if any(_is_users(manifest, parts[piece.part]) for piece in own):
            yield "it does not say what model it is cut from"
    elif own and all(piece.upright and not parts[piece.part].edited for piece in own):
        yield from source_faults(folder, assembly.source, assembly.joints, own, manifest.settings.print)


def _count_faults(manifest: Manifest) -> Iterator[str]:
    plated = Counter(item.part for plate in manifest.plates for item in plate.items)
    assembled = Counter(piece.part for assembly in manifest.assemblies for piece in assembly.pieces)
    sockets = [part.sockets for part in manifest.parts] + [a.board.sockets for a in manifest.assemblies if a.board]
    standing = [name for each in sockets if each for name in each.parts]
    stored = [each.part for storage in manifest.storage for each in (storage.box, storage.lid, *storage.contents)]
    # A partial kit may have caps without the pieces that they are for.
    capped = [part.fits.part for part in manifest.parts if part.fits and not manifest.only]
    for name in sorted({*plated, *assembled, *standing, *stored, *capped} - {part.name for part in manifest.parts}):
        yield f"{quote(name)} is placed, but is not among the parts"
    for listed in ([part.name for part in manifest.parts], [part.file for part in manifest.parts]):
        yield from (f"{name} is listed {count} times" for name, count in Counter(listed).items() if count > 1)
    if manifest.plates and not manifest.printer:
        yield "there are plates, but no printer"
    yield from (f"plate {number} is empty" for number, plate in enumerate(manifest.plates, 1) if not plate.items)
    for part in manifest.parts:
        if manifest.printer and plated[part.name] != part.quantity + part.spares:
            yield f"{part.name} is on the plates {plated[part.name]} times, not {part.quantity + part.spares}"
        if (part.assembled or part.name in assembled) and not manifest.only and assembled[part.name] != part.quantity:
            yield f"{part.name} is assembled {assembled[part.name]} times, not {part.quantity}"


def _arrangement_faults(folder: Path, manifest: Manifest, bodies: dict[str, Body]) -> Iterator[str]:
    assemblies = [[Placed.of(piece, bodies) for piece in assembly.pieces] for assembly in manifest.assemblies]
    plates = [[Placed.of(item, bodies) for item in plate.items] for plate in manifest.plates]
    if warped := [each for group in (*assemblies, *plates) for each in group if not each.rigid]:
        yield from (f"{each.part} is placed scaled or mirrored" for each in warped)
        return
    for assembly, pieces in zip(manifest.assemblies, assemblies, strict=True):
        yield from (f"{assembly.name}: {fault}" for fault in _assembly_faults(manifest, assembly, pieces, bodies))
        yield from (f"{assembly.name}: {fault}" for fault in _source_faults(folder, manifest, assembly, pieces))
    for part in manifest.parts:
        yield from (f"{part.name}: {fault}" for fault in _own_socket_faults(manifest, part, bodies))
    yield from cap_faults(manifest.parts, bodies)
    for storage in manifest.storage:
        yield from (f"{storage.box.part}: {fault}" for fault in storage_faults(manifest, storage, bodies))
    for number, (plate, items) in enumerate(zip(manifest.plates, plates, strict=True), 1):
        yield from (f"plate {number}: {fault}" for fault in _plate_faults(folder, manifest, plate, items, bodies))


def _assembly_faults(
    manifest: Manifest, assembly: Assembly, pieces: list[Placed], bodies: dict[str, Body]
) -> Iterator[str]:
    fasteners = {part.name for part in manifest.parts if part.fastener}
    # A kit of 0.1.0 says which parts are fasteners only in its joints.
    fasteners |= {pieces[joint.bolt].part for joint in assembly.joints if joint.bolt is not None}
    yield from assembly_faults(assembly, pieces, fasteners)
    joined = {number: piece for number, piece in enumerate(pieces) if piece.part not in fasteners}
    if (board := assembly.board) and all(piece.upright for piece in joined.values()):
        edited = {part.name for part in manifest.parts if part.edited}
        standing = _standing(manifest, board.sockets, bodies)
        yield from board_faults(board, assembly.joints, joined, edited, standing, manifest.settings.print.nozzle)


def _own_socket_faults(manifest: Manifest, part: Part, bodies: dict[str, Body]) -> Iterator[str]:
    if part.sockets and not part.edited:
        sections = Sections([Placed(part.name, bodies[part.name], np.eye(4))], [part.sockets.floor])
        yield from socket_faults(part.sockets, sections, _standing(manifest, part.sockets, bodies))


def _standing(manifest: Manifest, sockets: Sockets | None, bodies: dict[str, Body]) -> dict[str, Body]:
    """The parts to try in the sockets. Whoever edits one is warned then, if it no longer fits."""
    names = sockets.parts if sockets else []
    return {part.name: bodies[part.name] for part in manifest.parts if part.name in names and not part.edited}


def _plate_faults(
    folder: Path, manifest: Manifest, plate: Plate, items: list[Placed], bodies: dict[str, Body]
) -> Iterator[str]:
    parts, printing = {part.name: part for part in manifest.parts}, manifest.settings.print
    if manifest.printer:
        yield from plate_faults(manifest.printer, plate, items)
    yield from colour_faults(plate, parts, bodies, printing, manifest.assemblies)
    if plate.file:
        yield from threemf_faults(folder / plate.file, plate, items, parts, printing)
