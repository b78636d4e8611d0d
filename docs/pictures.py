"""Makes the README's pictures from the real meshes: python docs/pictures.py"""

import io
from pathlib import Path

import shapely
import trimesh
from PIL import Image

import boardwright as bw
from boardwright.cache import NO_CACHE
from boardwright.export.job import Job
from boardwright.guide.pictures import TABLE, Photographer
from boardwright.mesh import Mesh
from boardwright.motion import chain, move
from boardwright.render import Copy, Model, View, frame, render

IMAGES = Path(__file__).with_name("images")
PRINTER = "prusa-mini"
BED_COLOUR, BED_THICKNESS = "#93a3b1", 2.0
ABREAST, BED_GAP = 3, 14.0
MOST_BYTES = 250_000
PALETTES = ((256, Image.Quantize.MEDIANCUT), (176, Image.Quantize.MAXCOVERAGE), (96, Image.Quantize.MAXCOVERAGE))


def photographer(preset: str) -> Photographer:
    plan = bw.plan(bw.load_preset(preset), bw.load_printer(PRINTER))
    meshes = {part.name: Mesh(*bw.part_mesh(part)) for part in plan.parts}
    inlays = {part.name: Mesh(*bw.part_mesh(part.inlay)) for part in plan.parts if part.inlay}
    return Photographer(Job(plan, meshes, inlays, (), "prusa", NO_CACHE, IMAGES))


def preview(kit: Photographer) -> Image.Image:
    return Image.open(io.BytesIO(kit.preview()[0]))


def plates(kit: Photographer) -> Image.Image:
    """Every plate on its own bed."""
    _, _, width, depth = shapely.Polygon(bw.load_printer(PRINTER).bed).bounds
    bed = Model(Mesh.from_triangles(trimesh.creation.box(bounds=[(0, 0, 0), (width, depth, BED_THICKNESS)]).triangles))
    copies = []
    for index, plate in enumerate(kit.job.plan.plates):
        x, y = index % ABREAST * (width + BED_GAP), -(index // ABREAST) * (depth + BED_GAP)
        copies.append(Copy(bed, (BED_COLOUR, BED_COLOUR), move(x, y)))
        for item in kit.copies(plate.items):
            copies.append(Copy(item.model, item.colours, chain(item.transform, move(x, y, BED_THICKNESS))))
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
    stones = photographer("seven-stones")
    save(preview(stones), "seven-stones.png")
    save(plates(stones), "plates.png")
    save(preview(photographer("vale")), "vale.png")


if __name__ == "__main__":
    main()
