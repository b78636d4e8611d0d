"""How well real models are split, beside an even grid, measured from the pieces' meshes.

python benchmarks/splitting.py [MODEL...] [--printer NAME]... [--joint KIND] [--sheets FOLDER]

With no model it takes those in ../shared/models. A feature is a hole or an island, smaller than the bed, in any level
section of the model. It is crossed if it lies on two pieces, or for a hole right through, if its rim does.
"""

import argparse
import itertools
import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import shapely
from manifold3d import JoinType, Manifold
from PIL import Image

import boardwright as bw
from boardwright.cad.kernel import make_mesh
from boardwright.cli.console import table
from boardwright.export.render import Drawable, Instance, View, frame, render
from boardwright.geometry.mesh import Mesh
from boardwright.geometry.shapes import polygons
from boardwright.geometry.transforms import compose, roll, transform
from boardwright.kit import Plan
from boardwright.packing.bed import Bed
from boardwright.parts.model.solids import area_of, shadow_of, solid_of

MODELS = Path(__file__).parents[2] / "shared" / "models"
SCALES = {"wordclock-front": 3}
PRINTERS = ("prusa-mini", "voron-0.1")
HEADINGS = ("Model", "Printer", "Pieces", "Grid's", "Seams", "Jointed", "Volume", "Crossed", "Grid's", "Fin", "CPU")
MOST_SECTIONS = 12
TOUCH = 0.25
SEAM = 15.0
"""Pieces that meet for less than this, and have no joint, have no seam."""
COLOURS = ("#6fa3d8", "#e0a458", "#8fbf7f", "#c98bb9", "#d8d36f", "#7fc7c0", "#d9877a")


def heights(solid: Manifold) -> list[float]:
    """The middles of the thickest bands between the heights of corners, and even steps through any slopes."""
    levels = np.unique(solid.to_mesh().vert_properties[:, 2].round(2))
    bands = np.argsort(-np.diff(levels))[:MOST_SECTIONS]
    middles = [(levels[band] + levels[band + 1]) / 2 for band in bands if levels[band + 1] - levels[band] > 0.1]
    return sorted([*middles, *np.linspace(0, levels[-1], 6)[1:-1] + 0.013])


def features(solid: Manifold, longest: float) -> list[shapely.Geometry]:
    """The area of each feature that must lie on one piece."""
    shadow = shadow_of(solid)
    longest = min(longest, 0.8 * np.ptp(np.reshape(shadow.bounds, (2, 2)), axis=0).max())
    rings = [shapely.Polygon(ring) for height in heights(solid) for ring in solid.slice(height).to_polygons()]
    small = [ring for ring in rings if ring.area > 1 and np.ptp(ring.exterior.coords, axis=0).max() < longest]
    found: list[shapely.Geometry] = []
    for ring in sorted(shapely.make_valid(small), key=lambda ring: -ring.area):
        around = itertools.compress(found, shapely.intersects(found, ring))
        if not any((ring & other).area > 0.4 * other.area for other in around):
            found.append(ring)
    return [ring.buffer(TOUCH if (ring & shadow).area < 0.5 * ring.area else -TOUCH) for ring in found]


def crossed(areas: Sequence[shapely.Geometry], shadows: Sequence[shapely.Geometry]) -> int:
    return sum((shapely.area(shapely.intersection(area, shadows)) > 0.01).sum() > 1 for area in areas)


def even_grid(shadow: shapely.Polygon, bed: Bed) -> list[shapely.Polygon]:
    """The pieces of the smallest grid of equal cells that fit the bed, with no room left for tabs."""
    left, front, right, back = shadow.bounds
    width, depth = right - left, back - front
    counts = itertools.product(*(range(1, 2 * math.ceil(side / min(bed.size)) + 1) for side in (width, depth)))
    columns, rows = min(
        (each for each in counts if bed.fits_rectangle(width / each[0], depth / each[1])),
        key=lambda each: (math.prod(each), max(width / each[0], depth / each[1])),
    )
    xs, ys = (
        itertools.pairwise(np.linspace(left, right, columns + 1)),
        itertools.pairwise(np.linspace(front, back, rows + 1)),
    )
    cells = [shapely.box(x0, y0, x1, y1) for (x0, x1), (y0, y1) in itertools.product(xs, ys)]
    return [piece for cell in cells for piece in polygons(cell & shadow, 0.01)]


