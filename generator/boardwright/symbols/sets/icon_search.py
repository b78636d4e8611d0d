"""Finding icons by what they show, and by a name that is nearly right. Only this module reads the large metadata."""

import difflib
import functools
import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from boardwright.errors import LONGEST_QUOTE, Call, Message
from boardwright.symbols.sets import font_awesome
from boardwright.symbols.sets.icons import FONT_AWESOME, built_in_icons, icon_key

SEARCH = Call("boardwright.symbols.search_icons")
MAX_WORDS = 30
OFFERED = 3
"""How many names are offered by meaning, and how many by spelling."""
SLIP, CLOSE, LOOSE = 0.88, 0.8, 0.72
"""How alike two spellings are: where one is surely a slip for the other, where it may be, and where it is a guess."""

# What a word scores, by where it is found. Among several words of a name or a term, it scores less for each other.
_NAME, _ALIAS, _IN_NAME, _TERM, _CATEGORY, _IN_ALIAS, _IN_TERM, _START = 100, 80, 64, 50, 48, 40, 30, 15
_OTHER_WORD = 4
_INFLECTED = 0.9
_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")),
    *(("men", "man"), ("eet", "oot"), ("eeth", "ooth"), ("mice", "mouse"), ("children", "child"), ("people", "person")),
)
_BY_NAME_ONLY = {"hand-middle-finger", "bong", "joint"}
"""A child who looks for a bird or a pipe should not be offered these."""
_FILLERS = {"a", "an", "and", "the", "of", "or", "icon", "icons", "fa", "svg", "png"}
# Words for the built-in symbols, and what players ask for that Font Awesome has only a relative of.
_MORE_TERMS = {
    "rocket": "spaceship",
    "planet": "saturn",
    "alien": "martian, monster",
    "moon": "crescent, night",
    "comet": "meteor, shooting star",
    "saucer": "ufo, flying saucer, spaceship",
    "dragon": "monster",
    "potion": "bottle, flask, magic",
    "crown": "king, queen",
    "sword": "blade, dagger, weapon",
    "castle": "fort, tower",
    "hat": "magic, witch, wizard",
    "heart": "love",
    "ring": "circle",
    "cross": "plus",
    "lightning": "bolt, thunder",
    "bug": "ant, bee, butterfly, ladybird, ladybug, wasp",
    "cat": "leopard, lion, panther, tiger",
    "cow": "bull, ox",
    "crow": "eagle, hawk, owl, raven",
    "dog": "fox, hound, wolf",
    "fish": "dolphin, shark, whale",
    "horse": "donkey, pony, unicorn, zebra",
    "piggy-bank": "pig",
    "sailboat": "boat, yacht",
    "shrimp": "crab, lobster, prawn",
    "spa": "blossom, flower, lotus",
    "worm": "serpent, snake",
}


@dataclass(frozen=True)
class Match:
    name: str
    """What to type for the icon."""
    source: str
    reason: str
    """The alias, term or category that matched, or nothing where the name did."""


@dataclass(frozen=True)
class _Record:
    name: str
    source: str
    scores: dict[str, tuple[float, str]]
    """What each word or phrase scores, with the text that holds it."""


def search_icons(words: str) -> tuple[Match, ...]:
    """The icons that any of the words find, the best first: by name, then by older name, search term and category."""
    typed = _words(words)[:MAX_WORDS]
    wanted = [word for word in typed if word not in _FILLERS] or typed
    phrases = dict.fromkeys([" ".join(typed), " ".join(wanted), "".join(wanted), *wanted])
    forms = [_forms(phrase) for phrase in phrases]
    ranked = []
    for record in _records():
        if hits := [hit for each in forms if (hit := _best_hit(record, each))]:
            reasons = dict.fromkeys(reason for _, reason in hits if reason)
            order = -sum(score for score, _ in hits), record.name.count("-"), record.source == FONT_AWESOME, record.name
            ranked.append((order, Match(record.name, record.source, ", ".join(reasons))))
    return tuple(match for _, match in sorted(ranked, key=lambda pair: pair[0]))


def nearest_icons(typed: str) -> tuple[str, ...]:
    """A few names to offer in place of one that is unknown."""
    key = icon_key(typed[:LONGEST_QUOTE]).removeprefix(font_awesome.PREFIX)
    meant = [match.name for match in (search_icons(key) or search_icons(_emoji_names(key)))[:OFFERED]]
    spelled = spelled_like(key, CLOSE)
    if not (meant or spelled):
        terms = {term for record in _records() for term, (score, _) in record.scores.items() if score >= _TERM}
        meant = [match.name for term in _close(key, terms, SLIP) for match in search_icons(term)[:1]]
        spelled = spelled_like(key, LOOSE)
    # Any one of several words finds something, so there a slip of spelling is the better guess.
    return tuple(dict.fromkeys([*spelled, *meant] if "-" in key else [*meant, *spelled]))


