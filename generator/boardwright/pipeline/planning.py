"""From settings and a printer to a plan. Never loads the CAD kernel."""

import contextlib
import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable

from boardwright.cache import NO_CACHE, Cache
from boardwright.errors import InputError, Key, quote
from boardwright.games import load_game
from boardwright.joints.registry import JOINTS
from boardwright.kit import Design, Plan, Rulebook
from boardwright.packing.bed import Bed
from boardwright.pipeline.part_warnings import with_part_warnings
from boardwright.pipeline.plating import bed_of, with_plates
from boardwright.pipeline.selection import limited, read_selection, spelled
from boardwright.pipeline.unused import unused_settings
from boardwright.printers import Printer
from boardwright.project.pictures import pictures_of
from boardwright.project.profile_values import blaming_profile, keys_from, print_warnings, suited
from boardwright.settings.slicers import CURA_MARGIN, USUAL_MARGIN, choose_slicer, default_margin
from boardwright.settings.tables import Settings

COUPON = ("coupon",)
"""The `only` of every coupon's plan, by which a kit's folder is known to hold one."""


def plan(
    settings: Settings,
    printer: Printer | None = None,
    *,
    only: str | Iterable[str] = (),
    slicer: str | None = None,
    cache: bool = True,
) -> Plan:
    """Every part, joint and plate of the kit. With no printer, here or in the preset, there are no plates.

    `only` limits the kit to some roles or parts, each with a count if that is to differ: "tower-dragon:1".
    `slicer` is the one to lay the plates out for, in place of the printer's own.
    """
    game, kit, store = load_game(settings.game), settings.origin, Cache.open(cache)
    wanted = [only] if isinstance(only, str) else list(only)
    if not wanted and kit.only == COUPON:
        return plan_coupon(settings, printer, slicer=slicer)

    def design(used: Settings, bed: Bed | None) -> Design:
        made, rules = game.design(used, bed, store), game.rules(used)
        has_coupon = (game.coupon is not None and _has_fits(made)) or (used.box.include and not made.model)
        title, credit = game.about(used) if game.about else (game.title, game.credit)
        rulebook = Rulebook(title, credit, (*rules[:1], *game.legend(made), *rules[1:]), has_coupon)
        return _boxed(dataclasses.replace(made, rulebook=rulebook), used, bed)

    try:
        return _plan_for(design, settings, printer, wanted or kit.only, slicer, store)
    except InputError as error:
        raise error.amended(source=kit.kit if not wanted and "only" in error.keys else None) from None


def plan_coupon(settings: Settings, printer: Printer | None = None, *, slicer: str | None = None) -> Plan:
    """A small test print that finds the printer's `print.clearance`, and for a kit with a box, `box.lid_play`."""
    game = load_game(settings.game)
    if game.coupon is None and not settings.box.include:
        raise InputError(
            f"{game.title} has no joints or sockets for a coupon to test.",
            hint=("Build the kit itself, or try the lid of its box with ", Key("box.include", True), "."),
        )

    def design(used: Settings, _: Bed | None) -> Design:
        from boardwright.parts.box.coupon import with_slide_sample

        coupon = game.coupon(used) if game.coupon else Design(())
        coupon = with_slide_sample(coupon, used) if used.box.include else coupon
        return dataclasses.replace(coupon, rulebook=Rulebook(game.title, game.credit))

    return _plan_for(design, settings, printer, COUPON, slicer)


def _has_fits(design: Design) -> bool:
    """Whether anything in it depends on the clearance: a joint, a cap, or a socket that is made for its pieces."""
    boards = (assembly.board for assembly in design.assemblies if assembly.board)
    return (
        any(joint.kind in JOINTS for assembly in design.assemblies for joint in assembly.joints)
        or any(part.fits for part in design.parts)
        or any(board.sockets and board.sockets.parts for board in boards)
    )


def _boxed(design: Design, settings: Settings, bed: Bed | None) -> Design:
    if not settings.box.include:
        return design
    from boardwright.parts.box.design import with_boxes  # slow to import, and few kits have a box

    return with_boxes(design, settings, bed)


