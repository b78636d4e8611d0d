"""What a plan's data shows of the printed parts: a second colour that will not be seen, or a piece that topples."""

import dataclasses
import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import shapely

from boardwright.errors import Key, Message, as_message, listed, plural
from boardwright.games import GAMES, load_game
from boardwright.games.game import Adviser, Faint
from boardwright.kit import Part, Plan
from boardwright.kit.storage import BOX_ROLE
from boardwright.symbols.palette import LEGIBLE, contrast

SLENDEREST = 3
"""The most that a piece's height may be, in widths. At that, a tilt of about 18° topples it."""


def with_part_warnings(plan: Plan) -> Plan:
    """The plan with the warnings for the parts that it has now."""
    if plan.design.model:  # its shapes are the user's own, in one colour
        return plan
    game = plan.settings.game
    adviser = load_game(game).adviser if game in GAMES else Adviser[Any]()
    # A game knows nothing of its box.
    pieces = tuple(part for part in plan.parts if part.role != BOX_ROLE)
    own = dataclasses.replace(plan, design=dataclasses.replace(plan.design, parts=pieces))
    warnings = (*_unseen(own, adviser), *_unsteady(own, adviser), *adviser.warnings(plan.settings, pieces))
    return dataclasses.replace(plan, part_warnings=(*warnings, *_faint_lid(plan)))


def _faint_lid(plan: Plan) -> Iterator[str]:
    box = plan.settings.box
    two_tone = any(part.role == BOX_ROLE and part.coloured_relief for part in plan.parts)
    if two_tone and contrast(box.colour, box.accent_colour) < LEGIBLE:
        yield Message(
            "The lid's two colours have too little contrast, with ",
            _joined((Key("box.colour", box.colour), Key("box.accent_colour", box.accent_colour)), " and "),
            ". The filament change will hardly show. Make one of them lighter or darker.",
        )


def _unseen(plan: Plan, adviser: Adviser[Any]) -> Iterator[str]:
    on_purpose = adviser.means_one_colour(plan.settings)
    inlays = [(part, part.inlay) for part in plan.parts]
    reliefs = [(part, part.coloured_relief if on_purpose else part.relief) for part in plan.parts]
    for marked, outcome in (
        (inlays, "A level inlay has only its colour to be seen by."),
        (reliefs, "The filament change will hardly show."),
    ):
        found = [(part, mark.colour) for part, mark in marked if mark and contrast(part.colour, mark.colour) < LEGIBLE]
        if not (faint := [part for part, _ in found]):
            continue
        for_some = all(contrast(part.colour, colour, full_vision=True) >= LEGIBLE for part, colour in found)
        fault = "have too little contrast" + " for colour-blind players" * for_some
        words = adviser.faint(plan.settings, faint, plan.parts) or Faint(
            f"two colours of {listed(part.name for part in faint)}", (), "Make one of them lighter or darker."
        )
        cause = Message(", with ", _joined(words.keys, " and ")) if words.keys else ""
        yield Message(f"The {words.what} {fault}", cause, f". {outcome} ", as_message(words.hint))


def _unsteady(plan: Plan, adviser: Adviser[Any]) -> Iterator[str]:
    """A warning for each role with a part that is too slender. What is joined to others is held up by them."""
    held = {piece.part for assembly in plan.design.assemblies if assembly.joints for piece in assembly.pieces}
    loose = [(part, _width(part)) for part in plan.parts if part.name not in held and not part.fastener]
    slender: dict[str, list[tuple[Part, float]]] = {}
    for part, width in loose:
        if part.height > SLENDEREST * width + 1e-6:
            slender.setdefault(part.role, []).append((part, width))
    for role, found in slender.items():
        part, width = max(found, key=lambda each: each[0].height / each[1])
        tallest, narrowest = math.floor(SLENDEREST * width * 10 + 1e-6) / 10, math.ceil(part.height / SLENDEREST)
        ways = () if part.edited else adviser.steadier(plan.settings, role, tallest, narrowest)
        hint = Message("Use ", _joined((_joined(way, " with ") for way in ways), ", or "), ".")
        general = f"Make them at most {tallest:g} mm tall, or at least {narrowest:g} mm wide."
        yield Message(
            f"The {plural(part.noun)} are {part.height:g} mm tall and {width:g} mm wide, and will topple easily: "
            f"a steady piece is at most {SLENDEREST} times as tall as it is wide. ",
            hint if ways else general,
        )


def _width(part: Part) -> float:
    """The least width of the footprint, whichever way it is turned."""
    ring = shapely.get_coordinates(part.footprint.convex_hull)
    edges = np.diff(ring, axis=0)
    normals = edges[:, ::-1] * (1, -1) / np.hypot(*edges.T)[:, None]
    return round(float(np.ptp(ring @ normals.T, axis=0).min()), 2)


def _joined(terms: Iterable[Key | Message], between: str) -> Message:
    runs: list[str | Key] = [run for term in terms for run in (between, term)]
    return Message(*runs[1:])
