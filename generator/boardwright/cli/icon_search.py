"""`boardwright symbols search`."""

from typing import Annotated

import typer

from boardwright.cli.console import say, table, warn
from boardwright.errors import quote

LISTED = 30
IN_A_SET = 7


def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="What the icon shows, in English.")],
    every: Annotated[bool, typer.Option("--all", help=f"List every match, and not only the best {LISTED}.")] = False,
) -> None:
    """Find icons to use by name, with no files."""
    from boardwright.symbols.sets.icon_list import as_list
    from boardwright.symbols.sets.icon_search import nearest_icons, offer, search_icons

    typed = " ".join(words)
    if not (found := search_icons(typed)):
        warn(
            [f"no icon matches {quote(typed)}.{offer(nearest_icons(typed))} Try a wider word, such as animal or food."]
        )
        return
    listed = found if every else found[:LISTED]
    table(("Name", "From", "Found by"), ((match.name, match.source, match.reason) for match in listed))
    if len(listed) < len(found):
        say(f"and {len(found) - len(listed)} more, which --all lists.")
    names = as_list(match.name for match in found[:IN_A_SET])
    say()
    say(f'To see them:    boardwright symbols preview "{names}"')
    say('To build:       give --symbols one name for each symbol, as in "cat,dog,fish,horse,crow,frog,spider"')
    say(f'In a set.toml:  icon = "{found[0].name}"')
