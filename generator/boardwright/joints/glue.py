"""A plain seam, glued: the last resort where the material has no room for a joint."""

from boardwright.joints.kind import Instructions, JointKind
from boardwright.kit import Hardware

GLUE = Hardware("glue", 1, shared=True, called="super glue (cyanoacrylate), best as a gel")


class GlueJoint(JointKind):
    name = "glue"
    pressed_down = True
    instructions = Instructions(
        summary="a plain seam.",
        advice="Nothing aligns a plain seam, so glue it on a flat table, over baking paper, and hold it until it sets. "
        "Super glue suits PLA; for PETG use two-part epoxy.",
        step="Face up. Glue the edge of the grey side, set the blue side against it, and line up their outlines.",
        diagram='<path d="M0 40H177V80H0Z" fill="#a9adb3"/><path d="M360 40H183V80H360Z" fill="#6fa3d8"/>'
        '<path d="M177 40h6v40h-6Z" fill="#f2780c"/>'
        '<text x="180" y="28">glue</text><text x="180" y="108">seen from the side</text>',
        caption="This seam has no room for a joint, so glue alone holds it.",
        tried_with="",
    )

    def hardware(self, joints: int) -> tuple[Hardware, ...]:
        return (GLUE,)
