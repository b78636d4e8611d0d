"""From settings and a printer to a plan. Never loads the CAD kernel."""

import dataclasses
from collections.abc import Iterable

from boardwright.cache import Cache
from boardwright.errors import InputError, did_you_mean, quote
from boardwright.games import load_game
from boardwright.kit import Design, Plan
from boardwright.layout.bed import Bed
from boardwright.layout.plates import pack_plates
from boardwright.printers import Printer
from boardwright.reading.files import fold
from boardwright.settings.tables import Settings


def plan(
    settings: Settings, printer: Printer | None = None, *, only: str | Iterable[str] = (), cache: bool = True
) -> Plan:
    """Every part, joint and plate of the kit. With no printer, parts are whole and there are no plates.

    `only` limits the kit to some roles or parts.
    """
    bed = _bed(settings, printer)
    design = load_game(settings.game).design(settings, bed, Cache.open(cache))
    chosen = _chosen(design, [only] if isinstance(only, str) else only)
    return _on_plates(Plan(settings, printer, _limited(design, chosen) if chosen else design, only=chosen), bed)


def plan_coupon(settings: Settings, printer: Printer | None = None) -> Plan:
    """A small test print that finds the printer's `print.clearance`."""
    game = load_game(settings.game)
    if game.coupon is None:
        raise InputError(f"{game.title} has no joints or sockets for a coupon to test. Build the kit itself.")
    return _on_plates(Plan(settings, printer, game.coupon(settings), only=("coupon",)), _bed(settings, printer))


def _bed(settings: Settings, printer: Printer | None) -> Bed | None:
    return Bed(printer, settings.print.margin) if printer else None


def _on_plates(plan: Plan, bed: Bed | None) -> Plan:
    return dataclasses.replace(plan, plates=pack_plates(plan.parts, bed, plan.settings.filaments)) if bed else plan


def _chosen(design: Design, wanted: Iterable[str]) -> tuple[str, ...]:
    roles = list(dict.fromkeys(part.role for part in design.parts))
    known = [*roles, *(part.name for part in design.parts)]
    chosen = set()
    for word in (word for item in wanted for word in item.split(",")):
        name = next((name for name in (fold(word), fold(word).removesuffix("s")) if name in known), None)
        if name is None:
            raise InputError(
                f"--only {quote(word)} is neither a role nor a part of this kit.{did_you_mean(word, known)} "
                f"Use one of {', '.join(roles)}, or a part's name from `boardwright plan`."
            )
        chosen.add(name)
    return tuple(sorted(chosen))


def _limited(design: Design, chosen: tuple[str, ...]) -> Design:
    parts = tuple(part for part in design.parts if part.name in chosen or part.role in chosen)
    names = {part.name for part in parts}
    assemblies = tuple(each for each in design.assemblies if all(piece.part in names for piece in each.pieces))
    joined = {piece.part for each in design.assemblies if each.joints for piece in each.pieces}
    return dataclasses.replace(
        design,
        parts=parts,
        assemblies=assemblies,
        table=tuple(piece for piece in design.table if piece.part in names),
        hardware=design.hardware if joined & names else (),
        advice=design.advice if joined & names else (),
    )
