"""A plate's filaments: every part has its own loaded, and a change falls where the second colour starts."""

from collections.abc import Iterator

import numpy as np

from boardwright.checks.parts import TOUCH, Body
from boardwright.checks.schema import Assembly, Part, Plate, Print

ON_BOUNDARY = 1e-3


def colour_faults(
    plate: Plate, parts: dict[str, Part], bodies: dict[str, Body], printing: Print, assemblies: list[Assembly]
) -> Iterator[str]:
    change = plate.filament_change
    if change is None and plate.change_colour:
        yield "it has a colour to change to, but no height for the change"
    if change is not None:
        layers = max(0, round((change - printing.first_layer) / printing.layer))
        if abs(printing.first_layer + layers * printing.layer - change) > ON_BOUNDARY:
            yield f"its filament change at {change:g} mm is not between two layers"
    plated = [parts[name] for name in dict.fromkeys(item.part for item in plate.items)]
    for part in plated:
        if not {part.colour, part.inlay_colour or part.colour} <= set(plate.colours):
            yield f"{part.name} needs a filament that is not among its colours"
        if part.relief and (change is None or plate.change_colour != part.relief.colour):
            yield f"it has no filament change to the second colour of {part.name}"
        elif change is not None and not _change_suits(change, part, bodies[part.name], plated, assemblies):
            yield f"its filament change at {change:g} mm is not where the second colour of {part.name} starts"


def _change_suits(change: float, part: Part, body: Body, plated: list[Part], assemblies: list[Assembly]) -> bool:
    """Whether the change is at the face that the relief stands on. Where none is declared, that is the highest."""
    top = body.mesh.bounds[1, 2]
    if not part.relief and any(other.relief for other in plated):  # a plain part is finished before the change
        return bool(top < change + TOUCH)
    if change > top - TOUCH or (part.relief and abs(part.relief.start - change) > ON_BOUNDARY):
        return False
    heights = body.mesh.triangles[body.mesh.face_normals[:, 2] > 1 - 1e-6, 0, 2]
    faces = np.unique(heights[heights < top - TOUCH])
    # The face of the user's own solid need not lie between two layers.
    if part.relief and (part.edited or not len(faces)):
        return True
    if part.relief:  # a piece of a board may be all frame, with the face on other pieces
        faces = np.append(faces, _board_faces(part, assemblies))
    return not len(faces) or bool((np.abs((faces if part.relief else faces[-1:]) - change) < TOUCH).any())


def _board_faces(part: Part, assemblies: list[Assembly]) -> list[float]:
    """The heights of the faces of the board that the part is a piece of, if it is one of several."""
    own = (each for each in assemblies if each.joints and any(piece.part == part.name for piece in each.pieces))
    boards = [assembly.board for assembly in own if assembly.board]
    sunk = [recess.height for board in boards for recess in board.recesses]
    return sunk + [board.thickness for board in boards if board.bosses]
