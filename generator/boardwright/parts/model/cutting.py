"""Cutting a body that is too large for the bed: its seams are chosen, and its pieces made and marked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely
from manifold3d import Manifold

from boardwright.errors import InputError
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import EMPTY, centre_of, moved
from boardwright.geometry.transforms import transform
from boardwright.joints.sides import JointFeature
from boardwright.kit import Placement
from boardwright.packing.bed import Bed
from boardwright.parts.model.cut_body import CutBody, footprint_of
from boardwright.parts.model.solids import area_of, bodies, closed_mesh, cut_out, extrude, pockets, shadow_of, solid_of
from boardwright.parts.model.warnings import model_warnings
from boardwright.settings.tables import Print
from boardwright.splitting.labels import mark
from boardwright.splitting.model.assembly import assemble
from boardwright.splitting.model.bed_fit import BedFit
from boardwright.splitting.model.height_map import ON_BED, HeightMap
from boardwright.splitting.model.joint_sites import Joinery
from boardwright.splitting.model.layouts import layouts
from boardwright.splitting.model.routing import Router
from boardwright.splitting.model.search import SplitResult, best_split, coarse_outline
from boardwright.splitting.model.surface_map import SurfaceMap
from boardwright.splitting.model.walls import grain_of
from boardwright.splitting.settings import Split

MOST_PIECES = 100
KEEP_OUTS = (2.0, 6.0, 15.0, 15.0)
"""How far the seams of each further try keep from anything that the last one cut loose."""
LARGER_BED = "Scale it down, or use a larger bed."


def cut_body(name: str, body: Mesh, split: Split, printing: Print, bed: Bed, marked: bool) -> CutBody:
    """The pieces of the best split that cuts nothing loose."""
    solid = solid_of(body)
    shadow = shadow_of(solid)
    fit = BedFit(bed)
    outline = coarse_outline(shadow, fit)
    if not (found := outline.area <= MOST_PIECES * fit.area and layouts(outline, fit, grain_of(body), MOST_PIECES)):
        raise InputError(
            (f"{name} would take more than {MOST_PIECES} pieces on ", bed.description, "."), hint=LARGER_BED
        )
    heights = HeightMap.of(body)
    surface = SurfaceMap.of(heights, printing.wall, max(bed.size))
    router = Router(body, outline, surface, fit, Joinery.of(split.joint, split, printing, heights.cell))
    loose = EMPTY
    for keep_out in KEEP_OUTS:
        if not (chosen := best_split(found, router, shadow)):
            break
        cut = [bodies(piece) for piece in cut_out(solid, list(chosen.outlines()))]
        if not (strays := [area_of(stray.project()) for piece in cut for stray in piece[1:]]):
            return _finished(name, chosen, [piece[0] for piece in cut], router, printing, marked)
        loose = shapely.union_all([loose, *shapely.buffer(strays, keep_out)])
        router = replace(router, avoided=loose)
    if loose.is_empty:
        raise InputError((f"{name} cannot be cut into pieces that fit ", bed.description, "."), hint=LARGER_BED)
    x, y = loose.representative_point().coords[0]
    raise InputError(
        f"Every split of {name} that was tried cuts loose something that overhangs, "
        f"{x - shadow.bounds[0]:.0f} mm from its left and {y - shadow.bounds[1]:.0f} mm from its front.",
        hint="Make the overhanging part a separate model, or use a larger bed.",
    )


def _finished(
    name: str, split: SplitResult, solids: Sequence[Manifold], router: Router, printing: Print, marked: bool
) -> CutBody:
    meshes, footprints, placements, unmarked = [], [], [], []
    for number, (piece, solid) in enumerate(zip(split.pieces, solids, strict=True)):
        features = split.features(number)
        lettered = next(_marked(solid, features, piece.place, printing), None) if marked else solid
        if lettered is None:
            unmarked.append(piece.place)
        shadow = shadow_of(solid)
        x, y = (round(value) for value in centre_of(shadow))
        # A piece that stood on its neighbour's feet is lowered onto the bed.
        z = low if (low := solid.bounding_box()[2]) > 1e-4 else 0
        if not (mesh := closed_mesh(((lettered or solid) - pockets(features)).translate((-x, -y, -z)))):
            raise InputError(
                f"Piece {piece.place} of {name} has details too fine for an STL file.",
                hint="Export the model with fewer triangles.",
            )
        meshes.append(mesh.to_bytes())
        footprints.append(footprint_of(moved(shadow, -x, -y)).wkb)
        placements.append(Placement(f"{name}-{piece.place.lower()}", transform(x, y, z), piece.place))
    assembly = assemble(name, placements, split, router.surface.heights, printing)
    return CutBody(
        meshes=tuple(meshes),
        footprints=tuple(footprints),
        pieces=assembly.pieces,
        joints=assembly.joints,
        steps=assembly.steps,
        hardware=assembly.hardware,
        advice=assembly.advice,
        warnings=tuple(model_warnings(name, split, router.joinery, unmarked)),
        grid_pieces=int(split.grid_pieces) if len(split.pieces) > split.grid_pieces else None,
    )


def _marked(solid: Manifold, features: Sequence[JointFeature], place: str, printing: Print) -> Iterator[Manifold]:
    """The piece with its place cut into a flat underside: two layers deep, or where it is thin or narrow, one."""
    for depth, nearer_the_edge in ((printing.first_layer + printing.layer, 0), (printing.first_layer, 0.4)):
        flat = solid.slice(ON_BED) ^ solid.slice(depth + ON_BED) ^ solid.slice(depth + printing.floor - ON_BED)
        if not flat.is_empty():
            area = area_of(flat).simplify(0.05).buffer(nearer_the_edge / 2, join_style="mitre")
            if not (lettering := mark(area, features, [place], "")).is_empty:
                yield solid - extrude(lettering, -1, depth)
