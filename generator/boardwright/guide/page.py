"""The page: its facts gathered from a job, and put into the templates."""

from collections import defaultdict
from pathlib import Path

import jinja2

from boardwright.export.job import Job
from boardwright.games import load_game
from boardwright.guide import filament, plates
from boardwright.guide.assembly import board
from boardwright.guide.pictures import Photographer, Picture
from boardwright.kit import Plan
from boardwright.layout.coupon import ROLE as COUPON


def page(job: Job, photographer: Photographer, preview: Picture) -> str:
    plan, printing = job.plan, job.plan.settings.print
    game = load_game(plan.settings.game)
    coupon = plan.only == (COUPON,)
    weights = {
        part.name: filament.by_colour(part, job.meshes[part.name], job.inlays.get(part.name), printing)
        for part in plan.parts
    }
    return _template().render(
        plan=plan,
        game=game,
        coupon=coupon,
        formats=job.formats,
        slicer=job.slicer,
        preview=preview,
        numbers={part.name: number for number, part in enumerate(plan.parts, 1)},
        pictures={part.name: photographer.part(part) for part in plan.parts},
        changes={
            part.name: plates.change_above(part.relief.start, [part], printing) for part in plan.parts if part.relief
        },
        spools=_spools(plan, weights),
        profile=filament,
        sheets=plates.sheets(plan, {name: sum(grams.values()) for name, grams in weights.items()}),
        boards=[board(assembly, photographer) for assembly in plan.design.assemblies if assembly.joints],
        rules=() if coupon else game.rules(plan.settings),
    )


def _spools(plan: Plan, weights: dict[str, dict[str, float]]) -> list[tuple[str, float, list[str]]]:
    """Each colour, its grams, and what it is for."""
    grams: dict[str, float] = defaultdict(float)
    uses: dict[str, dict[str, None]] = defaultdict(dict)
    for part in plan.parts:
        for colour, weight in weights[part.name].items():
            grams[colour] += weight * part.copies
            second = f"{part.inlay.name} inlay" if part.inlay else f"top of {part.role}"
            uses[colour][part.role if colour == part.colour else second] = None
    return [(colour, grams[colour], list(uses[colour])) for colour in grams]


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
        "grams": lambda value: f"{max(1, round(value))}\N{NO-BREAK SPACE}g",
    }
    return environment.get_template("guide.html.j2")
