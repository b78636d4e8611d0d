"""Presets of one's own game: named tables, their files, the rules and the table."""

import collections
from pathlib import Path

import numpy as np
import pytest

import boardwright as bw
from boardwright.export.instructions.coupon import coupon_command
from support import Kit, run, tree

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M1 0H9V4H3V10H1Z"/></svg>'
TOKEN = 'game = "custom"\n[tokens.t]\n'


@pytest.fixture
def load(tmp_path):
    def loaded(text, overrides=None):
        (tmp_path / "game").mkdir(exist_ok=True)
        (tmp_path / "game/game.toml").write_text(text, "utf-8")
        return bw.load_preset(tmp_path / "game/game.toml", overrides)

    return loaded


def test_tables_merge_by_name_and_keep_their_spelling(load):
    text = 'extends = "draughts"\n[tokens.DARK]\ncount = 8\n[tokens.Red König]\n[tokens.spare-man]\nsize = 9'
    settings = load(text, {"tokens.red_könig.count": 4, "tokens.light": "none"})
    assert {name: (each.count, each.size) for name, each in settings.tokens.items()} == {
        "dark": (8, 26),
        "Red König": (4, 22),
        "spare-man": (1, 9),
    }
    assert load(bw.preset_toml(settings)) == settings
    assert [part.name for part in bw.plan(settings).parts][1:] == ["token-dark", "token-red-konig", "token-spare-man"]


def test_the_coupon_command_names_the_kit(load):
    plan = bw.plan(load(TOKEN + 'symbol = "star"\nstyle = "cap"'))
    assert coupon_command(plan, Path("kit")) == "boardwright coupon kit/"


def test_a_slip_in_a_tables_name_is_pointed_out():
    assert 'Did you mean "light"?' in run("plan", "draughts", "--set", "tokens.ligt.count=4").err
    assert run("plan", "draughts", "--set", "tokens.Light.count=4").err == ""


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ('game = "custom"', "boards", "nothing to print"),
        (TOKEN + "count = 0", "boards", "nothing to print"),
        (TOKEN + "sise = 3", "tokens.t.sise", 'Did you mean "tokens.t.size"?'),
        (TOKEN + "thickness = 1", "tokens.t.thickness", "1.2 to 40"),
        (TOKEN + 'shape = "symbol"', "tokens.t.shape", "no symbol to follow"),
        (TOKEN + 'top = "rim"\nthickness = 1.2', "tokens.t.thickness", "too thin"),
        (TOKEN + "each_symbol = true", "tokens.t.each_symbol", "needs a set"),
        (TOKEN + 'symbol = ["cat", "dog"]', "tokens.t.symbol", "each_symbol"),
        (TOKEN + 'symbol = "gone.svg"', "tokens.t.symbol", "there is none"),
        (TOKEN + 'board = "mian"\n[boards.main]', "tokens.t.board", 'Did you mean "main"?'),
        (TOKEN + "count = 600\n[tokens.u]\ncount = 500", "tokens.t.count", "limit is 1000"),
        ('game = "custom"\n[tokens]\nsize = 3', "tokens.size", "no name"),
        ('game = "custom"\n[board]\npitch = 30', "board", 'Did you mean "boards"?'),
        (TOKEN + "[board.main]", "board", '"board.main" is not a known key. Did you mean "boards"?'),
        ('game = "custom"\n[[tokens]]\nsize = 3', "tokens", "with names"),
        ('game = "custom"\n[tokens."a/b"]', "tokens.a/b", "cannot have that name"),
        ('game = "custom"\n[boards.b]\npattern = "dots"', "boards.b.pattern", "not one of the choices"),
        ('rules = "Take turns."\n' + TOKEN, "rules", "text file"),
    ],
)
def test_bad_input_names_its_table_and_key(load, text, key, words):
    with pytest.raises(bw.InputError) as caught:
        bw.plan(load(text))
    assert key in caught.value.keys
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ('"a1"', '"a1", which is on no board'),
        ('["a1", "z9"]\n[boards.b]\npattern = "checker"', '"z9", which is taken, or is not among a1 to h8'),
        ('"a1, A1"\n[boards.b]\npattern = "checker"', '"a1", which is taken'),
    ],
)
def test_a_token_with_no_place_lies_beside_the_board(load, start, words):
    plan = bw.plan(load(f"{TOKEN}count = 2\nstart = {start}"))
    (warning,) = plan.warnings
    assert f"tokens.t.start has {words}" in warning
    assert len({each.transform for each in plan.table if each.part == "token-t"}) == 2


