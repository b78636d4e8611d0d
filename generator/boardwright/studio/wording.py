"""The library's messages are worded for the command line. These are the same, in the page's terms."""

import re

_CHANGES = (
    (r"(?m)^(--set|[a-z-]+(\.toml)?): (?=[\w.\[\]]+ )", ""),
    (r"\bicons(-\d+)?[/\\](?=[\w -]+\.\w+)", ""),
    (r"(?m)^icons(-\d+)? has ", "Your set has "),
    (r"(?m)^set\.toml lists (\d+) \[\[symbol\]\]", r"Your set has \1 pictures"),
    (r"(?m)^(Your set has \d+ pictures?) \(.*?\),", r"\1,"),
    (r", list the ones to use in a set\.toml,", ","),
    (r", or name the folder that has them", ", or choose a built-in set"),
    (r"give the size with --bed", "choose Bed size"),
    (r"(?m)^--bed ", ""),
)


def for_page(message: object) -> str:
    text = str(message)
    for pattern, replacement in _CHANGES:
        text = re.sub(pattern, replacement, text)
    return text


def label_of(key: str) -> str:
    """A key in words: "board.socket_depth" is "Board socket depth"."""
    return re.sub(r"[._]", " ", key).capitalize()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
