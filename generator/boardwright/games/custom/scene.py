"""The game set for play: the boards side by side, tokens in their places, and the rest in rows on either hand."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from boardwright.games.custom.boards.layout import Layout
from boardwright.games.custom.placing import Start, Tokens
from boardwright.geometry.shapes import centre_of
from boardwright.geometry.transforms import Matrix, compose, transform
from boardwright.kit import Design, Part, Placement

BOARD_GAP, TOKEN_GAP = 14.0, 3.0
BLOCK_DEPTH = 0.7
"""The depth of the block of tokens in a game with no board, as a share of its width."""


def set_table(
    design: Design, layouts: Mapping[str, Layout], tokens: Tokens, starts: Sequence[Start]
) -> Iterator[Placement]:
    caps = {part.fits.part: (part.name, part.fits.transform) for part in design.parts if part.fits}

    def standing(part: Part, place: Matrix) -> Iterator[Placement]:
        yield Placement(part.name, place)
        if part.name in caps:
            yield Placement(caps[part.name][0], compose(caps[part.name][1], place))

    edge = depth = 0.0
    for assembly in design.assemblies:
        layout = layouts[assembly.name]
        left, front, right, back = layout.drawing.outline.bounds
        shift, edge, depth = edge - left, edge + right - left + BOARD_GAP, max(depth, back - front)
        yield from (Placement(piece.part, compose(piece.transform, transform(shift))) for piece in assembly.bodies)
        for start in (start for start in starts if start.board == assembly.name):
            place, height = layout.places[start.place], layout.rest(start.place, assembly)
            yield from standing(start.part, transform(place.x + shift, place.y, height, start.angle))

    placed = Counter(start.part.name for start in starts)
    kinds = [[part for part in parts for _ in range(part.quantity - placed[part.name])] for parts in tokens.values()]
    kinds = [kind for kind in kinds if kind]
    if not design.assemblies:
        depth = math.sqrt(BLOCK_DEPTH * sum(math.prod(_room(part)) for kind in kinds for part in kind))
    # Kinds go to the right and the left in turn, as two players' pieces would.
    hands = [(kinds[::2], edge, 1), (kinds[1::2], -BOARD_GAP, -1)] if design.assemblies else [(kinds, 0.0, 1)]
    for own, x, way in hands:
        for column in _columns(own, depth):
            width, y = max(_room(part)[0] for part in column), sum(_room(part)[1] for part in column) / 2
            for part in column:
                middle, step = centre_of(part.footprint), _room(part)[1]
                yield from standing(part, transform(x + way * width / 2 - middle[0], y - step / 2 - middle[1]))
                y -= step
            x += way * width


def _columns(kinds: Sequence[Sequence[Part]], depth: float) -> list[list[Part]]:
    """The copies in columns no deeper than that. A kind has even ones of its own, unless it fits under the last."""
    columns: list[list[Part]] = []
    for kind in kinds:
        if columns and sum(_room(part)[1] for part in (*columns[-1], *kind)) <= depth + TOKEN_GAP:
            columns[-1] += kind
            continue
        most = max(1, int((depth + TOKEN_GAP) / max(_room(part)[1] for part in kind)))
        rows = math.ceil(len(kind) / math.ceil(len(kind) / most))
        columns += [list(kind[first : first + rows]) for first in range(0, len(kind), rows)]
    return columns


def _room(part: Part) -> tuple[float, float]:
    return part.size[0] + TOKEN_GAP, part.size[1] + TOKEN_GAP
