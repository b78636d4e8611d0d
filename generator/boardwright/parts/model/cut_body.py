"""A cut body as plain data that the cache can keep, and the parts that are made of it."""

from collections.abc import Iterator

import pydantic
import shapely

from boardwright.errors import Key, Message
from boardwright.geometry.mesh import Mesh
from boardwright.kit import Assembly, Hardware, Joint, Part, Placement, Recipe, Step


class CutBody(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    meshes: tuple[bytes, ...]
    footprints: tuple[bytes, ...]
    """The outline of each mesh, as well-known binary."""
    pieces: tuple[Placement, ...]
    """A placement for each mesh, and then the printed bolts."""
    joints: tuple[Joint, ...]
    steps: tuple[Step, ...]
    hardware: tuple[Hardware, ...]
    advice: tuple[str, ...]
    warnings: tuple[str, ...]
    grid_pieces: int | None
    """How many pieces an even grid has, if more were cut to make room for joints."""

    def parts(self, colour: str) -> Iterator[Part]:
        for piece, mesh, footprint in zip(self.pieces, self.meshes, self.footprints, strict=False):
            yield mesh_part(piece.part, Mesh.from_bytes(mesh), shapely.from_wkb(footprint), colour)

    def all_warnings(self, name: str) -> Iterator[str]:
        # The cache keeps plain text, so a warning that names settings is worded here.
        if self.grid_pieces:
            yield Message(
                f"{name} has {len(self.meshes)} pieces, since the {self.grid_pieces} of an even grid leave no room "
                "for joints. If those nearly fill the bed, a smaller ",
                Key("print.margin"),
                " or ",
                Key("model.scale"),
                " may save the others.",
            )
        yield from self.warnings

    def assembly(self, name: str) -> Assembly:
        return Assembly(name, self.pieces, self.joints, self.steps, self.hardware, self.advice)


def footprint_of(shadow: shapely.Polygon) -> shapely.Polygon:
    return shapely.Polygon(shadow.exterior).simplify(0.002)


def mesh_part(name: str, mesh: Mesh, footprint: shapely.Polygon, colour: str) -> Part:
    recipe = Recipe("boardwright.parts.model.cut_body:stored", mesh.to_bytes(), gives_mesh=True)
    return Part(name, "piece", recipe, footprint, float(mesh.vertices[:, 2].max()), colour)


def stored(description: bytes) -> Mesh:
    """The model of a part whose mesh is made as it is planned."""
    return Mesh.from_bytes(description)
