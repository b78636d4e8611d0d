"""`boardwright symbols`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, TypeVar

import typer

from boardwright.cli.console import complain, say, table, warn
from boardwright.cli.game_flags import Flag, command_with
from boardwright.cli.icon_search import search
from boardwright.errors import Argument, BadValue, InputError, shown
from boardwright.symbols.folder import FORMATS, listing

app = typer.Typer(no_args_is_help=True, help="Find icons, and list, start, preview and trace symbol sets.")
app.command()(search)

NOZZLES = (0.1, 1.2)
FACE_SIZES = (3.0, 100.0)
NAMES_LISTED = 10
T = TypeVar("T")


@app.command("list")
def list_sets() -> None:
    """The built-in sets."""
    from boardwright.symbols.catalogue import BUILT_IN, SET_FILE, builtin_sets
    from boardwright.symbols.set_file import read_set_file

    rows = []
    for name in builtin_sets():
        names = [entry.name or entry.text or "" for entry in read_set_file(BUILT_IN / name / SET_FILE).symbol]
        some = names if len(names) <= NAMES_LISTED else [*names[:3], "...", names[-1]]
        rows.append((name, len(names), ", ".join(some)))
    table(("Set", "Count", "Symbols"), rows)


@app.command()
def new(folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Made if it is not there.")]) -> None:
    """Write a commented set.toml that lists the folder's pictures."""
    from boardwright.reading.files import find_path
    from boardwright.symbols.starter import write_starter

    path, pictures = write_starter(find_path(folder))
    if pictures:
        say(f"Wrote {shown(path)}, which lists {listing([picture.name for picture in pictures])}.")
    else:
        say(f"Wrote {shown(path)}. Put a picture for each symbol beside it: {FORMATS}.")


def _default_faces() -> Mapping[str, float]:
    from boardwright.games import DEFAULT_PRESET, load_game
    from boardwright.project.loading import load_preset

    settings = load_preset(DEFAULT_PRESET)
    faces = load_game(settings.game).faces
    return faces(settings) if faces else {}


def _face_flags() -> Iterator[Flag]:
    for role, diameter in _default_faces().items():
        yield Flag(role, "MM", f"The diameter of a {role}'s face.", f"{diameter:g}")


@app.command(cls=command_with(_face_flags))
def preview(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="SET|FOLDER|ICONS", help='A built-in set, a folder, or "cat,dog".')],
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="The PNG to write.", show_default="output/<set>-symbols.png")
    ] = None,
    nozzle: Annotated[str, typer.Option(metavar="MM", help="The nozzle's diameter.")] = "0.4",
    mend: Annotated[bool, typer.Option(help="Thicken or drop what would not print.")] = True,
) -> None:
    """Draw each picture, its outline with thin places marked, and how it will print."""
    from boardwright.cache import Cache
    from boardwright.pipeline.inspection import load_symbols
    from boardwright.reading.files import slug, typed_path
    from boardwright.symbols import contact_sheet, fit_set
    from boardwright.symbols.icon_list import names_icons
    from boardwright.symbols.saving import is_among, save_sealed
    from boardwright.symbols.sets import folder_of

    width = _length("nozzle", nozzle, NOZZLES)
    faces = {**_default_faces(), **{role: _length(role, typed, FACE_SIZES) for role, typed in context.obj.items()}}
    cache = Cache.open()
    symbols = load_symbols(source)
    path = typed_path(out or f"output/{slug(symbols.name, 'set')}-symbols.png")
    if path.suffix.casefold() != ".png":
        raise InputError((Argument("out", out), " is not a PNG file's name."), hint="Use one such as preview.png.")
    if not names_icons(source) and is_among(path.parent, [folder_of(source)]):
        raise InputError(
            (Argument("out", str(path)), " is in the set's folder, where it would be a symbol."),
            hint="Put it elsewhere.",
        )
    warn([*symbols.warnings, *fit_set(symbols, faces, width, mend=mend, cache=cache).warnings])
    save_sealed(path, "png", contact_sheet(symbols, faces, width, mend=mend, cache=cache))
    cache.trim()
    say(f"Wrote {shown(path)}")


@app.command()
def trace(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=f"{FORMATS} pictures.")],
    out: Annotated[str, typer.Option(metavar="DIR", help="The folder to write to.")],
    kind: Annotated[str, typer.Option("--format", metavar="svg|stl", help="What to write.")] = "svg",
    ink: Annotated[str, typer.Option(help="Which paint is the symbol: auto, all, dark, light or a colour.")] = "auto",
) -> None:
    """Write each picture's ink as read, before any thickening, 100 mm across."""
    from boardwright.cache import Cache
    from boardwright.reading.files import find_path, typed_path
    from boardwright.settings.declare import read_choice
    from boardwright.symbols.saving import WRITERS, save_traces
    from boardwright.symbols.set_file import read_ink

    kind = _option("format", kind, lambda word: read_choice(word.lstrip("."), WRITERS))
    ink = _option("ink", ink, read_ink)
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


def _option(name: str, typed: str, read: Callable[[str], T]) -> T:
    try:
        return read(typed)
    except ValueError as error:
        raise BadValue.of(error).about(Argument(name, typed)) from None


def _length(name: str, typed: str, limits: tuple[float, float]) -> float:
    from boardwright.reading.numbers import parse_length

    length = _option(name, typed, parse_length)
    if not limits[0] <= length <= limits[1]:
        raise InputError(
            (Argument(name, typed), " is out of range."), hint=f"Use a value from {limits[0]:g} to {limits[1]:g} mm."
        )
    return length
