"""Pictures of a kit's real meshes, kept in the cache."""

import base64
import io
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

from boardwright.cache import digest
from boardwright.export.job import Job
from boardwright.kit import Part, Placement
from boardwright.motion import IDENTITY, move
from boardwright.render import Camera, Copy, Model, View, frame, render

TABLE = "#c9ab84"
PAPER = "#dfe3e6"
PREVIEW_VIEW = View(12, 44)
PART_VIEW = View(20, 50)
GAP = 8.0


@dataclass(frozen=True)
class Picture:
    data: bytes
    """A JPEG."""
    camera: Camera

    @property
    def address(self) -> str:
        return f"data:image/jpeg;base64,{base64.b64encode(self.data).decode()}"


class Photographer:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.parts = {part.name: part for part in job.plan.parts}
        tops = {
            each.name: max(float(job.meshes[piece.part].vertices[:, 2].max()) for piece in each.pieces)
            for each in job.plan.design.assemblies
        }
        self.models = {
            name: Model(
                job.meshes[name], job.inlays.get(name), part.relief.start if part.relief else None, tops.get(part.role)
            )
            for name, part in self.parts.items()
        }
        self._keys = {
            model: digest(model.mesh.to_bytes(), len(model.body.faces), model.relief, model.top)
            for model in self.models.values()
        }

    def preview(self) -> tuple[bytes, Picture]:
        """The game on a table, as a PNG and for the page."""
        copies = self.copies(self._table())
        camera = frame(copies, PREVIEW_VIEW, 1440, (720, 1000))
        key = self._key(copies, camera)
        png, jpeg = (self.job.cache.get((key, kind)) for kind in ("png", "jpeg"))
        if png is None or jpeg is None:
            image = render(copies, camera, TABLE)
            png, jpeg = _encoded(image, "PNG", compress_level=2), _jpeg(image)
            self.job.cache.put((key, "png"), png)
            self.job.cache.put((key, "jpeg"), jpeg)
        return png, Picture(jpeg, camera)

    def part(self, part: Part) -> Picture:
        return self.shoot(self.copies([Placement(part.name, IDENTITY)]), PART_VIEW, 208, (156, 156))

    def shoot(self, copies: list[Copy], view: View, width: int, heights: tuple[int, int]) -> Picture:
        camera = frame(copies, view, width, heights)
        data = self.job.cache.remember(self._key(copies, camera), lambda: _jpeg(render(copies, camera, PAPER)))
        return Picture(data, camera)

    def copies(self, placements: Sequence[Placement], colour: str = "") -> list[Copy]:
        """In their own colours, unless one is given."""
        return [
            Copy(
                self.models[each.part], (colour, colour) if colour else _colours(self.parts[each.part]), each.transform
            )
            for each in placements
        ]

    def _table(self) -> Sequence[Placement]:
        plan = self.job.plan
        # Without the rest of the kit, pieces that stand on a board would hang in the air.
        return plan.design.table if plan.design.table and not plan.only else list(laid_out(self.parts))

    def _key(self, copies: list[Copy], camera: Camera) -> str:
        return digest("picture", camera, [(self._keys[copy.model], copy.colours, copy.transform) for copy in copies])


def laid_out(parts: Mapping[str, Part]) -> Iterator[Placement]:
    """Every copy of every part, in rows that are read from the back left, as a page is."""
    copies = [part for part in parts.values() for _ in range(part.copies)]
    width = math.sqrt(1.2 * sum((part.size[0] + GAP) * (part.size[1] + GAP) for part in copies))
    x = y = depth = 0.0
    for part in copies:
        left, front, right, back = part.footprint.bounds
        if x and x + (right - left) / 2 > width:
            x, y, depth = 0.0, y - depth - GAP, 0.0
        yield Placement(part.name, move(x - left, y - back))
        x, depth = x + right - left + GAP, max(depth, back - front)


def _colours(part: Part) -> tuple[str, str]:
    return part.colour, (part.inlay or part.relief or part).colour


def _jpeg(image: Image.Image) -> bytes:
    return _encoded(image, "JPEG", quality=86)


def _encoded(image: Image.Image, kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
