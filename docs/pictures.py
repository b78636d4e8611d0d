"""Makes the manual's pictures from the real meshes: python docs/pictures.py"""

import io
import tempfile
from pathlib import Path

import cadquery as cq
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
PIECE_GAP = 22.0
ICONS = "dragon,shield,potion,crown,sword,castle,hat"
MOST_BYTES = 250_000
PALETTES = ((256, Image.Quantize.MEDIANCUT), (176, Image.Quantize.MAXCOVERAGE), (96, Image.Quantize.MAXCOVERAGE))


def game(preset: str, overrides: dict[str, object] | None = None) -> Renderer:
    return renderer(bw.plan(bw.load_preset(preset, overrides), bw.load_printer(PRINTER)))


def mancala() -> Renderer:
    """A board of our own drawing, split as a user's model is."""
    length, depth, thickness, pitch, pit, pit_depth = 400, 130, 14, 48, 38, 9
    top = cq.Workplane().workplane(offset=thickness)
    pits = top.rarray(pitch, 56, 6, 2).circle(pit / 2).extrude(-pit_depth)
    stores = top.rarray(7 * pitch, 1, 2, 1).slot2D(56 + pit, pit, 90).extrude(-pit_depth)
    board = cq.Workplane().rect(length, depth).extrude(thickness).edges("|Z").fillet(30)
    with tempfile.TemporaryDirectory() as folder:
        model = f"{folder}/mancala.stl"
        cq.exporters.export(board.cut(pits.add(stores).faces("<Z").fillet(6)), model)
        return renderer(bw.plan_split(model, bw.load_printer(PRINTER), joint="dovetail"))


def renderer(plan: bw.Plan) -> Renderer:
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


def pieces(kit: Renderer) -> Image.Image:
    """A tower and a marker of each symbol."""
    copies = []
    for role, y in (("tower", 0), ("marker", -PIECE_GAP)):
        names = [part.name for part in kit.job.plan.parts if part.role == role]
        copies += kit.copies([bw.Placement(name, transform(n * PIECE_GAP, y)) for n, name in enumerate(names)])
    return render(copies, frame(copies, View(0, 54), 1440, (400, 600)), TABLE)


def save(image: Image.Image, name: str) -> None:
    """With the smoothest palette that keeps the file small."""
    for colours, method in PALETTES:
        image.quantize(colours, method, kmeans=3).save(IMAGES / name, optimize=True)
        if (IMAGES / name).stat().st_size <= MOST_BYTES:
            break
    print(IMAGES / name)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    stones = game("seven-stones")
    save(preview(stones), "seven-stones.png")
    save(plates(stones), "plates.png")
    save(pieces(game("seven-stones", {"symbols.set": ICONS})), "symbols.png")
    save(preview(mancala()), "split.png")
    save(preview(game("seven-stones-deluxe")), "seven-stones-deluxe.png")
    save(preview(game("vale")), "vale.png")
    save(preview(game("draughts")), "draughts.png")


if __name__ == "__main__":
    main()
