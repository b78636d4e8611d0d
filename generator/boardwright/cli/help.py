"""A command's `--help`."""

from typing import Any

from typer.core import TyperArgument, TyperCommand


class Command(TyperCommand):
    """A command that shows each argument as its word alone. Typer would add braces and its Python type."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(f"{each.metavar}" if each.required else f"[{each.metavar}]" for each in self._arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        if self._arguments:
            with formatter.section("Arguments"):
                formatter.write_dl([(each.metavar, each.help or "") for each in self._arguments])
        with formatter.section("Options"):
            formatter.write_dl(
                [each.get_help_record(ctx) for each in self.get_params(ctx) if each not in self._arguments]
            )

    @property
    def _arguments(self) -> list[TyperArgument]:
        return [each for each in self.params if isinstance(each, TyperArgument)]
