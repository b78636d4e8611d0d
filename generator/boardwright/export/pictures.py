"""Pictures of a kit's real meshes, kept in the cache."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from numpy.typing import ArrayLike
from PIL import Image

from boardwright.cache import digest
from boardwright.export.job import Job
from boardwright.export.render import Camera, Drawable, Instance, View, frame, render
from boardwright.geometry.levels import FLUSH
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.top_view import covered
from boardwright.geometry.transforms import IDENTITY
from boardwright.kit import Part, Placement, Plate

TABLE = "#c9ab84"
PAPER = "#dfe3e6"
PREVIEW_VIEW, PREVIEW_WIDTH, PREVIEW_HEIGHTS = View(12, 44), 1440, (720, 1000)
PART_VIEW, PART_WIDTH, PART_HEIGHTS = View(20, 50), 208, (156, 156)
PLATE_VIEW = View(0, 62)
THUMBNAIL = 256
Pixel = tuple[float, float]


@dataclass(frozen=True)
class Picture:
    data: bytes
    """A JPEG."""
    camera: Camera

    @property
    def data_url(self) -> str:
        return f"data:image/jpeg;base64,{base64.b64encode(self.data).decode()}"

    def pixel(self, point: ArrayLike) -> Pixel:
        """Where a point of the scene is in the picture."""
        x, y, _ = self.camera.project(point).ravel().round(1).tolist()
        return x, y


class Renderer:
    """Draws the parts of one job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.parts = {part.name: part for part in job.plan.parts}
        self.drawables = {
            name: Drawable(
                job.meshes[name], job.inlays.get(name), change.start if (change := part.coloured_relief) else None
            )
            for name, part in self.parts.items()
        }
        self._keys = {
            each: digest(each.mesh.to_bytes(), len(each.body.faces), each.relief) for each in self.drawables.values()
        }

    def preview(self) -> tuple[bytes, Picture]:
        """The game on a table, as a PNG and for the page."""
        copies = self.copies(self.job.plan.table)
        camera = frame(copies, PREVIEW_VIEW, PREVIEW_WIDTH, PREVIEW_HEIGHTS)
        key = self._key(copies, camera)
        png, jpeg = (self.job.cache.get((key, kind)) for kind in ("png", "jpeg"))
        if png is None or jpeg is None:
            image = render(copies, camera, TABLE)
            png, jpeg = _png(image), _jpeg(image)
            self.job.cache.put((key, "png"), png)
            self.job.cache.put((key, "jpeg"), jpeg)
        return png, Picture(jpeg, camera)

    def part(self, part: Part) -> Picture:
        return self.draw(self.copies([Placement(part.name, IDENTITY)]), PART_VIEW, PART_WIDTH, PART_HEIGHTS)

    def thumbnail(self, plate: Plate) -> bytes:
        """A plate's parts as a small PNG."""
        copies = self.copies(plate.items)
        camera = frame(copies, PLATE_VIEW, THUMBNAIL, (THUMBNAIL, THUMBNAIL))
        key = (self._key(copies, camera), "thumbnail")
        return self.job.cache.remember(key, lambda: _png(render(copies, camera, PAPER)))

    def from_above(self, part: Part) -> list[tuple[shapely.Geometry, str]]:
        """A part's areas of colour as it lies on the bed, each to be painted over the one before."""
        areas = [(part.footprint, part.colour)]
        if part.inlay:
            areas.append((self._covered(self.job.inlays[part.name]), part.inlay.colour))
        if relief := part.coloured_relief:
            areas.append((self._covered(self.job.meshes[part.name], relief.start + FLUSH), relief.colour))
        return areas

    def draw(self, copies: list[Instance], view: View, width: int, heights: tuple[int, int]) -> Picture:
        camera = frame(copies, view, width, heights)
        data = self.job.cache.remember(self._key(copies, camera), lambda: _jpeg(render(copies, camera, PAPER)))
        return Picture(data, camera)

    def copies(self, placements: Sequence[Placement], colour: str = "") -> list[Instance]:
        """The placed parts in their own colours, unless one is given."""
        return [
            Instance(
                self.drawables[each.part],
                (colour, colour) if colour else _colours(self.parts[each.part]),
                each.transform,
            )
            for each in placements
        ]

    def _covered(self, mesh: Mesh, above: float = 0) -> shapely.Geometry:
        key = ("covered", mesh.to_bytes(), above)
        return shapely.from_wkb(self.job.cache.remember(key, lambda: covered(mesh, [above])[0].wkb))

    def _key(self, copies: list[Instance], camera: Camera) -> str:
        return digest("picture", camera, [(self._keys[copy.drawable], copy.colours, copy.transform) for copy in copies])


def _colours(part: Part) -> tuple[str, ...]:
    return tuple(body.colour for body in (part, part.relief, part.inlay) if body)


def _png(image: Image.Image) -> bytes:
    return _encoded(image, "PNG", compress_level=2)


def _jpeg(image: Image.Image) -> bytes:
    return _encoded(image, "JPEG", quality=86)


def _encoded(image: Image.Image, kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
