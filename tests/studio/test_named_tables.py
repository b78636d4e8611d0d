"""Adding, renaming and removing a game's boards and tokens, judged by the settings that the draft then gives."""

from pathlib import Path

import pytest

import boardwright as bw
from boardwright.studio.store.changes import PutAside
from boardwright.studio.store.designs import DesignStore
from boardwright.studio.store.draft import Draft, built_in, first_draft
from boardwright.studio.store.named_tables import NamedTables
from support import ROOT


def tables(preset):
    return NamedTables.of(built_in(preset))


def renamed(draft, which, old, typed):
    return draft.with_values(which.renaming(old, typed, draft.values)[1])


def test_a_new_table_has_the_defaults_and_draws_no_warning(tmp_path):
    draft = Draft("draughts")
    for which in (*tables("draughts"), tables("draughts")[1]):
        draft = draft.with_values(which.adding(draft.values)[1])
    settings = draft.settings(tmp_path)
    assert (list(settings.boards), list(settings.tokens)) == (
        ["main", "board 2"],
        ["dark", "light", "token 3", "token 4"],
    )
    assert settings.tokens["token 3"] == type(settings.tokens["dark"])()
    assert settings.origin.warnings == ()


def test_a_renamed_table_keeps_its_values_its_picture_and_its_tokens(tmp_path):
    boards, _ = tables("morris")
    draft = Draft("morris", {"boards.main.width": "150", "tokens.dark.board": "MAIN"})
    before, after = draft.settings(tmp_path), renamed(draft, boards, "main", " Old  mill ").settings(tmp_path)
    assert list(after.boards) == ["Old mill"]
    old, new = before.boards["main"], after.boards["Old mill"]
    assert new.model_dump(exclude={"artwork"}) == old.model_dump(exclude={"artwork"})
    assert Path(new.artwork).read_bytes() == Path(old.artwork).read_bytes()
    assert (after.tokens["dark"].board, after.tokens["light"].board) == ("Old mill", "")


def test_a_renamed_table_keeps_its_place_and_so_its_colour(tmp_path):
    draft, (_, tokens) = first_draft("custom"), tables("custom")
    draft = draft.with_values(tokens.adding(draft.values)[1])
    design = DesignStore(tmp_path / "designs").add(renamed(draft, tokens, "token 1", "fox"), "")
    before = bw.plan(draft.settings(tmp_path))
    for settings in (design.draft.settings(tmp_path), bw.load_preset(design.folder.path)):
        assert list(settings.tokens) == ["fox", "token 2"]
        assert [part.colour for part in bw.plan(settings).parts] == [part.colour for part in before.parts]


def test_a_table_that_takes_a_removed_ones_name_takes_none_of_its_values(tmp_path):
    _, tokens = tables("draughts")
    draft = Draft("draughts", {"tokens.dark.count": "3"})
    draft = draft.with_values(tokens.removing("dark"))
    assert list(draft.settings(tmp_path).tokens) == tokens.names(draft.values) == ["light"]
    name, changes = tokens.adding(draft.values)
    settings = renamed(draft.with_values(changes), tokens, name, "Dark").settings(tmp_path)
    assert settings.tokens["dark"] == type(settings.tokens["light"])()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" ", "needs a name"),
        ("LIGHT", "Another token"),
        ("a.b", "cannot be"),
        ("../x", "cannot be"),
        ("Dark", "spelling"),
    ],
)
def test_a_name_that_will_not_do_is_refused(typed, words):
    with pytest.raises(bw.InputError, match=words):
        tables("draughts")[1].renaming("dark", typed, {})


def test_a_hidden_value_is_kept_until_it_is_used_or_its_table_goes():
    key = "boards.main.columns"
    draft = Draft("draughts").with_values({key: PutAside("5", "auto")}).with_game("vale").with_game("draughts")
    assert (draft.values, draft.aside) == ({key: "auto"}, {key: "5"})
    assert draft.with_values({key: "5"}).aside == draft.with_values(tables("draughts")[0].removing("main")).aside == {}


def test_there_is_a_limit_to_the_tables():
    with pytest.raises(bw.InputError, match="at most 12 boards"):
        tables("coins")[0].adding({f"boards.b{number}.pattern": "plain" for number in range(12)})


@pytest.mark.parametrize("key", ["tokens.new.symbol", "tokens.DARK.symbol", "tokens.new.Symbol", "tokens.new"])
def test_no_table_names_a_path(key, tmp_path):
    path = str(ROOT / "presets/symbols/space/moon.svg")
    with pytest.raises(bw.InputError, match="That is not"):
        Draft("draughts", {key: {"symbol": path} if key == "tokens.new" else path}).settings(tmp_path)
