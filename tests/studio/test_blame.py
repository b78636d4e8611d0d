"""Each fault has one place, by the control that caused it."""

import dataclasses

import boardwright as bw
from boardwright.studio.controls.blame import ELSEWHERE, PRINTER, Blame
from boardwright.studio.store.draft import Draft, PrinterChoice

PLACES = ("name", "board.size", "board.pitch", "tower.diameter", "symbols.set", "mix", PRINTER)


class Tab:
    def __init__(self, values=()):
        self.draft = Draft("any", dict(values))
        self.blame = Blame(self.draft)

    def become(self, **fields):
        self.draft = dataclasses.replace(self.draft, **fields)
        self.blame.follow(self.draft)
        return self

    def type(self, key, value):
        return self.become(values={**self.draft.values, key: value})

    def places(self, *faults):
        placed = self.blame.place([bw.InputError(text, keys) for text, *keys in faults], PLACES)
        return {str(fault): place for place, some in placed.items() for fault in some}


def working():
    tab = Tab()
    assert tab.places() == {}
    return tab


def test_a_fault_stays_by_the_change_that_broke_the_kit():
    tab = working().type("board.size", "9")
    assert tab.places(("too few", "symbols.set")) == {"too few": "board.size"}
    assert tab.type("name", "Mine").places(("too few", "symbols.set")) == {"too few": "board.size"}
    assert tab.type("board.size", "11").places(("fewer", "symbols.set")) == {"fewer": "board.size"}


def test_of_the_settings_that_a_fault_names_the_last_changed_has_it():
    fault = ("no wall", "tower.diameter", "board.pitch")
    assert working().type("board.pitch", "12").type("name", "x").places(fault) == {"no wall": "board.pitch"}
    assert Tab({"board.pitch": "12", "name": "x"}).places(fault) == {"no wall": "board.pitch"}


def test_a_fault_that_another_hid_goes_to_its_own_field():
    tab = working().type("board.size", "x").type("board.pitch", "12")
    assert tab.places(("no number", "board.size")) == {"no number": "board.size"}
    assert tab.type("board.size", "7").places(("no wall", "board.pitch")) == {"no wall": "board.pitch"}


def test_an_entrys_fault_is_its_lists():
    assert Tab().places(("empty", "mix[9].count"), ("odd", "mixer")) == {"empty": "mix", "odd": ELSEWHERE}


def test_a_printer_or_a_format_can_be_the_cause():
    small = PrinterChoice(bw.load_printer(bed="40x40"))
    assert working().become(choice=small).places(("too large", "board.pitch")) == {"too large": PRINTER}
    assert working().become(extras=("svg",)).places(("no sheets",)) == {"no sheets": ELSEWHERE}
