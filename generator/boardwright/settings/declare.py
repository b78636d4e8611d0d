"""A setting is declared once, with its unit, range and description. Everything else is derived from that."""

import os
import re
import types
import unicodedata
from collections.abc import Iterable
from typing import Any, ClassVar, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator
from pydantic.fields import FieldInfo

from boardwright.errors import BadValue, InputError, Key, did_you_mean, quote
from boardwright.reading.names import fold, names_a_file
from boardwright.reading.numbers import DEGREES, MILLIMETRES, PLAIN, parse_quantity

MAX_TEXT = 500
NONE = "none"
NAMED_TABLES = "tables"
LONGEST_NAME = 40
_UNITS = {"mm": MILLIMETRES, "°": DEGREES, "": PLAIN}
_FLAGS = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(["false", "no", "off", "0"], False)


def _declare(default: Any, description: str, kind: str, **facts: Any) -> Any:
    return Field(default, description=description, json_schema_extra={"kind": kind, **facts})


def number(default: float | None, low: float, high: float, description: str, unit: str = "") -> Any:
    return _declare(default, description, "number", unit=unit, low=low, high=high)


def length(default: float | None, low: float, high: float, description: str) -> Any:
    return number(default, low, high, description, "mm")


def count(default: int | None, low: int, high: int, description: str) -> Any:
    return _declare(default, description, "count", low=low, high=high)


def following(declared: Any) -> Any:
    """The same setting, but "auto" leaves it unstated, for the printer or the slicer to fill in."""
    declared.json_schema_extra["follows"] = True
    return declared


def choice(default: str | None, description: str) -> Any:
    """One of the words in the field's `Literal` annotation."""
    return _declare(default, description, "choice")


def flag(default: bool | None, description: str) -> Any:
    return _declare(default, description, "flag")


def text(default: str | None, description: str) -> Any:
    return _declare(default, description, "text")


def colour(default: str | None, description: str) -> Any:
    return _declare(default, description, "colour")


def second_colour(default: str, description: str) -> Any:
    """A colour, or "none" to do without it."""
    return _declare(default, description, "colour", optional=True)


def picture(default: str | None, description: str) -> Any:
    """A built-in symbol's name, words, or a file, which the loader resolves against the file that names it."""
    return _declare(default, description, "picture")


def model_file(description: str) -> Any:
    """A file's path, which the loader resolves against the file that names it."""
    return _declare("", description, "file")


def symbol_set(default: str, description: str) -> Any:
    """A built-in set's name, or a folder, which the loader resolves against the file that names it."""
    return _declare(default, description, "symbols")


def document(description: str) -> Any:
    """A text file, which the loader resolves against the file that names it, and which a kit keeps."""
    return _declare("", description, "document")


def named_tables(most: int, description: str) -> Any:
    """Tables of one kind, each under a name of the user's choosing. Annotate it as `dict[str, SomeTable]`."""
    return _declare({}, description, NAMED_TABLES, high=most)


def facts_of(field: FieldInfo) -> dict[str, Any]:
    """What the declaration says beside the default and the description; nothing for a table."""
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


def alternatives_of(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, types.UnionType) else (annotation,)


def choices_of(field: FieldInfo) -> tuple[str, ...]:
    literals = [option for option in alternatives_of(field.annotation) if get_origin(option) is Literal]
    return tuple(word for literal in literals for word in get_args(literal))


def key_name(typed: object) -> str:
    """A key as the declarations spell it, whatever its letter case and separators."""
    return re.sub(r"(^|_)color(?=s?($|_))", r"\1colour", fold(str(typed)).replace("-", "_"))


def is_auto(value: object) -> bool:
    return value is None or (isinstance(value, str) and fold(value) == "auto")


def is_none(value: object) -> bool:
    return value is False or (isinstance(value, str) and fold(value) == NONE)


