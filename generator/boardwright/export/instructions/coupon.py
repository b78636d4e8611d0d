"""Whether a kit calls for a test coupon, and the command that makes its own."""

import re
import shlex
from collections import Counter
from pathlib import Path

from boardwright.joints.registry import JOINTS
from boardwright.kit import Plan
from boardwright.project.printer_table import printer_table
from boardwright.settings.describe import describe_settings, headings_of

MOST_SETTINGS = 4
_NO_MATTER = ("text", "colour", "symbols", "picture", "list")
"""The kinds of setting that cannot change a fit."""


def calls_for_coupon(plan: Plan) -> bool:
    """Whether to try the fit first. Part of a kit is worth that only if it has a whole board, or a box and its lid."""
    design = plan.design
    is_spare = plan.only and not (design.assemblies or design.storage)
    return bool(design.rulebook and design.rulebook.has_coupon and not is_spare)


def coupon_command(plan: Plan, folder: Path) -> str:
    """The printer and settings spelled out where they are few, or else the kit's `folder`, which holds them."""
    if plan.design.model:
        joint = f" --set split.joint={kind}" if (kind := commonest_joint(plan)) else ""
        return f"boardwright coupon {_typed(folder)}{joint}"
    changed = [
        "--box" if setting.key == "box.include" else f"--set {setting.key}={str(setting.value).lower()}"
        for setting in describe_settings(plan.settings)
        if not (setting.kind in _NO_MATTER or setting.auto or setting.value == setting.default)
    ]
    printer = printer_table(plan.printer, plan.chosen_slicer)
    # A game of named tables has no preset of its name to start from.
    if len(changed) > MOST_SETTINGS or printer.keys() - {"id", "slicer"} or headings_of(type(plan.settings)):
        return f"boardwright coupon {_typed(folder)}"
    flags = (f"--{'printer' if key == 'id' else key} {value}" for key, value in printer.items())
    return " ".join(["boardwright coupon", plan.settings.game, *flags, *changed])


def commonest_joint(plan: Plan) -> str | None:
    """The kind for a model's coupon to test, as a model may have several."""
    kinds = Counter(joint.kind for each in plan.design.assemblies for joint in each.joints if joint.kind in JOINTS)
    return next((kind for kind, _ in kinds.most_common(1)), None)


def _typed(folder: Path) -> str:
    """The folder for a shell. Without the last slash, a built-in preset or a TOML file of its name would be taken."""
    path = f"{folder.as_posix()}/" if folder.name else folder.as_posix()
    path = f"./{path}" if path.startswith("-") else path
    if re.fullmatch(r"[\w./-]+", path):
        return path
    # Double quotes serve on Windows too, but a POSIX shell expands these inside them.
    return shlex.quote(path) if re.search(r'["$`!\\]', path) else f'"{path}"'
