"""The page: its facts gathered from a job, and put into the templates."""

from collections import defaultdict
from pathlib import Path

import jinja2

from boardwright.errors import counted
from boardwright.export.guide import filament, plates
from boardwright.export.guide.assembly import board
from boardwright.export.guide.model import model, other_bodies
from boardwright.export.guide.packing import packing
from boardwright.export.instructions.colours import colour_names
from boardwright.export.instructions.coupon import calls_for_coupon, coupon_command
from boardwright.export.instructions.hardware import purchase
from boardwright.export.instructions.model import model_notes
from boardwright.export.instructions.plates import Filament, filaments, part_changes
from boardwright.export.instructions.slicers import printing_steps
from boardwright.export.job import Job
from boardwright.export.pictures import Picture
from boardwright.joints.registry import KINDS
from boardwright.kit import Plan


def page(job: Job, preview: Picture) -> str:
    plan, printing, renderer = job.plan, job.plan.settings.print, job.renderer
    rulebook = plan.design.rulebook
    weights = {
        part.name: filament.by_colour(part, job.meshes[part.name], job.inlays.get(part.name), printing)
        for part in plan.parts
    }
    assemblies = plan.design.assemblies
    boards = [board(assembly, renderer) for assembly in assemblies if assembly.joints and not assembly.source]
    return _template().render(
        plan=plan,
        rulebook=rulebook,
        coupon=plan.design.is_coupon,
        formats=job.formats,
        steps=list(printing_steps(plan, job.formats)),
        calls_for_coupon=calls_for_coupon(plan),
        coupon_command=coupon_command(plan, Path()),
        colour_names=colour_names(plan),
        preview=preview,
        numbers={part.name: number for number, part in enumerate(plan.parts, 1)},
        pictures={part.name: renderer.part(part) for part in plan.parts},
        areas={part.name: renderer.from_above(part) for part in plan.parts},
        changes=part_changes(plan),
        spools=_spools(plan, weights),
        recommended=filament,
        drawings=plates.drawings(plan, job.formats, {name: sum(grams.values()) for name, grams in weights.items()}),
        boards=boards,
        models=[model(assembly, renderer) for assembly in assemblies if assembly.source and assembly.steps],
        other_bodies=other_bodies(plan, renderer),
        notes=list(model_notes(plan)),
        joints=dict.fromkeys(KINDS[joint.kind] for assembly in assemblies for joint in assembly.joints),
        boxes=[] if plan.design.is_coupon else packing(plan, renderer),
        rules=rulebook.sections if rulebook else (),
    )


def _spools(plan: Plan, weights: dict[str, dict[str, float]]) -> list[tuple[Filament, float]]:
    """Each filament and its grams."""
    grams: dict[str, float] = defaultdict(float)
    for part in plan.parts:
        for colour, weight in weights[part.name].items():
            grams[colour] += weight * part.copies
    return [(each, grams[colour]) for colour, each in filaments(plan.parts, colour_names(plan)).items()]


def _figure(value: float, places: int = 2) -> str:
    return f"{round(value, places):g}"


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        optimized=False,  # folding constants takes longer than the one rendering that it would speed up
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "outline": plates.outline,
        "figure": _figure,
        "counted": counted,
        "purchase": purchase,
        "grams": lambda value: f"{max(1, round(value))}\N{NO-BREAK SPACE}g",
    }
    return environment.get_template("guide.html.j2")
