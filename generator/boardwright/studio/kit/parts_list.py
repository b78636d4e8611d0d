"""The parts of a kit, as a folded table."""

from nicegui import ui

import boardwright as bw
from boardwright.errors import counted

_COLUMNS = [
    {"name": name, "label": name.capitalize(), "field": name, "align": "left" if name == "part" else "right"}
    for name in ("part", "copies", "size")
]


class PartsList:
    def __init__(self) -> None:
        with ui.expansion("The files to print").props("dense") as self._fold:
            self._table = ui.table(rows=[], columns=_COLUMNS, row_key="part").props("flat dense wrap-cells")

    def show(self, plan: bw.Plan) -> None:
        self._fold.text = f"{counted(len(plan.parts), 'file')} to print"
        self._table.rows = [_row(part) for part in plan.parts]


def _row(part: bw.Part) -> dict[str, object]:
    size = " × ".join(f"{round(side, 1):g}" for side in part.size)
    return {"part": part.name, "copies": part.copies, "size": f"{size} mm"}
