"""Values that the user gave, and that change nothing in this kit.

Planning again without each would be slow, so rules say which they are. The tests hold the rules to real plans.
"""

from collections.abc import Collection, Iterator
from typing import Any

from boardwright.errors import Argument, Aside, Key, as_message, counted, plural
from boardwright.games import load_game
from boardwright.games.game import Adviser, Unused
from boardwright.joints.bolt import BoltJoint, BoltSettings
from boardwright.joints.registry import JOINTS, JointSettings, choose_joint
from boardwright.joints.screw import ScrewJoint, ScrewSettings
from boardwright.kit import Design
from boardwright.packing.bed import Bed
from boardwright.printers import Printer
from boardwright.settings.dotted import value_of, with_value
from boardwright.settings.laser import Laser
from boardwright.settings.slicers import USUAL_MARGIN
from boardwright.settings.tables import Settings
from boardwright.splitting.settings import Split

_JOINT_OF = dict.fromkeys(BoltSettings.model_fields, BoltJoint.name)
_JOINT_OF |= dict.fromkeys(ScrewSettings.model_fields, ScrewJoint.name)
_NO_PLATES = Unused("there are no plates without a printer")


def unused_settings(settings: Settings, design: Design, printer: Printer | None, bed: Bed | None) -> tuple[str, ...]:
    """A warning for each such value. `design` is the whole game's, as a partial kit shares its preset with that."""
    adviser = load_game(settings.game).adviser
    warnings = []
    for key, usual in _changes(settings):
        if key == "split.mode" and usual != "auto":  # the rules compare a mode with "auto"
            continue
        before = with_value(settings, key, usual)
        unused = _in_box(key, settings) or _in_split(key, settings, before, design)
        # A coupon is made from the whole game's preset, and is meant to use little of it.
        if not unused and not design.is_coupon:
            unused = (
                _in_print(key, settings, before, design, printer)
                or adviser.unused(key, settings, before, design, bed)
                or _rounded_away(key, settings, before, adviser)
            )
        if unused:
            warnings.append(_warning(key, settings, unused))
    return tuple(warnings)


def unused_by_formats(settings: Settings, formats: Collection[str]) -> tuple[str, ...]:
    """A warning for each of the laser's values that the formats to be written do not use."""
    warnings = []
    for key, _ in _changes(settings):
        table, _, name = key.partition(".")
        users = ("svg",) if name == "line_width" else ("svg", "dxf")
        if isinstance(getattr(settings, table), Laser) and set(users).isdisjoint(formats):
            unused = Unused(f"no {' or '.join(users)} is written", Argument("formats", ",".join((*formats, "svg"))))
            warnings.append(_warning(key, settings, unused))
    return tuple(warnings)


def _changes(settings: Settings) -> Iterator[tuple[str, object]]:
    """Each key that the user changed, with the value that it had."""
    saved = settings.as_stated()
    for key, usual in settings.origin.stated.items():
        if saved.get(key, value_of(settings, key)) not in (None, usual):
            yield key, usual


def _warning(key: str, settings: Settings, unused: Unused) -> Aside:
    given, reason = Key(key, value_of(settings, key)), as_message(unused.reason)
    if unused.raised_to is not None:
        return Aside(given, " is not used, as ", reason, ". Use ", Key(key, unused.raised_to), " or more.")
    usual = settings.origin.stated[key]
    follows = usual is None or (key == "print.margin" and usual == USUAL_MARGIN)
    other = (", or use ", unused.unless) if unused.unless else ()
    return Aside(
        given, " has no effect, as ", reason, ". Go back to ", Key(key, "auto" if follows else usual), *other, "."
    )


def _in_box(key: str, settings: Settings) -> Unused | None:
    if key.startswith("box.") and key != "box.include" and not settings.box.include:
        return Unused("the kit has no box", Key("box.include", True))
    if key == "box.text" and not settings.box.lettered:
        return Unused("the lid has no words", Key("box.lettered", True))
    return None


def _in_print(key: str, settings: Settings, before: Settings, design: Design, printer: Printer | None) -> Unused | None:
    if key == "print.margin" and not printer:
        return _NO_PLATES
    if key == "print.filaments":
        automatic = max((printer or Printer).filaments or 1, 2 if settings.inlaid else 1)
        usual = before.print.filaments or automatic
        if settings.filaments == usual:
            return None
        if not printer:
            return _NO_PLATES
        if (most := _most_colours(design)) <= min(usual, settings.filaments):
            return Unused(f"no plate needs more than {counted(most, 'filament')}")
    return None


def _most_colours(design: Design) -> int:
    """The most filaments that a plate could use. Only parts with the same body, relief and group share one."""
    plates: dict[object, set[str]] = {}
    for part in design.parts:
        colours = plates.setdefault((part.plate_group, part.colour, part.coloured_relief), set())
        colours.update(body.colour for body in (part, part.inlay, part.relief) if body)
    return max(map(len, plates.values()))


def _in_split(key: str, settings: Settings, before: Settings, design: Design) -> Unused | None:
    table, _, name = key.partition(".")
    split = getattr(settings, table)
    if not isinstance(split, Split):
        return None
    if not design.is_coupon and not any(len(assembly.pieces) > 1 for assembly in design.assemblies):
        return Unused("the model is not split" if design.model else "no board is split")
    if name not in _JOINT_OF:
        return None
    if split.joint not in JOINTS:
        is_used = any(joint.kind == _JOINT_OF[name] for assembly in design.assemblies for joint in assembly.joints)
        return None if is_used else Unused(f"no joint is a {_JOINT_OF[name]}", Key(f"{table}.joint", _JOINT_OF[name]))
    if _JOINT_OF[name] != split.joint:
        return Unused(f"the joints are {plural(split.joint)}", Key(f"{table}.joint", _JOINT_OF[name]))
    same = _joint(split, settings) == _joint(getattr(before, table), settings)
    return _same_layers(settings) if same else None


def _joint(split: JointSettings, settings: Settings) -> object:
    kind = choose_joint(split, settings.print)
    return kind.first, kind.second, kind.fastener(1, ""), kind.hardware(1)


def _rounded_away(key: str, settings: Settings, before: Settings, adviser: Adviser[Any]) -> Unused | None:
    value, usual = value_of(settings, key), value_of(before, key)
    # Describing a board takes time, and heights that are layers apart cannot round to the same one.
    if not isinstance(value, float) or usual is None or abs(value - usual) > 2 * settings.print.layer:
        return None
    now = adviser.in_layers(key, settings)
    return _same_layers(settings) if now is not None and now == adviser.in_layers(key, before) else None


def _same_layers(settings: Settings) -> Unused:
    return Unused(("it comes to the same number of layers at ", Key("print.layer", settings.print.layer)))
