"""The settings of a game of one's own."""

from typing import ClassVar, Self

from pydantic import model_validator

from boardwright.errors import InputError
from boardwright.games.custom.boards.settings import BoardTable
from boardwright.games.custom.limits import token_faults
from boardwright.games.custom.token_settings import SymbolsTable, TokenTable
from boardwright.settings.declare import document, length, named_tables, text
from boardwright.settings.laser import Laser
from boardwright.settings.tables import Settings
from boardwright.splitting.settings import Split

MOST_BOARDS, MOST_KINDS = 12, 60


class Sheets(Laser):
    """Sheets that hold a whole board of the usual size."""

    sheet_width: float = length(400, 20, 3000, str(Laser.model_fields["sheet_width"].description))
    sheet_height: float = length(300, 20, 3000, str(Laser.model_fields["sheet_height"].description))


class Custom(Settings):
    self_contained: ClassVar[bool] = True

    rules: str = document("A text file of rules for the guide: paragraphs, lists, and headings that start with #.")
    credit: str = text("", "Who made the game, for the guide.")
    boards: dict[str, BoardTable] = named_tables(MOST_BOARDS, "The boards, each under [boards.NAME].")
    tokens: dict[str, TokenTable] = named_tables(MOST_KINDS, "The playing pieces, each kind under [tokens.NAME].")
    symbols: SymbolsTable = SymbolsTable()
    split: Split = Split()
    laser: Sheets = Sheets()

    @property
    def wanted(self) -> dict[str, TokenTable]:
        """The tokens of which there are any."""
        return {name: table for name, table in self.tokens.items() if table.count}

    def style_of(self, table: TokenTable) -> str:
        return (table.style or self.symbols.style) if table.has_symbol else "plain"

    @property
    def inlaid(self) -> bool:
        return any(self.style_of(table) == "inlay" for table in self.wanted.values())

    @model_validator(mode="after")
    def _can_be_made(self) -> Self:
        if not self.boards and not self.wanted:
            raise InputError(
                "The game has no boards and no tokens, so there is nothing to print.",
                ["boards", "tokens"],
                hint="Add a board, such as [boards.main], or a token, such as [tokens.coin] with a count of 1 or more.",
            )
        if faults := list(token_faults(self)):
            raise InputError.of_all(faults)
        return self
