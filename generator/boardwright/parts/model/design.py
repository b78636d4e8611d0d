"""From one body of a user's model to its parts and its assembly, whole or split to fit the bed."""

from dataclasses import replace

import shapely

from boardwright.cache import Cache
from boardwright.errors import InputError, Key
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.transforms import IDENTITY
from boardwright.joints.bolt import BoltJoint
from boardwright.kit import Assembly, Design, Placement, Recipe
from boardwright.packing.bed import Bed
from boardwright.parts.model.cut_body import CutBody, footprint_of, mesh_part
from boardwright.parts.model.solids import shadow_of, solid_of
from boardwright.settings.tables import Print
from boardwright.splitting.settings import Split


def design_body(
    name: str, body: Mesh, colour: str, split: Split, printing: Print, bed: Bed, cache: Cache, *, marked: bool = True
) -> Design:
    """The pieces of a closed, connected mesh that lies as it prints, and their assembly in its own coordinates."""
    if bed.fits(shapely.linestrings(body.vertices[:, :2]).convex_hull):
        whole = mesh_part(name, body, footprint_of(shadow_of(solid_of(body))), colour)
        return Design((whole,), (Assembly(name, (Placement(name, IDENTITY),)),))
    if split.mode == "never":
        raise InputError(
            (f"{name} does not fit ", bed.description, ", and ", Key("split.mode", "never"), "."),
            hint=("Use ", Key("split.mode", "auto"), "."),
        )

    def make() -> bytes:
        from boardwright.parts.model.cutting import cut_body

        return cut_body(name, body, split, printing, bed, marked).model_dump_json().encode()

    key = ("cut body", name, body.to_bytes(), split.model_dump(), printing.model_dump(), bed.usable, bed.centre, marked)
    cut = CutBody.model_validate_json(cache.remember(key, make))
    parts = list(cut.parts(colour))
    if bolts := len(cut.pieces) - len(parts):
        bolt = BoltJoint(split, printing).fastener(bolts, colour)
        recipe = Recipe("boardwright.parts.model.solids:bolt", bolt.recipe.description, gives_mesh=True)
        parts.append(replace(bolt, recipe=recipe))
    return Design(tuple(parts), (cut.assembly(name),), warnings=tuple(cut.all_warnings(name)))