def _plan_for(
    design: Callable[[Settings, Bed | None], Design],
    settings: Settings,
    printer: Printer | None,
    only: Iterable[str],
    slicer: str | None,
    cache: Cache = NO_CACHE,
) -> Plan:
    """The plan of a design that is made once the settings have the printer's and the slicer's values."""
    printer = printer or settings.origin.printer
    chosen = choose_slicer(slicer) if slicer is not None else settings.origin.slicer or (printer or Printer).slicer
    # The plan has its own limit, so its settings are those of the whole game.
    settings = settings.with_origin(dataclasses.replace(settings.origin, only=()))

    def attempt(machine: Printer | None) -> Plan:
        used = suited(settings, machine, chosen)
        bed = bed_of(used, machine, chosen) if machine else None
        whole = design(used, bed)
        planned = plan_design(whole, used, machine, only, chosen, cache)
        return dataclasses.replace(planned, setting_warnings=unused_settings(used, whole, machine, bed))

    try:
        return blaming_profile(attempt, printer)
    except InputError as error:
        if "margin" in settings.print.stated or Key("print.margin", CURA_MARGIN) not in error.reason.runs:
            raise
        hint = (
            error.hint,
            " That margin is for Cura's brim: without one, use ",
            Key("print.margin", USUAL_MARGIN),
            ".",
        )
        raise InputError(error.reason, error.keys, hint=hint, choices=error.choices) from None


def plan_design(
    design: Design,
    settings: Settings,
    printer: Printer | None = None,
    only: Iterable[str] = (),
    slicer: str | None = None,
    cache: Cache = NO_CACHE,
) -> Plan:
    """The plan of any design, a game's or not. Of the settings it needs only those that `Settings` itself has."""
    if settings.box.include and not design.storage:
        bed = bed_of(settings, printer, slicer or printer.slicer) if printer else None
        design = _boxed(design, settings, bed)
    for name, count in Counter(part.name for part in design.parts).items():
        if count > 1:
            raise InputError(f"{count} parts are called {quote(name)}.", hint="Give each a name of its own.")
    chosen = read_selection(design, only)
    design = limited(design, chosen) if chosen else design
    pictures = pictures_of(settings, design.symbol_count)
    planned = Plan(settings, printer, design, only=spelled(chosen), pictures=pictures)
    return _laid_out(with_part_warnings(planned), slicer or planned.slicer, cache)


def _laid_out(plan: Plan, slicer: str, cache: Cache = NO_CACHE) -> Plan:
    return with_plates(
        dataclasses.replace(
            plan,
            chosen_slicer=None if slicer == (plan.printer or Printer).slicer else slicer,
            from_printer=keys_from(plan.printer, plan.settings.print),
            print_warnings=tuple(print_warnings(plan.settings, plan.printer, slicer)),
        ),
        cache,
    )


def for_slicer(before: Plan, slicer: str, cache: bool) -> Plan:
    """The plan as it would have been for this slicer. Where its parts cannot follow, it keeps them and its margin."""
    if slicer == before.slicer:
        return before
    settings, printing = before.settings, before.settings.print
    if "margin" in printing.stated or printing.margin == default_margin(slicer):
        return _laid_out(before, slicer)

    def again(slicer: str) -> Plan:
        if before.design.is_coupon:
            return plan_coupon(settings, before.printer, slicer=slicer)
        return plan(settings, before.printer, only=before.only, slicer=slicer, cache=cache)

    # Another margin may split the boards in another way, so a plan that is as its game made it is made afresh.
    with contextlib.suppress(InputError):
        if before.design.rulebook and again(before.slicer).design == before.design:
            return again(slicer)
    with contextlib.suppress(InputError):
        return _laid_out(dataclasses.replace(before, settings=suited(settings, before.printer, slicer)), slicer)
    stated = settings.model_copy(update={"print": printing.model_copy(update={"margin": printing.margin})})
    return _laid_out(dataclasses.replace(before, settings=stated), slicer)
