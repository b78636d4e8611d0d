"""What the cards show and what an edit makes of them, which must both agree with the kit."""

import functools

import pytest

import boardwright as bw
from boardwright.cache import Cache
from boardwright.games import load_game
from boardwright.pipeline.proofs import Proofs
from boardwright.studio.cards.card_prints import print_slot, proofs_for, shape_of
from boardwright.studio.cards.deck import Deck, Slot
from boardwright.studio.store.draft import Draft, PrinterChoice
from boardwright.studio.store.user_files import Card, UserFile, UserSet
from browsing import star

KEY = "symbols.set"


@functools.cache
def proofs_of(preset):
    return Proofs(bw.load_preset(preset))


def deck_of(value, preset="seven-stones"):
    return Deck(value, "symbols", proofs_of(preset))


def kits_symbols(draft, home):
    settings = draft.settings(home)
    return load_game(settings.game).faces.symbols(settings, Cache.open())


def test_a_card_has_the_outline_verdict_and_colours_of_its_parts(tmp_path):
    cards = [Card(UserFile("a.svg", star(7)), scale=0.8, turn=30, colour="#102030"), Card(text="Zoe"), Card(name="fog")]
    icons = UserSet("symbols").holding(cards)
    choice = PrinterChoice(bw.read_printer_data(b"bed_shape = 0x0,300x0,300x300,0x300\nnozzle_diameter = 0.6", "a.ini"))
    draft = Draft("seven-stones", {KEY: icons, "board.size": 3, "symbols.style": "cap"}, choice)
    proofs = proofs_for(draft, KEY, tmp_path)
    settings = draft.settings(tmp_path)
    faces, plan = load_game(settings.game).faces, bw.plan(settings)
    fitted = faces.fit(settings, faces.symbols(settings, Cache.open()), Cache.open(), alike=False)
    paints = proofs.paints([(card.colour, not card.is_plain) for card in icons.cards])

    assert proofs.press.nozzle == 0.6
    for index, slot in enumerate(Deck(icons, "symbols", proofs).slots):
        fits = print_slot(shape_of(slot), "", proofs.press, tmp_path).faces
        assert list(fits) == ["tower", "marker"]
        for role, fit in fits.items():
            assert (fit.outline, fit.verdict) == (fitted.outlines[role][index], fitted.verdicts[role][index])
            cap, paint = plan.part(f"cap-{role}-{slot.card.title.lower()}"), paints[index][role]
            assert (paint.body, paint.ink) == (cap.colour, (cap.relief or cap).colour)


@pytest.mark.parametrize("value", [*bw.list_symbol_sets(), "cat,Dog,7,fa-star,a,fish,home"])
def test_a_set_that_becomes_ones_own_has_the_same_symbols(value, tmp_path):
    own = deck_of(value).edited(0)
    before, after = (kits_symbols(Draft("seven-stones", {KEY: each}), tmp_path).symbols for each in (value, own))
    assert [(s.name, s.colour, s.outline) for s in after] == [(s.name, s.colour, s.outline) for s in before]


def test_a_new_picture_keeps_a_typed_name_but_not_the_old_ones_ink_or_credit():
    old = Card(UserFile("old.svg", b"1"), credit="Them", ink="light", turn=90)
    icons = UserSet("symbols").holding([old, Card(icon="sun", name="Helios")])
    new = Card(UserFile("new.svg", b"2"))
    card = deck_of(icons).showing(0, new).cards[0]
    assert (card.title, card.credit, card.ink, card.turn) == ("new", "", "auto", 90)
    assert deck_of(icons).showing(1, new).cards[1].title == "Helios"


def test_what_is_added_replaces_a_built_in_set_unless_that_is_too_short():
    cat = [Card(icon="cat")]
    assert len(deck_of("space").adding(cat).cards) == 1
    wide = Proofs(bw.load_preset("seven-stones", {"board.size": 8}))
    assert len(Deck("space", "symbols", wide).adding(cat).cards) == 8


def shown(value):
    return {slot.place: slot.card.title for slot in deck_of(value, "vale").slots if not slot.games_own}


def named(*names):
    return [Card(text=name[0], name=name) for name in names]


@pytest.mark.parametrize(
    ("value", "edit", "expected"),
    [
        ("", lambda deck: deck.showing(2, Card(icon="sun")), {"ritual": "sun"}),
        ("", lambda deck: deck.edited(3, turn=90), {"node": "node"}),
        ("", lambda deck: deck.adding(named("a", "Duke", "b")), {"duke": "Duke", "kahn": "a", "ritual": "b"}),
        ("sun,moon,star", lambda deck: deck.without(0), {"kahn": "moon", "ritual": "star"}),
        ("sun,moon", lambda deck: deck.placed(0, "kahn"), {"duke": "moon", "kahn": "sun"}),
        ("sun,moon", lambda deck: deck.edited(1, name="the duke"), {"duke": "sun", "kahn": "the duke"}),
        ("circle-nodes,sun", lambda deck: deck.edited(1), {"duke": "circle-nodes", "kahn": "sun"}),
        (
            UserSet("symbols").holding(named("duke", "x")),
            lambda deck: deck.placed(4, "duke"),
            {"duke": "x", None: "spare"},
        ),
    ],
)
def test_an_emblem_is_where_its_card_says(value, edit, expected, tmp_path):
    icons = edit(deck_of(value, "vale"))
    assert shown(icons) == expected
    emblems = kits_symbols(Draft("vale", {KEY: icons}), tmp_path).symbols
    in_kit = {place: emblem.name for place, emblem in zip(proofs_of("vale").places.titles, emblems, strict=True)}
    assert {place: name.removeprefix(f"{place}: ") for place, name in in_kit.items()} == {
        place: expected.get(place, place) for place in in_kit
    }


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (Card(UserFile("empty.svg", b"")), "empty.svg is an empty file"),
        (Card(icon="puppy"), 'No icon is called "puppy". Did you mean "dog"?'),
        (Card(text="龍"), 'Letters to print = "龍"'),
    ],
)
def test_a_card_that_cannot_be_printed_says_why(card, words, tmp_path):
    (fault,) = print_slot(Slot(card), "", proofs_of("seven-stones").press, tmp_path).faults
    assert fault.startswith(words)
    assert list(tmp_path.iterdir()) == []


def test_a_colour_is_offered_only_where_some_setting_prints_it():
    assert proofs_of("seven-stones-deluxe").shows_colour
    assert {key.value for key in proofs_of("seven-stones").to_show_colour} == {True, "inlay", "cap"}
    assert (proofs_of("vale").shows_colour, proofs_of("vale").to_show_colour) == (False, ())
