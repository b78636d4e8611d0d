"""Nothing that the page can show speaks of a flag, a command, a file of ours or a key."""

import ast
import re
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.errors import Argument, Call, Key, Message
from boardwright.games import GAMES, SPLIT, load_game
from boardwright.project.printer_table import PrinterTable
from boardwright.settings.describe import declarations
from boardwright.studio import phrases
from boardwright.studio.store.draft import Draft, plan_draft
from boardwright.studio.store.user_files import UserFile
from boardwright.studio.wording import choices_explained, for_page, help_for

PACKAGE = Path(bw.__file__).parent
DECLARED = [each for name in (*GAMES, SPLIT) for each in declarations(load_game(name).settings).values()]
TABLES = "|".join({each.key.partition(".")[0] for each in DECLARED})
FOREIGN = re.compile(
    rf"(?<!\w)--[a-z]|`|\(\)|boardwright [a-z]|\b(set|preset)\.toml|manifest\.json|\[\[|\w\[\d|\b({TABLES})\.[a-z]"
    rf"|\[({TABLES})\b"
    r"|(?<![\w ])[a-z_]+ = \"|\b(ink|file|icon|kind) = "
)
# What the page never runs, and what speaks of the lines of a file that the user has dropped in.
NOT_FOR_THE_PAGE = (
    *("cli/", "export/guide/", "export/instructions/", "games/library/", "pipeline/editing", "cad/snapshots"),
    *("studio/", "symbols/sets/saving", "symbols/sets/starter", "symbols/sets/set_file"),
    *("project/loading", "project/layers", "reading/toml"),
)
NOT_MESSAGES = (
    # Only a folder that people keep by hand has pictures that its set.toml does not list.
    "To use a picture, give it a [[symbol]].",
    "[[symbol]] (",
    *("list them in a set.toml", "ones to use in a set.toml", "Rename it to set.toml"),
    "with it as print.clearance",
    # Only a command can install a missing system library.
    "Install it with `sudo",
    # Examples for a preset's file.
    "Put one in quotes",
    "under [",
    '{ name = "curve"',
    "Write mix = [",
)


def sentences():
    """Every text of several words in the library, but for docstrings and the descriptions of settings."""
    for path in sorted(PACKAGE.rglob("*.py")):
        name = path.relative_to(PACKAGE).as_posix()
        if name.startswith(NOT_FOR_THE_PAGE) or "/models/" in name:
            continue
        waiting = [ast.parse(path.read_text(encoding="utf-8"))]
        while waiting:
            match node := waiting.pop():
                case ast.Expr(ast.Constant()):
                    pass
                case ast.Constant(str(text)):
                    yield text
                case ast.JoinedStr(parts):
                    yield "".join(part.value if isinstance(part, ast.Constant) else stand_in(part) for part in parts)
                case _:
                    waiting += ast.iter_child_nodes(node)


def stand_in(part):
    return "set.toml" if getattr(part.value, "id", "") == "SET_FILE" else "7"


@pytest.fixture(scope="module")
def said():
    return [text.replace("{}", "dark") for text in sentences() if re.search(r"[a-z] [a-z]", text)]


def test_no_sentence_of_the_library_reaches_the_page_in_a_presets_words(said):
    descriptions = {each.description for each in (*DECLARED, *declarations(PrinterTable).values())}
    messages = [text for text in said if text not in descriptions and not any(s in text for s in NOT_MESSAGES)]
    assert len([text for text in messages if FOREIGN.search(text)]) > 8
    assert [line for text in messages for line in for_page(text) if FOREIGN.search(line)] == []


def test_each_phrase_is_still_one_of_the_librarys(said):
    assert [phrase for phrase in phrases._PHRASES if not any(re.search(phrase, text) for text in said)] == []


def test_no_fields_help_names_a_key():
    shown = [each for each in DECLARED if each.kind != "list"]
    helps = [text for each in shown for text in (help_for(each), *choices_explained(each).values())]
    assert {"sunk.", "The outline's width. Auto: 200. 30\xa0to\xa01000\xa0mm."} <= set(helps)
    assert [text for text in helps if FOREIGN.search(text) or "_" in text] == []
    assert any("on top of “Print clearance”" in text for text in helps)


@pytest.mark.parametrize(
    ("term", "words"),
    [
        (Argument("bed", "220x220"), 'Bed size = "220x220"'),
        (Argument("scale", 25.4), "Model scale = 25.4"),
        (Call("list_printers"), "the list of printers"),
        (Key("box.include", True), "“Add a box” switched on"),
        (Key("box.text", ""), "An empty “Box text”"),
        (Key("symbols.set", str(Path.cwd() / "job/symbols")), "Your own “Symbol set”"),
        (Key("board.size", "9"), "Board size = 9"),
        (Key("mix[9].exits"), "“Exits of number 9 in the mix”"),
        (Key("tokens.man.size", 3), "Size of man = 3"),
        (Key("boards.main.artwork", str(Path.cwd() / "job/files/map.svg")), 'Artwork of main = "map.svg"'),
        (Path.cwd() / "job/symbols/set.toml", "Your set"),
    ],
)
def test_a_term_has_the_pages_name(term, words):
    assert for_page(Message(term)) == [words]


@pytest.mark.parametrize(
    ("preset", "values", "words"),
    [
        ("seven-stones", {"board.size": ""}, "“Board size” is empty. Use a whole number from 3 to 25."),
        ("seven-stones", {"board.size": "board.size"}, 'Board size = "board.size" is not a whole number.'),
        ("seven-stones", {"counterboard.dark_emblem": UserFile("a.svg", b"")}, "a.svg is an empty file"),
        ("vale", {"mix": [{"exits": [0]}]}, "“Mix” puts no resource node in the bag, so nobody could score."),
    ],
)
def test_an_error_is_in_the_pages_words(preset, values, words, tmp_path):
    with pytest.raises(bw.InputError) as raised:
        plan_draft(Draft(preset, values), tmp_path)
    (line,) = for_page(raised.value)
    assert line.startswith(words)
    assert str(tmp_path) not in line
