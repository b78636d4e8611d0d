"""STEP, one file a part, for editing in other CAD programs."""

import functools

from boardwright.cad.kernel import make_step
from boardwright.export.job import Job


def write(job: Job) -> None:
    for part in job.plan.parts:
        bodies = {part.name: part.recipe} | ({f"{part.name}_inlay": part.inlay.recipe} if part.inlay else {})
        for name, recipe in bodies.items():
            job.write(
                f"step/{name}.step",
                job.cache.remember(("step", name, recipe), functools.partial(make_step, recipe, name)),
            )
