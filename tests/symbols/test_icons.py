"""Icons by name: in a list, in a set.toml, as emblems, and in the search."""

import html
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest
import shapely

import boardwright as bw
from boardwright.cache import Cache
from boardwright.errors import Key
from boardwright.games.library.symbol import fitted
from boardwright.symbols import load_set, search_icons
from boardwright.symbols.emblem import read_emblem
from boardwright.symbols.model import Trace
from boardwright.symbols.sets import font_awesome, loading
from boardwright.symbols.sets.icon_search import nearest_icons
from support import ROOT, Kit, run
from symbols.drawing import FLAG_PATH, write_set

ANIMALS = "cat,dog,fish,horse,crow,frog,spider"


def outlines(source):
    return [symbol.outline for symbol in bw.load_symbols(source).symbols]


def as_file(tmp_path, name):
    """The outline of one of Font Awesome's files, read as any user's picture is."""
    (folder := tmp_path / f"file-{name}").mkdir()
    shutil.copy(font_awesome.picture_of(name), folder)
    return outlines(folder)[0]


def same(one, other):
    return (one ^ other).area < 0.02 * one.area


def refusal(source, count=None):
    with pytest.raises(bw.InputError) as caught:
        load_set(source, count, count_key="board.size")
    assert caught.value.keys == ("symbols.set",)
    return caught.value


def emblem(value):
    return read_emblem(Key("counterboard.light_emblem", value), Cache.open())


def test_seven_words_make_a_kit_that_credits_the_icons_and_rebuilds(tmp_path):
    first, again = tmp_path / "kit", tmp_path / "again"
    result = run("build", "seven-stones", "--symbols", ANIMALS, "--only", "marker-cat", "--out", first)
    assert result.code == 0
    assert "Warning" not in result.err
    guide = html.unescape((first / "guide.html").read_text("utf-8"))
    assert [guide.count(words) for words in ("Font Awesome Free", "Fonticons", "CC BY 4.0", "were changed")] == [1] * 4
    assert tomllib.loads((first / "preset.toml").read_text("utf-8"))["symbols"]["set"] == ANIMALS
    assert not (first / "symbols").exists()
    assert run("build", first, "--format", "stl", "--out", again).code == 0
    assert Kit(again).mesh("marker-cat").volume == Kit(first).mesh("marker-cat").volume


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (" Cat , CHESS  knight,house, ", ["Cat", "CHESS knight", "house"]),
        ("fa-cat,chess_knight,,home", ["fa-cat", "chess_knight", "home"]),
        ("ｃａｔ，chess-knight、fa-solid fa-home", ["ｃａｔ", "chess-knight", "fa-solid fa-home"]),
        ("['cat', “chess knight”\n'house']", ["cat", "chess knight", "house"]),
        (["cat", "chess knight", "house"], ["cat", "chess knight", "house"]),
    ],
)
def test_names_are_taken_as_people_type_them(typed, names):
    symbols = bw.load_symbols(typed).symbols
    assert [symbol.name for symbol in symbols] == names
    assert [symbol.outline for symbol in symbols] == outlines("cat,chess-knight,house")
    assert len({symbol.colour for symbol in symbols}) == 3


def test_a_built_in_name_wins_and_the_prefix_reaches_the_other(tmp_path):
    own, other = outlines("dragon,fa-dragon")
    assert own == outlines("fantasy")[0]
    assert same(other, as_file(tmp_path, "dragon"))
    assert outlines("6,n") == [outlines("numbers")[5], outlines("letters")[13]]
    assert "Font Awesome" not in bw.load_symbols("dragon,saucer").credit


@pytest.mark.parametrize("value", ['"cat, dog, 7,"', '["cat", "dog", 7]'])
def test_a_preset_and_an_override_take_a_list(tmp_path, value):
    (preset := tmp_path / "pets.toml").write_text(f'extends = "seven-stones"\nsymbols.set = {value}')
    assert bw.load_preset(preset).symbols.set == "cat,dog,7"
    options = "--set", f"symbols.set={value}", "--set", "board.size=3", "--only", "marker"
    assert "marker-dog" in run("plan", "seven-stones", *options).out


@pytest.mark.parametrize("value", [["cat", True], [["cat"]], ["art/cat.svg", "art/dog.svg"]])
def test_a_list_of_anything_else_is_refused(value):
    with pytest.raises(bw.InputError, match="other than icons' names"):
        bw.load_preset("seven-stones", {"symbols.set": value})


