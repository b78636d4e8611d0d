"""Choosing a printer from the catalogue. The words are matched by the library, as on the command line."""

from collections.abc import Callable

from nicegui import ui

import boardwright as bw
from boardwright.printers import describe_bed
from boardwright.printers.catalogue import find_printer, similar_ids
from boardwright.reading.names import fold, natural_order
from boardwright.studio.widgets import outlined

_OPTION = """
<q-item v-bind="props.itemProps" dense>
  <q-item-section>{{ props.opt.label }}</q-item-section>
  <q-item-section side class="note">{{ props.opt.bed }}</q-item-section>
</q-item>
"""
NOT_LISTED = "Not listed. Use “Bed size”, or a profile."


def offers(words: str) -> list[dict[str, object]]:
    """The lines of the list. One with no `value` is a remark."""
    if found := bw.list_printers(words):
        exact = meant(words)
        return [_line(each) for each in sorted(found, key=lambda p: (p != exact, _order(p)))]
    near = [_line(printer) for printer in map(find_printer, similar_ids(words)) if printer]
    remarks = [NOT_LISTED, "Or did you mean:"] if near else [NOT_LISTED]
    return [*({"label": remark, "disable": True} for remark in remarks), *near]


def meant(words: str) -> bw.Printer | None:
    """The printer that the words name, with or without its maker, or the only one that they find."""
    found = bw.list_printers(words)
    named = [each for each in found if fold(each.name).endswith(f"-{fold(words)}")]
    return find_printer(words) or next((some[0] for some in (found, named) if len(some) == 1), None)


def _order(printer: bw.Printer) -> tuple[list[str | int], str]:
    return natural_order(f"{printer.name.replace('/', ' ')}.name")  # it takes a file's name


def _line(printer: bw.Printer) -> dict[str, object]:
    return {"label": printer.name, "value": printer.id, "bed": describe_bed(printer)}


class PrinterSearch(ui.element):
    """Quasar's own select, since NiceGUI's filters its options again in the browser, by other rules."""

    def __init__(self, on_pick: Callable[[bw.Printer], None]) -> None:
        super().__init__("q-select")
        self._on_pick = on_pick
        outlined(self).props("label=Printer use-input hide-selected input-debounce=0 behavior=menu")
        self.props.update({"model-value": None, "options": [{"label": "Searching", "disable": True}]})
        self.props["placeholder"] = "Search: ender 3, x1c, prusa mini"
        self.add_slot("option", _OPTION)
        self.on("filter", lambda event: self._list(event.args), js_handler="(words, open) => { open(); emit(words) }")
        self.on(
            "update:model-value", lambda event: self._pick(event.args), js_handler="(line) => emit(line?.value ?? '')"
        )
        self.on("new-value", lambda event: self._pick(event.args), js_handler="(words) => emit(words)")

    def _list(self, words: object) -> None:
        self.props["options"] = offers(str(words or "")[:100])

    def _pick(self, words: object) -> None:
        if printer := meant(str(words or "")[:100]):
            self.run_method("updateInputValue", "", True)
            self.run_method("hidePopup")
            self._on_pick(printer)
        elif words:  # marks the first line, for the next Enter
            self.run_method("moveOptionSelection", 1, True)
