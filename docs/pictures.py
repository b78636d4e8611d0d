"""Makes the README's pictures from the real meshes: python docs/pictures.py"""

import io
from pathlib import Path

import shapely
import trimesh
from PIL import Image

import boardwright as bw
from boardwright.cache import NO_CACHE
from boardwright.export.job import Job
from boardwright.export.pictures import TABLE, Renderer
from boardwright.export.render import Drawable, Instance, View, frame, render
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.transforms import compose, transform

IMAGES = Path(__file__).with_name("images")
PRINTER = "prusa-mini"
BED_COLOUR, BED_THICKNESS = "#93a3b1", 2.0
ABREAST, BED_GAP = 3, 14.0
MOST_BYTES = 250_000
PALETTES = ((256, Image.Quantize.MEDIANCUT), (176, Image.Quantize.MAXCOVERAGE), (96, Image.Quantize.MAXCOVERAGE))


def renderer(preset: str) -> Renderer:
    plan = bw.plan(bw.load_preset(preset), bw.load_printer(PRINTER))
    meshes = {part.name: Mesh(*bw.part_mesh(part)) for part in plan.parts}
    inlays = {part.name: Mesh(*bw.part_mesh(part.inlay)) for part in plan.parts if part.inlay}
    return Renderer(Job(plan, meshes, inlays, (), NO_CACHE, IMAGES))


def preview(kit: Renderer) -> Image.Image:
    return Image.open(io.BytesIO(kit.preview()[0]))


def plates(kit: Renderer) -> Image.Image:
    """Every plate on its own bed."""
    _, _, width, depth = shapely.Polygon(bw.load_printer(PRINTER).bed).bounds
    bed = Drawable(
        Mesh.from_triangles(trimesh.creation.box(bounds=[(0, 0, 0), (width, depth, BED_THICKNESS)]).triangles)
    )
    copies = []
    for index, plate in enumerate(kit.job.plan.plates):
        x, y = index % ABREAST * (width + BED_GAP), -(index // ABREAST) * (depth + BED_GAP)
        copies.append(Instance(bed, (BED_COLOUR, BED_COLOUR), transform(x, y)))
        for item in kit.copies(plate.items):
            copies.append(
                Instance(item.drawable, item.colours, compose(item.transform, transform(x, y, BED_THICKNESS)))
            )
    return render(copies, frame(copies, View(6, 54), 1440, (500, 900)), TABLE)


def save(image: Image.Image, name: str) -> None:
    """With the smoothest palette that keeps the file small."""
    for colours, method in PALETTES:
        image.quantize(colours, method, kmeans=3).save(IMAGES / name, optimize=True)
        if (IMAGES / name).stat().st_size <= MOST_BYTES:
            break
    print(IMAGES / name)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    stones = renderer("seven-stones")
    save(preview(stones), "seven-stones.png")
    save(plates(stones), "plates.png")
    save(preview(renderer("seven-stones-deluxe")), "seven-stones-deluxe.png")
    save(preview(renderer("vale")), "vale.png")
    save(preview(renderer("draughts")), "draughts.png")


if __name__ == "__main__":
    main()
