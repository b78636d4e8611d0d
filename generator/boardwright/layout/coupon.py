"""A test print: the joint and a socket at five clearances, and the pieces to try in them."""

import dataclasses

import shapely

from boardwright import symbols
from boardwright.kit import Design, Part
from boardwright.layout.boards import BOLT, bolt_part, slab_part
from boardwright.layout.joinery import Bolt, Half, Joinery, choose_joinery
from boardwright.layout.shapes import moved
from boardwright.layout.slab import BEVEL, Fitting, Recess, Slab, Sockets, piece_of, thickness_for_joints
from boardwright.settings.describe import declarations
from boardwright.settings.tables import Print, Split

ROLE = "coupon"
STEP = 0.05
SAMPLES = 5
LABEL_HEIGHT = 4.0
LABEL_DEPTH = 0.6
RIM = 1.6
HANDLE = 10.0


def design_coupon(peg: Part, socket_play: float, socket_depth: float, split: Split, printing: Print) -> Design:
    """`peg` is the round piece that the sockets are for; they are wider by the clearance and `socket_play` a side."""
    colour = peg.colour
    deck = printing.boundary_above(socket_depth + printing.floor)
    parts = []
    for clearance in _clearances(printing.clearance):
        joinery = choose_joinery(split, printing.model_copy(update={"clearance": clearance}))
        diameter = peg.size[0] + 2 * (clearance + socket_play)
        sample = _sample(joinery, f"{clearance:.2f}", diameter, socket_depth, deck, printing)
        parts.append(slab_part(f"coupon-{clearance:.2f}", ROLE, sample, colour))
    parts.append(dataclasses.replace(peg, name="coupon-peg", role=ROLE))
    joinery = choose_joinery(split, printing)
    if joinery.kind == BOLT:
        parts.append(bolt_part("coupon-bolt", ROLE, Bolt(split.bolt_width, split.bolt_length), colour))
    elif joinery.overhang:
        parts.append(slab_part("coupon-tail", ROLE, _tail(joinery.first, deck), colour))
    tried = {"bolt": "the bolt", "screw": "a nut and a screw", "dovetail": "the tail"}[joinery.kind]
    advice = (
        f"Try {tried} in the joint of each sample, and the peg in its socket. "
        "The joint should close with a firm push, and the peg should lift out freely.",
        "Give the number on the best sample to every build: --set print.clearance=NUMBER.",
    )
    bought = (*joinery.bought, *joinery.tools) if joinery.bought else ()
    return Design(tuple(parts), hardware=bought, advice=advice)


def _clearances(current: float) -> list[float]:
    """Around the current one, within the setting's range."""
    declared = declarations(Print)["clearance"]
    highest_start = float(declared.high or 0) - (SAMPLES - 1) * STEP
    start = min(max(current - SAMPLES // 2 * STEP, float(declared.low or 0)), highest_start)
    return [round(start + index * STEP, 2) + 0.0 for index in range(SAMPLES)]


def _sample(joinery: Joinery, label: str, diameter: float, depth: float, deck: float, printing: Print) -> Slab:
    """Along X: a block with half a joint, then a low deck with the label and the socket."""
    half = joinery.second
    _, _, block, half_block = half.zone.bounds
    text = moved(
        symbols.text_outline(label.removeprefix("0"), LABEL_HEIGHT), block + RIM / 2 + LABEL_HEIGHT / 2, turn=-90
    )
    centre = block + RIM + LABEL_HEIGHT + RIM / 2 + diameter / 2
    half_width = max(diameter / 2 + RIM, half_block + 1, text.bounds[3] + RIM)
    outline = shapely.box(0, -half_width, centre + diameter / 2 + RIM, half_width)
    flat = Slab(outline, deck, Sockets(((centre, 0.0),), diameter, depth), (Recess(text, LABEL_DEPTH),))
    sample = piece_of(flat, outline, (Fitting(half, 0, 0, 0),))
    bare = dataclasses.replace(sample, recesses=(), sockets=Sockets((), diameter, 0))
    top = max(deck, printing.boundary_above(thickness_for_joints(bare, max(printing.floor, printing.wall))))
    step = round(top - deck, 6)
    lowered = outline.buffer(1 + BEVEL, join_style="mitre") - shapely.box(-HANDLE, -half_block, block, half_block)
    return dataclasses.replace(
        sample,
        thickness=top,
        sockets=dataclasses.replace(sample.sockets, depth=depth + step),
        recesses=(*([Recess(lowered, step)] if step else []), Recess(text, LABEL_DEPTH + step)),
        seams=tuple(range(len(sample.outline.exterior.coords) - 1)),
    )


def _tail(half: Half, thickness: float) -> Slab:
    outline = shapely.box(0, -HANDLE / 2, HANDLE, HANDLE / 2)
    return piece_of(Slab(outline, thickness, Sockets((), 0, 0)), outline, (Fitting(half, 0, 0, 0),))