def test_a_folder_with_a_comma_still_opens(tmp_path, monkeypatch):
    folder = write_set(tmp_path / "cat,dog", flag=FLAG_PATH)
    monkeypatch.chdir(tmp_path)
    assert [symbol.name for symbol in bw.load_symbols("cat,dog").symbols] == ["flag"]
    assert bw.load_preset("vale", {"symbols.set": "cat,dog"}).symbols.set == str(folder.resolve())
    # A preset's folders are those beside it, wherever the user is.
    (preset := folder / "far.toml").write_text('extends = "vale"\nsymbols.set = "cat,dog"')
    assert len(load_set(bw.load_preset(preset).symbols.set).symbols) == 2


def test_every_fault_of_a_list_is_given_at_once():
    puppy, slip, again, alias, file, count = refusal("puppy,hrose,cat,cat,house,home,owl.svg,frog", 7).faults
    assert (puppy.choices[0], slip.choices[0]) == ("dog", "horse")
    assert '"cat" twice' in str(again)
    assert '"house" and "home"' in str(alias)
    assert "looks like a file" in str(file)
    assert "Remove 1, or change board.size" in str(count)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" , ", "lists 0 icons"),
        ("cat," * 101, "lists 101 icons"),
        ("Smith, Jones", "is no folder"),
        ("cat dog fish", '"cat,dog,fish"'),
        ("frog; chess knight", '"frog,chess knight"'),
        ("frog", '"frog,"'),
        ("cat,dog fish", "put commas between"),
        ("cat, dog and fish", "put commas between"),
        ("cat,github", '"github" in symbols.set is no icon'),
        ("cat,font-awesome-flag", '"font-awesome-flag" in symbols.set is no icon'),
        ("cat,fa-regular fa-star", "is no icon"),
    ],
)
def test_what_is_no_list_of_icons_is_explained(typed, words):
    assert words in str(refusal(typed))


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("plan seven-stones --symbols cat, chess knight, dog --bed 200", "cat, chess knight, dog"),
        ("build --symbols=cat dog fish seven-stones", "cat,dog,fish"),
        ("plan vale --set symbols.set=cat, dog", "symbols.set=cat, dog"),
        ("symbols preview cat, dog", "cat, dog"),
    ],
)
def test_a_list_that_the_shell_split_is_given_back_in_quotes(typed, quoted):
    result = run(*typed.split())
    assert result.code == 2
    assert f'Put it in quotes: "{quoted}"' in result.err


def test_other_extra_arguments_are_still_refused():
    result = run("plan", "seven-stones", "vale", "--symbols", "space")
    assert result.code == 2
    assert "unexpected extra argument" in result.err


def test_known_names_are_read_without_the_metadata():
    code = (
        "import sys, boardwright as bw\n"
        "sys.addaudithook(lambda event, args: event == 'open' and print(args[0]))\n"
        "bw.load_symbols('cat,home')"
    )
    opened = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=ROOT).stdout
    assert "house.svg" in opened
    assert "fontawesomefree/metadata" not in opened.replace("\\", "/")


def test_an_icon_in_a_set_file(tmp_path):
    toml = '[[symbol]]\nicon = "Cat"\n[[symbol]]\nicon = "cat"\nname = "flag"\nscale = 0.5\ncredit = "Chosen by Ada"\n'
    folder = write_set(tmp_path / "set", toml + '[[symbol]]\nfile = "flag.svg"', flag=FLAG_PATH)
    cat, small, _ = bw.load_symbols(folder).symbols
    assert (cat.name, small.name) == ("Cat", "flag")
    assert same(cat.outline, as_file(tmp_path, "cat"))
    assert small.outline.area == pytest.approx(cat.outline.area / 4)
    plan = bw.plan(bw.load_preset("seven-stones", {"symbols.set": folder, "board.size": 3}), only="marker")
    assert plan.design.credits == (font_awesome.CREDIT, "flag: Chosen by Ada")
    assert set(plan.pictures) == {"set.toml", "flag.svg"}


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('icon = "cat"\nfile = "a.svg"', "both a file and an icon"),
        ('icon = "cat"\ntext = "A"', "both an icon and a text"),
        ('icon = "cat"\nunderline = true', "no text"),
        ('icon = "cat"\nink = "light"', "Remove the ink"),
        ('icon = "kitten"', 'symbol[1].icon = "kitten" is no icon\'s name. Did you mean "cat"'),
        ('name = "Frog"', 'icon = "frog"'),
    ],
)
def test_a_faulty_icon_in_a_set_file(tmp_path, entry, words):
    assert words in str(refusal(write_set(tmp_path, f"[[symbol]]\n{entry}")))


