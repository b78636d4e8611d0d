"""An assembly's steps, gathered into the few stages that a person thinks in: each row, then the rows."""

from dataclasses import dataclass

from boardwright.geometry.transforms import Vector
from boardwright.kit import Assembly, Joint

Group = tuple[int, ...]
"""Pieces that are already joined, without their bolts."""


@dataclass(frozen=True)
class Link:
    """A group, and the joints by which it is added to those before it."""

    group: Group
    joints: tuple[Joint, ...]


@dataclass(frozen=True)
class Run:
    """Groups of one size that are added to the first one after another, all in one direction."""

    first: Group
    links: tuple[Link, ...]
    direction: Vector

    @property
    def groups(self) -> tuple[Group, ...]:
        return (self.first, *(link.group for link in self.links))

    @property
    def pieces(self) -> Group:
        return tuple(sorted(piece for group in self.groups for piece in group))

    @property
    def joints(self) -> tuple[Joint, ...]:
        return tuple(joint for link in self.links for joint in link.joints)


def stages(assembly: Assembly) -> list[list[Run]]:
    """The stages in order. The runs of one stage are alike, so that a picture of the first serves for all."""
    found: list[list[Run]] = []
    for run in runs(assembly):
        if found and list(map(len, found[-1][0].groups)) == list(map(len, run.groups)):
            found[-1].append(run)
        else:
            found.append([run])
    return found


def runs(assembly: Assembly) -> list[Run]:
    bolts = {joint.bolt for joint in assembly.joints}
    joined: dict[int, Group] = {piece: (piece,) for piece in range(len(assembly.pieces))}
    found: list[Run] = []
    for step in assembly.steps:
        # Bolts are shown with the step that closes their seam.
        if bolts.issuperset(step.move):
            continue
        moving, fixed = ({piece for each in side for piece in joined[each]} for side in (step.move, step.onto))
        between = tuple(j for j in assembly.joints if moving.intersection(j.pieces) and fixed.intersection(j.pieces))
        link, base = Link(tuple(sorted(moving)), between), tuple(sorted(fixed))
        last = found[-1] if found else None
        if last and (last.pieces, last.direction, len(last.groups[-1])) == (base, step.direction, len(moving)):
            found[-1] = Run(last.first, (*last.links, link), last.direction)
        else:
            found.append(Run(base, (link,), step.direction))
        joined |= dict.fromkeys(found[-1].pieces, found[-1].pieces)
    return found
