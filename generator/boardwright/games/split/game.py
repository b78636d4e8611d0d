"""What a split model gives to the shared pipeline."""

from typing import TYPE_CHECKING

from boardwright.games.game import Game
from boardwright.games.split.design import design
from boardwright.games.split.settings import AUTO, SplitModel
from boardwright.joints.dovetail import DovetailJoint

if TYPE_CHECKING:
    from boardwright.kit import Design

CREDIT = "The model is its author's work, and these pieces keep its licence."


def coupon(settings: SplitModel) -> "Design":
    from boardwright.parts.coupon import design_joint_coupon

    split = settings.split
    joint = split.model_copy(update={"joint": DovetailJoint.name}) if split.joint == AUTO else split
    return design_joint_coupon(joint, settings.print, settings.model.colour)


LEADING = ("model.scale", "model.colour", "split.joint")
GAME = Game("A split model", CREDIT, SplitModel, design, lambda settings: (), coupon, leading=LEADING)
