"""`boardwright simulate`."""

from typing import Annotated

import typer

import boardwright as bw
from boardwright.cli import options as opt
from boardwright.cli.console import say, say_json, table
from boardwright.errors import quote

MOST_GAMES = 100_000
MISFITS = ("return", "discard")


def simulate(
    preset: opt.Preset,
    games: Annotated[int, typer.Option(metavar="N", help=f"How many to play, up to {MOST_GAMES:,}.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 0,
    misfits: Annotated[
        str, typer.Option(metavar="|".join(MISFITS), help="What becomes of a drawn tile that does not fit.")
    ] = MISFITS[0],
    assignments: opt.Set = None,
    as_json: opt.Json = False,
) -> None:
    """Play a preset many times at random, to see whether it makes a good game."""
    from boardwright.games import GAMES, load_game
    from boardwright.settings.declare import read_choice

    if not 1 <= games <= MOST_GAMES:
        raise bw.InputError(f"--games {quote(games)} is out of range. Use a whole number from 1 to {MOST_GAMES}.")
    try:
        misfits = read_choice(misfits, MISFITS)
    except ValueError as error:
        raise bw.InputError(f"--misfits {quote(misfits)} {error}") from None
    settings = opt.settings_from(preset, assignments)
    game = load_game(settings.game)
    if game.simulate is None:
        others = ", ".join(name for name in GAMES if load_game(name).simulate)
        raise bw.InputError(f"{game.title} has no simulation. Name a preset of a game that has one: {others}.")
    figures = game.simulate(settings, games, seed, misfits)
    if as_json:
        say_json({**figures, "seed": seed, "misfits": misfits})
    else:
        say(f"{settings.name}, with --seed {seed} --misfits {misfits}\n")
        table(("Figure", "Value"), ((name.replace("_", " "), _shown(value)) for name, value in figures.items()))


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return " x ".join(map(_shown, value))
    return f"{value:.3g}" if isinstance(value, float) else str(value)
