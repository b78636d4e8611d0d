"""The road from a plan to a kit: solids, meshes, files, checks, and only then delivery."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from boardwright.cache import Cache
from boardwright.errors import Argument, InputError
from boardwright.export import model, preset
from boardwright.export.formats import CHECKED_FORMATS, choose_formats, exporter
from boardwright.export.job import Job
from boardwright.export.manifest import manifest_text, write_manifest
from boardwright.geometry.mesh import Mesh
from boardwright.kit import Plan, Recipe
from boardwright.pipeline.checker import Checker
from boardwright.pipeline.delivery import Destination
from boardwright.pipeline.head_start import note_solids
from boardwright.pipeline.meshing import count_solids, make_meshes
from boardwright.pipeline.planning import for_slicer
from boardwright.pipeline.unused import unused_by_formats
from boardwright.processes import Fork, StoppedError, may_fork
from boardwright.reading.files import check_working_folder, typed_path
from boardwright.reading.saving import NO_ROOM
from boardwright.settings.slicers import choose_slicer

GUIDE = "guide"
Progress = Callable[[int, int, str], None]
"""A callback that takes the steps done, the steps in all, and what is being done now."""


@dataclass(frozen=True)
class Built:
    """A kit that passed its checks and is in place."""

    folder: Path
    files: tuple[str, ...]
    """The kit's files, relative to the folder, with forward slashes."""
    warnings: tuple[str, ...] = ()


def build(
    plan: Plan,
    out: str | os.PathLike[str] | None = None,
    *,
    formats: str | Iterable[str] | None = None,
    slicer: str | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Built:
    """Make the plan's files, prove them, and put them in `out`. A failure leaves `out` as it was.

    A `slicer` that is not the plan's has the plates laid out again.
    """
    known = plan.warnings
    plan = plan if slicer is None else for_slicer(plan, choose_slicer(slicer), cache)
    chosen = choose_formats(formats, plan)
    if out is None:
        check_working_folder()
    home = plan.default_folder if out is None else typed_path(out)
    store = Cache.open(cache)
    recipes = {part.name: part.recipe for part in plan.parts}
    recipes |= {f"{part.name} inlay": part.inlay.recipe for part in plan.parts if part.inlay}
    step = _stepper(progress, len(recipes) + len(chosen) + 2)

    with _disk_errors(home):
        destination = Destination(home, plan)
        # The folder comes first, so that one which cannot be made is refused before the slow work.
        with destination.staged() as folder, Checker(store) as checker:
            meshes = _meshes(recipes, store, checker, step, has_guide=GUIDE in chosen)
            inlays = {part.name: meshes.pop(f"{part.name} inlay") for part in plan.parts if part.inlay}
            preset_file, symbols_folder = destination.own_names()
            job = Job(plan, meshes, inlays, chosen, store, folder, symbols_folder)
            model.write(job)
            _write_and_check(job, checker, step)
            preset.write(job, preset_file)
            files = write_manifest(job)
            warnings = destination.deliver(files)
    note_solids(plan, store)
    store.trim()
    step("done")
    fresh = (new for new in plan.warnings if new not in known)
    return Built(home, tuple(files), (*fresh, *unused_by_formats(plan.settings, chosen), *warnings))


def _meshes(
    recipes: dict[str, Recipe], store: Cache, checker: Checker, step: Callable[[str], None], *, has_guide: bool
) -> dict[str, Mesh]:
    cached = {name: store.get(recipe) for name, recipe in recipes.items()}
    missing = {name: recipe for name, recipe in recipes.items() if cached[name] is None}
    needs_kernel = count_solids(missing.values()) > 0
    step("loading CadQuery" if needs_kernel else "starting")
    if needs_kernel or (missing and has_guide):  # or there is nothing to do while the checks run
        checker.warm_up()
    meshes = {}
    with contextlib.closing(make_meshes(missing)) as made:
        for name, data in cached.items():
            if data is None:
                store.put(recipes[name], data := next(made))
            meshes[name] = Mesh.from_bytes(data)
            step(name)
    return meshes


def _write_and_check(job: Job, checker: Checker, step: Callable[[str], None]) -> None:
    """The formats that are checked come first, so that the others are made while the checks run."""
    forks_guide = GUIDE in job.formats and may_fork()
    own = [name for name in job.formats if not (forks_guide and name == GUIDE)]
    last_checked = [name for name in own if name in CHECKED_FORMATS][-1]
    with Fork(lambda: exporter(GUIDE).draw(job)) if forks_guide else contextlib.nullcontext() as guide:
        for name in own:
            step(f"writing {name}")
            exporter(name).write(job)
            if name == last_checked:
                checker.start(job.folder, manifest_text(job), is_last=name == own[-1])
        step("checking")
        checker.finish()
        if guide:
            step(f"writing {GUIDE}")
            try:
                drawn = guide.receive()
            except StoppedError:  # the fork only saves time
                drawn = exporter(GUIDE).draw(job)
            for name, data in drawn.items():
                job.write(name, data)


def _stepper(progress: Progress | None, total: int) -> Callable[[str], None]:
    done = iter(range(total + 1))
    return lambda doing: progress(next(done), total, doing) if progress else None


@contextlib.contextmanager
def _disk_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        choose = "Free some space, or choose" if error.errno in NO_ROOM else "Choose"
        raise InputError(
            ("The kit cannot be written to ", folder, f": {cause}. Any earlier kit there is as it was."),
            hint=(f"{choose} another folder with ", Argument("out"), "."),
        ) from error