@pytest.mark.parametrize("way", ["../out", "{absolute}", "link", "..\\\\out"])
@pytest.mark.parametrize(
    "line",
    [
        'rules = "{}/r.md"',
        'tokens.t.symbol = "{}/p.svg"',
        'boards.b.artwork = "{}/p.svg"',
        'boards.b.outline = "{}/p.svg"',
        'symbols.set = "{}"',
        'extends = "{}/base.toml"',
    ],
)
def test_a_preset_reads_no_file_outside_its_folder(load, tmp_path, way, line):
    for folder in ("out", "game/in"):
        (tmp_path / folder).mkdir(parents=True)
        for name, text in (("r.md", "Play."), ("p.svg", PICTURE), ("base.toml", TOKEN)):
            (tmp_path / folder / name).write_text(text)
    (tmp_path / "game/link").symlink_to(tmp_path / "out")
    start = "" if "extends" in line else 'extends = "coins"\n'
    assert load(start + line.format("in"))
    with pytest.raises(bw.InputError, match="outside the preset's own folder") as caught:
        load(start + line.format(way.format(absolute=(tmp_path / "out").as_posix())))
    assert caught.value.keys == (line.split()[0],)


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("in/p.svg", 'extends = "coins"\nsymbols.set = "in"'),
        ("base.toml", 'extends = "base"'),
        ("base.toml", 'game = "custom"\nextends = "base"'),
        ("in/preset.toml", 'extends = "in"'),
    ],
)
def test_a_link_that_is_not_named_does_not_lead_outside(load, tmp_path, link, text):
    (tmp_path / "game/in").mkdir(parents=True)
    (tmp_path / "outer").write_text(TOKEN)
    (tmp_path / "game" / link).symlink_to(tmp_path / "outer")
    with pytest.raises(bw.InputError, match="outside the preset's own folder"):
        load(text)


def test_any_path_to_a_file_in_the_folder_will_do(load, tmp_path):
    (tmp_path / "game/in").mkdir(parents=True)
    (picture := tmp_path / "game/p.svg").write_text(PICTURE)
    for typed in (picture.as_posix(), "in/../p.svg"):
        assert load(f'{TOKEN}symbol = "{typed}"').tokens["t"].symbol == str(picture)


@pytest.mark.parametrize("word", ["none", "false", "Off", False])
def test_a_table_is_removed_with_the_files_that_it_names(load, word):
    assert list(load(TOKEN + 'symbol = "gone.svg"\n[tokens.u]', {"tokens.t": word}).tokens) == ["u"]


