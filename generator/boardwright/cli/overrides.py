"""`--set KEY=VALUE`, as the overrides that `load_preset` takes."""

from pathlib import Path

from boardwright.cli.console import warn
from boardwright.errors import Argument, InputError, Key, Message
from boardwright.project.layers import layer_of
from boardwright.reading.files import QUOTES
from boardwright.reading.toml import parse_toml
from boardwright.settings.declare import key_name

_KEYS_OF_FLAGS = {
    "symbols": "symbols.set",
    "box": "box.include",
    "slicer": "printer.slicer",
    "scale": "model.scale",
    "joint": "split.joint",
    "nozzle": "print.nozzle",
    "mend": "symbols.mend",
}


def parse_overrides(assignments: list[str]) -> dict[str, object]:
    """Values by dotted key. They stay text, but for TOML's lists and inline tables."""
    overrides: dict[str, object] = {}
    spelled: dict[str, str] = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in _unquoted(assignment.strip()).partition("="))
        if not key or not equals:
            raise InputError(
                (Argument("overrides", assignment), " is not KEY=VALUE."), hint="Write it as print.margin=5."
            )
        # The name of a table of the user's own keeps its spelling.
        steps = key.split(".")
        steps = [step if 0 < place < len(steps) - 1 else key_name(step) for place, step in enumerate(steps)]
        key = spelled.setdefault(".".join(map(key_name, steps)), ".".join(steps))
        structured = value.startswith("{") or (value.startswith("[") and value.endswith("]"))
        overrides[key] = _list_or_table(assignment, value) if structured else _unquoted(value)
    return overrides


def warn_of_replaced(assignments: list[str] | None, **flags: str | bool | None) -> None:
    """A flag wins over a `--set` of the key that it stands for. A flag that was not given is None."""
    values = layer_of(Argument("overrides"), Path(), parse_overrides(assignments or [])).values
    for name, typed in flags.items():
        key = _KEYS_OF_FLAGS[name]
        if typed is not None and key in values and str(values[key]).casefold() != str(typed).casefold():
            flag = Argument(f"no_{name}" if typed is False else name)
            warn([Message(Key(key, values[key]), " was not used, as ", flag, " takes its place.")])


def _list_or_table(assignment: str, value: str) -> object:
    try:
        return parse_toml(f"value = {value}", "--set")["value"]
    except InputError:  # its words are about the lines of a file
        raise InputError(
            (Argument("overrides", assignment), " is not a list or a table that can be read."),
            hint="""Write it as TOML, in quotes for the shell: 'KEY=[1, 2]' or 'KEY={name = "text"}'.""",
        ) from None


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES else text
