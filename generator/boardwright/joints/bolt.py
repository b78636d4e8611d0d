"""A printed square bolt in two diamond holes, held by glue."""

import math
from dataclasses import dataclass

from boardwright.geometry.shapes import CHAMFER, rectangle
from boardwright.geometry.transforms import Vector, compose, roll, transform
from boardwright.joints.glue import GLUE
from boardwright.joints.kind import Instructions, JointKind
from boardwright.joints.sides import END_CLEARANCE, OPENING, ROOT2, JointSide, Pocket
from boardwright.kit import Hardware, Part, Recipe
from boardwright.settings.declare import Table, count, length
from boardwright.settings.tables import Print


@dataclass(frozen=True)
class Bolt:
    """A printed pin of square section, lying along X."""

    width: float = 3.5
    length: float = 16.0

    def in_whole_layers(self, printing: Print) -> "Bolt":
        """The bolt with the nearest side that a printer can lay, or of two as near, the smaller."""
        return Bolt(printing.nearest_boundary(self.width - 1e-6), self.length)

    @property
    def rings(self) -> list[list[Vector]]:
        """Its sections from end to end, as it lies on one side. Its tapered ends find the holes."""
        middle = self.width / 2

        def ring(x: float, half: float) -> list[Vector]:
            flat = half - CHAMFER
            quarter = [(half, -flat), (half, flat), (flat, half), (-flat, half)]
            return [(x, sign * y, middle + sign * z) for sign in (1, -1) for y, z in quarter]

        end, taper = self.length / 2, CHAMFER * 1.5
        return [
            ring(-end, middle - taper),
            ring(taper - end, middle),
            ring(end - taper, middle),
            ring(end, middle - taper),
        ]


def _hole(bolt: Bolt, printing: Print) -> Pocket:
    """A diamond with a level floor under the bolt's chamfered edge. It lies lower, so the whole board is thinner."""
    lowest_edge = (bolt.width - CHAMFER) / ROOT2
    axis = math.ceil((printing.floor + printing.clearance + lowest_edge) * 50) / 50
    half_diagonal = (bolt.width + 2 * printing.clearance) / ROOT2
    return Pocket(-OPENING, bolt.length / 2 + END_CLEARANCE, half_diagonal, axis, floor=printing.floor)


class BoltSettings(Table):
    bolt_width: float = length(Bolt.width, 3, 6, "Side of a printed bolt's square section, rounded to a whole layer.")
    bolt_length: float = length(Bolt.length, 10, 30, "Length of a printed bolt.")
    spare_bolts: int = count(2, 0, 50, "Extra bolts to print, in a kit that needs any.")


class BoltJoint(JointKind):
    name = "bolt"
    instructions = Instructions(
        summary="printed, with glue.",
        advice="The printed bolts align the pieces and glue holds them. "
        "Try each seam dry, then glue it on a flat table. Super glue suits PLA; for PETG use two-part epoxy.",
        step="Face up. Push the orange bolts into the holes of the grey side, then slide the blue side onto them.",
        diagram='<path d="M0 30H130V92H0V74H130V48H70V74H0Z" fill="#a9adb3"/>'
        '<path d="M360 30H230V48H290V74H230V92H360Z" fill="#6fa3d8"/>'
        '<path d="M136 50h88l4 4v14l-4 4h-88l-4-4V54Z" fill="#f2780c"/><path d="M132 61h96" stroke="#b85a06"/>'
        '<text x="180" y="36">bolt</text><text x="180" y="108">seen from the side</text>',
        caption="A bolt goes in on its edge, like a diamond, and sits half in each piece.",
        tried_with="the bolt",
    )

    def __init__(self, settings: BoltSettings, printing: Print) -> None:
        super().__init__(printing)
        self._bolt = Bolt(settings.bolt_width, settings.bolt_length).in_whole_layers(printing)
        self._spares = settings.spare_bolts
        hole = _hole(self._bolt, printing)
        self.first = self.second = JointSide(hole.zone(self.wall), (hole,))
        self.axis_height = hole.eaves
        self.fastener_pose = compose(transform(z=-self._bolt.width / 2), roll(45))

    def hardware(self, joints: int) -> tuple[Hardware, ...]:
        return (GLUE,)

    def sample_hardware(self) -> tuple[Hardware, ...]:
        return ()

    def fastener(self, joints: int, colour: str) -> Part:
        bolt = self._bolt
        recipe, footprint = Recipe("boardwright.cad.boards:bolt", bolt), rectangle(bolt.length, bolt.width)
        return Part(self.name, self.name, recipe, footprint, bolt.width, colour, joints, self._spares, fastener=True)
