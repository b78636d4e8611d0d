"""What users are told, as data that the command line and the studio each put in their own words."""

import copy
import difflib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Self, TypeVar

T = TypeVar("T")
LONGEST_QUOTE = 80
# What a terminal obeys, what reorders the text round it, and the stand-ins for bytes of a name that is not UTF-8.
_UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Key:
    """A setting that a message names, by its dotted key, with the value that is meant if there is one."""

    name: str
    value: object = None

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name} = {quote(self.value)}"


@dataclass(frozen=True)
class Argument(Key):
    """An argument of a call that a message names, such as `out` or `bed`. The command line has a flag for each."""

    def __str__(self) -> str:
        # Bare, a name such as `out` would read as a word of the sentence.
        return f"`{self.name}`" if self.value is None else super().__str__()


@dataclass(frozen=True)
class Call:
    """A public function that a message points to, such as `list_printers`. The command line has a command for each."""

    name: str

    def __str__(self) -> str:
        return f"{self.name}()"


Term = Key | Call | PurePath
"""Something that a message names, and that each interface has its own name for."""
Words = str | tuple[str | Term, ...]
"""Text, or runs of text with the terms that it names between them."""
Namer = Callable[[Term], str]


class Message(str):
    """Text as a Python caller reads it, which keeps its terms so that an interface can word it again."""

    runs: tuple[str | Term, ...]

    def __new__(cls, *runs: str | Term) -> Self:
        message = super().__new__(cls, _joined(runs, str))
        message.runs = tuple(part for run in runs for part in (run.runs if isinstance(run, Message) else [run]))
        return message


class Aside(Message):
    """A warning about how the input was given. A kit's files leave it out, so that they are the same anywhere."""


def as_message(words: Words) -> Message:
    return Message(*words) if isinstance(words, tuple) else Message(words)


def worded(words: Words, name: Namer = str) -> str:
    """The words as text, with `name` to say what each term is called."""
    return _joined(as_message(words).runs, name)


def _joined(runs: Iterable[str | Term], name: Namer) -> str:
    return "".join(shown_lines(run) if isinstance(run, str) else shown(name(run)) for run in runs)


def shown(value: object) -> str:
    """A name or a path as one line that is safe to print: each control character is a question mark."""
    return _UNSHOWABLE.sub("?", str(value))


def shown_lines(text: str) -> str:
    return "\n".join(map(shown, text.split("\n")))


def _on_lines(lines: Iterable[Message]) -> Message:
    return Message(*[run for line in lines if line for run in ("\n", line)][1:])


class InputError(Exception):
    """A request that the user can mend.

    `reason` is the cause, `hint` a way out, and `choices` the values that would do where they can be listed. `keys`
    are the settings or arguments at fault, so that a form can show the error beside them: by default, those that the
    reason names. `source` is what gave the value: a file, a built-in preset's name or an argument.
    """

    def __init__(
        self,
        message: Words,
        keys: Iterable[str] = (),
        *,
        hint: Words = "",
        choices: Iterable[str] = (),
        source: str | Term | None = None,
    ) -> None:
        self.reason, self.hint = as_message(message), as_message(hint)
        self.keys = tuple(keys) or tuple(dict.fromkeys(run.name for run in self.reason.runs if isinstance(run, Key)))
        self.choices = tuple(choices)
        self.source = source
        self._several: tuple[InputError, ...] = ()
        super().__init__(self.worded(str))

    @staticmethod
    def of_all(errors: Iterable["InputError"]) -> "InputError":
        """One error that reports each of these once, on a line of its own."""
        faults = tuple({str(fault): fault for error in errors for fault in error.faults}.values())
        if len(faults) == 1:
            return faults[0]
        whole = InputError(
            _on_lines(fault.reason for fault in faults),
            dict.fromkeys(key for fault in faults for key in fault.keys),
            hint=_on_lines(fault.hint for fault in faults),
        )
        whole._several = faults
        whole.args = (whole.worded(str),)
        return whole

    @property
    def faults(self) -> tuple["InputError", ...]:
        """An error for each thing that is wrong. Where only one is, that is this error."""
        return self._several or (self,)

    def amended(self, *, keys: Iterable[str] = (), source: str | Term | None = None) -> "InputError":
        """The same faults, with what only a caller knows: the keys to blame, or the source that they lack."""
        keys, faults = tuple(keys), [copy.copy(fault) for fault in self.faults]
        for fault in faults:
            fault.keys, fault.source = keys or fault.keys, fault.source or source
            fault.args = (fault.worded(str),)
        return InputError.of_all(faults)

    def worded(self, name: Namer) -> str:
        """Each fault's source, reason and hint on a line, with `name` to say what each term is called."""
        if self._several:
            return "\n".join(fault.worded(name) for fault in self._several)
        source = worded((self.source, ":"), name) if self.source else ""
        return " ".join(filter(None, (source, worded(self.reason, name), worded(self.hint, name))))


class SymbolCountError(InputError):
    """A set of one's own with `found` symbols, where the setting `count_key` asks for `needed`, if any does."""

    found: int
    needed: int | None
    count_key: str


class Refusal(Exception):
    """Why something cannot be used, from code that does not know its name. `reason` completes "NAME ..."."""

    def __init__(self, reason: str, hint: str = "", choices: Iterable[str] = ()) -> None:
        self.reason, self.hint, self.choices = reason, hint, tuple(choices)
        super().__init__(f"{reason} {hint}".strip())

    def about(self, *subject: str | Term, keys: Iterable[str] = (), source: str | Term | None = None) -> InputError:
        """The error for the user, now that its subject is known."""
        return InputError((*subject, " ", self.reason), keys, hint=self.hint, choices=self.choices, source=source)


class BadValue(Refusal, ValueError):
    """A refusal of a value. It is a ValueError, so that pydantic collects it and goes on to the other fields."""

    @staticmethod
    def of(error: ValueError) -> "BadValue":
        """A plain ValueError's whole text is taken as the reason."""
        return error if isinstance(error, BadValue) else BadValue(str(error))


def read_argument(name: str, value: object, read: Callable[[Any], T]) -> T:
    """What `read` makes of the value. If it raises a ValueError, the user gets an error that names the argument."""
    try:
        return read(value)
    except ValueError as error:
        raise BadValue.of(error).about(Argument(name, value)) from None


class CheckError(Exception):
    """A kit that failed its checks. `faults` has one line for each."""

    def __init__(self, faults: Iterable[str]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(shown, self.faults))


def quote(value: object) -> str:
    """A value as a preset would spell it, cut short and free of control characters."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = "".join(c if c.isprintable() else "?" for c in str(value)[: LONGEST_QUOTE + 1])
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def offer(names: Iterable[str], spell: Callable[[str], str] = quote) -> str:
    """' Did you mean "x" or "y"?', or nothing for no names."""
    spelled = [spell(name) for name in names]
    return f" Did you mean {listed(spelled, 'or')}?" if spelled else ""


def did_you_mean(word: str, known: Iterable[str], prefix: str = "") -> str:
    """' Did you mean "x"?' for the nearest known word, after `prefix`, or nothing where none is near."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word[:LONGEST_QUOTE].casefold(), by_folded, n=1)
    return offer(near, lambda name: f'"{prefix}{shown(by_folded[name])}"')


def plural(noun: str) -> str:
    if noun.endswith("half"):
        return noun.removesuffix("f") + "ves"
    return noun + ("es" if noun.endswith(("s", "x")) else "s")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else plural(noun)}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """The words as in "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last