def longest_fin(whole: Manifold, pieces: Sequence[Manifold], nozzle: float) -> float:
    """The longest wall thinner than the nozzle, through two layers, that the pieces have and the model has not."""

    def thin(solid: Manifold, height: float) -> shapely.Geometry:
        low, high = (solid.slice(height + rise) for rise in (-0.1, 0.1))
        walls = [
            each - each.offset(0.01 - nozzle / 2).offset(nozzle / 2 + 0.05, JoinType.Miter) for each in (low, high)
        ]
        return area_of(walls[0] ^ walls[1])

    fins = []
    for height in (height for height in heights(whole) if height > 0.55):  # above the marks
        before = thin(whole, height).buffer(nozzle)
        fins += [fin for piece in pieces for fin in polygons(thin(piece, height) - before, 1e-3)]
    return max((fin.length / 2 for fin in fins), default=0)


def measure(plan: Plan) -> dict[str, float]:
    """The figures of the model's largest body."""
    assembly = plan.design.assemblies[0]
    whole = solid_of(Mesh.from_bytes(assembly.source.body))
    pieces = [
        solid_of(make_mesh(plan.part(piece.part).recipe)).transform(np.array(piece.transform)[:3])
        for piece in assembly.bodies
    ]
    shadows = [shadow_of(piece) for piece in pieces]
    bed = Bed(plan.printer, plan.settings.print.margin)
    grid, areas = even_grid(shadow_of(whole), bed), features(whole, max(bed.size))
    kinds = [(frozenset(joint.pieces), joint.kind) for joint in assembly.joints]
    pairs = itertools.combinations(range(len(pieces)), 2)
    seams = {frozenset((i, j)) for i, j in pairs if (shadows[i].boundary & shadows[j].buffer(0.3)).length > SEAM + 1}
    return {
        "pieces": len(pieces),
        "grid pieces": len(grid),
        "seams": len(seams | {pair for pair, _ in kinds}),
        "jointed": len({pair for pair, kind in kinds if kind != "glue"}),
        "volume": sum(piece.volume() for piece in pieces) / whole.volume(),
        "crossed": crossed(areas, shadows),
        "grid crossed": crossed(areas, grid),
        "fin": longest_fin(whole, pieces, plan.settings.print.nozzle),
    }


def sheet(plan: Plan) -> Image.Image:
    """The pieces drawn apart, from above and turned over sideways."""
    assembly = plan.design.assemblies[0]
    drawables = {part.name: Drawable(make_mesh(part.recipe)) for part in plan.parts}
    height = max(part.height for part in plan.parts)

    def instances(*pose: tuple) -> Iterator[Instance]:
        for number, piece in enumerate(assembly.pieces):
            x, y, _ = 0.16 * np.array(piece.transform)[:3, 3]
            colour = COLOURS[number % len(COLOURS)] if piece.label else "#f2780c"
            yield Instance(drawables[piece.part], (colour,), compose(piece.transform, transform(x, y), *pose))

    scenes = [list(instances()), list(instances(roll(180), transform(z=height, angle=180)))]
    pictures = [render(scene, frame(scene, View(8, 62), 1000, (400, 800)), "#f4f2ee") for scene in scenes]
    both = Image.new("RGB", (2000, max(picture.height for picture in pictures)), "#f4f2ee")
    for number, picture in enumerate(pictures):
        both.paste(picture, (1000 * number, 0))
    return both


def _row(model: str, printer: str, figures: dict[str, float]) -> tuple[str, ...]:
    counts = [f"{figures[key]}" for key in ("pieces", "grid pieces", "seams", "jointed", "crossed", "grid crossed")]
    last = f"{figures['fin']:.1f} mm", f"{figures['seconds']:.1f} s"
    return model, printer, *counts[:4], f"{figures['volume']:.1%}", *counts[4:], *last


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("models", nargs="*", type=Path)
    parser.add_argument("--printer", action="append")
    parser.add_argument("--joint")
    parser.add_argument("--sheets", type=Path, help="a folder for a picture of each split")
    arguments = parser.parse_args()
    rows, results = [], []
    for path, printer in itertools.product(
        arguments.models or sorted(MODELS.glob("*.stl")), arguments.printer or PRINTERS
    ):
        start = time.process_time()
        plan = bw.plan_split(
            path, bw.load_printer(printer), scale=SCALES.get(path.stem), joint=arguments.joint, cache=False
        )
        results.append({"seconds": time.process_time() - start, **measure(plan)})
        rows.append(_row(path.stem, printer, results[-1]))
        if arguments.sheets:
            arguments.sheets.mkdir(parents=True, exist_ok=True)
            sheet(plan).save(arguments.sheets / f"{path.stem}-{printer}.png")
    worst = {"volume": min, "fin": max}
    rows.append(_row("All", "", {key: worst.get(key, sum)(each[key] for each in results) for key in results[0]}))
    table(HEADINGS, rows)


if __name__ == "__main__":
    main()