def spelled_like(typed: str, cutoff: float) -> list[str]:
    known = {name: name for name in (*font_awesome.names(), *(icon.name for icon in built_in_icons()))}
    known = font_awesome.aliases() | known
    return list(dict.fromkeys(known[name] for name in _close(icon_key(typed[:LONGEST_QUOTE]), known, cutoff)))


def search_hint() -> Message:
    return Message("To find an icon, use ", SEARCH, ".")


def _close(word: str, known: Iterable[str], cutoff: float) -> list[str]:
    # Two letters that changed places are much of a short word, and difflib would rank it low.
    swaps = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
    near = [*sorted(swaps.intersection(known)), *difflib.get_close_matches(word, known, OFFERED, cutoff)]
    return list(dict.fromkeys(near))[:OFFERED]


def _emoji_names(text: str) -> str:
    """What Unicode calls each pictograph. Many animals are a "face" there, which would find every smiley."""
    names = (unicodedata.name(character, "") for character in text if unicodedata.category(character) == "So")
    return " ".join(name.removesuffix(" FACE") for name in names)


def _words(text: str) -> list[str]:
    """Runs of letters and digits without their accents, and each emoji."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if unicodedata.category(c) != "Mn")
    return re.findall(r"[^\W_]+|[\u2190-\u2bff\U0001f000-\U0001faff]", plain)


def _forms(phrase: str) -> dict[str, float]:
    """The phrase, and what may be its singular or its plural, each with its weight."""
    pairs = (pair for many, one in _ENDINGS for pair in ((many, one), (one, many)))
    others = (phrase.removesuffix(old) + new for old, new in pairs if phrase.endswith(old))
    return {other: _INFLECTED for other in others if min(len(other), len(phrase)) > 2} | {phrase: 1}


def _best_hit(record: _Record, forms: dict[str, float]) -> tuple[float, str] | None:
    hits = [(weight * hit[0], hit[1]) for form, weight in forms.items() if (hit := record.scores.get(form))]
    return max(hits, default=None)


def _record(name: str, source: str, aliases: Iterable[str], terms: Iterable[str], categories: Iterable[str]) -> _Record:
    bare = name.removeprefix(font_awesome.PREFIX)
    starts = (word[:length] for word in _words(bare) for length in range(4, len(word)))
    scores: dict[str, tuple[float, str]] = dict.fromkeys(starts, (_START, ""))
    terms = () if name in _BY_NAME_ONLY else (*terms, *_MORE_TERMS.get(name, "").split(", "))
    places = (([bare], _NAME, _IN_NAME), (aliases, _ALIAS, _IN_ALIAS), (terms, _TERM, _IN_TERM))
    for texts, whole, part in (*places, (categories, _CATEGORY, _IN_TERM)):
        for text in texts:
            words = _words(text)
            found = dict.fromkeys(words, max(1, part - _OTHER_WORD * (len(words) - 1))) | {" ".join(words): whole}
            for phrase, score in found.items():
                if phrase and score > scores.get(phrase, (0, ""))[0]:
                    scores[phrase] = score, "" if set(phrase.split()) <= set(bare.split("-")) else text
    return _Record(name, source, scores)


@functools.cache
def _records() -> tuple[_Record, ...]:
    import yaml

    own = {icon.name: icon for icon in built_in_icons()}
    records = [_record(name, icon.source, (), (), [icon.source]) for name, icon in own.items()]
    metadata = json.loads(font_awesome.package_file("metadata/icons.json").read_bytes())
    groups = yaml.load(font_awesome.package_file("metadata/categories.yml").read_bytes(), yaml.BaseLoader)
    for name in sorted(font_awesome.names()):
        older = metadata[name].get("aliases", {})
        emoji = (chr(int(code, 16)) for code in older.get("unicodes", {}).get("composite", ()))
        records.append(
            _record(
                font_awesome.PREFIX + name if name in own else name,
                FONT_AWESOME,
                [*older.get("names", ()), *emoji],
                map(str, metadata[name]["search"]["terms"]),
                (group["label"].lower() for group in groups.values() if name in group["icons"]),
            )
        )
    return tuple(records)
