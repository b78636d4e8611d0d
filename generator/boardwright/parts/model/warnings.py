"""What the user should know of a split model: glue, other joints than were asked for, and no mark."""

from collections.abc import Iterator, Sequence

from boardwright.splitting.model.joint_sites import Joinery
from boardwright.splitting.model.search import SplitResult


def model_warnings(name: str, split: SplitResult, joinery: Joinery, unmarked: Sequence[str]) -> Iterator[str]:
    def seam(pair: Sequence[int]) -> str:
        return " and ".join(split.pieces[number].place for number in sorted(pair))

    for pair in split.glued:
        yield f"The seam between {seam(pair)} of {name} has no room for a joint, so glue alone holds it."
    if joinery.stated and (hidden := joinery.hidden):
        others = sorted({tuple(sorted(joint.site.seam.pair)) for joint in split.joints if joint.kind is not hidden})
        if others:
            every = all(joint.kind is not hidden for joint in split.joints)
            where = "on every seam" if every else "between " + "; ".join(map(seam, others))
            sliding = "" if hidden.face_down else ", on every seam that closes in the same step"
            yield (
                f"{name} has dovetails in place of {hidden.name}s {where}. "
                f"A {hidden.name} needs solid material {hidden.roof:.1f} mm thick on both sides{sliding}."
            )
    if unmarked:
        yield (
            f"{', '.join(unmarked)} of {name} {'have' if len(unmarked) > 1 else 'has'} no flat underside that is "
            "wide and thick enough for a mark. The guide has the map of places."
        )
