"""The rule sheet."""

import pytest

import boardwright as bw
from boardwright.games.seven_stones.rules import POSITION, is_free, rules


def test_only_the_corners_are_free_at_the_start():
    full = {(x, y) for x in range(7) for y in range(7)}
    assert {cell for cell in full if is_free(full, *cell)} == {(0, 0), (0, 6), (6, 0), (6, 6)}
    assert not is_free({(0, 0), (1, 0), (2, 0)}, 1, 0)


def test_the_diagram_can_arise_in_play_and_shows_what_its_caption_says():
    towers = {(x, y) for x in range(len(POSITION[0])) for y in range(len(POSITION))}
    shown = {(x, y) for x, y in towers if POSITION[y][x] == "#"}
    while taken := {cell for cell in towers - shown if is_free(towers, *cell)}:
        towers -= taken
    assert towers == shown
    (x, y), *others = [cell for cell in shown if cell[1] == 1]
    assert not others
    assert not is_free(shown, x, y)
    assert shown.isdisjoint({(x - 1, y), (x + 1, y)})


@pytest.mark.parametrize(("size", "tie"), [(7, "There is no tie"), (6, "it is a draw")])
def test_the_rules_settle_what_beginners_ask(size, tie):
    sections = rules(bw.load_preset("seven-stones", {"board.size": size, "tower.shape": "stone"}))
    text = " ".join(line for section in sections for line in (section.heading, *section.paragraphs, section.caption))
    assert "Agree who starts" in text
    assert "Our ruling: take only stones that were free when your turn began" in text
    assert tie in text
    assert "tower" not in text
