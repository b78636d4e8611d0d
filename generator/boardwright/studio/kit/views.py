"""The 3D views that a plan has, and what each of them shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import boardwright as bw
from boardwright.studio.kit import arrangements, props
from boardwright.studio.kit.arrangements import Instance
from boardwright.studio.kit.scene import Body, Scene, compose
from boardwright.studio.pictures.seams import shades

ASSEMBLED, EXPLODED, BOX, PLATES = "Assembled", "Exploded", "Box", "Plates"


@dataclass(frozen=True)
class View:
    caption: str
    pieces: list[Instance]
    props: list[Body] = field(default_factory=list)
    shades: Mapping[str, str] = field(default_factory=dict)
    """Colours that stand in for those of some parts, by their names."""
    legend: str = ""

    def scene(self, bodies: Mapping[str, list[Body]]) -> Scene:
        shaded = {
            name: [body._replace(colour=self.shades.get(name, body.colour)) for body in own]
            for name, own in bodies.items()
        }
        return compose(shaded, self.pieces, self.props)


def views_of(plan: bw.Plan) -> list[str]:
    return [ASSEMBLED, EXPLODED, *[BOX] * bool(plan.design.storage), *[PLATES] * bool(plan.plates)]


def view_of(plan: bw.Plan, name: str, *, plate: int = 1, shut: bool = False) -> View:
    """One of `views_of`. Plates are numbered from 1."""
    if name == PLATES and plan.printer:
        chosen = plan.plates[plate - 1]
        return View(
            f"Plate {plate} of {len(plan.plates)}",
            arrangements.instances_of(chosen.items),
            [*props.bed(plan.printer), *props.wipe_tower(plan, chosen)],
            legend="The striped block is the room for your slicer's wipe tower." if chosen.wipe_tower else "",
        )
    if name == BOX:
        subject = f"The {len(plan.design.storage)} boxes" if plan.design.storage[1:] else "The box"
        state = "shut" if shut else "open, with every piece in its place"
        return View(f"{subject}, {state}", arrangements.boxes(plan, shut=shut))
    shaded = shades(plan)
    legend = "The shades only tell the pieces apart." if len(set(shaded.values())) > 1 else ""
    if name == EXPLODED:
        return View(name, arrangements.exploded(plan), shades=shaded, legend=legend)
    pins = props.pins(plan)
    return View(
        name, arrangements.assembled(plan), pins, shaded, f"A pin marks each joint. {legend}" if pins else legend
    )
