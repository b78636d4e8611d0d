"""Wavefront OBJ: its vertices and faces alone. Materials and textures are never opened."""

import numpy as np

from boardwright.errors import Refusal, quote
from boardwright.meshes.polygons import triangulated
from boardwright.meshes.surface import AGAIN, MAX_TRIANGLES, Contents, Item, Surface, limit_triangles


def read_obj(text: str) -> Contents:
    limit_triangles(text.count("\nf "))
    points: list[tuple[float, float, float]] = []
    faces: dict[int, list[list[int]]] = {}
    held = ""
    for number, line in enumerate(f"{text}\n".split("\n"), 1):
        line = held + line.partition("#")[0].rstrip()
        if line.endswith("\\") and line.split(maxsplit=1)[0] in ("v", "f"):
            held = f"{line[:-1]} "
            continue
        held, (keyword, *words) = "", line.split() or [""]
        try:
            if keyword in ("v", "V"):
                x, y, z = (float(word.rstrip(",").replace(",", ".")) for word in words[:3])
                points.append((x, y, z))
            elif keyword in ("f", "F"):
                faces.setdefault(len(words), []).append(_corners(words, len(points)))
            elif keyword == "surf":
                raise Refusal("has free-form surfaces, which are not read.", "Export it as polygons, or as STEP.")
        except ValueError:
            raise Refusal(f"cannot be read at line {number}: {quote(line.strip())}.", AGAIN) from None
        if len(points) > 3 * MAX_TRIANGLES:
            limit_triangles(len(points))
    limit_triangles(sum((sides - 2) * len(alike) for sides, alike in faces.items()))
    vertices = np.array(points).reshape(-1, 3)
    if (last := max((max(map(max, alike)) for alike in faces.values()), default=-1)) >= len(vertices):
        raise Refusal(f"has a face that uses vertex {quote(last + 1)}, and only {len(vertices):,} vertices.", AGAIN)
    triangles = [triangulated(vertices, np.array(alike)) for alike in faces.values()]
    return Contents((Item((Surface(vertices, np.concatenate(triangles)),)),) if triangles else ())


def _corners(words: list[str], known: int) -> list[int]:
    """A face's vertices, from 0. The file counts from 1, or back from the last that it has given."""
    numbers = [int(word.partition("/")[0]) for word in words]
    if len(numbers) < 3 or 0 in numbers or min(numbers) < -known:
        raise ValueError
    return [number - 1 if number > 0 else known + number for number in numbers]
