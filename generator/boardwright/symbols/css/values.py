"""CSS values: variables, arithmetic and units. What cannot be worked out raises ValueError."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tinycss2

from boardwright.symbols.css.units import DEGREES, PIXELS

Token = Any
Tokens = Sequence[Token]
Units = Mapping[str, float]

MAX_CHARACTERS = 1 << 20  # of one value, with its variables put in
FIXED: Units = {**PIXELS, **DEGREES}
"""Lengths in pixels, and angles in degrees."""
_CONSTANTS = {"pi": math.pi, "e": math.e}
_TRIGONOMETRY = {"sin": math.sin, "cos": math.cos, "tan": math.tan}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "calc": float,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "clamp": lambda low, value, high: max(low, min(value, high)),
    "round": lambda value, step=1: math.floor(value / step + 0.5) * step,
    "mod": lambda value, step: value % step,
    "rem": math.fmod,
    "abs": abs,
    "sqrt": math.sqrt,
    "pow": math.pow,
    "hypot": math.hypot,
}


class UndefinedError(ValueError):
    """A variable has no value and no fallback."""


def tokens_of(text: str) -> list[Token]:
    return significant(tinycss2.parse_component_value_list(text))


def significant(tokens: Tokens) -> list[Token]:
    """The tokens less white space and comments."""
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def keyword(token: Token) -> str:
    return token.lower_value if token.type == "ident" else ""


def split(tokens: Tokens, separator: str = ",") -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def substituted(text: str, value_of: Callable[[str], str | None]) -> str:
    """The text with each var() replaced by its variable's value, or else by its fallback."""

    def written(tokens: Tokens) -> str:
        whole = "".join(map(one, tokens))
        if len(whole) > MAX_CHARACTERS:
            raise OverflowError
        return whole

    def one(token: Token) -> str:
        if token.type == "() block":
            return f"({written(token.content)})"
        if token.type != "function":
            return token.serialize()
        if token.lower_name != "var":
            return f"{token.name}({written(token.arguments)})"
        named, *fallback = split(token.arguments)
        name = tinycss2.serialize(significant(named))
        if (value := value_of(name)) is not None:
            return f" {value} "
        if not fallback:
            raise UndefinedError(name)
        return f" {written(token.arguments[len(named) + 1 :])} "

    return written(tinycss2.parse_component_value_list(text)).strip() if "var(" in text.lower() else text


def number(token: Token, units: Units = FIXED) -> float:
    """A number, length, angle or sum of them. `units` has what "%" and any other name is worth."""
    try:
        value = _number(token, units)
    except (KeyError, IndexError, TypeError, ArithmeticError) as error:
        raise ValueError(token.serialize()) from error
    if not math.isfinite(value):
        raise ValueError(token.serialize())
    return value


def _number(token: Token, units: Units) -> float:
    match token.type:
        case "number":
            return float(token.value)
        case "percentage":
            return token.value * units["%"]
        case "dimension":
            return token.value * units[token.lower_unit]
        case "ident":
            return _CONSTANTS[token.lower_value] if token.lower_value in _CONSTANTS else units[f"={token.lower_value}"]
        case "() block":
            return _sum(token.content, units)
        case "function" if token.lower_name in _TRIGONOMETRY:
            angle = _sum(token.arguments, units)
            is_degrees = any(unit in token.serialize().lower() for unit in DEGREES)
            return _TRIGONOMETRY[token.lower_name](math.radians(angle) if is_degrees else angle)
        case "function":
            return _FUNCTIONS[token.lower_name](*(_sum(part, units) for part in split(token.arguments)))
    raise TypeError


def _sum(tokens: Tokens, units: Units) -> float:
    first, *rest = significant(tokens)
    terms = [_number(first, units)]
    for sign, operand in zip(rest[::2], rest[1::2], strict=True):
        value = _number(operand, units)
        if sign == "*":
            terms[-1] *= value
        elif sign == "/":
            terms[-1] /= value
        else:
            terms.append({"+": value, "-": -value}[sign.serialize()])
    return sum(terms)