RULES = """# Mine

First **line**,
second <b>line</b>.

##Moving ##
- one
  more
* two 2*3*4
1. Zoë

End
===
#1 wins"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_rules_are_read_as_people_save_them(load, tmp_path, encoding):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/Rules.TXT").write_text(RULES, encoding, newline="\r\n")
    rulebook = bw.plan(load('name = "Mine"\nrules = "rules.txt"\n' + TOKEN)).design.rulebook
    assert [(each.heading, *each.paragraphs) for each in rulebook.sections] == [
        ("Mine", "First line, second <b>line</b>."),
        ("Moving", "• one more", "• two 2*3*4", "1. Zoë"),
        ("End", "#1 wins"),
    ]
    assert (rulebook.title, rulebook.has_coupon) == ("Mine", False)


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        (
            "Two play.\nTake turns to\nmove.\n3 in a row wins.\n",
            ("Two play.", "Take turns to move.", "3 in a row wins."),
        ),
        ("Ask\nZoë.\n\n* * *\n\n***All*** _must_ use a_b_c", ("Ask Zoë.", "All must use a_b_c")),
        ("Score:\n\n| Cat | Dog |\n|:--|---|\n| 1 | 2 |", ("Score:", "| Cat | Dog |", "| 1 | 2 |")),
        ("| - | - |\n| * | _ |", ("| - | - |", "| * | _ |")),
        ("+ 1 for a cat\n- 2 for a dog\n- no more", ("+ 1 for a cat", "- 2 for a dog", "• no more")),
        ("| A | B |\n|-|-|\n|1|2|", ("| A | B |", "|1|2|")),
        ("|X|O|\n|-|-|\n|O|-|\n|-|-|", ("|X|O|", "|O|-|", "|-|-|")),
        ("+ 1 for a cat\n+ half for a mouse\n- 2 for a dog", ("+ 1 for a cat", "• half for a mouse", "- 2 for a dog")),
        ("+ 1 for a cat\n```\n## x\n```\n- 2 for a dog", ("+ 1 for a cat", "## x", "- 2 for a dog")),
        ("Board:\n\nX|O\n-|-\nO|X\n-|-\nX|O", ("Board:", "X|O", "O|X", "X|O")),
        ("A | B\n| A | B |\n|-|-|\n|1|2|", ("A | B", "| A | B |", "|1|2|")),
        ("+ a board\n\nScore:\n+ 1 for a cat", ("• a board", "Score:", "+ 1 for a cat")),
        ("+ 2 dice\n+ a board", ("• 2 dice", "• a board")),
        ("```\n+ 1\n```\n- 2 dice", ("+ 1", "• 2 dice")),
        ("You need\n- 2 dice", ("You need", "• 2 dice")),
        ("Map:\n\n```text\n# . #\n* * *\n- *o* -\n```\nGo *on*.", ("Map:", "# . #", "* * *", "- *o* -", "Go on.")),
    ],
)
def test_lines_of_rules_do_not_run_together(load, tmp_path, text, paragraphs):
    (tmp_path / "r.txt").write_text(text, "utf-8")
    (section,) = bw.plan(load(TOKEN, {"rules": tmp_path / "r.txt"})).design.rulebook.sections
    assert section.paragraphs == paragraphs


def test_signs_hold_across_subheadings(load, tmp_path):
    (tmp_path / "r.txt").write_text("### Gains\n+ 1 for a cat\n### Losses\n- 2 for a dog", "utf-8")
    sections = bw.plan(load(TOKEN, {"rules": tmp_path / "r.txt"})).design.rulebook.sections
    assert [section.paragraphs for section in sections] == [("+ 1 for a cat",), ("- 2 for a dog",)]


def test_signs_under_one_heading_leave_the_bullets_under_another(load, tmp_path):
    (tmp_path / "r.txt").write_text("## Score\n+ 1 for a cat\n\n## Parts\n- 2 dice", "utf-8")
    sections = bw.plan(load(TOKEN, {"rules": tmp_path / "r.txt"})).design.rulebook.sections
    assert [section.paragraphs for section in sections] == [("+ 1 for a cat",), ("• 2 dice",)]


@pytest.mark.parametrize(
    "data", [b"%PDF-1.4\n1 0 obj", b"{\\rtf1\\ansi Rules}", b"PK\x03\x04\x14\x00\x06\x00", b"a" * 300_000], ids=len
)
def test_rules_that_are_no_plain_text_are_refused(load, tmp_path, data):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/rules").write_bytes(data)
    with pytest.raises(bw.InputError) as caught:
        bw.plan(load('rules = "rules"\n' + TOKEN))
    assert caught.value.keys == ("rules",)


@pytest.mark.parametrize("text", ["", "\ufeff \r\n", "# Rules\n\n## Moving\n"])
def test_a_file_with_no_rules_in_it_is_warned_of(load, tmp_path, text):
    (tmp_path / "r.txt").write_text(text, "utf-8")
    (warning,) = bw.plan(load(TOKEN, {"rules": tmp_path / "r.txt"})).warnings
    assert warning.startswith("rules names a file with no rules in it")


@pytest.mark.parametrize("pattern", ["checker", "lines", "sockets", "hex"])
def test_the_default_token_suits_the_default_board_of_every_pattern(load, pattern):
    assert bw.plan(load(f'{TOKEN}[boards.b]\npattern = "{pattern}"')).warnings == ()


def test_a_kit_holds_its_pictures_and_rules_and_rebuilds_alone(load, tmp_path):
    (tmp_path / "game/icons").mkdir(parents=True)
    for name, text in (("r.md", "Mind the <script>."), ("p.svg", PICTURE), ("icons/a.svg", PICTURE)):
        (tmp_path / "game" / name).write_text(text)
    load('rules = "r.md"\nsymbols.set = "icons"\n' + TOKEN + 'symbol = "p.svg"\n[tokens."王"]\neach_symbol = true')
    assert run("build", tmp_path / "game/game.toml", "--out", tmp_path / "first").code == 0
    (tmp_path / "game").rename(tmp_path / "gone")
    again = run("build", tmp_path / "first", "--out", tmp_path / "second")
    assert (again.code, again.err.count("Warning")) == (0, 0)
    assert tree(tmp_path / "first") == tree(tmp_path / "second")
    assert "Mind the &lt;script&gt;." in (tmp_path / "first/guide.html").read_text("utf-8")
    assert Kit(tmp_path / "first").manifest["settings"]["rules"] == "./symbols/rules.md"


@pytest.mark.parametrize(
    ("preset", "pieces"), [("draughts", [12, 12]), ("go-9", [41, 40]), ("morris", [9, 9]), ("coins", [4] * 7)]
)
def test_a_built_in_game_is_whole_and_set_for_play(preset, pieces):
    plan = bw.plan(bw.load_preset(preset), bw.load_printer("prusa-mini"))
    tokens = [each for each in plan.table if plan.part(each.part).role == "token"]
    assert list(collections.Counter(each.part for each in tokens).values()) == pieces
    spots = np.array([each.transform for each in tokens])[:, :2, 3]
    distances = np.linalg.norm(spots[:, None] - spots, axis=2) + 1e3 * np.eye(len(spots))
    assert distances.min() > plan.part(tokens[0].part).size[0]
    assert len(plan.design.rulebook.sections) >= 2
    assert plan.warnings == ()


def test_draughts_men_stand_on_the_dark_squares():
    plan = bw.plan(bw.load_preset("draughts"))
    board, *men = plan.table
    spots = np.array([each.transform for each in men])[:, :3, 3] - np.array(board.transform)[:3, 3]
    cells = spots[:, :2] / 32 + 3.5
    assert cells == pytest.approx(cells.round())
    assert set(cells.round().sum(axis=1) % 2) == {0}
    assert sorted(set(cells[:, 1].round())) == [0, 1, 2, 5, 6, 7]
    assert spots[:, 2] == pytest.approx(plan.part(board.part).height)
