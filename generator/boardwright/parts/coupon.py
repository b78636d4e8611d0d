"""A test print: the joint and a socket at five clearances, and the pieces to try in them."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

import shapely

from boardwright import symbols
from boardwright.errors import Key, Message
from boardwright.geometry.shapes import moved
from boardwright.joints.kind import JointKind
from boardwright.joints.registry import JointSettings, choose_joint
from boardwright.joints.sides import JointFeature, JointSide, jointed_outline
from boardwright.kit import Design, Part
from boardwright.parts.boards import slab_part
from boardwright.parts.slab import BEVEL, Recess, Slab, Sockets, piece_of, thickness_for_joints
from boardwright.settings.describe import Setting, declarations
from boardwright.settings.tables import Print

ROLE = "coupon"
STEP = 0.05
SAMPLES = 5
LABEL_HEIGHT = 4.0
LABEL_DEPTH = 0.6
RIM = 1.6
HANDLE = 10.0
_TRIED = Key("print.clearance")
_THEN = Message("Then set ", _TRIED, " to the number on the best sample, in every build.")


def design_coupon(
    peg: Part, socket_play: float, socket_depth: float, joint: JointSettings, printing: Print, more: Iterable[Part] = ()
) -> Design:
    """The coupon for the round piece `peg`. Its sockets are wider by the clearance and `socket_play` a side.

    `more` are the samples of a game's other fits.
    """
    deck = printing.boundary_above(socket_depth + printing.floor)
    depth = round(deck - printing.floor, 6)
    kind = choose_joint(joint, printing)
    parts = []
    for clearance, side in _sides(joint, printing):
        diameter = peg.size[0] + 2 * (clearance + socket_play)
        sample = _sample(side, f"{clearance:.2f}", diameter, depth, deck, kind.cover, printing)
        parts.append(
            _in_coupon(slab_part(f"{clearance:.2f}", ROLE, sample, peg.colour, standing=(f"{ROLE}-peg",)), "sample")
        )
    advice = (
        f"Try {kind.instructions.tried_with} in the joint of each sample, and the peg in its socket. "
        "The joint should close with a firm push, and the peg should lift out freely.",
        _THEN,
    )
    parts.append(_in_coupon(dataclasses.replace(peg, name="peg", hardware=kind.sample_hardware(), advice=advice)))
    parts += _mates(kind, deck, peg.colour)
    parts += _in_colour(more, peg.colour)
    return Design(tuple(parts), is_coupon=True, tries=(_TRIED.name,))


def design_joint_coupon(joint: JointSettings, printing: Print, colour: str, more: Iterable[Part] = ()) -> Design:
    """The coupon for a kit that has joints and no sockets. `more` are the samples of its other fits."""
    kind, deck = choose_joint(joint, printing), printing.boundary_above(2 * LABEL_DEPTH + printing.floor)
    parts = []
    for clearance, side in _sides(joint, printing):
        sample = _sample(side, f"{clearance:.2f}", 0, 0, deck, kind.cover, printing)
        parts.append(_in_coupon(slab_part(f"{clearance:.2f}", ROLE, sample, colour), "sample"))
    advice = (
        f"Try {kind.instructions.tried_with} in the joint of each sample. It should close with a firm push.",
        _THEN,
    )
    parts[0] = dataclasses.replace(parts[0], hardware=kind.sample_hardware(), advice=advice)
    return Design(
        (*parts, *_mates(kind, deck, colour), *_in_colour(more, colour)), is_coupon=True, tries=(_TRIED.name,)
    )


def design_jointless_coupon(samples: Sequence[Part]) -> Design:
    """The coupon for a kit whose only fits, if any, are those of these samples."""
    if not samples:
        return Design((), is_coupon=True)
    first, *others = _in_colour(samples, samples[0].colour)
    return Design(
        (dataclasses.replace(first, advice=(*first.advice, _THEN)), *others), is_coupon=True, tries=(_TRIED.name,)
    )


def _sides(joint: JointSettings, printing: Print) -> Iterator[tuple[float, JointSide]]:
    """Each clearance to try, with the side of the joint that its sample has."""
    for clearance in clearances(printing.clearance):
        yield clearance, choose_joint(joint, printing.model_copy(update={"clearance": clearance})).second


def _mates(kind: JointKind, deck: float, colour: str) -> Iterator[Part]:
    """The printed parts to try in the samples' joints."""
    if fastener := kind.fastener(1, colour):
        yield _in_coupon(fastener)
    if kind.overhang:
        handle = Slab(shapely.box(0, -HANDLE / 2, HANDLE, HANDLE / 2), deck)
        yield _in_coupon(slab_part("tail", ROLE, _with_joint(handle, kind.first), colour))


def _in_colour(samples: Iterable[Part], colour: str) -> list[Part]:
    return [_in_coupon(dataclasses.replace(part, colour=colour), part.called) for part in samples]


def _in_coupon(part: Part, called: str = "") -> Part:
    """The part as one of the coupon's."""
    fits = part.fits and dataclasses.replace(part.fits, part=f"{ROLE}-{part.fits.part}")
    name, called = f"{ROLE}-{part.name}", called or part.name
    return dataclasses.replace(part, name=name, role=ROLE, spares=0, called=called, fits=fits)


def clearances(current: float) -> list[float]:
    return values_around(current, declarations(Print)["clearance"], STEP, SAMPLES)


def values_around(current: float, setting: Setting, step: float, count: int) -> list[float]:
    """So many values of a setting, a step apart, with the current one as near their middle as its range allows."""
    highest_start = float(setting.high or 0) - (count - 1) * step
    start = min(max(current - count // 2 * step, float(setting.low or 0)), highest_start)
    return [round(start + index * step, 2) + 0.0 for index in range(count)]


def _sample(
    side: JointSide, label: str, diameter: float, depth: float, deck: float, cover: float, printing: Print
) -> Slab:
    """A sample along X: a block with one side of a joint, then a low deck with the label and any socket."""
    _, _, block, half_block = side.zone.bounds
    text = moved(
        symbols.text_outline(label.removeprefix("0"), LABEL_HEIGHT), block + RIM / 2 + LABEL_HEIGHT / 2, angle=-90
    )
    centre = block + RIM + LABEL_HEIGHT + RIM / 2 + diameter / 2
    half_width = max(diameter / 2 + RIM, half_block + 1, text.bounds[3] + RIM)
    outline = shapely.box(0, -half_width, centre + diameter / 2 + RIM, half_width)
    label_depth = printing.whole_layers(LABEL_DEPTH)
    flat = Slab(
        outline, deck, Sockets(((centre, 0.0),) if diameter else (), diameter, depth), (Recess(text, label_depth),)
    )
    sample = _with_joint(flat, side)
    bare = dataclasses.replace(sample, recesses=(), sockets=Sockets())
    top = max(deck, printing.boundary_above(thickness_for_joints(bare, cover)))
    step = round(top - deck, 6)
    lowered = outline.buffer(1 + BEVEL, join_style="mitre") - shapely.box(-HANDLE, -half_block, block, half_block)
    return dataclasses.replace(
        sample,
        thickness=top,
        sockets=dataclasses.replace(sample.sockets, depth=depth + step),
        recesses=(*([Recess(lowered, step)] if step else []), Recess(text, label_depth + step)),
        seams=tuple(range(len(sample.outline.exterior.coords) - 1)),
    )


def _with_joint(slab: Slab, side: JointSide) -> Slab:
    """The slab with that side of a joint at its origin."""
    features = (JointFeature(side, 0, 0, 0),)
    return piece_of(slab, jointed_outline(slab.outline, features), features)
