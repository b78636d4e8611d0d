"""Pictures with known outlines, and a measure of how far a trace is from one."""

import io

import shapely
from PIL import Image, ImageDraw
from shapely import affinity

# A flag on a pole, on a page of 100 with y down. No turn or mirror maps it onto itself.
CORNERS = [(15, 10), (85, 10), (65, 30), (85, 50), (35, 50), (35, 90), (15, 90)]
FLAG = shapely.Polygon(CORNERS)
FLAG_DATA = "M" + " ".join(f"{x} {y}" for x, y in CORNERS) + "Z"
FLAG_PATH = f'<path d="{FLAG_DATA}"/>'
FACES = {"tower": 13.6, "marker": 8.9}


def svg(body=FLAG_PATH, page='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{body}</svg>'


def flag_image(mode="RGB", page="white", ink="black", side=400):
    image = Image.new(mode, (side, side), page)
    ImageDraw.Draw(image).polygon([(x * side / 100, y * side / 100) for x, y in CORNERS], ink)
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _fitted(shape):
    centre, radius = shapely.minimum_bounding_circle(shape).centroid, shapely.minimum_bounding_radius(shape)
    return affinity.scale(affinity.translate(shape, -centre.x, -centre.y), 1 / radius, 1 / radius, origin=(0, 0))


def mismatch(outline, on_page=FLAG):
    """The area by which an outline (y up) differs from a shape on a page (y down), as a share, at equal size."""
    wanted = _fitted(affinity.scale(on_page, 1, -1))
    return _fitted(outline).symmetric_difference(wanted).area / wanted.area


def write_set(folder, toml=None, **pictures):
    """A folder with an SVG for each keyword."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, body in pictures.items():
        (folder / f"{name}.svg").write_text(svg(body), "utf-8")
    if toml is not None:
        (folder / "set.toml").write_text(toml, "utf-8")
    return folder
