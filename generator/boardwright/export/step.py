"""STEP, for other CAD programs: one file a part, and one of the whole game on its table."""

import functools

from boardwright.cad.kernel import Solids, mesh_only
from boardwright.errors import Argument, InputError
from boardwright.export.job import Job
from boardwright.kit import Plan

ASSEMBLY = "assembly"


def prepare(plan: Plan) -> None:
    if plan.design.model:
        raise InputError(
            "A model is split as a mesh, whatever its file's format, and STEP holds only solids.",
            hint=("Leave step out of ", Argument("formats"), "."),
        )
    if name := mesh_only(plan.parts):
        raise InputError(
            f"{name} is a mesh, and STEP holds only solids.", hint=("Leave step out of ", Argument("formats"), ".")
        )


def write(job: Job) -> None:
    plan, solids = job.plan, Solids()
    for part in plan.parts:
        stem = f"{part.name}_part" if part.name.casefold() == ASSEMBLY else part.name
        bodies = {stem: part.recipe} | ({f"{part.name}_inlay": part.inlay.recipe} if part.inlay else {})
        for name, recipe in bodies.items():
            job.write(
                f"step/{name}.step",
                job.cache.remember(("step", name, recipe), functools.partial(solids.step, recipe, name)),
            )
    looks = [(part.name, part.recipe, part.colour, part.inlay, part.relief) for part in plan.parts]
    key = ("step", ASSEMBLY, plan.settings.name, plan.table, looks)
    job.write(f"step/{ASSEMBLY}.step", job.cache.remember(key, lambda: solids.assembly_step(plan, ASSEMBLY)))
