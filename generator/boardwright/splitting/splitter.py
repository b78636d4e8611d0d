"""One splitter for any flat thing: whole if it fits, else in its own preferred way, else as the best grid."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from boardwright.errors import InputError, Key, Message, quote
from boardwright.joints.kind import JointKind
from boardwright.joints.placement import JointLayout, joint_layouts
from boardwright.joints.registry import JOINTS
from boardwright.joints.sides import jointed_outline
from boardwright.packing.bed import Bed
from boardwright.splitting.plan import SplitPlan
from boardwright.splitting.seam_map import SeamMap
from boardwright.splitting.settings import Split

CRAMPED, HOOKED = "are too small to hold", "hook round each other, and cannot slide together for"


@dataclass(frozen=True)
class Workpiece:
    """All that the splitter knows of what it cuts."""

    name: str
    outline: shapely.Polygon
    seams: SeamMap
    preferred: SplitPlan | None = None
    size_key: Key | None = None
    """The setting that makes it larger or smaller, for hints."""


@dataclass(frozen=True)
class JointedSplit:
    plan: SplitPlan
    joints: JointLayout
    outlines: tuple[shapely.Polygon, ...]
    """Each region with what its joints add and remove."""


class _Attempt(NamedTuple):
    splits: list[JointedSplit]
    fault: str = ""
    """Why no plan could be jointed: `CRAMPED` or `HOOKED`. It is empty if one could, or if there was no plan."""


def split(work: Workpiece, settings: Split, kind: JointKind, bed: Bed | None) -> list[JointedSplit]:
    """The best splits that fit the bed, which differ only in their joints. There are none for what stays whole."""
    if settings.always_preferred and work.preferred:
        if found := preferred_split(work, settings, kind, bed):
            return found
        raise InputError(
            (Key("split.mode", settings.mode), f" cuts the {work.name} into pieces too large", *_on(bed, "for"), "."),
            ["split.mode"],
            hint='Use "auto".',
            choices=["auto"],
        )
    if bed is None or bed.fits(work.outline):
        return []
    _require_splittable(work, settings, bed)
    preferred = _if_it_fits(work.preferred, bed) if settings.mode != "grid" else []

    def attempt(joint: JointKind) -> _Attempt:
        plans = itertools.chain(preferred, work.seams.grids(work.outline, bed, joint.overhang))
        best, seams = _first_that_fits(work.seams, plans, joint, bed), work.seams
        while not best.splits and seams.fallback:
            seams = seams.fallback
            other = _first_that_fits(seams, seams.grids(work.outline, bed, joint.overhang), joint, bed)
            best = other if other.splits or not best.fault else best
        return best

    found, fault = attempt(kind)
    if fault:
        raise _wrong_joint(work, fault, kind, _joints_that_fit(attempt, settings, kind), bed)
    if not found:
        raise InputError(
            (_too_large(work, bed), ", and no way was found to cut it into sturdy pieces that fit."),
            _size_keys(work),
            hint=("Use a larger bed", *_or_lower(work), "."),
        )
    return found


def preferred_split(work: Workpiece, settings: Split, kind: JointKind, bed: Bed | None = None) -> list[JointedSplit]:
    """The workpiece's own split with its joints, unless its pieces are too large for the bed."""

    def attempt(joint: JointKind) -> _Attempt:
        return _first_that_fits(work.seams, _if_it_fits(work.preferred, bed), joint, bed)

    found, fault = attempt(kind)
    if fault:
        # These pieces are the same on every bed, so the bed is neither to blame nor a way out.
        raise _wrong_joint(work, fault, kind, _joints_that_fit(attempt, settings, kind), bed=None)
    return found


def _if_it_fits(plan: SplitPlan | None, bed: Bed | None) -> list[SplitPlan]:
    return [plan] if plan and (bed is None or all(map(bed.fits, plan.regions))) else []


def _first_that_fits(seams: SeamMap, plans: Iterable[SplitPlan], kind: JointKind, bed: Bed | None) -> _Attempt:
    """The strongest joints of the first plan whose pieces still fit with them."""
    fault, jointed = "", False
    for plan in plans:
        if plan.hooked and not kind.pressed_down:
            fault = fault or HOOKED
            continue
        fault = CRAMPED
        for layouts in joint_layouts(plan.regions, plan.seams, seams, kind, turnable=plan.marked):
            jointed |= bool(layouts)
            options = (_jointed(plan, layout) for layout in layouts)
            if fitting := [option for option in options if bed is None or all(map(bed.fits, option.outlines))]:
                return _Attempt(fitting)
    return _Attempt([], "" if jointed else fault)


def _jointed(plan: SplitPlan, layout: JointLayout) -> JointedSplit:
    return JointedSplit(plan, layout, tuple(map(jointed_outline, plan.regions, layout.features)))


def _require_splittable(work: Workpiece, settings: Split, bed: Bed) -> None:
    if settings.mode == "never":
        raise InputError(
            (_too_large(work, bed), ", and ", Key("split.mode", settings.mode), "."),
            ["split.mode"],
            hint=('Use "auto"', *_or_lower(work), "."),
            choices=["auto"],
        )
    side = work.seams.smallest_piece
    if not bed.fits_rectangle(side, side):
        raise InputError(
            (_too_large(work, bed), f", and the bed is too small to split it: a piece needs {side:g} × {side:g} mm."),
            _size_keys(work),
            hint=("Use a larger bed", *_or_lower(work), "."),
        )


def _joints_that_fit(attempt: Callable[[JointKind], _Attempt], settings: Split, failed: JointKind) -> list[str]:
    others = (other(settings, failed.printing) for name, other in reversed(JOINTS.items()) if name != failed.name)
    return [other.name for other in others if attempt(other).splits]


def _wrong_joint(work: Workpiece, fault: str, kind: JointKind, others: list[str], bed: Bed | None) -> InputError:
    ways = [Message(" or ".join(map(quote, others)))] if others else []
    if bed:
        ways.append(Message("a larger bed"))
    if fault == CRAMPED and (work.size_key or not bed):
        ways.append(Message("a larger ", Key(work.size_key.name) if work.size_key else work.name))
    listed = [run for way in ways for run in (", or ", way)][1:]
    return InputError(
        (f"The pieces of the {work.name} {fault} ", Key("split.joint", kind.name), *_on(bed, "on"), "."),
        ["split.joint"],
        hint=("Use ", *(listed or [Message("another ", Key("split.mode"))]), "."),
        choices=others,
    )


def _too_large(work: Workpiece, bed: Bed) -> Message:
    left, front, right, back = work.outline.bounds
    width, depth = round(right - left, 2), round(back - front, 2)
    return Message(f"The {work.name} is {width:g} × {depth:g} mm, too large for ", bed.description)


def _on(bed: Bed | None, preposition: str) -> tuple[str, ...]:
    return (f" {preposition} ", bed.description) if bed else ()


def _size_keys(work: Workpiece) -> list[str]:
    return [work.size_key.name] if work.size_key else []


def _or_lower(work: Workpiece) -> tuple[str | Key, ...]:
    return (", or lower ", work.size_key) if work.size_key else ()
