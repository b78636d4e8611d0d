"""What was done to a user's model, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from boardwright.errors import counted, listed
from boardwright.kit import Joint, Plan


def model_notes(plan: Plan) -> Iterator[str]:
    """How it was turned and scaled, and whether it was split. Nothing for a game."""
    bodies = [(assembly, assembly.source) for assembly in plan.design.assemblies if assembly.source]
    if not bodies or plan.only:
        return
    (_, first), others = bodies[0], bodies[1:]
    yield f"{first.file} was {first.turned}." if first.turned else f"{first.file} was not turned: it lay as it prints."
    if (scale := dict(plan.settings)["model"].scale) != 1:
        yield f"It is scaled to {scale:g} times its size."
    for assembly, source in others:
        if source.turned != first.turned:
            yield f"{assembly.name} was {source.turned or 'not turned'}."
    split = [assembly for assembly, _ in bodies if len(assembly.bodies) > 1]
    for assembly in split:
        pieces = f"{assembly.name if others else 'It'} is split into {len(assembly.bodies)} pieces"
        yield f"{pieces}, with {joints_in_words(assembly.joints)}."
    if not others and not split:
        yield "It fits the bed, so it is plated whole."
    elif (whole := len(bodies) - len(split)) == 1:
        yield "Its other body fits the bed, so that is plated whole."
    elif whole:
        yield f"Its {'other ' if split else ''}{whole} bodies fit the bed, so each is plated whole."


def joints_in_words(joints: Iterable[Joint]) -> str:
    kinds = Counter(joint.kind.replace("glue", "glued seam") for joint in joints)
    return listed(counted(count, kind) for kind, count in kinds.most_common()) if kinds else "no joint"


def supports(plan: Plan) -> str:
    """The supports that the parts need, as it follows "with"."""
    hangs = plan.design.model and plan.design.model.overhangs
    return "supports only where the model's own overhangs need them" if hangs else "no supports"
