"""`boardwright symbols`."""

from typing import Annotated

import typer

from boardwright.cli.console import complain, say, table, warn
from boardwright.cli.game_flags import command_with
from boardwright.cli.help import Command
from boardwright.cli.options import not_blank
from boardwright.cli.symbol_preview import face_flags, preview
from boardwright.errors import InputError, offer, quote, read_argument, shown
from boardwright.symbols.folder import FORMATS, listing

app = typer.Typer(no_args_is_help=True, help="Find icons, and list, start, preview and trace symbol sets.")

NAMES_LISTED, MATCHES_LISTED, IN_A_SET = 10, 30, 7


@app.command(cls=Command)
def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="What the icon shows, in English.")],
    every: Annotated[
        bool, typer.Option("--all", help=f"List every match, and not only the best {MATCHES_LISTED}.")
    ] = False,
) -> None:
    """Find icons to use by name, with no files."""
    from boardwright.symbols.sets.icon_list import as_list
    from boardwright.symbols.sets.icon_search import nearest_icons, search_icons

    typed = " ".join(words)
    if not (found := search_icons(typed)):
        warn(
            [f"no icon matches {quote(typed)}.{offer(nearest_icons(typed))} Try a wider word, such as animal or food."]
        )
        return
    listed = found if every else found[:MATCHES_LISTED]
    table(("Name", "From", "Found by"), ((match.name, match.source, match.reason) for match in listed))
    if len(listed) < len(found):
        say(f"and {len(found) - len(listed)} more, which --all lists.")
    names = as_list(match.name for match in found[:IN_A_SET])
    say()
    say(f'To see them:    boardwright symbols preview "{names}"')
    say('To build:       give --symbols one name for each symbol, as in "cat,dog,fish,horse,crow,frog,spider"')
    say(f'In a set.toml:  icon = "{found[0].name}"')


@app.command("list", cls=Command)
def list_sets() -> None:
    """The built-in sets."""
    from boardwright.symbols.sets.catalogue import BUILT_IN, SET_FILE, builtin_sets
    from boardwright.symbols.sets.set_file import read_set_file

    rows = []
    for name in builtin_sets():
        names = [entry.name or entry.text or "" for entry in read_set_file(BUILT_IN / name / SET_FILE).symbol]
        some = names if len(names) <= NAMES_LISTED else [*names[:3], "...", names[-1]]
        rows.append((name, len(names), ", ".join(some)))
    table(("Set", "Count", "Symbols"), rows)


@app.command(cls=Command)
def new(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Made if it is not there.", callback=not_blank)],
) -> None:
    """Write a commented set.toml that lists the folder's pictures."""
    from boardwright.reading.files import find_path
    from boardwright.symbols.sets.starter import write_starter

    path, pictures = write_starter(find_path(folder))
    if pictures:
        say(f"Wrote {shown(path)}, which lists {listing([picture.name for picture in pictures])}.")
    else:
        say(f"Wrote {shown(path)}. Put a picture for each symbol beside it: {FORMATS}.")


app.command(cls=command_with(face_flags))(preview)


@app.command(cls=Command)
def trace(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=f"{FORMATS} pictures.")],
    out: Annotated[str, typer.Option(metavar="DIR", help="The folder to write to.", callback=not_blank)],
    kind: Annotated[str, typer.Option("--format", metavar="svg|stl", help="What to write.")] = "svg",
    ink: Annotated[
        str,
        typer.Option(metavar="PAINT", help="Which paint is the symbol: auto, woodcut, all, dark, light or a colour."),
    ] = "auto",
) -> None:
    """Write each picture's outline as an SVG or STL file.

    It is 100 mm across, and as it was read, before any thickening.
    """
    from boardwright.cache import Cache
    from boardwright.reading.files import find_path, typed_path
    from boardwright.settings.declare import read_choice
    from boardwright.symbols.output.saving import WRITERS, save_traces
    from boardwright.symbols.sets.set_file import read_ink

    kind = read_argument("format", kind, lambda word: read_choice(word.lstrip("."), WRITERS))
    ink = read_argument("ink", ink, read_ink)
    cache, failed = Cache.open(), False
    for result in save_traces([find_path(file) for file in files], typed_path(out), kind, ink, cache):
        if isinstance(result, InputError):
            complain(result)
            failed = True
        else:
            warn(result[1])
            say(f"Wrote {shown(result[0])}")
    cache.trim()
    if failed:
        raise typer.Exit(2)
