"""Finding a printer by words."""

import pytest

from boardwright.studio.printer.printer_search import meant, offers


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("ender 3", "Creality Ender-3"),
        ("bambu p1s", "Bambu Lab P1S"),
        ("x1c", "Bambu Lab X1 Carbon"),
        ("prusa mk3", "Prusa i3 MK3S / MK3S+"),
    ],
)
def test_the_list_has_what_the_command_line_finds(words, first):
    assert offers(words)[0]["label"] == first


def test_a_whole_name_needs_no_maker_and_the_list_is_in_order():
    assert meant("Ender 3").id == "creality-ender-3"
    makers = [line["label"].split()[0].casefold() for line in offers("")]
    assert makers == sorted(makers)


def test_a_guess_is_offered_as_one_and_never_taken():
    remark, _, guess, *_ = offers("prusa-mimi")
    assert (remark["disable"], guess["value"]) == (True, "prusa-mini")
    assert meant("prusa-mimi") is meant("ender") is meant("") is None
