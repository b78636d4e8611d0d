"""`boardwright simulate`."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import boardwright as bw
from boardwright.cli import options as opt
from boardwright.cli.console import as_typed, say, say_json, table
from boardwright.cli.game_flags import Flag, command_with
from boardwright.errors import Argument, read_argument

if TYPE_CHECKING:
    from boardwright.settings.declare import Table

MOST_GAMES = 100_000


def _flags() -> Iterator[Flag]:
    from boardwright.games import GAMES, load_game
    from boardwright.settings.describe import declarations

    for simulation in filter(None, (load_game(name).simulation for name in GAMES)):
        for name, option in declarations(simulation.options).items():
            yield Flag(name, "|".join(option.choices), option.description, str(option.default))


Command = command_with(_flags)


def simulate(
    context: typer.Context,
    preset: opt.Preset,
    games: Annotated[int, typer.Option(metavar="N", help=f"How many to play, up to {MOST_GAMES:,}.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 0,
    assignments: opt.Set = None,
    as_json: opt.Json = False,
) -> None:
    """Play a tile game at random, to see whether its mix is good."""
    from boardwright.games import GAMES, load_game

    if not 1 <= games <= MOST_GAMES:
        raise bw.InputError(
            (Argument("games", games), " is out of range."), hint=f"Use a whole number from 1 to {MOST_GAMES}."
        )
    settings = opt.settings_from(preset, assignments)
    game = load_game(settings.game)
    if game.simulation is None:
        others = [name for name in GAMES if load_game(name).simulation]
        raise bw.InputError(
            f"{settings.name} has no simulation.",
            hint=f"Name a preset of a game that has one: {', '.join(others)}.",
            choices=others,
        )
    options = _options(game.simulation.options, context.obj)
    figures = game.simulation.run(settings, games, seed, options)
    played = {"seed": seed, **options.model_dump()}
    if as_json:
        say_json({**figures, **played})
    else:
        flags = (f"{as_typed(Argument(name))} {value}" for name, value in played.items())
        say(f"{settings.name}, with {' '.join(flags)}\n")
        table(("Figure", "Value"), ((name.replace("_", " "), _shown(value)) for name, value in figures.items()))


def _options(declared: "type[Table]", typed: dict[str, str]) -> "Table":
    from boardwright.settings.declare import choices_of, read_choice

    for name, text in typed.items():
        if name not in declared.model_fields:
            raise bw.InputError((Argument(name), " belongs to another game's simulation."), hint="Leave it out.")
        read_argument(name, text, functools.partial(read_choice, choices=choices_of(declared.model_fields[name])))
    return declared.model_validate(typed)


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return " x ".join(map(_shown, value))
    return f"{value:.3g}" if isinstance(value, float) else str(value)
