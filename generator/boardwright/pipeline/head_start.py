"""Planning on one core while the kernel loads on another, for a build that is sure to need the kernel."""

import contextlib
from collections.abc import Iterable

import boardwright as bw
from boardwright.cache import Cache
from boardwright.cad.loading import may_have_run, preload_kernel
from boardwright.errors import InputError
from boardwright.games import SPLIT
from boardwright.kit import Plan
from boardwright.settings.tables import Settings


def plan_to_build(settings: Settings, *, only: Iterable[str], slicer: str | None, cache: bool) -> Plan:
    """The same plan as `plan` gives."""

    def planned() -> Plan:
        return bw.plan(settings, only=only, slicer=slicer, cache=cache)

    if settings.game == SPLIT or Cache.open(cache).get(_note(settings)) is not None:
        return planned()
    from boardwright.processes import Fork, StoppedError, may_fork

    if may_fork() and not may_have_run():
        with contextlib.suppress(StoppedError), Fork(planned) as fork:
            with contextlib.suppress(InputError):  # a fault in the plan is told first, and the build tells this one
                preload_kernel()
            return fork.receive()
    return planned()


def note_solids(plan: Plan, cache: Cache) -> None:
    """Note that the cache has solids of this game. Only its plan can then tell whether a build needs the kernel."""
    cache.remember(_note(plan.settings), bytes)


def _note(settings: Settings) -> tuple[str, str]:
    return "has solids", settings.game
