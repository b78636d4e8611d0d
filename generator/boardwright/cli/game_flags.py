"""Commands that take some of their flags from the games."""

import functools
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from boardwright.cli import unquoted_sets


@dataclass(frozen=True)
class Flag:
    name: str
    metavar: str
    help: str
    default: str


def command_with(flags: Callable[[], Iterable[Flag]]) -> type[TyperCommand]:
    """A class of command that also takes `flags`, and finds the text of those that were given in `context.obj`.

    The flags are asked for only when the command runs or shows its help, so that no other command loads the games.
    """
    added = functools.cache(lambda: _options(flags()))

    class Command(unquoted_sets.Command):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self._own = vars(self).pop("params")

        @functools.cached_property
        def params(self) -> list[Any]:  # type: ignore[override]
            return [*self._own, *added()]

        def invoke(self, ctx: Any) -> Any:
            typed = {option.name: ctx.params.pop(option.name) for option in added()}
            ctx.obj = {name: text for name, text in typed.items() if text is not None}
            return super().invoke(ctx)

    return Command


def _options(flags: Iterable[Flag]) -> list[Any]:
    """The flags as Typer's options, which it makes only from a function's signature."""

    def carrier() -> None: ...

    parameters = {
        flag.name: inspect.Parameter(
            flag.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                str | None, typer.Option(metavar=flag.metavar, help=f"{flag.help} Default: {flag.default}.")
            ],
        )
        for flag in flags
    }
    vars(carrier)["__signature__"] = inspect.Signature(list(parameters.values()))
    app = typer.Typer(add_completion=False)
    app.command()(carrier)
    return typer.main.get_command(app).params
