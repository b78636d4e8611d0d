"""A partial kit: the parts that were asked for, with the fasteners, hardware and advice that they need."""

import dataclasses
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from boardwright.errors import Argument, InputError, Key, counted, did_you_mean
from boardwright.kit import Assembly, Design, Part, Storage
from boardwright.kit.storage import BOX_ROLE
from boardwright.reading.names import fold

MOST_COPIES = 500
Selection = Mapping[str, int | None]
"""Roles and parts by name, each with the number of copies to make if that is not the kit's own."""


def read_selection(design: Design, wanted: Iterable[str]) -> Selection:
    """The selection that words such as "tower" and "tower-dragon:1" make."""
    roles = list(dict.fromkeys(part.role for part in design.parts))
    known = [*roles, *(part.name for part in design.parts)]
    chosen: dict[str, int | None] = {}
    for typed in (word for item in wanted for word in item.split(",")):
        word, colon, number = typed.partition(":")
        name = next(
            (
                name
                for name in (fold(word), fold(word).removesuffix("s"), fold(word).removesuffix("es"))
                if name in known
            ),
            None,
        )
        if name is None and fold(word).startswith(BOX_ROLE) and not (design.storage or design.is_coupon):
            raise InputError(
                (Argument("only", word), " needs a kit with a box."), hint=("Add ", Key("box.include", True), ".")
            )
        if name is None:
            # What is marked on a part, such as A1 or a dragon, is the end of its name.
            meant = next((name for name in known if name.endswith(f"-{fold(word)}")), word)
            raise InputError(
                (Argument("only", word), f" is neither a role nor a part of this kit.{did_you_mean(meant, known)}"),
                hint=f"Use a role ({', '.join(roles)}) or a part's name, which is its file's name up to _x.",
                choices=dict.fromkeys(known),
            )
        count = _read_count(typed, name, number.strip()) if colon else None
        if chosen.setdefault(name, count) != count:
            raise InputError((Argument("only"), f" names {name} twice, with different counts."), hint="Name it once.")
    return chosen


def _read_count(typed: str, name: str, number: str) -> int:
    if number.isdecimal() and len(number) < 10 and 1 <= int(number) <= MOST_COPIES:
        return int(number)
    raise InputError(
        (Argument("only", typed), " has no usable count after its colon."),
        hint=f"Use a whole number from 1 to {MOST_COPIES}, as in {name}:1.",
    )


def spelled(chosen: Selection) -> tuple[str, ...]:
    return tuple(sorted(f"{name}:{count}" if count else name for name, count in chosen.items()))


def limited(design: Design, chosen: Selection) -> Design:
    """The design with the chosen parts. It keeps each assembly whose bodies are all among them."""
    parts = {part.name: _counted(part, chosen) for part in design.parts if chosen.keys() & {part.name, part.role}}
    whole = tuple(each for each in design.assemblies if _sets_of(each, parts))
    needed: Counter[str] = Counter()
    for assembly in (each for each in design.assemblies if each.joints):
        joints = _joints_of(assembly, parts)
        needed.update({name: _share(count, joints, assembly) for name, count in _fasteners(assembly).items()})
        # A kept assembly lists the hardware for itself. Any other goes with a piece, or failing that, a fastener.
        held = [piece.part for piece in (*assembly.bodies, *assembly.pieces) if piece.part in parts]
        if held:
            parts[held[0]] = _to_be_joined(parts[held[0]], assembly, joints, kept=assembly in whole)
    for part in (part for part in design.parts if needed[part.name]):
        if part.name not in parts and any(part.name in _fasteners(each) for each in whole):
            parts[part.name] = dataclasses.replace(part, quantity=needed[part.name])
        elif (copies := parts[part.name].copies if part.name in parts else 0) < needed[part.name]:
            short = (
                f"The joints of this kit's pieces take {counted(needed[part.name], f'printed {part.name}')}, "
                f"and it has {copies or 'none'}. Reuse old ones, or ask for {part.name}:{needed[part.name]} too."
            )
            body = next(piece.part for each in design.assemblies for piece in each.bodies if piece.part in parts)
            parts[body] = dataclasses.replace(parts[body], advice=(*parts[body].advice, short))
    return dataclasses.replace(
        design,
        parts=tuple(parts[part.name] for part in design.parts if part.name in parts),
        assemblies=whole,
        table=tuple(piece for piece in design.table if piece.part in parts),
        storage=tuple(_kept_storage(design.storage, parts)),
        box_warnings=design.box_warnings if any(each.lid.part in parts for each in design.storage) else (),
    )


def _kept_storage(storage: Iterable[Storage], parts: Mapping[str, Part]) -> Iterator[Storage]:
    """Each box that is there with its lid. It has the whole game's wells, and holds such pieces as the kit has."""
    left = Counter({name: part.quantity for name, part in parts.items()})
    for box in (box for box in storage if box.box.part in parts and box.lid.part in parts):
        contents = []
        for piece in box.contents:
            if left[piece.part]:
                contents.append(piece)
                left[piece.part] -= 1
        yield dataclasses.replace(box, contents=tuple(contents))


def _counted(part: Part, chosen: Selection) -> Part:
    count = chosen[part.name] if part.name in chosen else chosen[part.role]
    return dataclasses.replace(part, quantity=count, spares=0) if count else part


def _sets_of(assembly: Assembly, parts: Mapping[str, Part]) -> int:
    """How many times over the parts make the assembly's bodies."""
    bodies = Counter(piece.part for piece in assembly.bodies)
    return min(parts[name].quantity // count if name in parts else 0 for name, count in bodies.items())


def _fasteners(assembly: Assembly) -> Counter[str]:
    return Counter(assembly.pieces[joint.bolt].part for joint in assembly.joints if joint.bolt is not None)


def _share(quantity: int, joints: int, assembly: Assembly) -> int:
    """What so many joints take, of something that the whole assembly takes `quantity` of."""
    return math.ceil(quantity * joints / len(assembly.joints))


def _to_be_joined(part: Part, assembly: Assembly, joints: int, *, kept: bool) -> Part:
    """The part with the hardware and advice for these joints of the assembly, less those of a kept one."""
    more = joints - kept * len(assembly.joints)
    hardware = (
        item if item.shared else dataclasses.replace(item, quantity=_share(item.quantity, more, assembly))
        for item in assembly.hardware
        if more or item.shared
    )
    advice = assembly.advice if more else ()
    return dataclasses.replace(part, hardware=(*part.hardware, *hardware), advice=(*part.advice, *advice))


def _joints_of(assembly: Assembly, parts: Mapping[str, Part]) -> int:
    """The joints of each whole set of the assembly's bodies, and the most that those left over can have."""
    sets = _sets_of(assembly, parts)
    each = Counter(number for joint in assembly.joints for number in joint.pieces)
    apart, held = 0, set()
    for name, part in parts.items():
        places = [number for number, piece in enumerate(assembly.pieces) if piece.part == name]
        if left := part.quantity - sets * len(places):
            apart += sum(sorted(each[number] for number in places)[-left:])
            held.update(places)
    return sets * len(assembly.joints) + min(apart, sum(not held.isdisjoint(joint.pieces) for joint in assembly.joints))
