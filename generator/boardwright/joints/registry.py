"""The kinds of joint by name, and the settings that choose one."""

from typing import Literal

from boardwright.joints.bolt import BoltJoint, BoltSettings
from boardwright.joints.dovetail import DovetailJoint
from boardwright.joints.glue import GlueJoint
from boardwright.joints.kind import JointKind
from boardwright.joints.screw import ScrewJoint, ScrewSettings
from boardwright.settings.declare import Table, choice
from boardwright.settings.tables import Print

JOINTS = {kind.name: kind for kind in (BoltJoint, ScrewJoint, DovetailJoint)}
KINDS: dict[str, type[JointKind]] = {**JOINTS, GlueJoint.name: GlueJoint}
"""All that an assembly may have: the joints that can be chosen, and glue."""


class _Choice(Table):
    joint: Literal[*JOINTS] = choice(  # type: ignore[valid-type]
        BoltJoint.name, " ".join(f"{name}: {kind.instructions.summary}" for name, kind in JOINTS.items())
    )


class JointSettings(BoltSettings, ScrewSettings, _Choice):
    """The choice of joint, and every kind's own settings. The keys of the last base come first."""


def choose_joint(settings: JointSettings, printing: Print) -> JointKind:
    return JOINTS[settings.joint](settings, printing)