class Table(BaseModel):
    """A TOML table whose fields are declared with this module's functions.

    Values are taken as people type them. Where the default is None, "auto" asks for that default.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, validate_default=True)
    used_when: ClassVar[dict[str, tuple[str, tuple[str, ...]]]] = {}
    """For a key that is used only at some values of another in the table: that other key, and those values."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        folded: dict[str, Any] = {}
        for key, value in data.items():
            if key_name(key) in folded:
                raise BadValue(f"gives {quote(key)} twice, in different spellings.", "Remove one.")
            folded[key_name(key)] = value
        following = {name for name, field in cls.model_fields.items() if facts_of(field).get("follows")}
        return {key: value for key, value in folded.items() if not (key in following and is_auto(value))}

    @field_validator("*", mode="before")
    @classmethod
    def _read_value(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[str(info.field_name)]
        facts = facts_of(field)
        if field.default is None and (value is None or (is_auto(value) and facts.get("kind") != "text")):
            return None
        match facts.get("kind"):
            case "number" | "count":
                return _read_number(value, facts)
            case "choice":
                return read_choice(value, choices_of(field))
            case "flag":
                return _read_flag(value)
            case "colour" if facts.get("optional") and is_none(value):
                return NONE
            case "colour":
                return read_colour(value)
            case "picture" if value is False:
                return NONE
            case "picture" if names_a_file(value):
                return os.fspath(value)
            case "picture" if names_a_file(_read_text(value)):
                # Whoever resolves paths, or refuses them, has passed this one as words.
                raise BadValue("looks like a picture's file, with a character that does not show.", "Type it again.")
            case "text" | "picture":
                return _read_text(value)
            case "document":
                return "" if is_none(value) else _read_path(value)
            case "tables":
                return _read_tables(str(info.field_name), value, field)
        return value


def _read_path(value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise BadValue("is not a file's name.", 'Put one in quotes: "rules.md".')
    return os.fspath(value)


def _read_tables(heading: str, value: object, field: FieldInfo) -> dict[str, Any]:
    """The tables by name, less those that are switched off."""
    example = f"[{heading}.mine]"
    if not isinstance(value, dict):
        raise InputError((Key(heading), " should be tables with names."), hint=f"Head each like this: {example}.")
    for name, table in value.items():
        key = Key(f"{heading}.{name}")
        if key_name(name) in table_in(field).model_fields and not isinstance(table, dict | Table):
            own = next((each for each in value if isinstance(value[each], dict)), "mine")
            hint = f"Give the table's name too: {heading}.{own}.{name}, or {name} under [{heading}.{own}]."
            raise InputError((key, " is in a table with no name."), hint=hint)
        if not re.fullmatch(r"\w[\w -]*(?<! )", name) or len(name) > LONGEST_NAME:
            hint = f"Use up to {LONGEST_NAME} letters, digits, spaces, hyphens and underscores."
            raise InputError((key, " cannot have that name."), hint=hint)
    tables = {name: table for name, table in value.items() if not _is_off(table)}
    if len(tables) > (most := facts_of(field)["high"]):
        raise InputError((Key(heading), f" has {len(tables)} tables, and the limit is {most}."), hint="Remove some.")
    return tables


def _is_off(table: object) -> bool:
    return is_none(table) or (isinstance(table, str) and _FLAGS.get(fold(table)) is False)


def table_in(field: FieldInfo) -> type[Table]:
    """The kind of table that a field of `named_tables` holds."""
    table: type[Table] = get_args(field.annotation)[1]
    return table


def _read_number(value: object, facts: dict[str, Any]) -> float:
    unit = facts.get("unit", "")
    whole = facts["kind"] == "count"
    hint = f"Use {'a whole number' if whole else 'a value'} from {facts['low']:g} to {facts['high']:g} {unit}".strip()
    try:
        amount = parse_quantity(value, _UNITS[unit])
    except ValueError:
        if whole:
            raise BadValue("is not a whole number.", f"{hint}.") from None
        raise
    if not facts["low"] <= amount <= facts["high"]:
        raise BadValue("is out of range.", f"{hint}.")
    if whole and not amount.is_integer():
        raise BadValue("is not a whole number.", f"{hint}.")
    return int(amount) if whole else amount


def read_choice(value: object, choices: Iterable[str]) -> str:
    by_folded = {fold(word): word for word in choices}
    if isinstance(value, str) and fold(value) in by_folded:
        return by_folded[fold(value)]
    words = by_folded.values()
    raise BadValue(
        f"is not one of the choices.{did_you_mean(str(value), words)}", f"Use one of: {', '.join(words)}.", words
    )


def _read_flag(value: object) -> bool:
    if isinstance(value, str | int) and (word := fold(quote(value).strip('"'))) in _FLAGS:
        return _FLAGS[word]
    raise BadValue("is neither true nor false.", "Use one of those.", ("true", "false"))


def read_colour(value: object) -> str:
    """A colour as #rrggbb, from that, #rgb or a CSS name."""
    word = value.strip().casefold() if isinstance(value, str) and len(value) < 50 else ""
    if re.fullmatch(r"#?[0-9a-f]{6}", word):
        return "#" + word[-6:]
    from PIL import ImageColor  # slow to import, and seldom needed

    try:
        return "#{:02x}{:02x}{:02x}".format(*(min(255, part) for part in ImageColor.getrgb(word.replace(" ", ""))))
    except ValueError:
        raise BadValue("is not a colour.", 'Use a code such as "#d55e00" or a name such as "teal".') from None


def _read_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise BadValue("is not text.", 'Put it in quotes: "like this".')
    words = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if len(words) > MAX_TEXT:
        raise BadValue("is too long.", f"Use at most {MAX_TEXT} characters.")
    # XML cannot hold these, and a terminal would obey them.
    return "".join(c for c in words if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufffe\uffff")