def test_a_picture_brings_its_own_credit_unless_the_set_gives_one(tmp_path, monkeypatch):
    def read(*_):
        return Trace(shapely.box(-0.5, -0.5, 0.5, 0.5), "all", credit="By A. Artist"), b""

    monkeypatch.setattr(loading, "read_picture", read)
    monkeypatch.setattr("boardwright.symbols.emblem.read_picture", read)
    toml = '[[symbol]]\nfile = "a.svg"\n[[symbol]]\nfile = "a.svg"\ncredit = "Mine"'
    folder = write_set(tmp_path, toml, a=FLAG_PATH)
    assert [symbol.credit for symbol in load_set(folder).symbols] == ["By A. Artist", "Mine"]
    assert emblem(str(folder / "a.svg")).credits == ("light emblem: By A. Artist",)


def test_vale_takes_a_list_in_order():
    design = bw.plan(bw.load_preset("vale-quick", {"symbols.set": "cat,circle-nodes"})).design
    assert '"cat" on the Duke\'s camp, "circle-nodes" on the Kahn\'s camp' in " ".join(design.advice)
    assert design.credits == (font_awesome.CREDIT,)


@pytest.mark.parametrize("symbols", ["space", ANIMALS])
def test_emblems_are_credited_once(symbols):
    values = {"symbols.set": symbols, "counterboard.light_emblem": "cat", "counterboard.dark_emblem": "dog"}
    plan = bw.plan(bw.load_preset("seven-stones", values), only="counterboard")
    assert plan.design.credits.count(font_awesome.CREDIT) == 1


@pytest.mark.parametrize("value", ["chess knight", "chess_knight", "FA-chess-knight"])
def test_an_emblem_is_an_icon_by_name(value):
    found = emblem(value)
    assert (found.outline, found.warnings) == (outlines("chess-knight,")[0], ())


@pytest.mark.parametrize("value", ["Anna", "Robin", "A", "n", "7", "0", "12", "Mary-Jane", "good luck", "text:cat"])
def test_an_emblem_of_words_stays_words(value):
    found = emblem(value)
    assert (found.is_text, found.warnings, found.credits) == (True, (), ())


@pytest.mark.parametrize(
    ("value", "is_text", "offered"),
    [
        ("Dolly", True, "dolly"),
        ("Star", False, "star"),
        ("kitten", True, "cat"),
        ("chess knigt", True, "chess-knight"),
        ("Chess_Knigt", True, "chess-knight"),
    ],
)
def test_an_emblem_that_could_be_either_is_warned_of(value, is_text, offered):
    found = emblem(value)
    (warning,) = found.warnings
    assert found.is_text == is_text
    assert f'"{offered}"' in warning
    assert f'"text:{value}"' in warning


def test_a_model_takes_an_icon(tmp_path):
    assert same(fitted("cat", "tower", 14, 0.4, True), fitted(as_file(tmp_path, "cat"), "tower", 14, 0.4, True))
    with pytest.raises(bw.InputError, match='Did you mean "dog"'):
        fitted("puppy", "tower", 14, 0.4, True)


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("cats", ["cat"]),
        ("Leaves", ["leaf"]),
        ("home", ["house"]),
        ("knight chess", ["chess-knight"]),
        ("hot dog", ["hotdog"]),
        ("frog, dog and cat", ["cat", "dog", "frog"]),
        ("dragon", ["dragon", "fa-dragon"]),
        ("ufo", ["saucer"]),
        ("🐈", ["cat"]),
    ],
)
def test_the_search_puts_the_best_first(words, first):
    assert [match.name for match in search_icons(words)][: len(first)] == first


def test_the_search_knows_categories_and_no_logos():
    assert set(ANIMALS.split(",")) <= {match.name for match in search_icons("animal")}
    assert not {"font-awesome", "github", "jedi"} & {match.name for match in search_icons("awesome github jedi")}


@pytest.mark.parametrize(
    ("typed", "meant"), [("dgo", "dog"), ("pupy", "dog"), ("wolf", "dog"), ("fa-spidr", "spider"), ("🐸", "frog")]
)
def test_the_nearest_name_is_by_spelling_or_meaning(typed, meant):
    assert nearest_icons(typed)[0] == meant


def test_the_search_command_gives_a_command_that_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (line,) = (line for line in run("symbols", "search", "puppy").out.splitlines() if "boardwright" in line)
    assert run(*shlex.split(line.partition("boardwright")[2])).code == 0
    assert (tmp_path / "output/dog-symbols.png").exists()


def test_the_search_command_is_brief_and_offers_a_spelling():
    brief, whole = (run("symbols", "search", "arrow", *more).out for more in ((), ("--all",)))
    assert len(brief.splitlines()) < 40 < len(whole.splitlines())
    assert 'Did you mean "spider"' in run("symbols", "search", "spidr").err
