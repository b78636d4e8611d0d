"""A model's keywords, which are the keys of its game's preset."""

import functools
import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, Generic, ParamSpec, TypeVar

from pydantic import create_model

from boardwright.errors import Argument, InputError, did_you_mean
from boardwright.settings.declare import Table
from boardwright.settings.describe import Setting, allowed, declarations
from boardwright.settings.tables import Settings
from boardwright.settings.validate import validate

Length = float | str
"""Millimetres, or text with a unit, such as "28 mm" or "1.1 in"."""

HELP_WIDTH = 100
P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound=Settings)


class Keywords(Generic[S]):
    """The settings that the keywords of some models stand for.

    A keyword is a key without one of `prefixes`, of which the first that has it wins, or else a whole key with an
    underscore for its dot. `others` describes the keywords that are no setting.
    """

    def __init__(self, game: type[S], *prefixes: str, **others: str) -> None:
        self._game, self._others = game, others
        declared = declarations(game)
        self._settings = {key.replace(".", "_"): setting for key, setting in declared.items() if "." in key}
        for prefix in reversed(prefixes):
            self._settings |= {key.removeprefix(prefix): declared[key] for key in declared if key.startswith(prefix)}

    def settings(self, arguments: Mapping[str, object]) -> S:
        """The settings with a model's arguments in them, each valid by itself.

        The game's rules between tables are left out, as most concern other parts. A model applies its own.
        """
        document: dict[str, dict[str, object]] = {}
        for name, value in arguments.items():
            if name in self._settings:
                table, _, key = self._settings[name].key.partition(".")
                document.setdefault(table, {})[key] = value
        return self._game.model_construct(**dict(validate(_tables(self._game, tuple(document)), document)))

    def model(self, described_by: type) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """A decorator for a model that takes either a description of that type or keywords.

        It refuses any other call, and adds each keyword's declaration to the model's docstring.
        """

        def decorate(function: Callable[P, R]) -> Callable[P, R]:
            @functools.wraps(function)
            def model(*args: P.args, **kwargs: P.kwargs) -> R:
                _check_call(function.__name__, names, described_by, args, kwargs)
                return function(*args, **kwargs)

            names = list(inspect.signature(function).parameters)
            notes = {names[0]: f"A {described_by.__name__}, in place of all the keywords."}
            notes |= {name: self._others.get(name) or _note(self._settings[name]) for name in names[1:]}
            lines = (
                textwrap.fill(f"{name}: {note}", HELP_WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 8)
                for name, note in notes.items()
            )
            model.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Args:", *lines])
            return model

        return decorate


@functools.cache
def _tables(game: type[Settings], names: tuple[str, ...]) -> type[Table]:
    fields: dict[str, Any] = {name: (game.model_fields[name].annotation, ...) for name in names}
    return create_model(game.__name__, __base__=Table, **fields)


def _note(setting: Setting) -> str:
    return f"{setting.description} ({', '.join(filter(None, [f'`{setting.key}`', allowed(setting)]))})"


def _check_call(
    model: str, parameters: list[str], described_by: type, args: tuple[object, ...], kwargs: Mapping[str, object]
) -> None:
    first, *keywords = parameters
    listed = f"{', '.join(keywords)}."
    given = [name for name in kwargs if name != first]
    for name in given:
        if name not in keywords:
            raise InputError(
                (Argument(name), f" is not a keyword of {model}().{did_you_mean(name, keywords)}"),
                hint=f"Use any of: {listed}",
                choices=keywords,
            )
    if len(args) + (first in kwargs) > 1:
        raise InputError(f"{model}() takes one description at most.", [first], hint=f"Give values by keyword: {listed}")
    if (description := args[0] if args else kwargs.get(first)) is None:
        return
    if not isinstance(description, described_by):
        raise InputError(
            (Argument(first), f" of {model}() should be a {described_by.__name__}, not {type(description).__name__}."),
            hint=f"Give one, or give values by keyword: {listed}",
        )
    if given:
        raise InputError(
            (f"{model}() was given both a {described_by.__name__} and ", Argument(given[0]), "."),
            hint="Give keywords alone, or change the description with dataclasses.replace.",
        )
