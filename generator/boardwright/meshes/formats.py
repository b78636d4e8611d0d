"""Telling a model's format by its content, and reading it."""

import json
import re

from boardwright.cache import Cache
from boardwright.cad.kernel import read_step
from boardwright.errors import Refusal, counted
from boardwright.geometry.mesh import Mesh
from boardwright.meshes import stl
from boardwright.meshes.surface import AGAIN, Contents, Item, Surface, limit_triangles
from boardwright.meshes.topology import Edges
from boardwright.reading.files import MIB, decode

MAX_STEP = 32 * MIB
EXPORT = "Name an STL, 3MF, OBJ or STEP file, which any CAD program can export."
_OTHER_KINDS = {
    rb"(?i)\W*<(!doctype html|html)": ("a web page", "Download the model itself: on GitHub, that is the Raw button."),
    rb"version https://git-lfs": ("a Git LFS pointer", "Fetch the model itself with `git lfs pull`."),
    rb"\x89PNG|\xff\xd8\xff|GIF8|(?s:.{0,500})<svg": ("a picture", EXPORT),
    rb"%PDF": ("a PDF document", EXPORT),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": ("a packed archive", "Unpack it, and name the model's own file."),
    rb"GCDE|(?s:.*?)\nG[01] +[XYZEF][-.\d]": ("G-code for a printer", "Name the model that it was sliced from."),
    rb"(?s:.*?\n)?(game|extends) *=": ("a preset", "Build it as a game, or name a model here."),
}


def read_contents(data: bytes, suffix: str, cache: Cache) -> Contents:
    """What the file holds. Its suffix counts only where a binary STL is not of its stated length."""
    if not data.strip():
        raise Refusal("is empty.", AGAIN)
    if stl.is_whole_binary(data):
        return stl.read_binary(data)
    if data.startswith(b"PK\3\4"):
        from boardwright.meshes.threemf import read_3mf

        return read_3mf(data)
    # Without its zero bytes, UTF-16 can be searched as ASCII can.
    head = data[:MIB].replace(b"\0", b"")
    if re.match(rb"\W*ISO-10303-21", head):
        return _read_step(data, cache)
    if re.search(rb"(?i)\sfacet\s+normal\s|\souter\s+loop\s", head[stl.HEADER * (suffix != ".stl") :]):
        return stl.read_ascii(decode(data))
    if re.search(rb"(?i)(\A\W*|[\r\n][ \t]*)v([ \t]+[-+.,\de]+){3}", head):
        from boardwright.meshes.obj import read_obj

        return read_obj(decode(data))
    for pattern, (kind, hint) in _OTHER_KINDS.items():
        if re.match(pattern, head):
            raise Refusal(f"is {kind}, not a model.", hint)
    if suffix == ".stl" and len(data) > stl.HEADER and b"\0" in data[:MIB]:
        return stl.read_binary(data)
    if suffix in (".stl", ".3mf", ".obj", ".step", ".stp"):
        raise Refusal(f"is named as {suffix[1:].upper()}, but holds no model that can be read.", AGAIN)
    raise Refusal("is not a kind of model that can be read.", EXPORT)


def _read_step(data: bytes, cache: Cache) -> Contents:
    if len(data) > MAX_STEP:
        raise Refusal(f"is larger than the limit of {MAX_STEP // MIB} MiB for STEP.", "Export it as STL or 3MF.")
    text = decode(data)
    if "END-ISO-10303-21" not in text:
        raise Refusal("is cut short: it lacks the last line of a STEP file.", AGAIN)

    def meshed() -> bytes:
        *kinds, has_faults = read_step(text.lstrip())
        return json.dumps([[[mesh.to_bytes().hex() for mesh in kind] for kind in kinds], has_faults]).encode()

    cached, has_faults = json.loads(cache.remember(("step model", data), meshed))
    solids, sheets = (list(map(_surface, kind)) for kind in cached)
    limit_triangles(sum(len(each.faces) for each in (*solids, *sheets)))
    unclosed = [sheet for sheet in sheets if not Edges(sheet.faces).is_closed]
    solids += [sheet for sheet in sheets if sheet not in unclosed]
    # Beside a body, an open surface is one that it was drawn with. Alone, it is a body to mend.
    notes = (
        [f"has {counted(len(unclosed), 'open surface')} with no thickness, left out."] if solids and unclosed else []
    )
    if has_faults:
        notes.append("has lines that cannot be read. They may be only annotations: see that no body is missing.")
    return Contents((Item(tuple(solids or unclosed)),), 1.0, tuple(notes))


def _surface(cached: str) -> Surface:
    mesh = Mesh.from_bytes(bytes.fromhex(cached))
    return Surface(mesh.vertices.astype(float), mesh.faces.astype("i8"))
